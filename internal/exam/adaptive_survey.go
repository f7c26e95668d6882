package exam

import (
	"context"
	"errors"

	"zhubi/cdm"
	"zhubi/cdm/fusion"
	"zhubi/cdm/rulespace"
)

var studentsUnclassified = ProblemKind{"students_unclassified", Wording{
	"%d of %d students are unclassified: they have no scores, or their answers are far from those of every knowledge state",
	"%d 名学生（共 %d 名）无法归类：没有成绩，或作答与任何一种知识状态都相差较远"}}

// ClassifyByRuleSpace places each student in the rule space, and warns of those who fit no state. It refuses bad data with a [Problem].
func ClassifyByRuleSpace(ctx context.Context, data cdm.Data, decision rulespace.Decision) ([]rulespace.Student, []Problem, error) {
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
	return students, []Problem{studentsUnclassified.At(Place{}, unclassified, len(students))}, nil
}

func fusionKind() modelKind {
	fit := func(ctx context.Context, data cdm.Data, options DiagnosisOptions) (diagnoser, error) {
		if options.MaximumLikelihood {
			return nil, needsPriors.At(Place{}, fusion.Name)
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
		return tooLargeToClassify.At(Place{}, refusal.Limit)
	}
	return DiagnosisProblem(Place{}, err)
}
