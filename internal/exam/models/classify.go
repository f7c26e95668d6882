package models

import (
	"context"
	"errors"

	"zhubi/cdm"
	"zhubi/cdm/fusion"
	"zhubi/cdm/rulespace"
	"zhubi/internal/problem"
)

var studentsUnclassified = problem.NewKind("students_unclassified",
	"%d of %d students are unclassified: they have no scores, or their answers are far from those of every knowledge state",
	"%d 名学生（共 %d 名）无法归类：没有成绩，或作答与任何一种知识状态都相差较远")

// ClassifyByRuleSpace places each student in the rule space, and warns of those who fit no state. It refuses bad data with a [problem.Problem].
func ClassifyByRuleSpace(ctx context.Context, data cdm.Data, decision rulespace.Decision) ([]rulespace.Student, []problem.Problem, error) {
	students, err := rulespace.Classify(ctx, data, decision)
	if err != nil {
		return nil, nil, classifyProblem(err)
	}
	unclassified := 0
	for _, student := range students {
		if !student.Classified {
			unclassified++
		}
	}
	if unclassified == 0 {
		return students, nil, nil
	}
	return students, []problem.Problem{studentsUnclassified.At(problem.Place{}, unclassified, len(students))}, nil
}

func fusionKind() modelKind {
	fit := func(ctx context.Context, data cdm.Data, options Options) (diagnoser, error) {
		if options.MaximumLikelihood {
			return nil, needsPriors.At(problem.Place{}, fusion.Name)
		}
		model, err := fusion.Estimate(ctx, data)
		if err != nil {
			return nil, classifyProblem(err)
		}
		return model, nil
	}
	return modelKind{name: fusion.Name, fit: fit, blank: func() diagnoser { return new(fusion.Model) }}
}

func classifyProblem(err error) error {
	if refusal, ok := errors.AsType[*cdm.Error](err); ok && refusal.Fault == cdm.TooManyStates {
		return tooLargeToClassify.At(problem.Place{}, refusal.Limit)
	}
	return Refusal(problem.Place{}, err)
}

var tooLargeToClassify = problem.NewKind("too_many_states",
	"the knowledge points allow more than the %.0f states that this model takes; add prerequisites, merge points, or diagnose with the default model",
	"知识状态超过该模型 %.0f 种的上限。请补充先修关系、合并知识点，或改用默认模型诊断")
