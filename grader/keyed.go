package grader

import (
	"hash/fnv"
	"io"
	"slices"
	"strconv"

	"zhubi/grader/objective"
	"zhubi/nlp"
)

func (g *Grader) compileKey(q Question) (*objective.Key, error) {
	options := objective.Options{PartialShare: 0.5, AnyOrder: q.AnyOrder, SameTerm: g.sameTerm}
	if q.PartialScore != nil {
		options.PartialShare = *q.PartialScore / q.MaxScore
	}
	return objective.Compile(objective.Kind(q.Type), q.Text, q.References, options)
}

// sameTerm reports whether two words name one concept of the ontology.
func (g *Grader) sameTerm(a, b string) bool {
	others := g.ontology.Lookup(b)
	for _, concept := range g.ontology.Lookup(a) {
		if slices.Contains(others, concept) {
			return true
		}
	}
	return false
}

// readObjective marks an answer against the question's key.
func (m *Marker) readObjective(text nlp.Text) reading {
	outcome, full := m.key.Mark(text.Original), m.question.MaxScore
	hash := fnv.New64a()
	_, _ = io.WriteString(hash, text.String())
	r := reading{Result: Result{Scored: !outcome.Unreadable, Group: strconv.FormatUint(hash.Sum64(), 36)}, share: outcome.Share}
	if outcome.Unreadable || outcome.Doubtful {
		r.Flags, r.risk = []Flag{Unreadable}, 0.5
	}
	wrong := map[Type]Reason{TrueFalse: WrongVerdict, FillBlank: WrongValue}[m.question.Type]
	if wrong == "" {
		wrong = WrongChoice
	}
	original := []rune(text.Original)
	for _, part := range outcome.Parts {
		point := Point{Text: part.Expected, Marks: part.Worth * full, Earned: part.Earned * full}
		switch part.Status {
		case objective.Right:
			point.Reason = Matched
		case objective.Partial:
			point.Reason, point.Expected, point.Found = Partial, part.Expected, part.Found
		case objective.Wrong:
			point.Reason, point.Expected, point.Found = wrong, part.Expected, part.Found
		default:
			point.Reason = Missing
		}
		if part.Start < part.End {
			point.Span = &Span{part.Start, part.End, string(original[part.Start:part.End])}
		}
		r.Points = append(r.Points, point)
	}
	return r
}
