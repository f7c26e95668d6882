package editing

import (
	"context"

	"zhubi/grader/scheme"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/papers"
	"zhubi/internal/store"
)

// PointWording parts a point's text from the other wordings in the （或…） that ends it, which are joined by 、.
func PointWording(point scheme.Point) (text, variants string) {
	whole := scheme.Point{Text: point.Text}.String()
	if match := lastVariants().FindStringSubmatch(whole); match != nil {
		variants = match[1]
	}
	return withoutVariants(whole), variants
}

// PointText is the inverse of [PointWording].
func PointText(text, variants string) string {
	if variants == "" {
		return text
	}
	return text + "(或" + variants + ")"
}

// TryRubric is [Service.Try] on a rubric that has not been saved.
func (s *Service) TryRubric(ctx context.Context, a access.Actor, examID string, r Rubric, text string) (exam.Score, error) {
	draft, err := s.papers.Draft(ctx, a, examID)
	if err != nil {
		return exam.Score{}, err
	}
	kit, err := s.grading.GradingKitFor(ctx, draft.Settings)
	if err != nil {
		return exam.Score{}, err
	}
	c, err := kit.Compile(ctx, []grading.Question{r.question()})
	if err != nil {
		return exam.Score{}, err
	}
	trial := grading.Submission{Answer: exam.Answer{QuestionID: r.Question.ID, Text: text}}
	examples, err := papers.ReadPinned(ctx, s.papers, a, examID, func(_ *store.Tx, _ store.Exam, pinned *papers.Paper) ([]exam.Answer, error) {
		return papers.AsAnswers(r.Question.ID, pinned.Examples[r.Question.ID]), trial.Check(c.Paper)
	})
	if err == nil {
		c, err = s.grading.Calibrate(ctx, kit, c, examples)
	}
	if err != nil {
		return exam.Score{}, err
	}
	return s.grading.ScoreOne(modelhost.StoringNothing(ctx), c.Paper, trial.Answer)
}

// Rubrics is [Service.Rubric] for every question, without warnings, which [Service.Paper] has.
func (s *Service) Rubrics(ctx context.Context, a access.Actor, examID string) ([]Rubric, error) {
	draft, kit, err := s.draftWithToolkit(ctx, a, examID)
	if err != nil {
		return nil, err
	}
	c, err := kit.Compile(ctx, draft.Questions)
	return lists.Map(c.Given, func(q grading.Question) Rubric {
		r := rubricOf(grading.Compiled{Paper: c.Paper, Given: []grading.Question{q}})
		r.Warnings = nil
		return r
	}), err
}

func (s *Service) draftWithToolkit(ctx context.Context, a access.Actor, examID string) (*papers.Paper, *grading.Toolkit, error) {
	draft, err := s.papers.Draft(ctx, a, examID)
	if err != nil {
		return nil, nil, err
	}
	kit, err := s.grading.ToolkitFor(ctx, draft.Settings)
	return draft, kit, err
}
