package exam

import (
	"context"
)

// DiagnosisSummary says how far the diagnosis can be trusted.
type DiagnosisSummary struct {
	Model string `json:"model"`
	// Inseparable lists groups of knowledge points that the paper cannot tell apart.
	Inseparable [][]int `json:"inseparable,omitempty"`
	// Items follow [Summary.Items], with nil for one that was no evidence.
	Items []*ItemDiagnosis `json:"items"`
}

// ItemDiagnosis is how a question behaves under the model.
type ItemDiagnosis struct {
	// Guess is the share of full marks expected without the item's knowledge points, and Slip the share lost with them all.
	Guess  float64 `json:"guess"`
	Slip   float64 `json:"slip"`
	Rating Rating  `json:"rating"`
}

// Practice is an item recommended to a student.
type Practice struct {
	ItemID string `json:"item_id"`
	Text   string `json:"text,omitempty"`
	// Kind is consolidate or remediate.
	Kind string `json:"kind"`
	// Redo is set for a question of the paper itself, as opposed to one from the bank.
	Redo   bool    `json:"redo,omitempty"`
	Reason Wording `json:"reason"`
}

// Purpose names the kind in Chinese.
func (p Practice) Purpose() string {
	return map[string]string{"consolidate": "巩固", "remediate": "补弱"}[p.Kind]
}

// Title names the item in Chinese.
func (p Practice) Title() string {
	if p.Redo {
		return "重做" + QuestionTitle(p.ItemID)
	}
	return "题库 " + p.ItemID
}

var noKnowledge = ProblemKind{"no_knowledge_points", Wording{
	"no question has a knowledge point; fill in the knowledge_points column, or choose an ontology that has the paper's terms",
	"试题没有标注知识点，也无法从本体得到建议。请填写试题的“知识点”一栏，或选用含有本卷术语的本体"}}

func (a *Analysis) diagnose(_ context.Context, _ AnalysisOptions) error {
	a.NoDiagnosis = new(noteOf(noKnowledge.At(Place{})))
	return nil
}
