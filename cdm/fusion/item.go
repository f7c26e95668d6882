package fusion

import (
	"math"
	"slices"

	"zhubi/cdm"
)

// maxCompleteness is where an item no longer depends on residual ability, and the model becomes the reduced RUM.
const maxCompleteness = 3

// ItemModel is right with the chance Baseline × the penalty of each point lacked × logistic(1.7(ability + Completeness)).
type ItemModel struct {
	cdm.Item
	Baseline     float64   `json:"pi"`
	Completeness float64   `json:"c"`
	Penalties    []float64 `json:"r"`
}

func firstGuess(source cdm.Item) ItemModel {
	points := len(source.Points)
	return ItemModel{source, 0.9, 2, slices.Repeat([]float64{math.Pow(0.3, 1/float64(points))}, points)}
}

// item is an item's model at work on one column of the scores.
type item struct {
	ItemModel
	column int
	states []cdm.State
	// chance and counts are indexed by answer, 0 or 1, and cell.
	chance, counts [2][]float64
}

func newItem(column int, source ItemModel, states []cdm.State) *item {
	it := &item{ItemModel: source, column: column, states: states}
	for answer := range 2 {
		it.chance[answer], it.counts[answer] = make([]float64, len(states)*nodes), make([]float64, len(states)*nodes)
	}
	it.tabulate()
	return it
}

func (it *item) answer(row []float64) (answer int, answered bool) {
	if row[it.column] >= it.MaxScore-1e-9 {
		answer = 1
	}
	return answer, !cdm.IsMissing(row[it.column])
}

func (it *item) residualChances() (chances [nodes]float64) {
	for node := range chances {
		chances[node] = residualChance(abilityAt(node), it.Completeness)
	}
	return chances
}

func (it *item) tabulate() {
	residual := it.residualChances()
	for c, state := range it.states {
		chance := it.Baseline
		for n, k := range it.Points {
			if !state.Has(k) {
				chance *= it.Penalties[n]
			}
		}
		for node := range nodes {
			it.chance[1][c*nodes+node], it.chance[0][c*nodes+node] = chance*residual[node], 1-chance*residual[node]
		}
	}
}

// improve is the M-step, and clears the counts. A right answer has passed one gate for each factor of its chance, and a
// wrong one has passed the gate of chance g with the chance (g − P) / (1 − P). That makes the step an EM of its own.
func (it *item) improve() {
	for range 5 {
		residual := it.residualChances()
		// Every share starts with one pass and one failure: a weak prior that keeps it off 0 and 1.
		baseline, penalties := tally{1, 2}, slices.Repeat([]tally{{1, 2}}, len(it.Points))
		gradient, information := 0.0, 1.0
		for cell, chance := range it.chance[1] {
			right, wrong := it.counts[1][cell], it.counts[0][cell]
			passing := func(gate float64) float64 { return right + wrong*(gate-chance)/(1-chance) }
			baseline.add(passing(it.Baseline), right+wrong)
			for n, k := range it.Points {
				if !it.states[cell/nodes].Has(k) {
					penalties[n].add(passing(it.Penalties[n]), right+wrong)
				}
			}
			gate := residual[cell%nodes]
			gradient += slope * (passing(gate) - (right+wrong)*gate)
			information += slope * slope * (right + wrong) * gate * (1 - gate)
		}
		it.Baseline = baseline.passed / baseline.tried
		for n, penalty := range penalties {
			it.Penalties[n] = penalty.passed / penalty.tried
		}
		it.Completeness = min(max(it.Completeness+min(max(gradient/information, -0.5), 0.5), 0), maxCompleteness)
		it.tabulate()
	}
	clear(it.counts[0])
	clear(it.counts[1])
}

type tally struct{ passed, tried float64 }

func (t *tally) add(passed, tried float64) { t.passed, t.tried = t.passed+passed, t.tried+tried }
