package grader

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"zhubi/grader/objective"
	"zhubi/grader/scheme"
	"zhubi/nlp"
)

// The limits on a question, far above real use.
const (
	// MaxQuestionLength is the most characters in a question's text and references together.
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
	// At most one of key, rubric and references is set; none when the question has no reference.
	key        *objective.Key
	rubric     *rubric
	references []paperReference
	// marks is nil until the teacher has marked some answers.
	marks *marks
}

// Compile prepares a question for grading.
func (g *Grader) Compile(q Question) (*Marker, error) {
	q.References = slices.DeleteFunc(slices.Clone(q.References), func(r string) bool { return strings.TrimSpace(r) == "" })
	if q.Step == 0 {
		if q.Step = 0.5; q.MaxScore < 2 {
			q.Step = min(0.1, q.MaxScore)
		}
	}
	if err := q.validate(); err != nil {
		return nil, err
	}
	if q.Type == "" {
		q.Type = cmp.Or(Type(objective.Infer(q.Text, q.References)), Subjective)
	}
	m := &Marker{grader: g, question: q}
	var err error
	switch {
	case len(q.References) == 0:
	case q.Type != Subjective:
		m.key, err = g.compileKey(q)
	case g.method == ByPaper:
		for _, reference := range q.References {
			m.references = append(m.references, g.newPaperReference(reference))
		}
	default:
		if r := g.newRubric(q); len(r.answers) > 0 {
			m.rubric = r
		}
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

func (q Question) validate() error {
	length, longest := utf8.RuneCountInString(q.Text), 0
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

// Schemes returns the marking schemes that were read from the references, and what is wrong with them.
// It returns none for an objective question or the paper's method.
func (m *Marker) Schemes() ([]scheme.Scheme, []scheme.Issue) {
	if m.rubric == nil {
		return nil, nil
	}
	return m.rubric.schemes, m.rubric.issues
}

// Rubric returns references that grade as the question's own do, with every point and rule spelt out for editing.
func (m *Marker) Rubric() []string {
	if m.rubric == nil {
		return m.question.References
	}
	references := make([]string, len(m.rubric.schemes))
	for i, s := range m.rubric.schemes {
		references[i] = s.String()
	}
	return references
}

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
	if m.marks != nil {
		m.adjust(&r)
	}
	if !r.Scored && len(r.Flags) == 0 {
		r.Flags = []Flag{NoReference}
	}
	return m.finish(r)
}

func (m *Marker) read(answer string) reading {
	if len(answer) > MaxAnswerLength && utf8.RuneCountInString(answer) > MaxAnswerLength {
		return reading{Result: Result{Flags: []Flag{TooLong}}}
	}
	text := nlp.Normalise(answer)
	if len(text.Runes) == 0 {
		return reading{Result: Result{Scored: true}}
	}
	some, only := pictures(text)
	if only {
		return reading{Result: Result{Flags: []Flag{HasPicture}}}
	}
	var r reading
	if m.key != nil {
		r = m.readObjective(text)
	} else {
		r = m.readSubjective(m.grader.read(text))
	}
	if some {
		r.Flags = append(r.Flags, HasPicture)
	}
	return r
}

func (m *Marker) readSubjective(p *passage) reading {
	r := reading{passage: p, ceiling: 1, Result: Result{Scored: m.guided(), Group: strconv.FormatUint(p.fingerprint(), 36)}}
	r.empty = !slices.ContainsFunc(p.words, func(w word) bool { return w.Kind != nlp.Punctuation })
	switch full := m.question.MaxScore; {
	case r.empty && (m.rubric == nil || len(p.words) == 0):
		r.Scored = true
	case m.references != nil:
		r.Points = []Point{m.grader.scoreByPaper(m.references, p, full)}
		r.share = r.Points[0].Earned / full
		r.risk = paperRisk(r.share)
	case m.rubric != nil:
		o, e := m.rubric.score(p)
		r.Points, r.Flags = o.explain(p), m.rubric.flags(o)
		r.share, r.risk, r.ceiling = o.earned/full, o.risk(e, full), m.rubric.ceiling(o, e, full)
		r.checkCeiling()
	}
	return r
}

// finish rounds a reading into a result.
func (m *Marker) finish(r reading) Result {
	if r.Scored {
		r.Score, r.Confidence = m.question.round(r.share*m.question.MaxScore), hundredths(1-r.risk)
		if r.risk > reviewRisk && len(r.Flags) == 0 {
			r.Flags = []Flag{LowConfidence}
		}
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
