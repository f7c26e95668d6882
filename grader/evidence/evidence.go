// Package evidence observes what an answer has to say on each scoring point. It gives signals with the words behind
// them, and never a score.
//
// Each source has a file: words, thesaurus, ontology, values, pairs, verdict, meaning and opinion. The first four propose
// stretches of the answer that stand for a word of the reference, or against it; a claim is then aligned with the
// clause where most of them fall.
package evidence

import (
	"zhubi/grader/why"
	"zhubi/nlp/doc"
)

// Signal is one measure of an answer against a point, from 0 to 1.
type Signal int

// The signals that speak for a point.
const (
	// Stated is the share of the point that is there beyond doubt: every word or a synonym, in order, with no fault.
	// For a verdict, choice or result it is the share that is right.
	Stated Signal = iota
	// Wording is the share of the point's telling words, or their synonyms, in the closest clause.
	Wording
	// Frame is the same share when the question's words count in full.
	Frame
	// Telling is how nearly the point's weightiest word is there.
	Telling
	// Related is the share for which that clause has only a near-synonym, or a broader or narrower term.
	Related
	// Characters, Nearby and Scattered are the shares of the point's characters in that clause, in it and its
	// neighbours, and anywhere. A paraphrase breaks up words but keeps many characters.
	Characters
	Nearby
	Scattered
	// Fresh is the share in that clause of the characters that the prompt lacks.
	Fresh
	// Focus is the share of that clause that is about the point.
	Focus
	// Elsewhere is the share of the whole reference's characters in an answer that uses words of its own.
	Elsewhere
	// Developed is the length of the clauses that bear on some point, as a share of the reference's.
	Developed
	// Entailed is the meaning model's chance that the point is stated, and Neighbours its mean over all the points.
	Entailed
	Neighbours
	// Whole is the meaning model's view of the answer as a reply to the prompt.
	Whole
)

// The signals that speak against a point.
const (
	// Refuted is the share of the point that is wrong beyond doubt.
	Refuted Signal = Whole + 1 + iota
	// Opposed is the share that a clause with an opposite, a denial, a rival term or exchanged roles addresses.
	Opposed
	// Replaced is the share whose clause follows the reference but for one unknown word.
	Replaced
	// Disputed is the share that is stated in one place and opposed in another.
	Disputed
	// Diluted rises with the answer's unknown words, among which the point's characters may turn up by chance.
	Diluted
	// Contradiction is the meaning model's chance that the answer is against the point.
	Contradiction
	// Count is the number of signals.
	Count
)

// Against reports whether more of the signal is worse.
func (s Signal) Against() bool { return s >= Refuted }

// ByMeaning reports whether the signal comes from the meaning model.
func (s Signal) ByMeaning() bool { return s >= Entailed && s <= Whole || s == Contradiction }

func (s Signal) String() string {
	return [Count]string{"stated", "wording", "frame", "telling", "related", "characters", "nearby", "scattered", "fresh", "focus", "elsewhere", "developed",
		"entailed", "neighbours", "whole", "refuted", "opposed", "replaced", "disputed", "diluted", "contradiction"}[s]
}

// Signals holds a value for each [Signal].
type Signals [Count]float64

// Observation is what an answer has to say on one point.
type Observation struct {
	Signals Signals
	// Support is the words that come closest to stating the point.
	Support doc.Span
	Fault   Fault
	// Lacks is the weightiest word of the point that the answer does not have, and Instead an unknown word in its place.
	Lacks, Instead string
	// Misspelt is set when a required term was matched only by its sound.
	Misspelt bool
	// Recited is set when the answer has no words of its own on the subject, so that it cannot be a paraphrase.
	Recited bool
	// Unattributed is set when the point is about one of several things, and the words that state it name none.
	Unattributed bool
	// Contested is set when a listed wrong answer stands beside other words that may be meant for the point.
	Contested bool
	// ByMeaning is set once the meaning model has read the point.
	ByMeaning bool
	// Opinion is set where a second marker's view stands for the signals in the point's favour.
	Opinion *Opinion
}

// Fault is something that an answer says against a point. The zero value is none.
type Fault struct {
	Reason          why.Reason
	Span            doc.Span
	Expected, Found string
	// Declared is set for a term that an ontology declares to be another thing, and for a wrong answer that the scheme lists.
	Declared bool
	// Outright is set for a wrong verdict that is a clause of its own, such as 错误, where only one is asked for.
	Outright bool
}

// conclusive is the least share that counts as all, since shares are sums of weights.
const conclusive = 0.999

// IsStated reports whether all of the point is there beyond doubt.
func (o *Observation) IsStated() bool { return o.Signals[Stated] > conclusive }

// IsRefuted reports whether all of the point is wrong beyond doubt.
func (o *Observation) IsRefuted() bool { return o.Signals[Refuted] > conclusive }

// DropFaults forgets all that speaks against the point.
func (o *Observation) DropFaults() {
	o.Fault = Fault{}
	clear(o.Signals[Refuted:])
}

func refuted(fault Fault) Observation {
	return Observation{Signals: Signals{Refuted: 1, Opposed: 1}, Fault: fault}
}

func stated(share float64, support doc.Span) Observation {
	return Observation{Signals: Signals{Stated: share}, Support: support}
}
