package recommend

import (
	"cmp"
	"slices"

	"zhubi/cdm"
)

// mostWeakPoints is how many things one item may ask a student to learn at once.
const mostWeakPoints = 2

// remediator finds the weak points that a student is ready for, and items on them.
type remediator struct {
	items []cdm.Item
	// reach is each point with all its prerequisites.
	reach []cdm.State
	// uses counts the items that need a point, directly or as a prerequisite.
	uses []int
}

func newRemediator(in Input) remediator {
	r := remediator{in.Items, in.Hierarchy.Reachability(in.Points), make([]int, in.Points)}
	for _, item := range in.Items {
		for _, k := range r.needs(item).Points() {
			r.uses[k]++
		}
	}
	return r
}

func (r remediator) needs(item cdm.Item) (needs cdm.State) {
	for _, k := range item.Points {
		needs |= r.reach[k]
	}
	return needs
}

// options gives the points that a state lacks but has the prerequisites of, and the items that need nothing else it lacks.
// Items with one such point come first, and then those with the fewest points in all.
func (r remediator) options(held cdm.State) (ready cdm.State, practice []Pick) {
	for k, reach := range r.reach {
		if reach&^held == cdm.StateOf(k) {
			ready |= cdm.StateOf(k)
		}
	}
	for j, item := range r.items {
		weak := cdm.StateOf(item.Points...) &^ held
		if weak != 0 && weak.Count() <= mostWeakPoints && ready.Covers(weak) {
			practice = append(practice, Pick{Item: j, Basis: Weak, Points: weak.Points()})
		}
	}
	slices.SortStableFunc(practice, func(a, b Pick) int {
		return cmp.Or(cmp.Compare(len(a.Points), len(b.Points)), cmp.Compare(len(r.items[a.Item].Points), len(r.items[b.Item].Points)))
	})
	return ready, practice
}

// order puts first the point that is expected to hold back the most items.
func (r remediator) order(ready cdm.State, mastery []float64) []int {
	points := ready.Points()
	gain := func(k int) float64 { return float64(r.uses[k]) * (1 - mastery[k]) }
	slices.SortStableFunc(points, func(a, b int) int { return cmp.Compare(gain(b), gain(a)) })
	return points
}

// remediate gives each point an item in turn, so that one weakness does not fill the list.
func remediate(order []int, practice []Pick, earned []float64, count int) (picks []Pick) {
	for found := true; found; {
		found = false
		for _, k := range order {
			if len(picks) >= count {
				return picks
			}
			if pick, ok := nextFor(k, practice, picks, earned); ok {
				picks, found = append(picks, pick), true
			}
		}
	}
	return picks
}

// nextFor prefers a new item to one that lost marks, and never sets one that earned them all.
func nextFor(point int, practice, taken []Pick, earned []float64) (retry Pick, found bool) {
	for _, pick := range practice {
		if !slices.Contains(pick.Points, point) || slices.ContainsFunc(taken, func(other Pick) bool { return other.Item == pick.Item }) {
			continue
		}
		if cdm.IsMissing(earned[pick.Item]) {
			return pick, true
		}
		if !found && earned[pick.Item] < 1-1e-9 {
			retry, found = pick, true
			retry.Basis = Retry
		}
	}
	return retry, found
}
