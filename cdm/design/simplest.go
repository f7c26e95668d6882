package design

import (
	"cmp"
	"iter"
	"slices"

	"zhubi/cdm"
)

const (
	// MaxMatrices is the most matrices that [Space.All] tries.
	MaxMatrices = 100_000
	// listingBudget bounds matrices × items × states in All, and rankingBudget does so for each ranking in Best.
	listingBudget = 50_000_000
	rankingBudget = 2_000_000
)

// Design is a structured simplest complete Q matrix (SSCQM) with unstructured ones (USCQM) that come from it.
// "Simplest" holds among the columns of the reachability matrix: other items sometimes give a shorter test.
type Design struct {
	// Columns are the knowledge points whose columns of the reachability matrix make up Structured.
	Columns      []int
	Structured   Matrix
	Unstructured []Matrix
}

// All lists every simplest complete matrix, or refuses with [ErrTooManyMatrices] before the long part of the work.
func (s Space) All() ([]Design, error) {
	finder := s.structuredSearch(MaxMatrices)
	sets, _ := finder.smallest(confusion{s.States})
	designs, candidates := s.designs(sets), 0.0
	for _, d := range designs {
		candidates += d.candidates(len(s.Reachability))
	}
	if !finder.exhaustive() || candidates > MaxMatrices || candidates*float64(len(sets[0])*len(s.States)) > listingBudget {
		return nil, ErrTooManyMatrices
	}
	for i := range designs {
		designs[i].Unstructured = s.unstructured(designs[i], MaxMatrices)
	}
	return designs, nil
}

// Best returns up to n structured matrices with up to n unstructured ones each, those with the fewest close pairs first.
// For a large hierarchy it ranks only some, and proved is false if a shorter matrix could not be ruled out.
func (s Space) Best(n int) (designs []Design, proved bool) {
	tried := max(n, rankingBudget/(len(s.States)*len(s.Reachability)))
	sets, proved := s.structuredSearch(tried).smallest(confusion{s.States})
	designs = lowest(s.designs(sets), n, func(d Design) int { return s.ClosePairs(d.Structured) })
	for i := range designs {
		designs[i].Unstructured = lowest(s.unstructured(designs[i], tried), n, s.ClosePairs)
	}
	return designs, proved
}

// ClosePairs counts the pairs of states that one mark on one item separates: a single slip or guess confuses them.
func (s Space) ClosePairs(m Matrix) (pairs int) {
	patterns, scores := make(map[string]bool, len(s.States)), make([]byte, len(m))
	for _, state := range s.States {
		for j, needs := range m {
			scores[j] = byte((needs & state).Count())
		}
		patterns[string(scores)] = true
	}
	for pattern := range patterns {
		for j := range scores {
			copy(scores, pattern)
			if scores[j]++; patterns[string(scores)] {
				pairs++
			}
		}
	}
	return pairs
}

func lowest[T any](values []T, n int, cost func(T) int) (best []T) {
	costs, order := make([]int, len(values)), make([]int, len(values))
	for i, value := range values {
		costs[i], order[i] = cost(value), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(costs[a], costs[b]) })
	for _, i := range order[:max(0, min(n, len(order)))] {
		best = append(best, values[i])
	}
	return best
}

func (s Space) structuredSearch(wanted int) *search {
	return &search{candidates: s.Reachability.Items(cdm.RPDINA), wanted: wanted}
}

func (s Space) designs(sets [][]int) []Design {
	designs := make([]Design, len(sets))
	for i, columns := range sets {
		designs[i].Columns = columns
		for _, k := range columns {
			designs[i].Structured = append(designs[i].Structured, s.Reachability[k])
		}
	}
	return designs
}

// unstructured returns the complete matrices among the first so many thinned ones.
func (s Space) unstructured(d Design, tried int) (complete []Matrix) {
	for m := range d.thinned(len(s.Reachability)) {
		if tried--; tried < 0 {
			break
		}
		if !slices.Equal(m, d.Structured) && s.Complete(m) {
			complete = append(complete, slices.Clone(m))
		}
	}
	return complete
}

// holders returns the set of items that test point k, and those of them that must keep it: the item that is its own column.
func (d Design) holders(k int) (all, own cdm.State) {
	for j, needs := range d.Structured {
		if needs.Has(k) {
			all |= cdm.StateOf(j)
		}
		if d.Columns[j] == k {
			own = cdm.StateOf(j)
		}
	}
	return all, own
}

// candidates counts what thinned yields.
func (d Design) candidates(points int) float64 {
	count := 1.0
	for k := range points {
		all, own := d.holders(k)
		ways := float64(uint64(1) << (all &^ own).Count())
		if own == 0 {
			ways--
		}
		count *= ways
	}
	return count
}

// thinned yields the structured matrix and then each way to turn its 1s into 0s that leaves every point tested and every
// item its own point. It reuses the matrix that it yields.
func (d Design) thinned(points int) iter.Seq[Matrix] {
	return func(yield func(Matrix) bool) {
		m := slices.Clone(d.Structured)
		var assign func(k int) bool
		assign = func(k int) bool {
			if k < 0 {
				return yield(m)
			}
			all, own := d.holders(k)
			free := all &^ own
			for kept := free; kept|own != 0; kept = (kept - 1) & free {
				for j := range m {
					if m[j] &^= cdm.StateOf(k); (kept | own).Has(j) {
						m[j] |= cdm.StateOf(k)
					}
				}
				if !assign(k - 1) {
					return false
				}
				if kept == 0 {
					break
				}
			}
			return true
		}
		assign(points - 1)
	}
}
