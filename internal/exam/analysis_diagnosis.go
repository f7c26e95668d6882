package exam

import (
	"context"
	"errors"
	"slices"
	"strings"

	"zhubi/cdm"
	"zhubi/grader"
)

// DiagnosisSummary says how far the diagnosis can be trusted.
type DiagnosisSummary struct {
	Model string `json:"model"`
	// Thin is set when the model had few students to learn from.
	Thin bool `json:"thin,omitempty"`
	// Inseparable lists groups of knowledge points that the paper cannot tell apart.
	Inseparable [][]int `json:"inseparable"`
	// BarelyMeasured follows [Knowledge.Points], and marks those whose mastery is mostly inferred from the others.
	BarelyMeasured []bool `json:"barely_measured"`
	// Items follow [Summary.Items], with nil for one that was no evidence.
	Items []*ItemDiagnosis `json:"items"`
}

// ItemDiagnosis is how a question behaves under the model. A figure that the model does not give is nil.
type ItemDiagnosis struct {
	// Guess is the share of full marks expected without the item's knowledge points, and Slip the share lost with them all.
	Guess *float64 `json:"guess"`
	Slip  *float64 `json:"slip"`
	// Misfit is [cdm.ItemFit.Misfit].
	Misfit *float64 `json:"misfit"`
	Rating Rating   `json:"rating"`
}

var (
	noKnowledge = ProblemKind{"no_knowledge_points", Wording{
		"no question has a knowledge point; fill in the knowledge_points column, or choose an ontology that has the paper's terms",
		"试题没有标注知识点，也无法从本体得到建议。请填写试题的“知识点”一栏，或选用含有本卷术语的本体"}}
	questionsWithoutKnowledge = ProblemKind{"questions_without_knowledge_points", Wording{
		"question %s has no knowledge point, and so no part in the diagnosis", "第 %s 题没有知识点，未用于诊断"}}
)

// diagnose adds mastery and practice, or the reason why there can be none.
func (a *Analysis) diagnose(ctx context.Context, options AnalysisOptions) error {
	if len(a.Knowledge.Points) == 0 {
		a.NoDiagnosis = new(noteOf(noKnowledge.At(Place{})))
		return nil
	}
	data, students, err := a.matrices()
	if err != nil {
		return err
	}
	diagnosis, err := Diagnose(ctx, data, DiagnosisOptions{Model: options.Model})
	if refusal, refused := errors.AsType[Problem](err); refused {
		a.NoDiagnosis = new(noteOf(refusal))
		return nil
	} else if err != nil {
		return err
	}
	for i, student := range students {
		student.Mastery = diagnosis.Mastery[i]
	}
	a.summariseDiagnosis(diagnosis)
	return a.recommend(ctx, data, diagnosis.Result, students, options.Bank)
}

// matrices returns the score and Q matrices, with the students whom their rows stand for: those with a score that is evidence.
func (a *Analysis) matrices() (data cdm.Data, students []*StudentAnalysis, err error) {
	data.Points = a.Knowledge.Points
	for _, item := range a.Items {
		data.Items = append(data.Items, cdm.Item{ID: item.ID, MaxScore: item.MaxScore, Subjective: item.Type == grader.Subjective,
			Points: slices.Sorted(slices.Values(item.KnowledgePoints))})
	}
	for i, student := range a.Students {
		row, evidence := make([]float64, len(a.Items)), false
		for j, mark := range student.Marks {
			if row[j] = cdm.Missing(); mark.Score != nil && !mark.Incomplete {
				row[j], evidence = *mark.Score, evidence || data.Items[j].Labelled()
			}
		}
		if evidence {
			data.Students, data.Scores, students = append(data.Students, student.Student.ID), append(data.Scores, row), append(students, &a.Students[i])
		}
	}
	var links []cdm.Link
	for k, earlier := range a.Knowledge.Prerequisites {
		for _, prerequisite := range earlier {
			links = append(links, cdm.Link{Prerequisite: data.Points[prerequisite], Point: data.Points[k]})
		}
	}
	data.Hierarchy, err = cdm.NewHierarchy(data.Points, links)
	return data, students, err
}

func (s *Summary) summariseDiagnosis(d *Diagnosis) {
	s.Diagnosis = &DiagnosisSummary{Model: d.Model, Thin: d.Evidence.Thin, Inseparable: d.Evidence.Inseparable, Items: make([]*ItemDiagnosis, len(s.Items))}
	for _, point := range d.Evidence.Points {
		s.Diagnosis.BarelyMeasured = append(s.Diagnosis.BarelyMeasured, point.Weak)
	}
	var unlabelled []string
	for j, item := range d.Items {
		if fit := d.Evidence.Items[j]; !item.Labelled() {
			unlabelled = append(unlabelled, item.ID)
		} else if fit.Answered > 0 {
			s.Diagnosis.Items[j] = describeFit(item, fit)
		}
	}
	if unlabelled != nil {
		s.note(questionsWithoutKnowledge, strings.Join(unlabelled, "、"))
	}
	s.noteAll(d.Warnings)
}

func describeFit(item cdm.ItemResult, fit cdm.ItemFit) *ItemDiagnosis {
	described := &ItemDiagnosis{Rating: Rating{Wording{"no misfit found", "正常"}, false}}
	if slip, given := item.Parameters["slip"]; given {
		described.Guess, described.Slip = new(item.Parameters["guess"]), &slip
	}
	if !cdm.IsMissing(fit.Misfit) {
		described.Misfit = &fit.Misfit
	}
	if fit.Poor {
		described.Rating = Rating{Wording{"poor", "不佳"}, true}
	} else if fit.Uninformative {
		described.Rating = Rating{Wording{"uninformative", "信息少"}, true}
	}
	return described
}
