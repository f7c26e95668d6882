package cdm

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func uniform(rng *rand.Rand, low, high float64) float64 { return low + (high-low)*rng.Float64() }

// randomModel tests each point alone once, and then in ones, twos and threes. Under a graded rule every third item has three steps.
func randomModel(rule Rule, points, items int, rng *rand.Rand) *Model {
	m := &Model{Name: string(rule)}
	for k := range points {
		m.Points = append(m.Points, fmt.Sprint("K", k))
		m.Population.Intercepts = append(m.Population.Intercepts, uniform(rng, -1, 1.5))
		m.Population.Slopes = append(m.Population.Slopes, uniform(rng, 0.8, 2.2))
	}
	for j := range items {
		item := Item{ID: fmt.Sprint("I", j), MaxScore: 1, Points: []int{j}}
		if j >= points {
			item.Points = slices.Sorted(slices.Values(rng.Perm(points)[:1+rng.IntN(3)]))
		}
		s, g := uniform(rng, 0.05, 0.25), uniform(rng, 0.05, 0.25)
		slip, guess := []float64{s}, []float64{g}
		if rule.Graded() && j%3 == 2 {
			item.MaxScore, item.Subjective = 1.5, true
			slip, guess = []float64{s / 3, 2 * s / 3, s}, []float64{g, 2 * g / 3, g / 3}
		}
		m.Items = append(m.Items, must(NewItemModel(rule, item, slip, guess)))
	}
	return m
}

func simulate(t testing.TB, m *Model, students int, rng *rand.Rand) (Data, []State) {
	t.Helper()
	d, states, err := m.Simulate(students, rng)
	if err != nil {
		t.Fatal(err)
	}
	return d, states
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }
