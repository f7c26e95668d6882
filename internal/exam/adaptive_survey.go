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

// DiagnoseByFusion fits the fusion model, which cannot be saved: Fitted is nil. It refuses bad data with a [Problem].
func DiagnoseByFusion(ctx context.Context, data cdm.Data) (*Diagnosis, error) {
	result, err := fusion.Fit(ctx, data)
	if err != nil {
		return nil, classifyProblem(err)
	}
	d := &Diagnosis{Result: result, Evidence: cdm.Review(data, result)}
	d.Warnings = d.caveats()
	return d, nil
}

func classifyProblem(err error) error {
	if refusal, ok := errors.AsType[*cdm.Error](err); ok && refusal.Fault == cdm.TooManyStates {
		return tooLargeToClassify.At(Place{}, refusal.Limit)
	}
	return DiagnosisProblem(Place{}, err)
}
