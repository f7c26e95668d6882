// Package adaptive gives a diagnostic test one item at a time (CD-CAT), choosing each by the answers so far.
// A [Session] holds nothing that its [Bank], [Options] and responses do not determine.
package adaptive

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"

	"zhubi/cdm"
	"zhubi/cdm/irt"
)

const (
	// MaxStates is the most knowledge states that a bank takes.
	MaxStates = 1 << 16
	// MaxCells bounds states × the distinct sets of points among the items: the work of choosing one item.
	MaxCells = 1 << 25
	// leastChance keeps one surprising answer from ruling a state out for good.
	leastChance = 1e-4
)

// Refusals beside those of package cdm.
var (
	ErrBankSize = errors.New("adaptive: too many items for so many knowledge states")
	ErrOptions  = errors.New("adaptive: unknown rule, or a setting out of range")
	ErrItem     = errors.New("adaptive: the item is not in the bank")
	ErrRepeat   = errors.New("adaptive: the item has been answered already")
	ErrScore    = errors.New("adaptive: the score is outside 0 to full marks")
)

// Bank is a pool of items. It is read-only, and safe for concurrent use.
type Bank struct {
	points []string
	states []cdm.State
	prior  []float64
	items  []bankItem
	// reach holds each point with all its prerequisites.
	reach []cdm.State
	// layouts are shared by items that test the same points.
	layouts []layout
	// ability scores each item by its category.
	ability *irt.Model
}

// layout sorts states by the pattern that they show on one set of points.
type layout struct {
	patterns  []cdm.State
	patternOf []uint16
}

type bankItem struct {
	cdm.ItemModel
	needs  cdm.State
	layout int
	// chance and logChance are indexed by pattern and category, entropy by pattern.
	chance, logChance [][]float64
	entropy           []float64
	// discrimination has a value for each of the item's points.
	discrimination []float64
}

// NewBank makes a bank of a model's items, with its population as the prior. The model must not be changed afterwards.
func NewBank(model *cdm.Model) (*Bank, error) {
	if err := model.Validate(); err != nil {
		return nil, err
	}
	if _, err := model.Hierarchy.States(len(model.Points), MaxStates); err != nil {
		return nil, err
	}
	states, shares, err := model.Prior()
	if err != nil {
		return nil, err
	}
	b := &Bank{points: model.Points, states: states, prior: floored(shares, 0.01/float64(len(states)))}
	b.reach = model.Hierarchy.Reachability(len(model.Points))
	layoutOf := map[cdm.State]int{}
	for _, item := range model.Items {
		needs := cdm.StateOf(item.Points...)
		if _, known := layoutOf[needs]; !known {
			if (len(b.layouts)+1)*len(states) > MaxCells {
				return nil, ErrBankSize
			}
			layoutOf[needs], b.layouts = len(b.layouts), append(b.layouts, newLayout(states, needs))
		}
		b.items = append(b.items, b.tabulate(item, layoutOf[needs]))
	}
	b.ability, err = irt.New(b.abilityItems())
	return b, err
}

// floored returns shares that sum to 1, none of them much under least.
func floored(shares []float64, least float64) []float64 {
	result, total := make([]float64, len(shares)), floats.Sum(shares)
	for i, share := range shares {
		result[i] = max(share/total, least)
	}
	floats.Scale(1/floats.Sum(result), result)
	return result
}

func newLayout(states []cdm.State, needs cdm.State) layout {
	l, index := layout{patternOf: make([]uint16, len(states))}, map[cdm.State]uint16{}
	for c, state := range states {
		at, seen := index[state&needs]
		if !seen {
			at = uint16(len(l.patterns))
			index[state&needs], l.patterns = at, append(l.patterns, state&needs)
		}
		l.patternOf[c] = at
	}
	return l
}

// masses adds up the weights of each pattern's states.
func (l layout) masses(weights []float64) []float64 {
	masses := make([]float64, len(l.patterns))
	for c, pattern := range l.patternOf {
		masses[pattern] += weights[c]
	}
	return masses
}

func (b *Bank) tabulate(item cdm.ItemModel, layout int) bankItem {
	t, patterns := bankItem{ItemModel: item, needs: cdm.StateOf(item.Points...), layout: layout}, b.layouts[layout].patterns
	index := make(map[cdm.State]int, len(patterns))
	for p, pattern := range patterns {
		chance := floored(item.Probabilities(pattern), leastChance)
		logs := make([]float64, len(chance))
		for y := range chance {
			logs[y] = math.Log(chance[y])
		}
		t.chance, t.logChance, t.entropy = append(t.chance, chance), append(t.logChance, logs), append(t.entropy, -floats.Dot(chance, logs))
		index[pattern] = p
	}
	// An item's discrimination for a point is the mean divergence between patterns that differ in that point alone.
	for _, k := range item.Points {
		sum, count := 0.0, 0.0
		for p, pattern := range patterns {
			if other, allowed := index[pattern^cdm.StateOf(k)]; allowed {
				sum, count = sum+t.divergence(p, other), count+1
			}
		}
		t.discrimination = append(t.discrimination, sum/max(count, 1))
	}
	return t
}

// divergence is the Kullback-Leibler divergence of the answers of pattern p from those of another.
func (t *bankItem) divergence(p, other int) float64 {
	sum := -t.entropy[p]
	for y, chance := range t.chance[p] {
		sum -= chance * t.logChance[other][y]
	}
	return sum
}

// Points names the knowledge points. The caller must not change them.
func (b *Bank) Points() []string { return b.points }

// Len is the number of items.
func (b *Bank) Len() int { return len(b.items) }

// Item returns the item with an index below Len.
func (b *Bank) Item(j int) cdm.Item { return b.items[j].Item }
