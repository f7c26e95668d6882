// Package model turns the evidence on a scoring point into credit, and the credits into confidence.
//
// Credit is a sum of one rising curve for each signal, through a logistic function, so more evidence for a point never
// costs marks and more against it never earns them. The weights are in weights.csv, which cmd/fit-grader writes.
package model

import (
	"math"

	"zhubi/grader/evidence"
	"zhubi/grader/scheme"
)

// Role is the kind of point, by how teachers mark it.
type Role int

// The roles.
const (
	// Item is a member of a list, and Statement a point that the teacher set apart.
	Item Role = iota
	Statement
	// Prose is a piece of an undivided explanation, and Passage one of a long explanation, which any answer on the
	// subject shares some words with.
	Prose
	Passage
	// Outline is a numbered point with no marks of its own, Blank the words that complete a sentence, and Example a
	// piece of an answer that only shows what one may look like.
	Outline
	Blank
	Example
	// Recital is a piece of an explanation that is answered in the reference's words alone, so that what is not
	// recited is plainly left out.
	Recital
	// Decision is a verdict or a choice, and Result a number or formula.
	Decision
	Result
	Roles
)

func (r Role) String() string {
	return [Roles]string{"item", "statement", "prose", "passage", "outline", "blank", "example", "recital", "decision", "result"}[r]
}

// longProse is the number of characters from which an explanation is a passage, and a list an outline.
const longProse = 80

// RoleOf returns the role of a point in a way.
func RoleOf(way *evidence.Way, kind scheme.Kind, o *evidence.Observation) Role {
	switch style := way.Style; {
	case kind == scheme.Result:
		return Result
	case kind == scheme.Verdict, kind == scheme.Conclusion && style != scheme.List && way.Asks.Choice:
		return Decision
	case style == scheme.List && way.Length < longProse:
		return Item
	case style == scheme.Statements:
		return Statement
	case o.Recited && !o.ByMeaning:
		return Recital
	case way.Example:
		return Example
	case way.Asks.Blank:
		return Blank
	case style == scheme.Outline, style == scheme.List:
		return Outline
	case way.Length >= longProse:
		return Passage
	}
	return Prose
}

// Uses reports whether a signal counts in a role. A point that the teacher set apart is earned only by what is said of it.
func (r Role) Uses(s evidence.Signal, byMeaning bool) bool {
	ofOthers := s == evidence.Elsewhere || s == evidence.Developed || s == evidence.Neighbours || s == evidence.Whole
	return (byMeaning || !s.ByMeaning()) && (!ofOthers || r != Item && r != Statement)
}

// knots are where a signal's curve may bend.
var knots = [Segments + 1]float64{0, 0.1, 0.35, 0.65, 1}

// Segments is the number of straight pieces in a curve.
const Segments = 4

// Head holds the weights for one role.
type Head struct {
	// Bias is at most [MaxBias].
	Bias float64
	// Least is the credit below which a point earns nothing.
	Least float64
	// Rises holds how far each signal's curve climbs over each segment. None is negative.
	Rises [evidence.Count][Segments]float64
}

// margin is how far the logistic function is stretched past 0 and 1, so that it reaches both.
const margin = 0.15

// MaxBias keeps the credit for no evidence at 0.
var MaxBias = math.Log(margin / (1 + margin))

// Mode holds the weights for points that the meaning model has read, or for those that it has not.
type Mode struct {
	Heads [Roles]Head
	Risk  Doubts
}

// Weights is the whole model.
type Weights struct{ ByWords, ByMeaning Mode }

// Mode returns the weights for one of the two modes.
func (w *Weights) Mode(byMeaning bool) *Mode {
	if byMeaning {
		return &w.ByMeaning
	}
	return &w.ByWords
}

// Climb returns how much of a segment a signal has passed, negated if the signal speaks against the point.
func Climb(s evidence.Signal, value float64, segment int) float64 {
	share := min(max((value-knots[segment])/(knots[segment+1]-knots[segment]), 0), 1)
	if s.Against() {
		return -share
	}
	return share
}

// Estimate returns a point's credit before it is bounded, and how steeply that rises with the bias.
func (h *Head) Estimate(signals *evidence.Signals) (credit, slope float64) {
	odds := h.Bias
	for s, value := range signals {
		for segment := 0; segment < Segments && value > knots[segment]; segment++ {
			odds += float64(h.Rises[s][segment] * Climb(evidence.Signal(s), value, segment))
		}
	}
	p := logistic(odds)
	return float64((1+2*margin)*p) - margin, (1 + 2*margin) * p * (1 - p)
}

// Credit returns the share of its marks that a point earns: no less than is stated beyond doubt, and no more than [Most].
func (w *Weights) Credit(role Role, o *evidence.Observation) float64 {
	switch {
	case o.Opinion != nil:
		return min(o.Opinion.Credit, Most(o))
	case o.IsStated():
		return 1
	case o.IsRefuted():
		return 0
	}
	head := &w.Mode(o.ByMeaning).Heads[role]
	credit, _ := head.Estimate(&o.Signals)
	if credit < head.Least {
		credit = 0
	}
	return max(min(credit, Most(o)), o.Signals[evidence.Stated])
}

// benefitOfDoubt is the most that words may multiply the meaning model's view by, since they also turn up by chance.
const benefitOfDoubt = 3

// Most returns the credit that is left by what is wrong beyond doubt, and by a meaning model that finds nothing.
func Most(o *evidence.Observation) float64 {
	s := &o.Signals
	if o.ByMeaning {
		return min(1-s[evidence.Refuted], benefitOfDoubt*max(s[evidence.Entailed], s[evidence.Whole]))
	}
	return 1 - s[evidence.Refuted]
}

func logistic(odds float64) float64 { return 1 / (1 + math.Exp(-odds)) }
