// Package fusion holds the unified model and its reparameterisation, the fusion model (RUM). Both add to a student's
// knowledge state a residual ability, which stands for whatever an item needs beyond its row of the Q matrix.
// Only full marks count as right.
package fusion

import (
	"math"
	"math/rand/v2"

	"zhubi/cdm"
)

// residualChance is the Rasch curve, on the normal scale, of an item with the given easiness.
func residualChance(ability, easiness float64) float64 {
	return 1 / (1 + math.Exp(-slope*(ability+easiness)))
}

const slope = 1.7

// UnifiedItem is an item of the unified model. Its parameters cannot be identified from answers, so it is for simulation only.
type UnifiedItem struct {
	Points []int
	// Strategy is the chance that a student takes the way that the Q matrix describes (d).
	Strategy float64
	// With and Without are, for each of Points, the chance of applying it rightly with and without mastery (π and r).
	With, Without []float64
	// Completeness (c) is the easiness of what the Q matrix leaves out, and OtherEasiness (b) that of any other way.
	Completeness, OtherEasiness float64
}

// Chance is the chance of a right answer.
func (item UnifiedItem) Chance(state cdm.State, ability float64) float64 {
	chance := residualChance(ability, item.Completeness)
	for n, k := range item.Points {
		if state.Has(k) {
			chance *= item.With[n]
		} else {
			chance *= item.Without[n]
		}
	}
	return item.Strategy*chance + (1-item.Strategy)*residualChance(ability, item.OtherEasiness)
}

// Simulate returns a row of 0s and 1s for each state, from a student with a standard normal residual ability.
func Simulate(items []UnifiedItem, states []cdm.State, random *rand.Rand) [][]float64 {
	scores := cdm.NewMatrix(len(states), len(items), 0)
	for i, state := range states {
		ability := random.NormFloat64()
		for j, item := range items {
			if random.Float64() < item.Chance(state, ability) {
				scores[i][j] = 1
			}
		}
	}
	return scores
}
