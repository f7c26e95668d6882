package grader

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/grader/objective"
	"zhubi/grader/outline"
	"zhubi/nlp"
)

// The limits on a question, far above real use.
const (
	// MaxQuestionLength is the most characters in a question's material, text and references together.
	MaxQuestionLength = 50_000
	// MaxReferenceLength is the most characters in one reference.
	MaxReferenceLength = 5_000
)

// The reasons for which a question is refused, besides an [objective.KeyError].
var (
	ErrMaxScore = errors.New("full marks must be a number above 0")
	ErrStep     = errors.New("the step must be above 0 and no more than full marks")
	ErrPartial  = errors.New("the score for a partial choice must be from 0 to full marks")
	ErrType     = errors.New("unknown type of question")
	ErrTooLong  = errors.New("the question or its references are too long")
)

// Marker grades the answers to one question. It is read-only, and so safe for concurrent use.
type Marker struct {
	grader   *Grader
	question Question
	outline  *outline.Outline
	leaves   []*leaf
	source   source
	issues   []Issue
	// marks is nil until the teacher has marked some answers.
	marks *marks
}

// Compile prepares a question for grading, and checks its references. It stops when the context is done.
func (g *Grader) Compile(ctx context.Context, q Question) (*Marker, error) {
	q.References = slices.DeleteFunc(slices.Clone(q.References), func(r string) bool { return strings.TrimSpace(r) == "" })
	if q.Step == 0 {
		if q.Step = 0.5; q.MaxScore < 2 {
			q.Step = min(0.1, q.MaxScore)
		}
	}
	if err := q.validate(); err != nil {
		return nil, err
	}
	read := outline.Read
	if g.method == ByPaper {
		read = outline.Whole
	}
	tree := read(outline.Question{Text: q.Text, Material: q.Material, References: q.References, Marks: q.MaxScore, Type: objective.Kind(q.Type), AnyOrder: q.AnyOrder})
	q.Type = Type(tree.Type())
	m := &Marker{grader: g, question: q, outline: tree}
	if g.method != ByPaper {
		m.source = newSource(nlp.Normalise(tree.Material).Runes)
	}
	if tree.Stated > 0 {
		m.issues = []Issue{{Kind: MarksMismatch, Have: tree.Stated, Want: q.MaxScore}}
	}
	for _, node := range tree.Leaves {
		l, err := g.compileLeaf(ctx, q, tree.Material, node)
		// A part's unreadable key is only an issue, since the other parts can still be marked.
		if _, ofKey := errors.AsType[*objective.KeyError](err); ofKey && node != tree.Root {
			err = nil
		}
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		m.check(l)
		m.leaves = append(m.leaves, l)
	}
	return m, nil
}

func (q Question) validate() error {
	length, longest := utf8.RuneCountInString(q.Text)+utf8.RuneCountInString(q.Material), 0
	for _, reference := range q.References {
		length, longest = length+utf8.RuneCountInString(reference), max(longest, utf8.RuneCountInString(reference))
	}
	switch {
	case !(q.MaxScore > 0) || math.IsInf(q.MaxScore, 0):
		return ErrMaxScore
	case !(q.Step > 0 && q.Step <= q.MaxScore):
		return ErrStep
	case q.PartialScore != nil && !(*q.PartialScore >= 0 && *q.PartialScore <= q.MaxScore):
		return ErrPartial
	case !slices.Contains([]Type{"", Subjective, SingleChoice, MultipleChoice, TrueFalse, FillBlank}, q.Type):
		return ErrType
	case length > MaxQuestionLength || longest > MaxReferenceLength:
		return ErrTooLong
	}
	return nil
}

// Question returns the question with its type and step filled in.
func (m *Marker) Question() Question { return m.question }

// CanScore reports whether the marker has a reference or marks to go by.
func (m *Marker) CanScore() bool {
	return m.guided() || m.marks != nil
}

// IsBlank reports whether an answer has nothing in it but space and markup.
func IsBlank(answer string) bool {
	if r, _ := utf8.DecodeRuneInString(answer); nlp.IsHan(r) || len(answer) > 4*MaxAnswerLength {
		return false
	}
	return len(nlp.Normalise(answer).Runes) == 0
}

// reading is an answer as the rules see it, before any marks are consulted.
type reading struct {
	Result
	passage *passage
	// empty is set for an answer with nothing but punctuation.
	empty bool
	// share is the part of full marks that the points earned.
	share float64
	// risk is the chance that share is far from a teacher's mark.
	risk float64
	// ceiling is the share that is left once what the answer gets wrong, or fails to work out, is taken away.
	ceiling float64
}

// Grade scores one answer. The result depends on nothing but the answer and the marker.
func (m *Marker) Grade(answer string) Result {
	r := m.read(answer)
	// A teacher's marks cover the part that could not be judged too, so they say nothing about the others.
	if m.marks != nil && !r.Incomplete() {
		m.adjust(&r)
	}
	return m.finish(r)
}

// flagged gives a reading that is unscored or doubtful a flag, if it has none.
func (r reading) flagged() reading {
	switch {
	case len(r.Flags) > 0:
	case !r.Scored:
		r.Flags = []Flag{NoReference}
	case r.risk > reviewRisk:
		r.Flags = []Flag{LowConfidence}
	}
	return r
}

// finish rounds a reading into a result.
func (m *Marker) finish(r reading) Result {
	if r = r.flagged(); r.Scored {
		r.Score, r.Confidence = m.question.round(r.share*m.question.MaxScore), hundredths(1-r.risk)
	}
	for i := range r.Points {
		r.Points[i].Marks, r.Points[i].Earned = hundredths(r.Points[i].Marks), hundredths(r.Points[i].Earned)
	}
	r.NeedsReview = len(r.Flags) > 0
	return r.Result
}

// round returns the nearest multiple of the step, or full marks if they are nearer.
func (q Question) round(score float64) float64 {
	steps := math.Round(math.Floor(max(score, 0)/q.Step+0.5+1e-9)*q.Step*1e6) / 1e6
	if steps > q.MaxScore || q.MaxScore-score < math.Abs(steps-score) {
		return q.MaxScore
	}
	return steps
}

func hundredths(x float64) float64 { return math.Round(x*100)/100 + 0 }
