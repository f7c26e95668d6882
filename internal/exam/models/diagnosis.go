package models

import (
	"context"
	"slices"

	"zhubi/cdm"
	"zhubi/internal/problem"
)

// Options choose a model and what it gives. The zero value suits one class as well as a whole province.
type Options struct {
	// Model is one of [Names].
	Model string
	// MaximumLikelihood turns off the priors.
	MaximumLikelihood bool
	// Fitted, if set, diagnoses the students without fitting. Model and MaximumLikelihood are then unused.
	Fitted *Fitted
	// SkipPredictions among these also leaves out item fit.
	cdm.Options
}

// Diagnosis is a result with the evidence behind it.
type Diagnosis struct {
	*cdm.Result
	Evidence cdm.Evidence
	Fitted   *Fitted
	// Warnings put what is weak in the evidence into words.
	Warnings []problem.Problem
}

// Diagnose is the one way from a score matrix to mastery. It refuses bad data with a [problem.Problem].
func Diagnose(ctx context.Context, data cdm.Data, options Options) (*Diagnosis, error) {
	fitted := options.Fitted
	if fitted == nil {
		kind, err := findModel(options.Model)
		if err != nil {
			return nil, err
		}
		fitted = &Fitted{Name: kind.name, Points: data.Points}
		fitted.Items = slices.DeleteFunc(slices.Clone(data.Items), func(item cdm.Item) bool { return !item.Labelled() })
		if fitted.diagnoser, err = kind.fit(ctx, data, options); err != nil {
			return nil, Refusal(problem.Place{}, err)
		}
	}
	result, err := fitted.diagnoser.DiagnoseContext(ctx, data, options.Options)
	if err != nil {
		return nil, Refusal(problem.Place{}, err)
	}
	d := &Diagnosis{Result: result, Evidence: cdm.Review(data, result), Fitted: fitted}
	if model, overStates := fitted.diagnoser.(*cdm.Model); overStates {
		// A small group is no thin evidence when the items were learned from a large one.
		d.Evidence.Students, d.Evidence.Thin = model.FittedTo, model.FittedTo < cdm.FewStudents
	}
	d.Warnings = d.caveats()
	return d, nil
}

var (
	thinEvidence = problem.NewKind("few_students",
		"the model rests on the scores of only %d student(s), so it leans on its assumptions; read the masteries as rough, or add other classes",
		"只有 %d 名学生的成绩，诊断较多依赖模型的假设；掌握程度仅供参考，建议加入其他班级")
	studentsWithoutScores = problem.NewKind("students_without_scores",
		"these students have no score on an item with knowledge points, so nothing is known of their mastery: %s",
		"以下学生在标注了知识点的题目上没有成绩，无法判断其掌握情况：%s")
	inseparablePoints = problem.NewKind("inseparable_points",
		"the paper cannot tell these knowledge points apart, since they are always tested together: %s; add an item that needs only one",
		"以下知识点总是一起考查，本卷无法区分：%s；可增加只考其中之一的题目")
	barelyMeasuredPoints = problem.NewKind("barely_measured_points",
		"the paper barely measures these knowledge points, so their masteries are uncertain: %s; add items that test each alone",
		"本卷对以下知识点考查不足，其掌握程度不确定：%s；可增加单独考查的题目")
	misfittingItems = problem.NewKind("misfitting_items",
		"scores on these items depart from the model: %s; check their knowledge points and their marking",
		"以下题目的得分与模型不符：%s；请检查其知识点标注和评分")
	unconvergedFit = problem.NewKind("unconverged",
		"fitting stopped before it had settled; the default model and estimate need fewer students",
		"拟合在收敛前停止；默认的模型和估计方法所需人数较少")
)

func (d *Diagnosis) caveats() (warnings []problem.Problem) {
	if d.Evidence.Thin {
		warnings = append(warnings, thinEvidence.At(problem.Place{}, d.Evidence.Students))
	}
	if d.Unconverged {
		warnings = append(warnings, unconvergedFit.At(problem.Place{}))
	}
	// about warns of those among n things for which name gives one.
	about := func(kind problem.Kind, n int, name func(int) (string, bool)) {
		var names []string
		for i := range n {
			if text, meant := name(i); meant {
				names = append(names, text)
			}
		}
		if len(names) > 0 {
			warnings = append(warnings, kind.At(problem.Place{}, problem.SomeOf(names, problem.MostListed)))
		}
	}
	e := d.Evidence
	about(studentsWithoutScores, len(d.Students), func(i int) (string, bool) { return d.Students[i], e.Answered[i] == 0 })
	for _, group := range e.Inseparable {
		about(inseparablePoints, len(group), func(n int) (string, bool) { return d.Points[group[n]], true })
	}
	about(barelyMeasuredPoints, len(d.Points), func(k int) (string, bool) { return d.Points[k], e.Points[k].Weak })
	about(misfittingItems, len(d.Items), func(j int) (string, bool) { return d.Items[j].ID, e.Items[j].Poor })
	return warnings
}
