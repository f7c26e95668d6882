package design

import (
	"cmp"
	"context"
	"slices"

	"zhubi/cdm/design"
	"zhubi/internal/exam"
	"zhubi/internal/parallel"
)

// SimulatePaper returns how accurately the questions would diagnose students spread evenly over the knowledge states.
// Its arguments are those of [CheckPaper].
func SimulatePaper(ctx context.Context, questions []exam.Question, syllabus Syllabus, model string, settings design.Simulation) (design.Accuracy, error) {
	o, err := outlinePaper(questions, syllabus, model)
	if err != nil {
		return design.Accuracy{}, err
	}
	// The parts are independent, so a whole state is right when each part's is.
	whole := design.Accuracy{PMR: 1}
	for _, part := range o.parts {
		space, err := design.NewSpace(len(part.Points), part.Hierarchy)
		if err != nil {
			return design.Accuracy{}, Refusal(err)
		}
		accuracy, err := space.Simulate(ctx, part.Items, settings)
		if err != nil {
			return design.Accuracy{}, Refusal(err)
		}
		whole.PMR *= accuracy.PMR
		whole.MMR += accuracy.MMR * float64(len(part.Points)) / float64(len(o.points))
		settings.Seed++
	}
	return whole, nil
}

// StudyRow is a condition of the published studies with its simulated accuracy.
type StudyRow struct {
	design.Condition
	design.Accuracy
}

// SimulateStudies repeats study 1 or 2 of the paper on simplest complete Q matrices, or both for 0.
func SimulateStudies(ctx context.Context, study, students, replications int, seed uint64) ([]StudyRow, error) {
	conditions, err := design.Conditions()
	if err != nil {
		return nil, err
	}
	conditions = slices.DeleteFunc(conditions, func(c design.Condition) bool { return study != 0 && c.Study != study })
	rows, errs := make([]StudyRow, len(conditions)), make([]error, len(conditions))
	parallel.For(len(rows), func(i int) {
		rows[i].Condition = conditions[i]
		rows[i].Accuracy, errs[i] = conditions[i].Run(ctx, students, replications, seed)
	})
	return rows, Refusal(cmp.Or(errs...))
}
