package analysis

import (
	"context"
	"slices"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/exam/knowledge"
	"zhubi/internal/exam/statistics"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
)

var diagnosedByPart = problem.NewKind("diagnosed_by_part",
	"the parts or scoring points of question %s test different knowledge points, so they are separate items of the diagnosis",
	"第 %s 题各小题或得分点的知识点不同，诊断时分开计算")

// asDiagnosed drops the parts of a question where they all test the same.
func asDiagnosed(q exam.Question) exam.Question {
	if !q.PartsDiffer() {
		q.Parts = nil
	}
	return q
}

// newPartAnalyser gathers the scores that the diagnosis takes where some question's parts or scoring points differ.
// Otherwise it is nil.
func newPartAnalyser(questions []exam.Question, options Options) *Analyser {
	if !slices.ContainsFunc(questions, func(q exam.Question) bool { return q.PartsDiffer() || q.Groups != nil }) {
		return nil
	}
	return NewAnalyser(exam.ByPoint(lists.Map(questions, asDiagnosed)), options)
}

func (a *Analyser) addParts(q exam.Question, score exam.Score) {
	for _, part := range score.ByPoint(asDiagnosed(q)) {
		a.parts.Add(part)
	}
}

// diagnosed returns the analysis whose items the diagnosis takes, given that of whole questions.
func (a *Analyser) diagnosed(whole *Analysis) *Analysis {
	if a.parts == nil {
		return whole
	}
	parts := &Analysis{Summary{Knowledge: whole.Knowledge}, a.parts.students}
	for _, q := range a.parts.questions {
		item := statistics.Item{ID: q.ID, Text: q.Text, Type: q.Type, MaxScore: q.MaxScore, Optional: q.Optional}
		for k, name := range whole.Knowledge.Points {
			if slices.ContainsFunc(q.KnowledgePoints, func(own string) bool {
				return knowledge.Key(own, a.options.Ontology) == knowledge.Key(name, a.options.Ontology)
			}) {
				item.KnowledgePoints = append(item.KnowledgePoints, k)
			}
		}
		parts.Items = append(parts.Items, item)
	}
	return parts
}

// diagnose fills in an analysis's diagnosis, from parts where they differ. Totals and statistics stay those of whole questions.
func (a *Analyser) diagnose(ctx context.Context, whole *Analysis) error {
	parts := a.diagnosed(whole)
	if parts == whole {
		return whole.diagnose(ctx, a.options)
	}
	if err := parts.diagnose(ctx, a.options); err != nil {
		return err
	}
	whole.Diagnosis, whole.NoDiagnosis, whole.Notes = parts.Diagnosis, parts.NoDiagnosis, append(whole.Notes, parts.Notes...)
	for i, student := range parts.Students {
		own := &whole.Students[i]
		if own.Mastery, own.Practice, own.StudyFirst = student.Mastery, student.Practice, student.StudyFirst; own.Mastery != nil {
			own.PartMarks = student.MarksByPoint(parts.Items, len(own.Mastery))
		}
	}
	var split []string
	fits := make([]*ItemDiagnosis, len(a.questions))
	for i, q := range a.questions {
		if at, isItem := a.parts.itemAt[q.ID]; !isItem {
			split = append(split, q.ID)
		} else if whole.Diagnosis != nil {
			fits[i] = whole.Diagnosis.Items[at]
		}
	}
	if whole.Diagnosis != nil {
		whole.Diagnosis.Items = fits
	}
	if whole.Diagnosis != nil && split != nil {
		whole.note(diagnosedByPart, strings.Join(split, "、"))
	}
	return nil
}
