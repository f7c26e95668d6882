package adaptive

import (
	"cmp"
	"slices"
)

// Selection is a rule for choosing the next item.
type Selection string

// The rules that look at the knowledge state alone, and a baseline.
const (
	Entropy Selection = "entropy"
	KL      Selection = "kl"
	PWKL    Selection = "pwkl"
	MPWKL   Selection = "mpwkl"
	GDI     Selection = "gdi"
	Random  Selection = "random"
)

// The rules that look at state and ability together.
const (
	// AbilityThenState shortlists by Fisher information and chooses by entropy. StateThenAbility does the reverse.
	AbilityThenState Selection = "shadow-ability-first"
	StateThenAbility Selection = "shadow-state-first"
	WeightedKL       Selection = "weighted-kl"
	Priority         Selection = "priority"
	DWI              Selection = "dwi"
)

// Selections lists the rules, the default first.
func Selections() []Selection {
	return []Selection{Entropy, KL, PWKL, MPWKL, GDI, AbilityThenState, StateThenAbility, WeightedKL, Priority, DWI, Random}
}

// Stop is a rule for ending a test, or the reason why one ended.
type Stop string

// The rules. Each holds between Options.MinItems and Options.MaxItems.
const (
	// LargestPosterior stops when the likeliest state reaches the cut.
	LargestPosterior Stop = "posterior"
	// TwoThresholds also needs the second likeliest to be no more than Options.SecondCut.
	TwoThresholds Stop = "two-thresholds"
	// StandardError stops when that of every knowledge point is under the cut.
	StandardError Stop = "standard-error"
	// LowEntropy stops when the posterior's entropy is under the cut.
	LowEntropy Stop = "entropy"
	// The rules of change stop when the last answer moved the posterior by less than the cut.
	EntropyChange   Stop = "entropy-change"
	KLChange        Stop = "kl-change"
	PosteriorChange Stop = "posterior-change"
	// Length stops at MaxItems, or when the bank has no more.
	Length Stop = "length"
)

// Stops lists the rules, the default first.
func Stops() []Stop {
	return []Stop{LargestPosterior, TwoThresholds, StandardError, LowEntropy, EntropyChange, KLChange, PosteriorChange, Length}
}

// DefaultCut is the threshold that a rule uses unless Options.Cut gives another.
func (s Stop) DefaultCut() float64 {
	return map[Stop]float64{
		LargestPosterior: 0.9, TwoThresholds: 0.7, StandardError: 0.2, LowEntropy: 0.5,
		EntropyChange: 0.05, KLChange: 0.01, PosteriorChange: 0.01,
	}[s]
}

// Options set up a session. Every zero field has a default.
type Options struct {
	Selection Selection `json:"selection,omitempty"`
	// Shadow is the length of the shortlist in the shadow-test rules: 10.
	Shadow int `json:"shadow,omitempty"`
	// StateWeight is the weight of the state against ability in WeightedKL: 0.5.
	StateWeight float64 `json:"state_weight,omitempty"`

	Stop Stop    `json:"stop,omitempty"`
	Cut  float64 `json:"cut,omitempty"`
	// SecondCut belongs to TwoThresholds: 0.1.
	SecondCut float64 `json:"second_cut,omitempty"`
	// MinItems is one a knowledge point by default, and MaxItems five a point, or 10 if that is more.
	MinItems int `json:"min_items,omitempty"`
	MaxItems int `json:"max_items,omitempty"`

	// Among draws each item from so many of the best: 1.
	Among int `json:"among,omitempty"`
	// MaxExposure is the largest share of sessions that may see an item, as long as other items are left: 1.
	MaxExposure float64 `json:"max_exposure,omitempty"`
	// Seed settles ties and draws. Give each student another.
	Seed uint64 `json:"seed,omitempty"`
}

// For fills in the defaults for a bank, or returns [ErrOptions]. Store its result, so that later defaults leave old sessions alone.
func (o Options) For(b *Bank) (Options, error) {
	o.Selection, o.Stop = cmp.Or(o.Selection, Entropy), cmp.Or(o.Stop, LargestPosterior)
	o.Shadow, o.StateWeight = cmp.Or(o.Shadow, 10), cmp.Or(o.StateWeight, 0.5)
	o.Cut, o.SecondCut = cmp.Or(o.Cut, o.Stop.DefaultCut()), cmp.Or(o.SecondCut, 0.1)
	o.Among, o.MaxExposure = cmp.Or(o.Among, 1), cmp.Or(o.MaxExposure, 1)
	o.MaxItems = cmp.Or(o.MaxItems, max(5*len(b.points), 10, o.MinItems))
	o.MinItems = cmp.Or(o.MinItems, min(len(b.points), o.MaxItems))
	share := func(x float64) bool { return x >= 0 && x <= 1 }
	inNats := o.Stop == LowEntropy || o.Stop == EntropyChange || o.Stop == KLChange
	if !slices.Contains(Selections(), o.Selection) || !slices.Contains(Stops(), o.Stop) ||
		min(o.Shadow, o.Among, o.MinItems) < 1 || o.MinItems > o.MaxItems ||
		!share(o.StateWeight) || !share(o.SecondCut) || !share(o.MaxExposure) || !share(o.Cut) && (!inNats || !(o.Cut > 0)) {
		return o, ErrOptions
	}
	o.MaxItems = min(o.MaxItems, b.Len())
	o.MinItems = min(o.MinItems, o.MaxItems)
	return o, nil
}
