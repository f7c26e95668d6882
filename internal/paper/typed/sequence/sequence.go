// Package sequence picks, from lines that start with numbers, those that best make one numbering.
package sequence

import (
	"math"
	"slices"
)

// Candidate is a line whose number may be that of a question, or of a key.
type Candidate struct {
	Line, Number int
	// Gain is the evidence for it.
	Gain float64
	// Opens says that no other candidate stands between it and the last heading.
	Opens bool
	// Free says that its own evidence is enough to break the order.
	Free bool
}

// Costs are what each break in the order takes from a chain's evidence.
type Costs struct {
	// Skip is the cost of leaving numbers out, Repeat that of using one twice, and Restart that of going back to 1 under the same heading.
	Skip, Repeat, Restart float64
	// LateStart is the cost of a first number other than 1, and jump that of any other step.
	LateStart, Jump float64
}

// longestSkip is the most numbers in a row that may be missing at the cost of a skip.
const longestSkip = 10

// Forbidden is the cost of a step that only a free candidate may take, which it does at freeJump.
var Forbidden = math.Inf(1)

const freeJump = 2.5

// BestChain returns the lines of the candidates that together have the most evidence, less the cost of their breaks in order.
// It is Viterbi's algorithm, with the best chain so far kept for each number.
func BestChain(candidates []Candidate, c Costs) (lines []int) {
	type chain struct {
		score float64
		// last is the position of its last candidate, counted from 1.
		last int
	}
	var best, beforeHeading chain
	ending, previous := map[int]chain{}, make([]int, len(candidates)+1)
	for i, next := range candidates {
		if next.Opens {
			beforeHeading = best
		}
		from := chain{score: math.Inf(-1)}
		consider := func(earlier chain, cost float64) {
			if earlier.score-cost > from.score {
				from = chain{earlier.score - cost, earlier.last}
			}
		}
		for step := 0; step <= longestSkip+1; step++ {
			if earlier, found := ending[next.Number-step]; found {
				consider(earlier, c.ofStep(step))
			}
		}
		if next.Number == 1 {
			consider(beforeHeading, 0)
			consider(best, c.Restart)
		}
		consider(beforeHeading, c.LateStart)
		if consider(best, c.Jump); next.Free {
			consider(best, freeJump)
		}
		here := chain{from.score + next.Gain, i + 1}
		if earlier, found := ending[next.Number]; !found || here.score > earlier.score {
			ending[next.Number] = here
		}
		if previous[i+1] = from.last; here.score > best.score {
			best = here
		}
	}
	for at := best.last; at > 0; at = previous[at] {
		lines = append(lines, candidates[at-1].Line)
	}
	slices.Reverse(lines)
	return lines
}

func (c Costs) ofStep(step int) float64 {
	if step == 0 {
		return c.Repeat
	}
	return c.Skip * math.Sqrt(float64(step-1))
}

// InnerList follows a list that starts from 1 inside a question or an answer, whose items look like questions.
type InnerList struct{ last int }

// Continues takes the next number, and reports whether it is an item of such a list.
func (list *InnerList) Continues(number int, opens bool) bool {
	if opens || number != 1 && (list.last == 0 || number != list.last+1) {
		number = 0
	}
	list.last = number
	return number > 0
}
