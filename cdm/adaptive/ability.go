package adaptive

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"zhubi/cdm/irt"
)

// logisticScale makes the logistic curve match the normal one.
const logisticScale = 1.702

// standings gives each state an ability: the number of points that it holds, as a standard score among the students.
func (b *Bank) standings() []float64 {
	counts := make([]float64, len(b.states))
	for c, state := range b.states {
		counts[c] = float64(state.Count())
	}
	mean, sd := stat.PopMeanStdDev(counts, b.prior)
	for c := range counts {
		counts[c] = (counts[c] - mean) / max(sd, 1e-9)
	}
	return counts
}

// abilityItems derives graded-response parameters from the bank itself, so that a bank without past answers has them too.
// It uses the normal-ogive relations: an item whose polyserial correlation with ability is r has slope r / √(1 − r²).
func (b *Bank) abilityItems() []irt.Item {
	moments := b.standings()
	for c := range moments {
		moments[c] *= b.prior[c]
	}
	shares, weighted := make([][]float64, len(b.layouts)), make([][]float64, len(b.layouts))
	for n, l := range b.layouts {
		shares[n], weighted[n] = l.masses(b.prior), l.masses(moments)
	}
	items := make([]irt.Item, len(b.items))
	for j := range b.items {
		t := &b.items[j]
		item := irt.Item{Scores: []float64{0}}
		below, covariance, density := 0.0, 0.0, 0.0
		for y := 1; y < len(t.chance[0]); y++ {
			for p, chance := range t.chance {
				below += shares[t.layout][p] * chance[y-1]
				covariance += weighted[t.layout][p] * chance[y] * float64(y)
			}
			cut := distuv.UnitNormal.Quantile(below)
			density += distuv.UnitNormal.Prob(cut)
			item.Thresholds, item.Scores = append(item.Thresholds, cut), append(item.Scores, float64(y))
		}
		r := min(max(covariance/density, 0.05), 0.95)
		item.Discrimination = logisticScale * r / math.Sqrt(1-r*r)
		for n := range item.Thresholds {
			item.Thresholds[n] /= r
		}
		items[j] = item
	}
	return items
}

// abilityDivergence integrates, over abilities within reach of the estimate, how differently they would answer (Simpson's rule).
func abilityDivergence(item irt.Item, estimate, reach float64) (sum float64) {
	weights := [...]float64{1, 4, 2, 4, 2, 4, 1}
	step := 2 * reach / float64(len(weights)-1)
	for y := range item.Scores {
		chance := item.Probability(y, estimate)
		for n, weight := range weights {
			sum += weight * chance * math.Log(chance/item.Probability(y, estimate-reach+float64(n)*step))
		}
	}
	return sum * step / 3
}
