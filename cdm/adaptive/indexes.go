package adaptive

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// view values items at one moment of a session; more is better. Every index needs only the posterior mass of each of an
// item's patterns, which takes one pass over the states, so none is quadratic in them.
type view struct {
	*Session
	// estimate is the index of the likeliest state.
	estimate int
	ability  float64
	// weights are those of the states, and massOf holds their sums by layout, once needed.
	weights  []float64
	massOf   [][]float64
	expected []float64
}

func (s *Session) view() *view {
	v := &view{
		Session: s, estimate: floats.MaxIdx(s.posterior), ability: s.bank.ability.Ability(s.evidence).Mean,
		weights: s.posterior, massOf: make([][]float64, len(s.bank.layouts)),
	}
	// A mean ranks items as the published sum does, and does not swamp the divergence of ability that is added to it.
	if s.options.Selection == KL || s.options.Selection == WeightedKL {
		v.weights = slices.Repeat([]float64{1 / float64(len(s.posterior))}, len(s.posterior))
	}
	return v
}

func (v *view) index(rule Selection) func(item int) float64 {
	switch rule {
	case KL, PWKL:
		return v.divergence
	case MPWKL:
		return v.meanDivergence
	case GDI:
		return v.variance
	case WeightedKL:
		weight, reach := v.options.StateWeight, 3/math.Sqrt(float64(max(len(v.evidence), 1)))
		return func(j int) float64 {
			return weight*v.divergence(j) + (1-weight)*abilityDivergence(v.bank.ability.Items()[j], v.ability, reach)
		}
	case Priority:
		return v.priority()
	case DWI:
		entropy := stat.Entropy(v.posterior)
		return func(j int) float64 { return v.fisher(j) / max(entropy-v.mutualInformation(j), 1e-12) }
	}
	return v.mutualInformation
}

func (v *view) item(j int) (item *bankItem, masses []float64) {
	item = &v.bank.items[j]
	if v.massOf[item.layout] == nil {
		v.massOf[item.layout] = v.bank.layouts[item.layout].masses(v.weights)
	}
	return item, v.massOf[item.layout]
}

// predict returns the chance of each category for this student, valid until the next call.
func (v *view) predict(item *bankItem, masses []float64) []float64 {
	v.expected = append(v.expected[:0], make([]float64, len(item.chance[0]))...)
	for p, mass := range masses {
		for y, chance := range item.chance[p] {
			v.expected[y] += mass * chance
		}
	}
	return v.expected
}

// mutualInformation is the entropy of the posterior less its expected entropy after the item (SHE).
func (v *view) mutualInformation(j int) float64 {
	item, masses := v.item(j)
	return stat.Entropy(v.predict(item, masses)) - floats.Dot(masses, item.entropy)
}

// divergence sums, by the states' weights, how differently from the likeliest state they would answer.
func (v *view) divergence(j int) (sum float64) {
	item, masses := v.item(j)
	own := int(v.bank.layouts[item.layout].patternOf[v.estimate])
	for p, mass := range masses {
		sum += mass * item.divergence(own, p)
	}
	return sum
}

// meanDivergence is MPWKL. Its sum over pairs of states equals Σ w (P − P̄) ln P over states and categories.
func (v *view) meanDivergence(j int) (sum float64) {
	item, masses := v.item(j)
	expected := v.predict(item, masses)
	for p, mass := range masses {
		for y, chance := range item.chance[p] {
			sum += mass * (chance - expected[y]) * item.logChance[p][y]
		}
	}
	return sum
}

// variance is GDI: the variance over states of the chance of each category, summed and halved, which for two
// categories is the variance of the chance of a right answer.
func (v *view) variance(j int) (sum float64) {
	item, masses := v.item(j)
	expected := v.predict(item, masses)
	for p, mass := range masses {
		for y, chance := range item.chance[p] {
			sum += mass * (chance - expected[y]) * (chance - expected[y])
		}
	}
	return sum / 2
}

func (v *view) fisher(j int) float64 { return v.bank.ability.Items()[j].Information(v.ability) }

// priority weighs Fisher information by how much an item says about the points that are furthest from their targets.
// A point's target is what its best item would give over the point's share of the longest test.
func (v *view) priority() func(item int) float64 {
	target, gathered := make([]float64, len(v.bank.points)), make([]float64, len(v.bank.points))
	for j := range v.bank.items {
		for n, k := range v.bank.items[j].Points {
			target[k] = max(target[k], v.bank.items[j].discrimination[n])
		}
	}
	floats.Scale(float64(v.options.MaxItems)/float64(len(target)), target)
	for _, r := range v.evidence {
		for n, k := range v.bank.items[r.Item].Points {
			gathered[k] += v.bank.items[r.Item].discrimination[n]
		}
	}
	return func(j int) (sum float64) {
		for n, k := range v.bank.items[j].Points {
			// A point past its target keeps a little weight, or the worst items would come first.
			sum += max(target[k]-gathered[k], target[k]/1000) * v.bank.items[j].discrimination[n]
		}
		return sum * v.fisher(j)
	}
}
