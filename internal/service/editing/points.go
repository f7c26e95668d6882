package editing

import (
	"context"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/papers"
)

// PointWording parts a point's text from the other wordings in the （或…） that ends it, which are joined by 、.
// The text ends in the note of its wrong answers.
func PointWording(point scheme.Point) (text, variants string) {
	whole := scheme.Point{Text: point.Text}.String()
	if match := lastVariants().FindStringSubmatch(whole); match != nil {
		variants = match[1]
	}
	return withoutVariants(whole) + point.Wrong.Note(), variants
}

// Reworded is the inverse of [PointWording]. A note that was changed stays in the text, to be read with the reference.
func Reworded(point scheme.Point, text, variants string) scheme.Point {
	text, sameNote := strings.CutSuffix(text, point.Wrong.Note())
	if point.Text = text; !sameNote {
		point.Wrong = nil
	}
	if variants != "" {
		point.Text += "(或" + variants + ")"
	}
	return point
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
	kit, err := s.grading.ToolkitFor(ctx, a.User.SchoolID, draft.Settings)
	return draft, kit, err
}
