package typed

import (
	"math"
	"slices"
)

// candidate is a line whose number may be that of a question, or of a key.
type candidate struct {
	line, number int
	// gain is the evidence for it.
	gain float64
	// opens says that no other candidate stands between it and the last heading.
	opens bool
	// free says that its own evidence is enough to break the order.
	free bool
}

// costs are what each break in the order takes from a chain's evidence.
type costs struct {
	// skip is the cost of leaving numbers out, repeat that of using one twice, and restart that of going back to 1 under the same heading.
	skip, repeat, restart float64
	// lateStart is the cost of a first number other than 1, and jump that of any other step.
	lateStart, jump float64
}

// longestSkip is the most numbers in a row that may be missing at the cost of a skip.
const longestSkip = 10

// forbidden is the cost of a step that only a free candidate may take, which it does at freeJump.
var forbidden = math.Inf(1)

const freeJump = 2.5

// bestChain returns the lines of the candidates that together have the most evidence, less the cost of their breaks in order.
// It is Viterbi's algorithm, with the best chain so far kept for each number.
func bestChain(candidates []candidate, c costs) (lines []int) {
	type chain struct {
		score float64
		// last is the position of its last candidate, counted from 1.
		last int
	}
	var best, beforeHeading chain
	ending, previous := map[int]chain{}, make([]int, len(candidates)+1)
	for i, next := range candidates {
		if next.opens {
			beforeHeading = best
		}
		from := chain{score: math.Inf(-1)}
		consider := func(earlier chain, cost float64) {
			if earlier.score-cost > from.score {
				from = chain{earlier.score - cost, earlier.last}
			}
		}
		for step := 0; step <= longestSkip+1; step++ {
			if earlier, found := ending[next.number-step]; found {
				consider(earlier, c.ofStep(step))
			}
		}
		if next.number == 1 {
			consider(beforeHeading, 0)
			consider(best, c.restart)
		}
		consider(beforeHeading, c.lateStart)
		if consider(best, c.jump); next.free {
			consider(best, freeJump)
		}
		here := chain{from.score + next.gain, i + 1}
		if earlier, found := ending[next.number]; !found || here.score > earlier.score {
			ending[next.number] = here
		}
		if previous[i+1] = from.last; here.score > best.score {
			best = here
		}
	}
	for at := best.last; at > 0; at = previous[at] {
		lines = append(lines, candidates[at-1].line)
	}
	slices.Reverse(lines)
	return lines
}

func (c costs) ofStep(step int) float64 {
	if step == 0 {
		return c.repeat
	}
	return c.skip * math.Sqrt(float64(step-1))
}

// innerList follows a list that starts from 1 inside a question or an answer, whose items look like questions.
type innerList struct{ last int }

// continues takes the next number, and reports whether it is an item of such a list.
func (list *innerList) continues(number int, opens bool) bool {
	if opens || number != 1 && (list.last == 0 || number != list.last+1) {
		number = 0
	}
	list.last = number
	return number > 0
}
