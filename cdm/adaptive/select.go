package adaptive

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Exposure is how often other sessions have used a bank. The caller keeps the counts; the zero value has none.
type Exposure struct {
	Sessions int
	// Given counts, for each item, the sessions that were shown it.
	Given []int
}

// share is an item's exposure if this session is not shown it.
func (e Exposure) share(item int) float64 {
	if item >= len(e.Given) {
		return 0
	}
	return float64(e.Given[item]) / float64(max(e.Sessions, 0)+1)
}

// Next chooses an item that has not been answered, or reports false when the test is over. It changes nothing: the same
// options, responses and exposure give the same item.
func (s *Session) Next(exposure Exposure) (item int, ok bool) {
	if s.Stopped() != "" {
		return 0, false
	}
	random := rand.New(rand.NewPCG(s.options.Seed, uint64(s.length)))
	items := s.eligible(exposure)
	// Shuffling first settles ties by the seed, so that equal items are used equally.
	random.Shuffle(len(items), func(a, b int) { items[a], items[b] = items[b], items[a] })
	v := s.view()
	switch s.options.Selection {
	case AbilityThenState:
		items = best(best(items, s.options.Shadow, v.fisher), s.options.Among, v.mutualInformation)
	case StateThenAbility:
		items = best(best(items, s.options.Shadow, v.mutualInformation), s.options.Among, v.fisher)
	case Random:
	default:
		items = best(items, s.options.Among, v.index(s.options.Selection))
	}
	return items[random.IntN(len(items))], true
}

// candidates lists the unused items or, once the stopping rule is met, those that the test still waits for.
func (s *Session) candidates() (items []int) {
	if s.settled() {
		return s.owed()
	}
	for j, given := range s.given {
		if !given {
			items = append(items, j)
		}
	}
	return items
}

// eligible lists the candidates under the exposure limit or, if there are none, the least exposed ones.
func (s *Session) eligible(exposure Exposure) []int {
	items, least := s.candidates(), math.Inf(1)
	if s.options.MaxExposure == 1 {
		return items
	}
	for _, j := range items {
		least = min(least, exposure.share(j))
	}
	return slices.DeleteFunc(items, func(j int) bool { return exposure.share(j) >= s.options.MaxExposure && exposure.share(j) > least })
}

// best returns the n items of highest value, best first, keeping the order of equals.
func best(items []int, n int, value func(item int) float64) []int {
	var top []int
	var values []float64
	for _, j := range items {
		v := value(j)
		at, _ := slices.BinarySearchFunc(values, v, func(kept, v float64) int { return cmp.Or(cmp.Compare(v, kept), -1) })
		if at < n {
			size := min(len(top)+1, n)
			top, values = slices.Insert(top, at, j)[:size], slices.Insert(values, at, v)[:size]
		}
	}
	return top
}
