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
	issues   []Issue
	// marks is nil until the teacher has marked some answers.
	marks *marks
	// exemplars are marked answers that stand in for a missing reference.
	exemplars []string
	// second is nil unless a language model marks the question too.
	second *secondMarker
}

// ScoreStep is the question's Step, or the default for its full marks.
func (q Question) ScoreStep() float64 {
	switch {
	case q.Step != 0:
		return q.Step
	case q.MaxScore < 2:
		return min(0.1, q.MaxScore)
	}
	return 0.5
}

// Compile prepares a question for grading, and checks its references. It stops when the context is done.
func (g *Grader) Compile(ctx context.Context, q Question) (*Marker, error) {
	q.References = slices.DeleteFunc(slices.Clone(q.References), func(r string) bool { return strings.TrimSpace(r) == "" })
	q.Step = q.ScoreStep()
	if err := q.validate(); err != nil {
		return nil, err
	}
	read := outline.Read
	if g.method == ByPaper {
		read = outline.Whole
	}
	tree := read(outline.Question{Text: q.Text, Material: q.Material, References: q.References, Marks: q.MaxScore, Type: objective.Kind(q.Type), AnyOrder: q.AnyOrder, Words: g.sources.Cut})
	q.Type = Type(tree.Type())
	m := &Marker{grader: g, question: q, outline: tree}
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
		if err := m.check(ctx, l); err != nil {
			return nil, err
		}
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

// Basis returns what the question's scores rest on.
func (m *Marker) Basis() Basis {
	switch {
	case m.keyed():
		return ByKey
	case m.grader.method == ByPaper:
		return ByLikeness
	case m.grader.ReadsMeaning():
		return ByMeaning
	}
	return ByWords
}

// CanUseMeaning reports whether the question has a part that the meaning model would read.
func (m *Marker) CanUseMeaning() bool { return !m.keyed() && m.grader.method != ByPaper }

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

// Round returns the nearest multiple of the step, or full marks if they are nearer.
func (q Question) Round(score float64) float64 {
	steps := math.Round(math.Floor(max(score, 0)/q.Step+0.5+1e-9)*q.Step*1e6) / 1e6
	if steps > q.MaxScore || q.MaxScore-score < math.Abs(steps-score) {
		return q.MaxScore
	}
	return steps
}

func hundredths(x float64) float64 { return math.Round(x*100)/100 + 0 }
