package cdm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Population says how common each knowledge state is. The zero value gives every allowed state the same share.
type Population struct {
	// Intercepts and Slopes are the higher-order structure: a student of standard normal ability θ who holds
	// point k's prerequisites masters it with probability logistic(Intercepts[k] + Slopes[k]·θ).
	Intercepts []float64 `json:"intercepts,omitempty"`
	Slopes     []float64 `json:"slopes,omitempty"`
	// Shares is a free distribution instead, in the order of [Hierarchy.States].
	Shares []float64 `json:"shares,omitempty"`
}

// HigherOrder reports whether the population has the higher-order structure.
func (p Population) HigherOrder() bool { return len(p.Slopes) > 0 }

// Ability is integrated over evenly spaced nodes.
const (
	nodes      = 21
	abilityEnd = 4.0
)

// byAbility holds a number for each node.
type byAbility [nodes]float64

func abilityAt(node int) float64 { return abilityEnd * (2*float64(node)/(nodes-1) - 1) }

func abilityWeights() (w byAbility) {
	for q := range w {
		w[q] = math.Exp(-abilityAt(q) * abilityAt(q) / 2)
	}
	normalise(w[:])
	return w
}

func meanAbility(w *byAbility) (mean float64) {
	for q, weight := range w {
		mean += weight * abilityAt(q)
	}
	return mean / max(floats.Sum(w[:]), math.SmallestNonzeroFloat64)
}

func normalise(p []float64) { floats.Scale(1/floats.Sum(p), p) }

func logistic(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

// leastChance keeps every allowed state and score possible, so that no student's answers are impossible.
const leastChance = 1e-9

// chances gives each point's probability of mastery at each node, once its prerequisites are held.
func (p Population) chances() []byAbility {
	chances := make([]byAbility, len(p.Slopes))
	for k := range chances {
		for q := range nodes {
			chances[k][q] = min(max(logistic(p.Intercepts[k]+p.Slopes[k]*abilityAt(q)), leastChance), 1-leastChance)
		}
	}
	return chances
}

// pointCounts holds, for one point at each node, how many students master it and how many hold its prerequisites.
type pointCounts struct{ held, eligible byAbility }

// lattice is the allowed states as a tree: each is an earlier one and one more point.
type lattice struct {
	states []State
	order  []int
	// The states that add point order[n] are those from ends[n] up to ends[n+1].
	ends    []int
	parents []int
	// joint is the probability of each state and ability, as shares last left it.
	joint []byAbility
}

func newLattice(h Hierarchy, points, limit int) (*lattice, error) {
	states, err := h.States(points, limit)
	if err != nil {
		return nil, err
	}
	l := &lattice{states: states, order: h.Order(points), ends: []int{1}, parents: []int{0}}
	for _, k := range l.order {
		before := StateOf(h.Prerequisites(k)...)
		for i, s := range states[:len(l.parents)] {
			if s.Covers(before) {
				l.parents = append(l.parents, i)
			}
		}
		l.ends = append(l.ends, len(l.parents))
	}
	return l, nil
}

// shares returns the probability of each state.
func (l *lattice) shares(p Population) []float64 {
	if len(p.Shares) > 0 {
		return slices.Clone(p.Shares)
	}
	shares := slices.Repeat([]float64{1 / float64(len(l.states))}, len(l.states))
	if !p.HigherOrder() {
		return shares
	}
	if l.joint == nil {
		l.joint = make([]byAbility, len(l.states))
	}
	l.joint[0] = abilityWeights()
	chances := p.chances()
	for n, k := range l.order {
		for i := l.ends[n]; i < l.ends[n+1]; i++ {
			with, without := &l.joint[i], &l.joint[l.parents[i]]
			for q, chance := range &chances[k] {
				with[q] = without[q] * chance
				without[q] -= with[q]
			}
		}
	}
	for i := range shares {
		shares[i] = floats.Sum(l.joint[i][:])
	}
	return shares
}

// count spreads students over ability, given for each state their number divided by its share. It uses up joint.
func (l *lattice) count(perShare func(state int) float64) []pointCounts {
	for i := range l.joint {
		floats.Scale(perShare(i), l.joint[i][:])
	}
	counts := make([]pointCounts, len(l.order))
	for n, k := range slices.Backward(l.order) {
		for i := l.ends[n]; i < l.ends[n+1]; i++ {
			with, either := l.joint[i][:], l.joint[l.parents[i]][:]
			floats.Add(either, with)
			floats.Add(counts[k].held[:], with)
			floats.Add(counts[k].eligible[:], either)
		}
	}
	return counts
}
