package grader

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"zhubi/grader/why"
)

// crumb is less than any difference between two marks.
const crumb = 1e-6

func exact(x float64) float64 { return math.Round(x/crumb)/(1/crumb) + 0 }

// Apportioned reports whether what the point earned says more about the answer's total than about the point.
func (p Point) Apportioned() bool { return p.Adjustment != 0 && math.Abs(p.Adjustment) > p.Marks/4 }

// AddedUp returns the result with points and parts that add up to its score, on a question of so many marks.
//
// Rounding, calibration and a teacher's total all move a score away from what the points earned. The difference is
// shared out, first among the points that nobody judged, then those earned in part, then written ones, and those with
// a key last. Each point's Adjustment records its share, so a result can be added up again to another score.
func (r Result) AddedUp(full float64) Result {
	if !r.Scored || len(r.Parts) == 0 && (len(r.Points) == 0 || len(r.Points) == 1 && r.Points[0].Earned == r.Score && r.Points[0].Adjustment == 0) {
		return r
	}
	shown := len(r.Points) > 0
	r.Points, r.Parts = r.Checklist(full), r.evenParts(full)
	before, given := make([]float64, len(r.Points)), map[string]float64{}
	for i := range r.Points {
		p := &r.Points[i]
		before[i] = exact(p.Earned - p.Adjustment)
		// Rounding may have taken a part's points a little past its marks.
		p.Earned = max(min(before[i], exact(r.part(p.Part, full).MaxScore-given[p.Part])), 0)
		given[p.Part] += p.Earned
	}
	judged := func(p Point) bool { return p.Reason != why.Unjudged }
	for _, mayMove := range []func(Point) bool{
		func(p Point) bool { return !judged(p) && !r.Incomplete() },
		func(p Point) bool { return r.isOpen(p) && p.Earned > 0 && p.Earned < p.Marks },
		func(p Point) bool { return r.isOpen(p) && judged(p) },
		judged,
	} {
		r.shareOut(full, mayMove)
	}
	// A scheme's points may be worth less than its question.
	last := &r.Points[len(r.Points)-1]
	last.Earned = exact(last.Earned + r.Score - earned(r.Points))
	for i := range r.Points {
		r.Points[i].Adjustment = exact(r.Points[i].Earned - before[i])
	}
	r.sumParts()
	if !shown {
		r.Points = nil
	}
	return r
}

// Checklist returns a copy of the points, in which every part has at least one, and where thirds of a part, each
// rounded to hundredths, still come to the whole of it.
func (r Result) Checklist(full float64) []Point {
	if len(r.Parts) == 0 {
		return evened(slices.Clone(r.Points), full)
	}
	var points []Point
	for _, part := range r.evenParts(full) {
		own := pointsOf(r.Points, part.Label)
		if own == nil && part.MaxScore > 0 {
			own = []Point{{Part: part.Label, Marks: part.MaxScore, Earned: part.Score, Reason: why.Unjudged}}
		}
		points = append(points, evened(own, part.MaxScore)...)
	}
	return points
}

// evenParts returns a copy of the parts whose marks are evened as points' are.
func (r Result) evenParts(full float64) []PartResult {
	parts, asPoints := slices.Clone(r.Parts), make([]Point, len(r.Parts))
	for i, part := range parts {
		asPoints[i] = Point{Marks: part.MaxScore, Earned: part.Score}
	}
	for i, p := range evened(asPoints, full) {
		parts[i].MaxScore, parts[i].Score = p.Marks, p.Earned
	}
	return parts
}

// evened moves points' marks by a hundredth each, in place, if only their rounding keeps them from a total.
func evened(points []Point, total float64) []Point {
	for _, p := range points {
		total -= p.Marks
	}
	if cents := int(math.Round(math.Abs(total) * 100)); 2*cents <= len(points)+1 && cents <= len(points) {
		for i := range points[:cents] {
			p, marks := &points[i], hundredths(points[i].Marks+math.Copysign(0.01, total))
			if p.Earned == p.Marks {
				p.Earned = marks
			}
			p.Marks = marks
		}
	}
	return points
}

func pointsOf(points []Point, part string) (own []Point) {
	for _, p := range points {
		if p.Part == part {
			own = append(own, p)
		}
	}
	return own
}

func earned(points []Point) (sum float64) {
	for _, p := range points {
		sum += p.Earned
	}
	return exact(sum)
}

func earnedIn(points []Point, part string) (sum float64) {
	for i := range points {
		if points[i].Part == part {
			sum += points[i].Earned
		}
	}
	return exact(sum)
}

// part returns the part with a label, which for a question without parts is the whole of it.
func (r Result) part(label string, full float64) PartResult {
	if i := slices.IndexFunc(r.Parts, func(p PartResult) bool { return p.Label == label }); i >= 0 {
		return r.Parts[i]
	}
	return PartResult{Type: Subjective, MaxScore: full}
}

// isOpen reports whether a teacher is likely to see a point otherwise than the grader does.
func (r Result) isOpen(p Point) bool {
	part := r.part(p.Part, 0)
	return part.Type == Subjective || len(part.Flags) > 0
}

// shareOut moves some of the points towards the score, in place, each in proportion to its room.
func (r Result) shareOut(full float64, mayMove func(Point) bool) {
	gap := exact(r.Score - earned(r.Points))
	if gap == 0 {
		return
	}
	var parts [][]float64
	var ofParts []float64
	for i, p := range r.Points {
		if i == 0 || p.Part != r.Points[i-1].Part {
			parts, ofParts = append(parts, nil), append(ofParts, 0)
		}
		at, room, most := len(parts)-1, p.Earned, full
		if gap > 0 {
			// A part may list more points than it rewards.
			room, most = max(p.Marks-p.Earned, 0), max(r.part(p.Part, full).MaxScore-earnedIn(r.Points, p.Part), 0)
		}
		if !mayMove(p) {
			room = 0
		}
		parts[at], ofParts[at] = append(parts[at], room), min(ofParts[at]+room, most)
	}
	points := r.Points
	for at, ofPart := range spread(math.Abs(gap), ofParts) {
		for i, share := range spread(ofPart, parts[at]) {
			points[i].Earned = exact(points[i].Earned + math.Copysign(share, gap))
		}
		points = points[len(parts[at]):]
	}
}

// spread divides as much of an amount as there is room for, in proportion to the room and as far as can be in hundredths.
func spread(amount float64, room []float64) []float64 {
	shares, all := make([]float64, len(room)), floats.Sum(room)
	if widest := floats.MaxIdx(room); amount <= room[widest]/8 {
		// So little is not worth a crumb on every point.
		shares[widest] = amount
		return shares
	}
	for i, own := range room {
		if own > 0 {
			shares[i] = exact(min(max(hundredths(amount*own/all), amount-(all-own)), own, amount))
			amount, all = amount-shares[i], max(all-own, crumb)
		}
	}
	return shares
}

// sumParts gives each part, in place, what its points earned.
func (r Result) sumParts() {
	for i := range r.Parts {
		if part := &r.Parts[i]; part.Scored || !r.Incomplete() {
			part.Score, part.Scored = earnedIn(r.Points, part.Label), true
		}
	}
}
