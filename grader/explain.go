package grader

import (
	"strings"

	"zhubi/grader/subjective"
	"zhubi/grader/why"
	"zhubi/nlp/doc"
)

// explain turns a leaf's outcome into a reading, whose points quote the student's words.
func explain(o subjective.Outcome, words *doc.Doc, marks float64) reading {
	r := reading{share: o.Earned / marks, risk: o.Risk, ceiling: o.Ceiling, givesUp: o.GivesUp, Result: Result{Scored: true, Flags: o.Flags, Points: make([]Point, len(o.Points))}}
	for i, p := range o.Points {
		point := Point{Text: p.Label, Marks: p.Marks, Earned: p.Earned(), Spare: p.Spare, Reason: p.Reason}
		switch {
		case p.Reason.Contradicts() && p.Fault.Reason != "":
			point.Span, point.Expected, point.Found = spanOf(words, p.Fault.Span), p.Fault.Expected, p.Fault.Found
		case p.Reason == why.Partial:
			// A word that stands elsewhere in the answer is not what it lacks.
			if point.Span = spanOf(words, p.Support); !strings.Contains(words.Text.String(), p.Lacks) {
				point.Expected, point.Found = p.Lacks, p.Instead
			}
		case p.Reason != why.Missing:
			point.Span = spanOf(words, p.Support)
		}
		if p.Opinion != nil && !p.Ruled {
			point.Remark = p.Opinion.Reason
		}
		// What the answer earns as a whole is earned by all of it.
		if point.Span == nil && point.Earned > 0 {
			point.Span = spanOf(words, words.All())
		}
		r.Points[i] = point
	}
	if o.ByMeaning {
		r.meanings = meaningFeatures(o.Points)
	}
	return r
}

func spanOf(words *doc.Doc, s doc.Span) *Span {
	if s.Empty() {
		return nil
	}
	start, end, text := words.Original(s)
	return &Span{start, end, text}
}
