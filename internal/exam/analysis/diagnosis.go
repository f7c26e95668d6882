package analysis

import (
	"context"
	"errors"
	"slices"
	"strings"

	"zhubi/cdm"
	"zhubi/grader"
	"zhubi/internal/exam/models"
	"zhubi/internal/exam/statistics"
	"zhubi/internal/problem"
)

// DiagnosisSummary says how far the diagnosis can be trusted.
type DiagnosisSummary struct {
	Model string `json:"model"`
	// Thin is set when the model had few students to learn from.
	Thin bool `json:"thin,omitempty"`
	// Inseparable lists groups of knowledge points that the paper cannot tell apart.
	Inseparable [][]int `json:"inseparable"`
	// BarelyMeasured follows [knowledge.Map.Points], and marks those whose mastery is mostly inferred from the others.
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
	Misfit *float64          `json:"misfit"`
	Rating statistics.Rating `json:"rating"`
}

var (
	noKnowledge = problem.NewKind("no_knowledge_points",
		"no question has a knowledge point; fill in the knowledge_points column, or choose an ontology that has the paper's terms",
		"试题没有标注知识点，也无法从本体得到建议。请填写试题的“知识点”一栏，或选用含有本卷术语的本体")
	comparisonModel = problem.NewKind("comparison_model",
		"the model %s is kept for comparison, and is less reliable for a class than %s", "本报告使用的 %s 模型仅供比较研究，用于一个班时不如默认的 %s 可靠")
	bankSkipped = problem.NewKind("bank_skipped",
		"the practice bank was not used, so practice comes from the paper alone: %s", "练习题库没有用上，推荐的练习都来自本卷。原因：%s")
	questionsWithoutKnowledge = problem.NewKind("questions_without_knowledge_points",
		"question %s has no knowledge point, and so no part in the diagnosis", "第 %s 题没有知识点，未用于诊断")
)

// diagnose adds mastery and practice, or the reason why there can be none.
func (a *Analysis) diagnose(ctx context.Context, options Options) error {
	if len(a.Knowledge.Points) == 0 {
		a.NoDiagnosis = new(noKnowledge.At(problem.Place{}).Note())
		return nil
	}
	data, students, err := a.matrices()
	if err != nil {
		return err
	}
	diagnosis, err := models.Diagnose(ctx, data, models.Options{Model: options.Model})
	if refusal, refused := errors.AsType[problem.Problem](err); refused {
		a.NoDiagnosis = new(refusal.Note())
		return nil
	} else if err != nil {
		return err
	}
	for i, student := range students {
		student.Mastery = diagnosis.Mastery[i]
	}
	a.summariseDiagnosis(diagnosis)
	err = a.recommend(ctx, data, diagnosis.Result, students, options.Bank)
	if fault, refused := errors.AsType[problem.Problem](err); refused && options.SkipBadBank && options.Bank != nil {
		a.note(bankSkipped, fault)
		return a.recommend(ctx, data, diagnosis.Result, students, nil)
	}
	return err
}

// matrices returns the score and Q matrices, with the students whom their rows stand for: those with a score that is evidence.
func (a *Analysis) matrices() (data cdm.Data, students []*StudentReport, err error) {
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

func (s *Summary) summariseDiagnosis(d *models.Diagnosis) {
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
	if d.Model != models.Default {
		s.note(comparisonModel, d.Model, models.Default)
	}
	s.noteAll(d.Warnings)
}

func describeFit(item cdm.ItemResult, fit cdm.ItemFit) *ItemDiagnosis {
	described := &ItemDiagnosis{Rating: statistics.Rating{Wording: problem.Wording{English: "no misfit found", Chinese: "正常"}, Poor: false}}
	if slip, given := item.Parameters["slip"]; given {
		described.Guess, described.Slip = new(item.Parameters["guess"]), &slip
	}
	if !cdm.IsMissing(fit.Misfit) {
		described.Misfit = &fit.Misfit
	}
	if fit.Poor {
		described.Rating = statistics.Rating{Wording: problem.Wording{English: "poor", Chinese: "不佳"}, Poor: true}
	} else if fit.Uninformative {
		described.Rating = statistics.Rating{Wording: problem.Wording{English: "uninformative", Chinese: "信息少"}, Poor: true}
	}
	return described
}
