// Package raters has the arithmetic of several markers: how two marks become one score, and how a marker compares.
package raters

import "math"

// Rule says what two marks within the limit come to.
type Rule string

// The rules.
const (
	Mean Rule = "mean"
	// MeanUp is the mean, rounded up to the question's step.
	MeanUp Rule = "mean_up"
	Higher Rule = "higher"
	// Person takes the first mark, where the second is the machine's.
	Person Rule = "person"
)

// slack absorbs the error of decimal marks, by which 0.4 − 0.1 is over 0.3.
const slack = 1e-9

// DefaultLimit is a sixth of full marks, rounded up to the step.
func DefaultLimit(maxScore, step float64) float64 { return min(roundUp(maxScore/6, step), maxScore) }

// Within reports whether two marks are no further apart than the limit.
func Within(a, b, limit float64) bool { return math.Abs(a-b) <= limit+slack }

// Settle makes one score of two marks. It is never outside them, so marks that agree are kept as given.
func (r Rule) Settle(first, second, step float64) float64 {
	switch r {
	case Person:
		return first
	case Higher:
		return max(first, second)
	case MeanUp:
		return min(roundUp((first+second)/2, step), max(first, second))
	}
	return min(max(tidy((first+second)/2), min(first, second)), max(first, second))
}

func roundUp(x, step float64) float64 { return tidy(math.Ceil(x/step-slack) * step) }

func tidy(x float64) float64 { return math.Round(x*1e6) / 1e6 }
