package service

import (
	"context"

	"zhubi/grader/scheme"
	"zhubi/internal/exam"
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
func (s *Service) TryRubric(ctx context.Context, a Actor, examID string, r Rubric, text string) (exam.Score, error) {
	draft, err := s.draft(ctx, a, examID)
	if err != nil {
		return exam.Score{}, err
	}
	kit, err := s.gradingKitFor(ctx, draft.Settings)
	if err != nil {
		return exam.Score{}, err
	}
	c, err := kit.compile(ctx, []Question{r.question()})
	if err != nil {
		return exam.Score{}, err
	}
	trial := Submission{Answer: exam.Answer{QuestionID: r.Question.ID, Text: text}}
	examples, err := readPinned(ctx, s, a, examID, func(_ *store.Tx, _ store.Exam, pinned *paper) ([]exam.Answer, error) {
		return asAnswers(r.Question.ID, pinned.Examples[r.Question.ID]), trial.check(c.Paper)
	})
	if err == nil {
		c, err = s.calibrate(ctx, kit, c, examples)
	}
	if err != nil {
		return exam.Score{}, err
	}
	return s.scoreOne(storingNothing(ctx), c.Paper, trial.Answer)
}

// Rubrics is [Service.Rubric] for every question, without warnings, which [Service.Paper] has.
func (s *Service) Rubrics(ctx context.Context, a Actor, examID string) ([]Rubric, error) {
	draft, kit, err := s.draftWithToolkit(ctx, a, examID)
	if err != nil {
		return nil, err
	}
	c, err := kit.compile(ctx, draft.Questions)
	return mapped(c.questions, func(q Question) Rubric {
		r := compiled{Paper: c.Paper, questions: []Question{q}}.rubric()
		r.Warnings = nil
		return r
	}), err
}

func (s *Service) draftWithToolkit(ctx context.Context, a Actor, examID string) (*paper, *toolkit, error) {
	draft, err := s.draft(ctx, a, examID)
	if err != nil {
		return nil, nil, err
	}
	kit, err := s.toolkitFor(ctx, draft.Settings)
	return draft, kit, err
}
