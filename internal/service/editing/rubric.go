package editing

import (
	"context"

	"zhubi/grader"
	"zhubi/grader/outline"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/refusal"
)

// Rubric is the marking scheme that was read from a question as edited.
type Rubric struct {
	Question   grading.Question `json:"question"`
	Type       grader.Type      `json:"type" doc:"As given or inferred."`
	Step       float64          `json:"step"`
	References []string         `json:"references" doc:"The references with every point and rule spelt out. Edit them, and save them as the question's references."`
	Points     []RubricPoint    `json:"points"`
	Parts      []RubricPart     `json:"parts,omitempty" doc:"The question's parts and blanks, if it has several."`
	PassedOver []string         `json:"passed_over,omitempty" doc:"The stretches of the references that are neither key nor rule."`
	Warnings   []refusal.Notice `json:"warnings"`
	// Schemes has each of References leaf by leaf, for [Service.SetRubric]. A question that is one key has none.
	Schemes [][]outline.Written `json:"-"`
	// Outline is the tree that the leaves belong to.
	Outline *outline.Outline `json:"-"`
}

// RubricPart is one part or blank. A point's part is a position among them.
type RubricPart struct {
	Label           string      `json:"label" doc:"As in the parts of a score."`
	IsBlank         bool        `json:"is_blank,omitempty"`
	Type            grader.Type `json:"type"`
	MaxScore        float64     `json:"max_score"`
	References      []string    `json:"references" doc:"Empty if a person must mark the part."`
	KnowledgePoints []string    `json:"knowledge_points,omitempty"`
}

// RubricPoint is one scoring point. Its place counts from 0.
type RubricPoint struct {
	Reference int     `json:"reference"`
	Part      int     `json:"part"`
	Way       int     `json:"way"`
	Position  int     `json:"position"`
	Text      string  `json:"text" doc:"As in the points of a score."`
	Marks     float64 `json:"marks"`

	KnowledgePoints []string `json:"knowledge_points,omitempty" doc:"Those that a 【知识点：…】 after the point gives it."`
}

// compileDraft compiles one question as edited, on the dictionaries that a regrade would use.
func (s *Service) compileDraft(ctx context.Context, a access.Actor, examID, questionID string) (*grading.Toolkit, grading.Compiled, error) {
	draft, kit, err := s.draftWithToolkit(ctx, a, examID)
	if err != nil {
		return nil, grading.Compiled{}, err
	}
	q, err := draft.Question(questionID)
	if err != nil {
		return nil, grading.Compiled{}, err
	}
	c, err := kit.Compile(ctx, []grading.Question{q})
	return kit, c, err
}

// Rubric reads a question's scoring points. The result is the caller's to change.
func (s *Service) Rubric(ctx context.Context, a access.Actor, examID, questionID string) (Rubric, error) {
	_, c, err := s.compileDraft(ctx, a, examID, questionID)
	if err != nil {
		return Rubric{}, err
	}
	return rubricOf(c), nil
}

func rubricOf(c grading.Compiled) Rubric {
	m := c.Marker(c.Given[0].ID)
	r := Rubric{Question: c.Given[0], Type: m.Question().Type, Step: m.Question().Step, References: append([]string{}, m.Rubric()...),
		Points: []RubricPoint{}, Warnings: c.Notices(), Schemes: m.Schemes(), Outline: m.Outline()}
	r.PassedOver = append(r.Outline.PassedOver(), m.Echoes()...)
	for _, leaf := range r.Outline.Leaves {
		if leaf != r.Outline.Root {
			r.Parts = append(r.Parts, RubricPart{leaf.Label, leaf.IsBlank(), grader.Type(leaf.Type), leaf.Marks, append([]string{}, leaf.Keys()...), leaf.KnowledgePoints})
		}
	}
	for i, whole := range r.Schemes {
		for j, leaf := range whole {
			for k, way := range leaf.Ways {
				for l, point := range way.Points {
					r.Points = append(r.Points, RubricPoint{i, j, k, l, point.String(), point.Marks, point.KnowledgePoints})
				}
			}
		}
	}
	return r
}

// SetRubric saves a rubric's Question with its Schemes as the references.
func (s *Service) SetRubric(ctx context.Context, a access.Actor, examID string, r Rubric) (Paper, error) {
	return s.SaveQuestion(ctx, a, examID, r.question())
}

func (r Rubric) question() grading.Question {
	q := r.Question
	if len(r.Schemes) > 0 {
		q.References = lists.Map(r.Schemes, r.Outline.Write)
	}
	return q
}
