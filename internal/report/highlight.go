package report

import (
	"slices"

	"zhubi/grader"
	"zhubi/grader/why"
)

// outcome is how a point or a question went. Where points share words, the later outcome here shows.
// A point beyond those that count is uncounted, whether it was stated fully or in part.
type outcome int

const (
	plain outcome = iota
	uncounted
	partly
	right
	wrong
	pending
)

func outcomeOf(point grader.Point) outcome {
	switch {
	case point.Marks > 0 && point.Earned >= point.Marks, point.Reason == why.Matched && !point.Apportioned():
		return right
	case point.Reason == why.Surplus && point.Earned == 0:
		return uncounted
	case point.Reason == why.Surplus:
		return right
	case point.Earned > 0, point.Reason == why.Partial && !point.Apportioned():
		return partly
	}
	return wrong
}

// Class is for the stylesheet.
func (o outcome) Class() string {
	return [...]string{"", "zb-uncounted", "zb-partly", "zb-right", "zb-wrong", "zb-pending"}[o]
}

// Sign says the same without colour.
func (o outcome) Sign() string { return [...]string{"", "○", "△", "✓", "×", "–"}[o] }

// piece is a stretch of an answer with one outcome.
type piece struct {
	Text    string
	Outcome outcome
	// Ends numbers the points whose words end here, from 1.
	Ends []int
}

// highlight cuts an answer at the edges of its points' spans, which may overlap. The pieces add up to the answer.
func highlight(text string, points []grader.Point) []piece {
	runes := []rune(text)
	cuts := []int{0, len(runes)}
	inside := func(span *grader.Span) bool {
		return span != nil && 0 <= span.Start && span.Start < span.End && span.End <= len(runes)
	}
	for _, point := range points {
		if inside(point.Span) {
			cuts = append(cuts, point.Span.Start, point.Span.End)
		}
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	var pieces []piece
	for i, end := range cuts[1:] {
		p := piece{Text: string(runes[cuts[i]:end])}
		for n, point := range points {
			if inside(point.Span) && point.Span.Start <= cuts[i] && end <= point.Span.End {
				if p.Outcome = max(p.Outcome, outcomeOf(point)); end == point.Span.End {
					p.Ends = append(p.Ends, n+1)
				}
			}
		}
		pieces = append(pieces, p)
	}
	return pieces
}
