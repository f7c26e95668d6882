package grader

import (
	"cmp"
	"math"
	"slices"

	"zhubi/grader/scheme"
)

// pointOutcome is what an answer earned on one point.
type pointOutcome struct {
	finding
	point *point
	// credit is the share of the point's marks that was earned.
	credit float64
	reason Reason
	// unasked is set for reasons or working that the question did not ask for.
	unasked bool
	// direct is set for a conclusion that is all that the question asks for.
	direct bool
}

func (o *pointOutcome) earned() float64 { return o.credit * o.point.Marks }

// judgePoint returns the outcome of the wording that the answer comes closest to.
func (e *evidence) judgePoint(p *point, s *scope, except int) pointOutcome {
	if p.Kind == scheme.Conclusion {
		if f, clear := e.judgeChoice(p, s); clear {
			return pointOutcome{finding: f, point: p, credit: f.coverage}
		}
	}
	var best pointOutcome
	for i, claims := range p.wordings {
		o := pointOutcome{point: p}
		switch {
		case p.Kind == scheme.Result:
			o.finding = judgeResult(e, claims[0], s)
			o.credit = o.coverage
		case claims[0].item:
			o.finding = e.judge(claims[0], s, except)
			o.credit = ramp(o.coverage, 0.45, 0.9) // half of a term is another term
		default:
			o.finding, o.credit = e.judgeStatement(claims, s)
		}
		// A contradiction of one wording stands unless another is plainly met.
		if o.fault == Swapped && i == 0 {
			return o // a variant changes a word, not the roles
		}
		if i == 0 || o.credit > best.credit && (best.fault == "" || o.credit >= 0.95) || o.fault != "" && best.fault == "" && best.credit < 0.95 && !claims[0].item {
			best = o
		}
	}
	return best
}

// ramp rises from 0 at low to 1 at high.
func ramp(x, low, high float64) float64 { return min(max((x-low)/(high-low), 0), 1) }

// statementCredit turns the share of a statement that is there into the share of its marks. A few stray words earn
// nothing, and a paraphrase need not have them all. Prose is marked more generously than points that the teacher divided.
func statementCredit(coverage float64, style scheme.Style) float64 {
	if style == scheme.Prose {
		return math.Pow(ramp(coverage, 0.05, 0.85), 0.6)
	}
	return math.Pow(ramp(coverage, 0.1, 0.75), 0.85)
}

// judgeStatement judges a point's claims together. A contradicted claim costs its share, and more in a chain of reasoning.
func (e *evidence) judgeStatement(claims []*claim, s *scope) (finding, float64) {
	var merged, fault finding
	var total, covered, contradicted, mostLacking, mostCovered float64
	for i, f := range e.judgeClaims(claims, s) {
		weight := math.Sqrt(claims[i].weight)
		if claims[i].illustrates && i > 0 {
			weight *= exampleWeight
		}
		total, covered, merged.unsure = total+weight, covered+weight*f.coverage, merged.unsure || f.unsure
		merged.misspelt, merged.verbatim = merged.misspelt || f.misspelt, merged.verbatim || f.coverage > 0.99
		if f.fault != "" {
			contradicted, fault = contradicted+weight, f
			continue
		}
		if lacking := weight * (1 - f.coverage); f.replaced && !merged.replaced || lacking > mostLacking && f.expected != "" && !merged.replaced {
			mostLacking, merged.expected, merged.found, merged.replaced = lacking, f.expected, f.found, f.replaced
		}
		near := merged.first < merged.end && f.coverage >= 0.5 && f.first <= merged.end+longestGap && merged.first <= f.end+longestGap
		if near {
			merged.first, merged.end = min(merged.first, f.first), max(merged.end, f.end)
		} else if weight*f.coverage > mostCovered {
			merged.first, merged.end = f.first, f.end
		}
		mostCovered = max(mostCovered, weight*f.coverage)
	}
	merged.coverage = covered / total
	if contradicted == 0 {
		merged.sole = len(claims) == 1
		if merged.inDoubt() {
			return merged, merged.coverage
		}
		return merged, statementCredit(merged.coverage, s.style)
	}
	fault.coverage, fault.contradicted = merged.coverage, contradicted/total
	standing := 1 - fault.contradicted
	credit := standing * statementCredit(merged.coverage/max(standing, 1e-9), scheme.Statements)
	if slices.ContainsFunc(claims, func(c *claim) bool { return c.causal }) {
		credit *= max(0, 1-fault.contradicted/undoneBy)
	}
	return fault, credit
}

// judgeClaims judges each claim of a point. Of two that say the same thing, either will do.
func (e *evidence) judgeClaims(claims []*claim, s *scope) []finding {
	findings := make([]finding, len(claims))
	for i, c := range claims {
		findings[i] = e.judge(c, s, -1)
		if pair := findings[max(i-1, 0) : i+1]; c.restates && i > 0 && pair[0].fault == "" && pair[1].fault == "" {
			gap := math.Abs(pair[0].coverage - pair[1].coverage)
			if pair[0].coverage < pair[1].coverage {
				pair[0] = pair[1]
			}
			// 即 is also used loosely, for a further fact.
			pair[0].unsure = pair[0].unsure || gap > LargeError
			pair[1] = pair[0]
		}
	}
	return findings
}

// exampleWeight is the share of its weight that a claim keeps when it only gives examples.
const exampleWeight = 0.3

// undoneBy is the share of an argument whose contradiction undoes all of it.
const undoneBy = 0.4

// inDoubt reports whether a point's one claim was recited with a word replaced, so that it gets no benefit of the doubt.
func (f *finding) inDoubt() bool { return f.replaced && f.sole }

// longestGap is the most words between two claims' matches that are still highlighted as one stretch.
const longestGap = 8

// separateItems stops one phrase from earning two list items, as 直线职能 would earn 直线 too.
// The item that accounts for more of the phrase keeps it, and the other is looked for elsewhere.
func (e *evidence) separateItems(outcomes []pointOutcome, s *scope) {
	for i := range outcomes {
		o := &outcomes[i]
		if o.credit == 0 && o.fault == "" || o.point.Kind != scheme.Content {
			continue
		}
		taken := slices.ContainsFunc(outcomes, func(other pointOutcome) bool {
			if other.point == o.point || other.fault != "" || other.unit != o.unit || other.coverage < 0.75 {
				return false
			}
			within := other.first <= o.first && o.end <= other.end
			return o.fault != "" || within && (other.coverage > o.coverage || other.coverage > o.coverage-1e-9 && other.point.size() > o.point.size())
		})
		if taken {
			*o = e.judgePoint(o.point, s, o.unit)
		}
	}
}

func (p *point) size() int { return len(p.wordings[0][0].slots) }

// enforceOrder takes away every point if any two stand in the wrong order.
func enforceOrder(outcomes []pointOutcome) {
	reached, broken := -1, false
	for i := range outcomes {
		if o := &outcomes[i]; o.credit >= 0.9 && o.first < reached {
			o.credit, o.reason, broken = 0, WrongOrder, true
		} else if o.credit >= 0.9 {
			reached = max(reached, o.first)
		}
	}
	for i := range outcomes {
		if broken {
			outcomes[i].forfeit()
		}
	}
}

// enforceCap counts the best points, up to a number (0 for all) and a total.
func enforceCap(outcomes []pointOutcome, count int, marks float64) {
	order := make([]*pointOutcome, len(outcomes))
	for i := range outcomes {
		order[i] = &outcomes[i]
	}
	slices.SortStableFunc(order, func(a, b *pointOutcome) int { return cmp.Compare(b.credit, a.credit) })
	for rank, o := range order {
		if count > 0 && rank >= count {
			marks = 0
		}
		if o.earned() > marks+1e-9 {
			if o.credit = marks / o.point.Marks; o.reason == Matched || o.credit == 0 && o.fault == "" {
				o.reason = Surplus
			}
		}
		marks = max(marks-o.earned(), 0)
	}
}
