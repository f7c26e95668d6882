package model

import (
	"zhubi/grader/evidence"
)

// LargeError is the share of full marks beyond which two scores disagree.
const LargeError = 0.3

// The measures of a whole answer that its risk is a logistic regression on. Each is a mean over the points, by their marks.
const (
	// For each role: its share of the marks, the marks lost in it, and the marks that are neither earned nor lost.
	roleShare = iota * int(Roles)
	roleLost
	roleHalved
	// unread is marks lost beside words that no source understood, which may be a paraphrase.
	unread = roleHalved + int(Roles) + iota - 3
	// trusted is credit beyond the words that were found, and unsettled the marks that the rules left open.
	trusted
	unsettled
	opposed
	disputed
	replaced
	// overruled is credit that the meaning model is against, and wavering its own doubt.
	overruled
	wavering
	// underrated and overrated are how far the score is from the meaning model's view of the whole.
	underrated
	overrated
	// middling is highest for a score of half marks.
	middling
	// brief is highest for a reference of one point, where one mistake costs everything.
	brief
	// wordy rises with the words that no source understood.
	wordy
	doubts
)

func doubtName(i int) string {
	if i < unread {
		return Role(i%int(Roles)).String() + [...]string{"", " lost", " halved"}[i/int(Roles)]
	}
	return [doubts - unread]string{"unread", "trusted", "unsettled", "opposed", "disputed", "replaced", "overruled", "wavering", "underrated", "overrated",
		"middling", "brief", "wordy"}[i-unread]
}

// Doubts holds a value for each measure, or its weight.
type Doubts [doubts]float64

// Add counts one point, which has a share of the marks.
func (d *Doubts) Add(role Role, o *evidence.Observation, credit, share float64) {
	s := &o.Signals
	d[roleShare+int(role)] += share
	d[roleLost+int(role)] += share * (1 - credit)
	d[roleHalved+int(role)] += share * spread(credit)
	d[trusted] += share * max(credit-max(s[evidence.Wording], s[evidence.Stated]), 0)
	d[unsettled] += share * (1 - s[evidence.Stated] - s[evidence.Refuted])
	d[opposed] += share * s[evidence.Opposed]
	d[disputed] += share * s[evidence.Disputed]
	d[replaced] += share * s[evidence.Replaced]
	d[overruled] += share * credit * s[evidence.Contradiction]
	d[wavering] += share * spread(s[evidence.Entailed])
	d[brief] += share * share
}

// halfRead is the number of unknown words at which an answer is half as unread as it can be.
const halfRead = 3

// Complete adds what is known of the whole answer: its share of full marks, its unknown words, and an observation on any of its points.
func (d *Doubts) Complete(score float64, unknown int, o *evidence.Observation) {
	d[wordy] = float64(unknown) / (float64(unknown) + halfRead)
	d[unread], d[middling] = (1-score)*d[wordy], spread(score)
	if whole := o.Signals[evidence.Whole]; o.ByMeaning {
		d[underrated], d[overrated] = max(whole-score, 0), max(score-whole, 0)
	}
}

// spread is 0 at both ends of a share, and 1 in the middle.
func spread(share float64) float64 { return 4 * share * (1 - share) }

// Chance returns the chance that a score is further than [LargeError] from a teacher's, given the weight of each measure.
func (d *Doubts) Chance(weights *Doubts) float64 {
	odds := 0.0
	for i, value := range d {
		odds += float64(value * weights[i])
	}
	return logistic(odds)
}
