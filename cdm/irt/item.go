// Package irt places students on one scale of ability with Samejima's graded response model.
// For an item marked right or wrong that is the two-parameter logistic model.
package irt

import "math"

// Item is a graded item: P(score >= Scores[t+1]) = logistic(Discrimination * (ability - Thresholds[t])).
type Item struct {
	Discrimination float64 `json:"discrimination"`
	// Thresholds rise. A right-or-wrong item has one, its difficulty.
	Thresholds []float64 `json:"thresholds"`
	// Scores are the scores of the categories, rising from 0 to full marks: one more than there are thresholds.
	Scores []float64 `json:"scores"`
}

// Category is the index in Scores nearest to a score.
func (item Item) Category(score float64) int {
	category := 0
	for category < len(item.Thresholds) && 2*score > item.Scores[category]+item.Scores[category+1] {
		category++
	}
	return category
}

// atLeast is the chance of a category or a higher one.
func (item Item) atLeast(category int, ability float64) float64 {
	switch {
	case category == 0:
		return 1
	case category > len(item.Thresholds):
		return 0
	}
	return 1 / (1 + math.Exp(-item.Discrimination*(ability-item.Thresholds[category-1])))
}

// Probability is the chance of a category. It is never 0, so its logarithm is finite.
func (item Item) Probability(category int, ability float64) float64 {
	return max(item.atLeast(category, ability)-item.atLeast(category+1, ability), 1e-15)
}

// Expected is the mean score at an ability.
func (item Item) Expected(ability float64) (score float64) {
	for t := range item.Thresholds {
		score += (item.Scores[t+1] - item.Scores[t]) * item.atLeast(t+1, ability)
	}
	return score
}

// Information is the item's Fisher information about an ability.
func (item Item) Information(ability float64) (information float64) {
	for category := range item.Scores {
		upper, lower := item.atLeast(category, ability), item.atLeast(category+1, ability)
		slope := item.Discrimination * (1 - upper - lower)
		information += (upper - lower) * slope * slope
	}
	return information
}

func (item Item) valid() bool {
	if len(item.Thresholds) == 0 || len(item.Scores) != len(item.Thresholds)+1 {
		return false
	}
	return item.Discrimination > 0 && rising(item.Thresholds) && rising(item.Scores)
}

func rising(values []float64) bool {
	for i, value := range values {
		if math.IsNaN(value) || math.IsInf(value, 0) || i > 0 && value <= values[i-1] {
			return false
		}
	}
	return true
}
