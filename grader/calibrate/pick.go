package calibrate

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// MaxCandidates is the most answers that [Pick] should be given: its time and memory are quadratic in them.
const MaxCandidates = 1000

// Pick returns up to n of the candidates, each in turn the one whose mark would most reduce the uncertainty about all of
// them. counts says how many students gave each, and marked are the answers that have marks already.
func Pick(candidates []Example, counts []float64, marked []Example, guided bool, n int) []int {
	all := slices.Concat(candidates, marked)
	size := len(all)
	covariance := newKernel(all, guided).matrix(all, newIndex(all))
	row := func(i int) []float64 { return covariance[i*size : (i+1)*size] }
	observe := func(i int) {
		seen := slices.Clone(row(i))
		for j := range all {
			floats.AddScaled(row(j), -seen[j]/(seen[i]+noise), seen)
		}
	}
	for i := len(candidates); i < size; i++ {
		observe(i)
	}
	var picked []int
	taken := make([]bool, len(candidates))
	for len(picked) < min(n, len(candidates)) {
		best, bestGain := 0, -1.0
		for i := range candidates {
			gain := 0.0
			for j, count := range counts {
				gain += count * covariance[i*size+j] * covariance[i*size+j]
			}
			if gain /= covariance[i*size+i] + noise; !taken[i] && gain > bestGain {
				best, bestGain = i, gain
			}
		}
		picked, taken[best] = append(picked, best), true
		observe(best)
	}
	return picked
}
