package grader

import "slices"

// explain turns an outcome into the points of a result, with spans on the original text.
func (o outcome) explain(p *passage) []Point {
	points := make([]Point, len(o.points))
	for i, judged := range o.points {
		points[i] = Point{Text: judged.point.label, Marks: judged.point.Marks, Earned: judged.earned(), Reason: judged.reason}
		if judged.first < judged.end && judged.reason != Missing && judged.reason != Implied {
			points[i].Span = p.span(judged.first, judged.end)
		}
		if judged.reason == Partial || judged.reason.Contradicts() {
			points[i].Expected, points[i].Found = judged.expected, judged.found
		}
	}
	return points
}

// flags lists what a person should know about an outcome.
func (r *rubric) flags(o outcome) []Flag {
	flags := o.flags
	if slices.ContainsFunc(o.points, func(p pointOutcome) bool { return p.fault == Hedged }) {
		flags = append(flags, Hedging)
	}
	if slices.ContainsFunc(o.points, func(p pointOutcome) bool { return p.misspelt && p.credit > 0 }) {
		flags = append(flags, MisspeltTerm)
	}
	if slices.ContainsFunc(o.points, func(p pointOutcome) bool {
		return p.replaced && p.credit > 0 && (p.sole || p.reason == Matched || p.coverage > 0.5)
	}) {
		flags = append(flags, ReplacedWord)
	}
	if r.openEnded {
		flags = append(flags, OpenEnded)
	}
	slices.Sort(flags)
	return slices.Compact(flags)
}
