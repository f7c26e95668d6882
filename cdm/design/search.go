package design

import (
	"cmp"
	"slices"

	"zhubi/cdm"
)

const (
	// searchBudget bounds a search in states scored rather than in time, so that every machine gives the same answer.
	searchBudget = 30_000_000
	// sampledPairs of confused states are looked at to choose a branch and to bound it.
	sampledPairs = 48
)

// search finds the smallest sets of candidates that leave no states confused. All the candidates together must do so.
// That is set cover, so it branches on a confused pair: one of the few candidates that separate the pair must be taken.
type search struct {
	candidates []cdm.ItemModel
	// wanted is the number of sets after which to stop.
	wanted int

	budget int
	barred []bool
	found  [][]int
}

// smallest returns up to wanted sets, as ascending indexes. If the budget ends before any is found, it returns one
// set from which nothing can be dropped, and proved is false.
func (s *search) smallest(groups confusion) (sets [][]int, proved bool) {
	s.barred = make([]bool, len(s.candidates))
	fallback := s.greedy(groups)
	s.budget = searchBudget
	size := 0
	for ; size <= len(fallback) && len(s.found) == 0; size++ {
		if size == len(fallback) && s.wanted == 1 {
			return [][]int{fallback}, true
		}
		if s.extend(groups, nil, size); s.budget < 0 && len(s.found) == 0 {
			return [][]int{fallback}, size == len(fallback)
		}
	}
	slices.SortFunc(s.found, slices.Compare)
	return s.found, true
}

// exhaustive reports whether smallest returned every smallest set.
func (s *search) exhaustive() bool { return s.budget >= 0 && len(s.found) < s.wanted }

func (s *search) extend(groups confusion, chosen []int, room int) {
	if len(groups) == 0 {
		s.found = append(s.found, slices.Sorted(slices.Values(chosen)))
		return
	}
	if room == 0 {
		return
	}
	separators := s.separators(groups)
	if disjoint(separators) > room {
		return
	}
	for _, j := range separators[0] {
		if s.budget < 0 || len(s.found) >= s.wanted {
			break
		}
		s.budget -= groups.states()
		s.extend(groups.split(&s.candidates[j]), append(chosen, j), room-1)
		// Every set with j has been seen, so barring it from the later branches finds each set once.
		s.barred[j] = true
	}
	for _, j := range separators[0] {
		s.barred[j] = false
	}
}

// separators lists, for some confused pairs, the candidates that tell the pair apart; the shortest list comes first.
func (s *search) separators(groups confusion) (lists [][]int) {
	for _, group := range groups {
		// States are listed by doubling, so those at powers of two tend to differ from the first in one point.
		for other := 1; other < len(group) && len(lists) < sampledPairs; other *= 2 {
			lists = append(lists, s.separating(group[0], group[other]))
		}
	}
	slices.SortStableFunc(lists, func(a, b []int) int { return cmp.Compare(len(a), len(b)) })
	return lists
}

func (s *search) separating(a, b cdm.State) (list []int) {
	s.budget -= 2 * len(s.candidates)
	for j := range s.candidates {
		if item := &s.candidates[j]; !s.barred[j] && item.Group(a) != item.Group(b) {
			list = append(list, j)
		}
	}
	return list
}

// disjoint counts lists that share no candidate, which is a lower bound on the candidates still needed.
func disjoint(lists [][]int) (n int) {
	used := map[int]bool{}
	for _, list := range lists {
		if !slices.ContainsFunc(list, func(j int) bool { return used[j] }) {
			n++
			for _, j := range list {
				used[j] = true
			}
		}
	}
	return n
}

func (s *search) greedy(start confusion) (chosen []int) {
	for groups := start; len(groups) > 0; {
		options := s.separators(groups)[0]
		options = options[:min(len(options), 1+searchBudget/cdm.MaxPoints/groups.states())]
		best, left := options[0], groups
		for _, j := range options {
			if next := groups.split(&s.candidates[j]); next.pairs() < left.pairs() {
				best, left = j, next
			}
		}
		chosen, groups = append(chosen, best), left
	}
	// A later choice may have made an earlier one needless.
	for n := len(chosen) - 2; n >= 0; n-- {
		others, groups := slices.Delete(slices.Clone(chosen), n, n+1), start
		for _, j := range others {
			groups = groups.split(&s.candidates[j])
		}
		if len(groups) == 0 {
			chosen = others
		}
	}
	slices.Sort(chosen)
	return chosen
}
