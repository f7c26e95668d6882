package grader

import (
	"math"
	"slices"

	"zhubi/grader/scheme"
	"zhubi/grader/why"
)

// Tick is what a teacher gave on one scoring point. The ticks on an answer cover all of its points, and describe them,
// so that they still explain the mark when the scheme or the grader has changed.
type Tick struct {
	Part   string  `json:"part,omitempty"`
	Text   string  `json:"text"`
	Marks  float64 `json:"marks"`
	Earned float64 `json:"earned"`
	// Shared is set when Earned says nothing of the point itself: its part was marked as a whole, or was full without it.
	Shared bool `json:"shared,omitempty"`
}

// TickOf returns the tick that gives a point some marks.
func TickOf(p Point, earned float64) Tick {
	return Tick{Part: p.Part, Text: p.Text, Marks: p.Marks, Earned: earned}
}

func (t Tick) isOn(p Point) bool { return t.Part == p.Part && t.Text == p.Text }

// agreesWith reports whether the grader's reason for a point explains the tick too.
func (t Tick) agreesWith(seen Point) bool {
	switch seen.Reason {
	case why.Unjudged:
		return false
	case why.Surplus:
		// Which points count now follows from the ticks.
		return t.Shared && t.Earned == 0
	}
	return verdict(seen.Earned-seen.Adjustment, seen.Marks) == verdict(t.Earned, t.Marks) || seen.Earned == t.Earned && !seen.Apportioned()
}

// Ticks returns the [Result.Checklist] as it stands. A spare point of a full part is ticked, so that it counts once
// another is cleared.
func (r Result) Ticks(full float64) []Tick {
	points := r.Checklist(full)
	ticks := make([]Tick, len(points))
	for i, p := range points {
		if ticks[i] = TickOf(p, p.Earned); p.Spare > 0 && r.fills(points, p.Part, full) {
			ticks[i].Earned = min(exact(p.Earned+p.Spare), p.Marks)
		}
	}
	return ticks
}

// fills reports whether points have earned all the marks of a part.
func (r Result) fills(points []Point, part string, full float64) bool {
	return earnedIn(points, part) > r.part(part, full).MaxScore-roundingSlack
}

// WithTicks returns the result that a teacher's ticks make. Its score is their sum, but no part earns more than its
// marks. A point keeps the grader's reason where the two agree.
func (r Result) WithTicks(ticks []Tick, full float64) Result {
	r.Parts = r.evenParts(full)
	points, given := make([]Point, len(ticks)), map[string]float64{}
	for i, t := range ticks {
		p := Point{Part: t.Part, Text: t.Text, Marks: t.Marks, Earned: t.Earned, Reason: why.ByTeacher}
		if at := slices.IndexFunc(r.Points, t.isOn); at >= 0 {
			seen := r.Points[at]
			if p.Span = seen.Span; t.agreesWith(seen) {
				p.Reason, p.Expected, p.Found, p.Remark = seen.Reason, seen.Expected, seen.Found, seen.Remark
			}
		}
		if left := exact(r.part(t.Part, full).MaxScore - given[t.Part]); t.Earned > left+roundingSlack {
			p.Earned, p.Spare, p.Reason = max(left, 0), exact(t.Earned-max(left, 0)), why.Surplus
		} else if t.Earned > left || t.Earned == t.Marks && left < t.Earned+roundingSlack {
			// The point completes its part, but for the rounding of their marks.
			p.Earned, p.Marks = left, exact(t.Marks+left-t.Earned)
		}
		points[i], given[t.Part] = p, given[t.Part]+p.Earned
	}
	r.Points = points
	r.Score, r.Scored, r.Confidence, r.NeedsReview, r.Flags, r.Calibration = earned(points), true, 1, false, nil, nil
	r.sumParts()
	return r
}

// TicksFor moves ticks until they make a score, as [Result.AddedUp] does points. Those that move become Shared.
func (r Result) TicksFor(score float64, ticks []Tick, full float64) []Tick {
	r = r.WithTicks(ticks, full)
	r.Score = score
	r = r.AddedUp(full)
	moved := r.Ticks(full)
	if len(moved) != len(ticks) {
		return nil
	}
	for i := range moved {
		moved[i].Shared = ticks[i].Shared || moved[i].Earned != ticks[i].Earned
	}
	return moved
}

// MarkSpare sets Shared, in place, on the ticks that had no room left in their part, as under 任答3点.
func (r Result) MarkSpare(ticks []Tick, full float64) {
	given := r.WithTicks(ticks, full).Points
	for i, t := range ticks {
		if t.Earned < t.Marks && r.fills(given, t.Part, full) {
			ticks[i].Shared = true
		}
	}
}

// roundingSlack is how far marks that were each rounded to hundredths may be from their true sum.
const roundingSlack = 0.025

// verdict is -1 for a point that is missed, 1 for one that is earned, and otherwise 0.
func verdict(earned, marks float64) int {
	switch {
	case earned < crumb:
		return -1
	case earned > marks-roundingSlack:
		return 1
	}
	return 0
}

// Rescaled returns a mark by point as it stands under this question's scheme, where each point keeps its share of its
// marks. A point is known by its text, or else by its place. A total comes back as it is, and so does a mark that
// does not fit, because it says nothing of some point of the scheme.
func (m *Marker) Rescaled(mark Mark) (_ Mark, fits bool) {
	if mark.Ticks == nil {
		return mark, true
	}
	var result Result
	var sources []Tick
	for _, l := range m.leaves {
		if len(m.leaves) > 1 {
			result.Parts = append(result.Parts, l.result(reading{}))
		}
		own := slices.DeleteFunc(slices.Clone(mark.Ticks), func(t Tick) bool { return t.Part != m.labelOf(l) })
		points, paired := pair(own, m.waysOf(l, own))
		if points == nil && l.Marks > 0 {
			return mark, false
		}
		result.Points, sources = append(result.Points, points...), append(sources, paired...)
	}
	ticks := make([]Tick, len(sources))
	for i, p := range result.Checklist(m.question.MaxScore) {
		ticks[i] = TickOf(p, m.rescale(sources[i], p.Marks))
		ticks[i].Shared = sources[i].Shared
	}
	if !slices.Equal(ticks, mark.Ticks) {
		mark.Ticks, mark.Score = ticks, result.WithTicks(ticks, m.question.MaxScore).Score
	}
	return mark, true
}

func (m *Marker) rescale(t Tick, marks float64) float64 {
	switch {
	case t.Marks == marks || t.Marks == 0:
		return t.Earned
	case t.Earned >= t.Marks:
		return marks
	case m.question.Round(t.Earned) != t.Earned && t.Earned != t.Marks/2:
		// Such credit was the grader's estimate, and the teacher only confirmed a total in whole steps.
		return min(m.question.Round(t.Earned/t.Marks*marks), marks)
	}
	return hundredths(t.Earned / t.Marks * marks)
}

// labelOf is what a leaf's points have as their part.
func (m *Marker) labelOf(l *leaf) string {
	if len(m.leaves) == 1 {
		return ""
	}
	return l.Label
}

// waysOf lists the points of each way of answering a leaf. A leaf without a scheme has the points that were ticked,
// which share its marks as they did before.
func (m *Marker) waysOf(l *leaf, ticked []Tick) (ways [][]Point) {
	for _, s := range l.schemes() {
		for _, way := range s.Ways {
			ways = append(ways, rounded(unjudged(way, m.labelOf(l))))
		}
	}
	if ways != nil || l.Marks == 0 {
		return ways
	}
	total, points := crumb, make([]Point, len(ticked))
	for _, t := range ticked {
		total += t.Marks
	}
	for i, t := range ticked {
		if points[i] = (Point{Part: t.Part, Text: t.Text, Marks: t.Marks}); math.Abs(total-l.Marks) > roundingSlack {
			points[i].Marks = hundredths(t.Marks / total * l.Marks)
		}
	}
	return [][]Point{points}
}

func unjudged(way scheme.Way, part string) (points []Point) {
	for _, p := range way.Points {
		points = append(points, Point{Part: part, Text: p.String(), Marks: p.Marks, Reason: why.Unjudged})
	}
	return points
}

// pair finds the way that has most of the ticked points, and a tick for each of its points. A point whose text has
// changed takes the tick in its place, if no point has been added, removed or moved there.
func pair(ticks []Tick, ways [][]Point) (points []Point, paired []Tick) {
	most := -1
	for _, way := range ways {
		var found []Tick
		same := 0
		for i, p := range way {
			inPlace := len(way) == len(ticks)
			switch at := slices.IndexFunc(ticks, func(t Tick) bool { return t.isOn(p) }); {
			case inPlace && ticks[i].isOn(p):
				found, same = append(found, ticks[i]), same+1
			case at >= 0:
				found, same = append(found, ticks[at]), same+1
			case inPlace && !slices.ContainsFunc(way, ticks[i].isOn):
				found = append(found, ticks[i])
			}
		}
		if len(way) > 0 && len(found) == len(way) && same > most {
			points, paired, most = way, found, same
		}
	}
	return points, paired
}

// unread is the reading of an answer that only a person can judge. It lists the points for that person to tick.
func (m *Marker) unread(flag why.Flag) reading {
	r := reading{Result: Result{Flags: []why.Flag{flag}}}
	for _, l := range m.leaves {
		if len(m.leaves) > 1 {
			r.Parts = append(r.Parts, l.result(r))
		}
		r.Points = append(r.Points, l.unjudgedPoints(m.labelOf(l))...)
	}
	return r
}

// unjudgedPoints lists the points of the leaf's first way, if it has a scheme.
func (l *leaf) unjudgedPoints(part string) []Point {
	for _, s := range l.schemes() {
		if s.Ways != nil {
			return unjudged(s.Ways[0], part)
		}
	}
	return nil
}
