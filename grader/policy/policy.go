// Package policy applies a scheme's rules to the credit on each point, and gives a score and flags.
package policy

import (
	"cmp"
	"slices"

	"zhubi/grader/evidence"
	"zhubi/grader/model"
	"zhubi/grader/scheme"
	"zhubi/grader/why"
)

// Point is a scoring point with its evidence and its credit.
type Point struct {
	*scheme.Point
	*evidence.Observation
	// Label is the point as a teacher is shown it.
	Label string
	Role  model.Role
	// Credit is the share of the point's marks that is earned.
	Credit float64
	Reason why.Reason
	// Ruled is set when a rule, and not the model, decided the credit.
	Ruled bool
	// Spare is the marks that the point lost to a cap.
	Spare float64
}

// Earned returns the marks earned.
func (p *Point) Earned() float64 { return p.Credit * p.Marks }

func (p *Point) rule(credit float64, reason why.Reason) {
	p.Credit, p.Reason, p.Ruled = credit, reason, true
}

// Outcome is what an answer earned in one way.
type Outcome struct {
	Points []Point
	Earned float64
	Flags  []why.Flag
	// Unchecked is set when marks were given for something that was not verified.
	Unchecked bool
}

// IsJudged reports whether a second marker's opinion stands on any point.
func (o *Outcome) IsJudged() bool {
	return slices.ContainsFunc(o.Points, func(p Point) bool { return p.Opinion != nil })
}

// Apply marks one way of answering a part that is worth so many marks.
func Apply(answer *evidence.Answer, way *evidence.Way, marks float64, points []Point) Outcome {
	o := Outcome{Points: points}
	for i := range points {
		points[i].name()
	}
	o.implyUnasked(answer, way)
	o.implyWorking(answer, way)
	o.forfeitReasons(way)
	if way.Ordered {
		o.enforceOrder()
	}
	if answer.IsCopied() {
		o.forfeit(why.CopiedQuestion)
	} else if slices.ContainsFunc(points, func(p Point) bool { return p.Credit > 0 && !p.IsStated() }) && answer.IsStuffed(way) {
		o.forfeit(why.BareKeywords)
	}
	o.enforceCap(way.Any, marks)
	o.flag(answer, way, marks)
	return o
}

// Credit this near to none or all is taken as that, so that a teacher is not shown crumbs.
const (
	leastCredit = 0.1
	fullCredit  = 0.92
)

// ownShare is the least that a point's own signals must show for its credit to be called its own.
const ownShare = 0.3

// name says why a point has its credit.
func (p *Point) name() {
	s := &p.Signals
	switch {
	case p.Credit >= fullCredit && (p.ByMeaning || s[evidence.Replaced] == 0):
		p.Credit = 1
	case p.Credit >= fullCredit:
		p.Credit = fullCredit // words alone cannot vouch for a word that they do not know
	case p.Credit < leastCredit:
		p.Credit = 0
	}
	switch {
	case p.Fault.Reason != "" && p.Credit < 1:
		p.Reason = p.Fault.Reason
	case p.Credit == 0:
		p.Reason = why.Missing
	case p.Opinion == nil && p.Role != model.Item && p.Role != model.Statement && max(s[evidence.Stated], s[evidence.Wording], s[evidence.Nearby], s[evidence.Entailed]) < ownShare:
		p.Reason = why.Implied
	case p.Credit < 1:
		p.Reason = why.Partial
	case p.Lacks != "" && s[evidence.Entailed] > s[evidence.Wording]:
		p.Reason = why.Paraphrased
	default:
		p.Reason = why.Matched
	}
}

// guessed returns the marks of a point that the teacher set apart which neither its words nor a reader of them bear out.
func (p *Point) guessed() float64 {
	setApart := p.Role == model.Item || p.Role == model.Statement || p.Role == model.Outline
	if !setApart || p.ByMeaning || p.Opinion != nil || p.Ruled {
		return 0
	}
	s := &p.Signals
	return max(p.Credit-max(s[evidence.Stated], s[evidence.Wording]+s[evidence.Related]), 0) * p.Marks
}

func (p *Point) isRight() bool { return p.Credit == 1 && p.Fault.Reason == "" }

// implyUnasked credits the reasons or elaboration that the prompt did not ask for, once what it did ask for is right.
func (o *Outcome) implyUnasked(answer *evidence.Answer, way *evidence.Way) {
	asks, answered := way.Asks, false
	for i := range o.Points {
		switch p := &o.Points[i]; {
		case p.Kind == scheme.Content:
		case !p.IsStated():
			return
		case p.Kind == scheme.Conclusion:
			// Anything else in the clause of a direct answer may undo it.
			answered = asks.Direct && answer.Unknown(answer.Clauses[answer.Words[p.Support.First].Clause].Span) == 0
			o.Unchecked = answered && answer.Unknown(answer.All()) > 0
		default:
			answered = !asks.Reasons && !asks.OpenEnded && !asks.List && !asks.More
		}
	}
	for i := range o.Points {
		if p := &o.Points[i]; answered && way.Style == scheme.Prose && p.Credit < 1 && p.Fault.Reason == "" {
			p.rule(1, why.Implied)
		}
	}
}

// implyWorking credits what a right result shows: the yes before it, and its steps if the answer has working of its
// own, since another route is as good. That working is not checked. A point that a second marker has judged needs no guess.
func (o *Outcome) implyWorking(answer *evidence.Answer, way *evidence.Way) {
	reached, results := false, 0
	for i := range slices.Backward(o.Points) {
		switch p := &o.Points[i]; {
		case p.Kind == scheme.Result:
			reached, results = p.isRight(), results+1
		case !reached || p.Credit == 1 || p.Fault.Reason != "" || p.Opinion != nil:
		case p.Kind == scheme.Verdict && way.IsYes(i):
			p.rule(1, why.Implied)
		case p.Kind == scheme.Content && way.IsWorking(i) && answer.Steps() > results:
			p.rule(1, why.Implied)
			o.Unchecked = true
		}
	}
}

// forfeitReasons takes away the reasons given for a wrong verdict or choice.
func (o *Outcome) forfeitReasons(way *evidence.Way) {
	for i := range o.Points {
		wrong := &o.Points[i]
		chooses := wrong.Kind == scheme.Conclusion && way.Style == scheme.Prose
		if !wrong.IsRefuted() || wrong.Kind != scheme.Verdict && !chooses {
			continue
		}
		for j := range o.Points {
			// What is asked before the verdict does not hang on it.
			if p := &o.Points[j]; p.Kind != scheme.Verdict && (j > i || !way.Asks.Several) && (chooses || way.SameSubject(i, j)) {
				p.forfeit()
			}
		}
	}
}

func (p *Point) forfeit() {
	if p.Credit > 0 && !p.Reason.Contradicts() {
		p.Reason = why.Forfeited
	}
	p.rule(0, p.Reason)
}

func (o *Outcome) forfeit(flags ...why.Flag) {
	o.Flags = append(o.Flags, flags...)
	for i := range o.Points {
		o.Points[i].forfeit()
	}
}

// enforceOrder takes away every point if any two stand in the wrong order.
func (o *Outcome) enforceOrder() {
	reached := -1
	for i := range o.Points {
		if p := &o.Points[i]; p.Credit == 1 && p.Support.First < reached {
			p.rule(0, why.WrongOrder)
			o.forfeit()
		} else if p.Credit == 1 {
			reached = p.Support.First
		}
	}
}

// enforceCap counts the best points, up to a number (0 for all) and a total.
func (o *Outcome) enforceCap(count int, marks float64) {
	order := make([]*Point, len(o.Points))
	for i := range order {
		order[i] = &o.Points[i]
	}
	slices.SortStableFunc(order, func(a, b *Point) int { return cmp.Compare(b.Credit, a.Credit) })
	for rank, p := range order {
		left := max(marks-o.Earned, 0)
		if count > 0 && rank >= count {
			left = 0
		}
		if p.Earned() > left+1e-9 {
			p.Spare = p.Earned() - left
			p.rule(left/p.Marks, why.Surplus)
		}
		o.Earned += p.Earned()
	}
}

// disputedShare is how much of a point must be opposed elsewhere in the answer for its marks to be in doubt.
const disputedShare = 0.85

// flag lists what a person should know.
func (o *Outcome) flag(answer *evidence.Answer, way *evidence.Way, marks float64) {
	add := func(flag why.Flag, holds bool) {
		if holds && !slices.Contains(o.Flags, flag) {
			o.Flags = append(o.Flags, flag)
		}
	}
	unattributed, guessed := 0, 0.0
	for i := range o.Points {
		p := &o.Points[i]
		o.Unchecked = o.Unchecked || p.Credit == 1 && (p.Signals[evidence.Disputed] > disputedShare || p.Unattributed && unattributed > 0)
		// A contradiction that only the words show may be another way of putting it.
		o.Unchecked = o.Unchecked || p.Signals[evidence.Refuted] > 0 && !p.ByMeaning && p.Role != model.Item && !p.IsFinal(p.Kind)
		o.Unchecked = o.Unchecked || p.Contested
		if p.Unattributed && p.Credit == 1 {
			unattributed++
		}
		guessed += p.guessed()
		add(why.Hedging, p.Reason == why.Hedged)
		add(why.MisspeltTerm, p.Misspelt && p.Credit > 0)
		add(why.ReplacedWord, p.Signals[evidence.Replaced] > 0.5 && !p.ByMeaning && !p.Ruled)
	}
	// Marks may be no more than leniency, where no point was itself found.
	found := func(p Point) bool { return p.Credit > 0 && (p.Ruled || p.Reason != why.Implied) }
	o.Unchecked = o.Unchecked || o.Earned > 0 && !slices.ContainsFunc(o.Points, found)
	o.Unchecked = o.Unchecked || guessed > model.LargeError*marks
	short := o.Earned < marks-1e-9
	add(why.UnlistedPoint, way.Open && short && !o.IsJudged() && answer.Unknown(answer.All()) > 0)
	add(why.OpenEnded, way.Asks.OpenEnded || way.Example)
}
