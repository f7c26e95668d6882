package design

import (
	"cmp"
	"fmt"
	"slices"

	"zhubi/cdm"
)

// Check is what a test can and cannot tell apart.
type Check struct {
	// Patterns counts the kinds of student that the test sees. It equals the number of states for a complete test.
	Patterns int
	// Confused holds every group of two or more states that are expected to score alike, simplest first.
	Confused [][]cdm.State
	// Unclear holds the knowledge points in which some confused states differ.
	Unclear cdm.State
	// Add is the fewest items that make the test complete, among those that test one point with its prerequisites.
	Add []cdm.ItemModel
	// Proved is false if the search could not rule out a shorter Add.
	Proved bool
}

// Check tests items, and finds what to add under the given rule.
func (s Space) Check(items []cdm.ItemModel, rule cdm.Rule) Check {
	groups := s.confused(items)
	check := Check{Patterns: len(s.States) - groups.states() + len(groups)}
	finder := search{candidates: s.Reachability.Items(rule), wanted: 1}
	for k, column := range s.Reachability {
		// Where any one point is enough for an item, its prerequisites would hide it.
		if item, alone := &finder.candidates[k], cdm.StateOf(k); item.Group(column) == item.Group(column&^alone) {
			*item = Matrix{alone}.Items(rule)[0]
		}
	}
	sets, proved := finder.smallest(groups)
	check.Proved = proved
	for _, k := range sets[0] {
		check.Add = append(check.Add, finder.candidates[k])
	}
	for _, group := range groups {
		group = slices.SortedFunc(slices.Values(group), bySize)
		for _, state := range group {
			check.Unclear |= state ^ group[0]
		}
		check.Confused = append(check.Confused, group)
	}
	slices.SortFunc(check.Confused, func(a, b []cdm.State) int { return bySize(a[0], b[0]) })
	return check
}

func bySize(a, b cdm.State) int {
	return cmp.Or(cmp.Compare(a.Count(), b.Count()), cmp.Compare(a, b))
}

// Pick returns the fewest items of a bank that tell apart all the states that the whole bank does, as ascending indexes.
// Of identical items it takes the first. proved is false if the search could not rule out a shorter test.
func (s Space) Pick(bank []cdm.ItemModel) (picked []int, proved bool) {
	finder, seen := search{wanted: 1}, map[string]bool{}
	var indexes []int
	for j, item := range bank {
		if kind := fmt.Sprint(item.Rule, item.Points, item.Scores); !seen[kind] {
			seen[kind], indexes, finder.candidates = true, append(indexes, j), append(finder.candidates, item)
		}
	}
	// One state stands for each group that even the whole bank confuses.
	hidden := map[cdm.State]bool{}
	for _, group := range s.confused(finder.candidates) {
		for _, state := range group[1:] {
			hidden[state] = true
		}
	}
	visible := slices.DeleteFunc(slices.Clone(s.States), func(state cdm.State) bool { return hidden[state] })
	if len(visible) < 2 {
		return nil, true
	}
	sets, proved := finder.smallest(confusion{visible})
	for _, j := range sets[0] {
		picked = append(picked, indexes[j])
	}
	return picked, proved
}
