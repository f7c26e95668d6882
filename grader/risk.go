package grader

import (
	"math"
	"slices"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/nlp"
)

// reviewRisk is the chance of a large error above which a score needs review.
const reviewRisk = 1.0 / 15

// suspectRisk is the least chance for a score that a rule has reason to doubt.
const suspectRisk = 0.18

// risk estimates the chance that a score given without marks is far from a teacher's. Lost marks are the danger: in an
// explanation, or beside words that were not understood, they may be a paraphrase. It is a logistic regression on
// teachers' marks.
func (o outcome) risk(e *evidence, full float64) float64 {
	unknown := float64(e.unknownIn(0, len(e.words)))
	lost, explanation := 1-o.earned/full, 1-o.listed/full
	risk := 1 / (1 + math.Exp(3.4-lost*(2.6*unknown/(unknown+2)+3.2*explanation)))
	// Among enough other words, the reference's few can turn up by chance.
	buried := unknown > 20+4*float64(len(e.vocabulary.keys))
	nearMiss := (unknown > 0 || len(o.points) == 1) && lost > 0.01 && slices.ContainsFunc(o.points, func(p pointOutcome) bool {
		return p.reason != Surplus && p.fault == "" && p.credit < 0.5 && p.coverage >= 0.25
	})
	if nearMiss || o.earned > 0 && (buried || o.unattributed || o.restsOnTrust(e, full) || o.isContested(e) || slices.ContainsFunc(o.points, e.isDisputable)) {
		return max(risk, suspectRisk)
	}
	return risk
}

// unknownIn counts the weighty words of words[first:end] that neither the question nor a reference has.
func (e *evidence) unknownIn(first, end int) (count int) {
	for i := max(first, 0); i < min(end, len(e.words)); i++ {
		if e.words[i].weighty() && !e.known[i] && !e.copied[e.words[i].clause] {
			count++
		}
	}
	return count
}

func (p *pointOutcome) isStatement() bool { return p.point.Kind == scheme.Content && !p.point.isItem() }

// restsOnTrust reports whether much of a score was given beyond what was found, against a short reference.
func (o outcome) restsOnTrust(e *evidence, full float64) bool {
	trusted := 0.0
	for _, p := range o.points {
		if p.isStatement() && !p.unasked {
			trusted += max(p.credit-p.coverage, 0) * p.point.Marks / full
		}
	}
	return trusted > 0.22 && e.vocabulary.expectedKeys <= longReference
}

// isContested reports whether one short thing is wanted, and the answer has its rival or opposite too.
func (o outcome) isContested(e *evidence) bool {
	return len(o.points) == 1 && (o.points[0].point.isItem() || e.vocabulary.expectedKeys <= 3) && slices.ContainsFunc(e.hits, func(h hit) bool {
		return e.contests(h) && (h.relation == rival || h.relation == opposite && !e.vocabulary.keys[h.key].given)
	})
}

// contests reports whether a hit affirms something that no reference has, in the place of a word that one does.
func (e *evidence) contests(h hit) bool {
	return h.relation.opposes() && h.denial == affirmed && !e.expected[h.first] && e.vocabulary.keys[h.key].expected
}

// isDisputable reports whether a point's outcome could well be the other way.
func (e *evidence) isDisputable(p pointOutcome) bool {
	switch {
	case p.fault != "":
		// A contradiction in an answer that is right in places may only be putting it differently.
		return p.isStatement() || strings.Contains(p.expected, "=")
	case p.unsure && p.credit > 0:
		return true
	case p.credit == 0 || p.first >= p.end:
		return false
	case p.point.Kind == scheme.Conclusion && slices.ContainsFunc(e.hits, func(h hit) bool {
		return h.relation == opposite && !e.expected[h.first] && e.words[h.first].clause == e.words[p.first].clause
	}):
		return true
	case p.direct:
		// The rest of the marks hang on it, so anything else that the answer says may undo it.
		return !e.standsClear(p.finding) || e.unknownIn(0, len(e.words)) > 0 || e.has(0, len(e.words), "或", "或者", "还是", "可能", "不对")
	}
	// Nearly all of a statement, with a strange word in it, is how a near-miss term looks.
	return p.isStatement() && p.credit > 0.85 && p.coverage < 0.95 && p.coverage >= stated && e.unknownIn(p.first, p.end+1) == 1
}

// LargeError is the share of full marks beyond which two scores disagree.
const LargeError = 0.3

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
	if r.share > r.ceiling+LargeError {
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

// paperRisk is the same chance for the paper's method, whose errors are nearly all low scores for right answers.
func paperRisk(share float64) float64 { return (1 - share) * 0.8 }
