package grader

import (
	"math"
	"slices"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/nlp"
)

// reviewRisk is the chance of a large error above which a score needs review.
const reviewRisk = 0.07

// suspectRisk is the least chance for a score that a rule has reason to doubt.
const suspectRisk = 0.18

// risk estimates the chance that a score given without marks is far from a teacher's. Lost marks are the danger: in an
// explanation, or beside words that were not understood, they may be a paraphrase. It is a logistic regression on
// teachers' marks.
func (o outcome) risk(e *evidence, full float64) float64 {
	unknown := 0.0
	for i := range e.words {
		if e.words[i].weighty() && !e.known[i] && !e.copied[e.words[i].clause] {
			unknown++
		}
	}
	// Among enough other words, the reference's few can turn up by chance.
	buried := unknown > 20+4*float64(len(e.vocabulary.keys))
	lost, explanation := 1-o.earned/full, 1-o.listed/full
	risk := 1 / (1 + math.Exp(3.4-lost*(2.6*unknown/(unknown+2)+3.2*explanation)))
	// An answer that is right in places and contradicts the reference in others may only be putting it differently.
	disputed := slices.ContainsFunc(o.points, func(p pointOutcome) bool {
		return p.fault != "" && (p.point.Kind == scheme.Content && !p.point.isItem() || strings.Contains(p.expected, "="))
	})
	// Marks given on trust against a short reference rest on little, and so does a refusal of something like the point.
	trusted, misplaced := 0.0, false
	for _, p := range o.points {
		if p.point.Kind == scheme.Content && !p.point.isItem() && !p.unasked {
			trusted += max(p.credit-p.coverage, 0) * p.point.Marks / full
		}
		disputed, misplaced = disputed || p.reordered && p.credit > 0, misplaced || p.misplaced
	}
	nearMiss := unknown > 0 && slices.ContainsFunc(o.points, func(p pointOutcome) bool {
		return p.reason != Surplus && p.fault == "" && p.credit < 0.5 && p.coverage >= 0.25
	})
	// Where one name is wanted, a rival beside it may be the real answer.
	contested := len(o.points) == 1 && o.points[0].point.isItem() && slices.ContainsFunc(e.hits, func(h hit) bool {
		return h.relation == rival && h.denial == affirmed && !e.expected[h.first] && e.vocabulary.keys[h.key].expected
	})
	contested = contested || slices.ContainsFunc(o.points, e.isCrowded)
	if o.earned > 0 && (buried || disputed || trusted > 0.22 && e.vocabulary.expectedKeys <= longReference || contested) || nearMiss && lost > 0.01 || misplaced {
		return max(risk, suspectRisk)
	}
	return risk
}

// largeError is the gap, in shares of full marks, from which two scores disagree.
const largeError = 0.3

// ceiling returns the share of full marks that an answer's faults leave open.
func (r *rubric) ceiling(o outcome, e *evidence, full float64) float64 {
	if r.asksValue && !e.hasOwnValue() {
		return 1 - scheme.ResultShare
	}
	open := full
	for _, p := range o.points {
		if p.fault != "" || p.reason == Forfeited {
			open -= p.point.Marks - p.earned()
		}
	}
	return max(open, o.earned) / full
}

// checkCeiling doubts a score that resemblance has carried far past a fault.
func (r *reading) checkCeiling() {
	if r.share > r.ceiling+largeError {
		r.risk = max(r.risk, suspectRisk)
	}
}

// hasOwnValue reports whether an answer has a number or formula that is not the question's.
func (e *evidence) hasOwnValue() bool {
	for i := range e.words {
		if e.words[i].Kind == nlp.Quantity && !e.given[i] {
			return true
		}
	}
	return slices.ContainsFunc(e.hits, func(h hit) bool {
		return h.firm() && e.vocabulary.keys[h.key].isValue && !e.vocabulary.keys[h.key].given
	})
}

// isCrowded reports whether a direct answer that earned the rest of its part has other words before it or beside it.
func (e *evidence) isCrowded(o pointOutcome) bool {
	if !o.direct || o.first >= o.end {
		return false
	}
	for i := range e.clauses[e.words[o.end-1].clause].end {
		if e.words[i].weighty() && !e.known[i] {
			return true
		}
	}
	return false
}

// paperRisk is the same chance for the paper's method, whose errors are nearly all low scores for right answers.
func paperRisk(share float64) float64 { return (1 - share) * 0.8 }
