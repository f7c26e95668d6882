package grader

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/grader/objective"
	"zhubi/grader/outline"
	"zhubi/grader/why"
	"zhubi/nlp"
)

func (g *Grader) compileKey(q Question, node *outline.Node) (*objective.Key, error) {
	options := objective.Options{PartialShare: 0.5, AnyOrder: q.AnyOrder, SameTerm: g.sameTerm, AlikeTerm: g.alikeTerm, Exact: node.Exact}
	if q.PartialScore != nil {
		options.PartialShare = min(*q.PartialScore/node.Marks, 1)
	}
	return objective.Compile(node.Type, node.Prompt, node.Keys(), options)
}

// alikeTerm reports whether a word may be another name for a term: the thesaurus says so, or it has most of its characters.
func (g *Grader) alikeTerm(term, word string) bool {
	shared := 0
	for _, r := range term {
		if nlp.IsHan(r) && strings.ContainsRune(word, r) {
			shared++
		}
	}
	return 2*shared > utf8.RuneCountInString(term) || slices.Contains(g.sources.Thesaurus.Synonyms(term), word)
}

// sameTerm reports whether two words name one concept of the ontology.
func (g *Grader) sameTerm(a, b string) bool {
	others := g.sources.Ontology.Lookup(b)
	for _, concept := range g.sources.Ontology.Lookup(a) {
		if slices.Contains(others, concept) {
			return true
		}
	}
	return false
}

// readObjective marks an answer against the leaf's key.
func (l *leaf) readObjective(text nlp.Text) reading {
	outcome, full := l.key.Mark(text.Original), l.Marks
	r := reading{Result: Result{Scored: !outcome.Unreadable}, share: outcome.Share, ceiling: outcome.Share}
	if outcome.Unreadable || outcome.Doubtful {
		r.Flags, r.risk = []why.Flag{why.Unreadable}, 0.5
	}
	wrong := map[Type]why.Reason{TrueFalse: why.WrongVerdict, FillBlank: why.WrongValue}[Type(l.Type)]
	if wrong == "" {
		wrong = why.WrongChoice
	}
	original := []rune(text.Original)
	for _, part := range outcome.Parts {
		point := Point{Text: part.Expected, Marks: part.Worth * full, Earned: part.Earned * full}
		switch part.Status {
		case objective.Right:
			point.Reason = why.Matched
		case objective.Partial:
			point.Reason, point.Expected, point.Found = why.Partial, part.Expected, part.Found
		case objective.Wrong:
			point.Reason, point.Expected, point.Found = wrong, part.Expected, part.Found
		default:
			point.Reason = why.Missing
		}
		if part.Start < part.End {
			point.Span = &Span{part.Start, part.End, string(original[part.Start:part.End])}
		}
		r.Points = append(r.Points, point)
	}
	return r
}
