package cdm

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// tableGaps compares two models' probabilities over every item and state, weighting states by their shares.
func tableGaps(truth, fitted *Model) (mean, worstItem float64) {
	states, shares, _ := truth.Prior()
	for j := range truth.Items {
		gap := 0.0
		for i, s := range states {
			gap += shares[i] * floats.Distance(truth.Items[j].Probabilities(s), fitted.Items[j].Probabilities(s), math.Inf(1))
		}
		mean, worstItem = mean+gap/float64(len(truth.Items)), max(worstItem, gap)
	}
	return mean, worstItem
}

// unevenEffects makes a truth that no simpler rule could fit, by strengthening each item's first point.
func unevenEffects(m *Model) {
	for _, item := range m.Items {
		for group, row := range item.Table {
			if last := len(row) - 1; item.Rule.byPattern() && group&1 == 0 {
				moved := 0.4 * row[last]
				if item.Rule == ACDM || item.Rule == PACDM {
					moved = 0.5 * item.Guess() / float64(last)
				}
				defer func() { row[0], row[last] = row[0]+moved, row[last]-moved }()
			}
		}
	}
}

func TestEveryModelRecoversItsParameters(t *testing.T) {
	for _, rule := range Rules() {
		for _, settings := range []Settings{{Rule: rule}, {Rule: rule, MaximumLikelihood: true}} {
			t.Run(fmt.Sprint(settings), func(t *testing.T) {
				t.Parallel()
				rng := seeded(1)
				truth := randomModel(rule, 3, 15, rng)
				unevenEffects(truth)
				d, _ := simulate(t, truth, 4000, rng)
				for i, row := range d.Scores {
					row[i%len(row)] = Missing()
				}
				fitted := must(Fit(d, settings))
				if mean, worst := tableGaps(truth, fitted); mean > 0.02 || worst > 0.04 || fitted.Unconverged {
					t.Errorf("probabilities are off by %.3f on average and %.3f on the worst item", mean, worst)
				}
				_, want, _ := truth.Prior()
				_, got, _ := fitted.Prior()
				if gap := floats.Distance(want, got, math.Inf(1)); gap > 0.025 {
					t.Errorf("a state's share is off by %.3f", gap)
				}
			})
		}
	}
}

func TestHigherOrderStructureIsRecovered(t *testing.T) {
	for _, edges := range []string{"", "ba bc"} {
		rng := seeded(2)
		truth := randomModel(DINA, 5, 30, rng)
		truth.Hierarchy = must(hierarchyOf("abcde", edges))
		d, _ := simulate(t, truth, 10000, rng)
		fitted := must(Fit(d, Settings{Rule: DINA, MaximumLikelihood: true, HigherOrder: true}))
		want, got := truth.Population, fitted.Population
		if fitted.Name != "ho-dina" || !floats.EqualApprox(want.Intercepts, got.Intercepts, 0.2) || floats.Distance(want.Slopes, got.Slopes, math.Inf(1)) > 0.35 {
			t.Errorf("%q: got %.2f, want %.2f", edges, got, want)
		}
	}
}

func TestTwentyPointsAreRecoveredBySampling(t *testing.T) {
	rng := seeded(3)
	truth := randomModel(RPDINA, 20, 70, rng)
	d, states := simulate(t, truth, 800, rng)
	fitted := must(Fit(d, Settings{}))
	gap := 0.0
	for j, item := range truth.Items {
		gap += (math.Abs(item.Guess()-fitted.Items[j].Guess()) + math.Abs(item.Slip()-fitted.Items[j].Slip())) / 140
	}
	d.Students, d.Scores = d.Students[:100], d.Scores[:100]
	r := must(fitted.Diagnose(d, Options{}))
	wrong := 0
	for i, s := range r.States {
		wrong += (s ^ states[i]).Count()
	}
	if !r.Sampled || gap > 0.03 || wrong > 200 {
		t.Errorf("guesses and slips are off by %.3f, and %d of 2000 calls are wrong", gap, wrong)
	}
}
