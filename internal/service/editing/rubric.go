package editing

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"zhubi/grader"
	"zhubi/grader/outline"
	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/nlp"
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
			r.Parts = append(r.Parts, RubricPart{leaf.Label, grader.Type(leaf.Type), leaf.Marks, append([]string{}, leaf.Keys()...), leaf.KnowledgePoints})
		}
	}
	for i, whole := range r.Schemes {
		for j, leaf := range whole {
			for k, way := range leaf.Ways {
				for l, point := range way.Points {
					r.Points = append(r.Points, RubricPoint{i, j, k, l, point.String(), point.Marks})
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

// Phrase is another way to earn a scoring point.
type Phrase struct {
	Point   string `json:"point" doc:"The point's text, as a score or the rubric gives it."`
	Phrase  string `json:"phrase"`
	Version string `json:"version" doc:"The version of the question as edited."`
}

// AcceptPhrase edits a question so that a phrase earns one of its points. Stored scores wait for a regrade.
func (s *Service) AcceptPhrase(ctx context.Context, a access.Actor, examID, questionID string, p Phrase) (Paper, error) {
	if err := access.Authorize(ctx, s.db, a, examID, access.CanEdit); err != nil {
		return Paper{}, err
	}
	kit, c, err := s.compileDraft(ctx, a, examID, questionID)
	if err != nil {
		return Paper{}, err
	}
	q, err := withPhrase(ctx, kit, c, p.Point, strings.Join(strings.Fields(p.Phrase), " "))
	if q.Version = p.Version; err != nil {
		// A refusal waits for the transaction, where a repeated request finds its first reply instead.
		return s.editQuestions(ctx, a, examID, nil, nil, func(*papers.Paper, []grading.Question) error { return err })
	}
	return s.SaveQuestion(ctx, a, examID, q)
}

// A scheme holds narrow brackets, and prints wide ones.
var lastVariants = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[(（]或([^()（）]*)[)）]$`) })

// withPhrase tries the phrase as a variant of the point, which combines with other variants, and then as another way to
// answer the point's part. It keeps the first that makes the phrase earn the point.
func withPhrase(ctx context.Context, kit *grading.Toolkit, c grading.Compiled, pointText, phrase string) (grading.Question, error) {
	if err := limits.CheckName("phrase", phrase, true); err != nil {
		return grading.Question{}, err
	}
	for _, asVariant := range []bool{true, false} {
		r := rubricOf(c)
		// A point's variants are no part of its name, since stored scores may be from before some were added.
		at := slices.IndexFunc(r.Points, func(p RubricPoint) bool { return withoutVariants(p.Text) == withoutVariants(pointText) })
		if at < 0 {
			return grading.Question{}, noPoint.With()
		}
		place := r.Points[at]
		part := &r.Schemes[place.Reference][place.Part]
		way := part.Ways[place.Way]
		switch point := &way.Points[place.Position]; {
		case !asVariant:
			way.Points = slices.Clone(way.Points)
			way.Points[place.Position].Text = phrase
			part.Ways = append(part.Ways, way)
		case strings.ContainsAny(phrase, `或、;；/|()（）"`):
			// These would cut the phrase into pieces, each of which earned the point.
			continue
		case lastVariants().MatchString(point.Text):
			point.Text = strings.TrimSuffix(point.Text, ")") + "、" + phrase + ")"
		default:
			point.Text += "(或" + phrase + ")"
		}
		edited, err := kit.Compile(ctx, []grading.Question{r.question()})
		if err != nil {
			return grading.Question{}, err
		}
		results, err := edited.Marker(r.Question.ID).Grade(ctx, part.Leaf.Numbered(phrase))
		if err != nil {
			return grading.Question{}, err
		}
		if len(edited.Warnings()) <= len(c.Warnings()) && slices.ContainsFunc(results[0].Points, func(p grader.Point) bool {
			return p.Reason == why.Matched && strings.Contains(nlp.Fold(p.Text), nlp.Fold(strings.TrimRight(phrase, "。.；;")))
		}) {
			return r.question(), nil
		}
	}
	return grading.Question{}, uselessPhrase.With()
}

func withoutVariants(text string) string { return lastVariants().ReplaceAllString(text, "") }

// Try scores a trial answer on a question as edited, with the marks that the exam has learnt from. It stores nothing.
func (s *Service) Try(ctx context.Context, a access.Actor, examID, questionID, text string) (exam.Score, error) {
	_, c, err := s.compileDraft(ctx, a, examID, questionID)
	if err != nil {
		return exam.Score{}, err
	}
	return s.TryRubric(ctx, a, examID, Rubric{Question: c.Given[0]}, text)
}

var (
	noPoint       = refusal.New(refusal.Invalid, "point_not_found", "the question, as edited, has no such scoring point", "本题当前的评分标准中没有这个得分点")
	uselessPhrase = refusal.New(refusal.Invalid, "phrase_not_usable", "the phrase would not earn the point; choose a fuller one, or mark the answer", "这段表述无法作为该得分点的另一种说法，请选取更完整的表述，或直接评分")
)
