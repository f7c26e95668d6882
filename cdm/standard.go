package cdm

import "slices"

// A fit splits the students into an upper and a lower group on each point, even if all of them know it or none does.
// The standard ties those groups to marks, as shares of full marks on the point's items.
const (
	guessingShare  = 0.25
	failingShare   = 0.4
	passShare      = 0.6
	excellentShare = 0.85
)

// standard holds, for each point, the chance that its lower group masters it after all, and that its upper group does not.
type standard struct {
	raised, lowered []float64
	// tests holds each point's columns in the data, and ancestors all its prerequisites.
	tests, ancestors [][]int
}

// newStandard returns nil if every group can be taken as it is, as it always is without soft items.
func newStandard(m *Model, d Data) *standard {
	points := len(m.Points)
	s := &standard{raised: make([]float64, points), lowered: make([]float64, points), tests: itemsOfPoints(d.Items, points)}
	for k, tests := range itemsOfPoints(m.Paper(), points) {
		if s.ancestors = append(s.ancestors, m.Hierarchy.Ancestors(k)); len(tests) == 0 || !m.Items[tests[0]].Soft {
			continue
		}
		without, with := 0.0, 0.0
		for _, j := range tests {
			without += m.Items[j].Guess() / float64(len(tests))
			with += (1 - m.Items[j].Slip()) / float64(len(tests))
		}
		s.raised[k], s.lowered[k] = smoothStep(without, passShare, excellentShare), smoothStep(with, passShare, guessingShare)
	}
	if slices.Max(s.raised)+slices.Max(s.lowered) == 0 {
		return nil
	}
	return s
}

// smoothStep rises from 0 at from to 1 at to.
func smoothStep(x, from, to float64) float64 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}

// apply turns a student's chances of being in the upper groups into those of mastery, and their groups into a state.
// It never moves a student against their own marks, so one who stands far from the class keeps their verdict.
func (s *standard) apply(items []Item, scores, mastery []float64, groups State) (held State) {
	var raised, lowered [MaxPoints]float64
	for k, tests := range s.tests {
		earned, answered := 0.0, 0.0
		for _, j := range tests {
			if !IsMissing(scores[j]) {
				earned, answered = earned+scores[j]/items[j].MaxScore, answered+1
			}
		}
		if answered > 0 {
			raised[k] = s.raised[k] * smoothStep(earned/answered, guessingShare, passShare)
			lowered[k] = s.lowered[k] * smoothStep(earned/answered, excellentShare, failingShare)
		}
	}
	// A point must stay no likelier than its prerequisites.
	for k, ancestors := range s.ancestors {
		for _, before := range ancestors {
			raised[k], lowered[before] = min(raised[k], raised[before]), min(lowered[before], lowered[k])
		}
	}
	for k, upper := range mastery {
		mastery[k] = upper*(1-lowered[k]) + (1-upper)*raised[k]
		if groups.Has(k) && lowered[k] < 0.5 || raised[k] > 0.5 {
			held |= 1 << k
		}
	}
	return held
}
