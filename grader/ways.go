package grader

import "slices"

// Way is the scoring points of one of the alternative answers to a question, or to one of its parts.
type Way struct {
	// Part is the part's label, if the question has several.
	Part   string  `json:"part,omitempty"`
	Points []Point `json:"points"`
}

// Alternatives lists the ways of each part that can be answered in several.
func (m *Marker) Alternatives() []Way {
	all := []Way{}
	for _, l := range m.leaves {
		var own []Way
		for _, points := range m.waysOf(l, nil) {
			// References that differ in one part repeat the others.
			if !slices.ContainsFunc(own, Result{Points: points}.IsIn) {
				own = append(own, Way{m.labelOf(l), evened(points, hundredths(l.Marks))})
			}
		}
		if len(own) > 1 {
			all = append(all, own...)
		}
	}
	return all
}

// IsIn reports whether the result has a way's points.
func (r Result) IsIn(way Way) bool {
	return slices.EqualFunc(pointsOf(r.Points, way.Part), way.Points, func(a, b Point) bool { return a.Text == b.Text })
}

// In returns the result with a way's points, which nobody has judged, in the place of the others of their part.
func (r Result) In(way Way) Result {
	if !r.IsIn(way) {
		r.Points = r.replacing(way)
	}
	return r
}

// InFirst returns the result with each part in the first of its ways, so that it does not tell which one was found nearest.
func (r Result) InFirst(ways []Way) Result {
	for i, way := range ways {
		if i == 0 || way.Part != ways[i-1].Part {
			r.Points = r.replacing(way)
		}
	}
	return r
}

// replacing returns the points with a way's in the place of the others of their part, in the order of the parts.
func (r Result) replacing(way Way) []Point {
	points := append(slices.DeleteFunc(slices.Clone(r.Points), func(p Point) bool { return p.Part == way.Part }), way.Points...)
	place := func(p Point) int {
		return slices.IndexFunc(r.Parts, func(part PartResult) bool { return part.Label == p.Part })
	}
	slices.SortStableFunc(points, func(a, b Point) int { return place(a) - place(b) })
	return points
}
