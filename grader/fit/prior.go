package fit

import (
	"zhubi/grader/evidence"
	"zhubi/grader/model"
)

const (
	// shrinkage draws each rise towards the first guess. Marked answers come from few questions, and a free fit learns
	// how lenient each one's teacher was, which does not carry over to other papers.
	shrinkage = 0.04
	// kinship draws the roles to depart from the guess alike, so that a role with few samples borrows from the others.
	kinship = 0.006
)

type curves map[evidence.Signal][model.Segments]float64

// firstGuess is the model before any marks are seen. A list's item needs its own characters or its meaning. Any other
// point's credit rises with the characters found, steeply at first, and the meaning model takes over half of that work.
// A word that is replaced or opposed, and a likely contradiction, take most of the credit away.
func firstGuess(byMeaning bool) (guess model.Mode) {
	item := curves{evidence.Fresh: {0, 0, 1, 1}, evidence.Focus: {0, 0, 0.5, 0.5}}
	other := curves{evidence.Scattered: {0.8, 0.8, 0.6, 0.5}, evidence.Elsewhere: {0.2, 0.3, 0.2, 0.1}}
	against := curves{evidence.Replaced: {0, 0.2, 0.6, 1.2}, evidence.Opposed: {0, 0.2, 0.4, 0.6}, evidence.Contradiction: {0, 0, 0.3, 1.5}}
	if byMeaning {
		item = curves{evidence.Fresh: {0, 0, 0.5, 0.5}, evidence.Entailed: {0, 0.5, 1, 1.5}}
		other = curves{evidence.Scattered: {0.4, 0.5, 0.4, 0.3}, evidence.Entailed: {0.3, 0.4, 0.3, 0.3}, evidence.Whole: {0.1, 0.4, 0.3, 0.3}}
	}
	for role := range model.Roles {
		own := other
		if role == model.Item {
			own = item
		}
		for _, some := range []curves{own, against} {
			for signal, rises := range some {
				if role.Uses(signal, byMeaning) {
					guess.Heads[role].Rises[signal] = rises
				}
			}
		}
	}
	return guess
}

func addShrinkage(gradient, mode, guess *model.Mode, byMeaning bool) {
	for s := range evidence.Count {
		for segment := range model.Segments {
			var departures [model.Roles]float64
			sum, count := 0.0, 0.0
			for role := range model.Roles {
				if role.Uses(s, byMeaning) {
					departures[role] = mode.Heads[role].Rises[s][segment] - guess.Heads[role].Rises[s][segment]
					sum, count = sum+departures[role], count+1
				}
			}
			for role, departure := range departures {
				gradient.Heads[role].Rises[s][segment] += shrinkage*departure + kinship*(departure-sum/max(count, 1))
			}
		}
	}
}
