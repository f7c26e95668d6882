package analysis

import (
	"context"
	"slices"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/exam/knowledge"
	"zhubi/internal/exam/statistics"
	"zhubi/internal/problem"
)

var diagnosedByPart = problem.NewKind("diagnosed_by_part",
	"the parts of question %s test different knowledge points, so each part is an item of the diagnosis",
	"第 %s 题各小题的知识点不同，诊断时按小题计")

// newPartAnalyser gathers the scores that the diagnosis takes where some question's parts differ. Otherwise it is nil.
func newPartAnalyser(questions []exam.Question, options Options) *Analyser {
	if !slices.ContainsFunc(questions, exam.Question.PartsDiffer) {
		return nil
	}
	var items []exam.Question
	for _, q := range questions {
		if !q.PartsDiffer() {
			q.Parts = nil
		}
		items = append(items, exam.ByPart([]exam.Question{q})...)
	}
	return NewAnalyser(items, options)
}

func (a *Analyser) addParts(q exam.Question, score exam.Score) {
	if !q.PartsDiffer() {
		q.Parts = nil
	}
	for _, part := range score.ByPart(q) {
		a.parts.Add(part)
	}
}

// diagnose fills in an analysis's diagnosis, from parts where they differ. Totals and statistics stay those of whole questions.
func (a *Analyser) diagnose(ctx context.Context, whole *Analysis) error {
	if a.parts == nil {
		return whole.diagnose(ctx, a.options)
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
		whole.note(diagnosedByPart, strings.Join(split, "、"))
	}
	return nil
}
