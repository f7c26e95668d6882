package cdm

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// calls tallies mastery calls against the truth.
type calls struct {
	cells, right, brier float64
	// sure counts the calls made at 95% or more, and sureWrong those of them that are wrong.
	sure, sureWrong float64
	// rateRight is by cut: a point is called mastered when its score rate reaches cut/10.
	rateRight [10]float64
	bins      [10]struct{ cells, said, true float64 }
}

func (c *calls) add(d Data, r *Result, truth []State) {
	for k, tests := range itemsOfPoints(d.Items, len(d.Points)) {
		for i, s := range truth {
			earned, full := 0.0, 0.0
			for _, j := range tests {
				earned, full = earned+d.Scores[i][j], full+d.Items[j].MaxScore
			}
			for cut := range c.rateRight {
				if earned/full >= float64(cut)/10 == s.Has(k) {
					c.rateRight[cut]++
				}
			}
			if r.States[i].Has(k) == s.Has(k) {
				c.right++
			}
			p, held := r.Mastery[i][k], float64(s>>k&1)
			if max(p, 1-p) >= 0.95 {
				c.sure, c.sureWrong = c.sure+1, c.sureWrong+math.Round(math.Abs(p-held))
			}
			bin := &c.bins[min(int(p*10), 9)]
			bin.cells, bin.said, bin.true = bin.cells+1, bin.said+p, bin.true+held
			c.cells, c.brier = c.cells+1, c.brier+(p-held)*(p-held)
		}
	}
}

// calibrationError is the mean gap between the stated probability and the share truly mastered, over ten bins.
func (c *calls) calibrationError() (gap float64) {
	for _, bin := range c.bins {
		gap += math.Abs(bin.said-bin.true) / c.cells
	}
	return gap
}

func (c *calls) String() string {
	return fmt.Sprintf("right %.3f; score rate %.3f at 60%%, %.3f at best; calibration error %.3f; Brier %.4f; sure %.2f, of which wrong %.3f",
		c.right/c.cells, c.rateRight[6]/c.cells, slices.Max(c.rateRight[:])/c.cells, c.calibrationError(), c.brier/c.cells, c.sure/c.cells, c.sureWrong/c.sure)
}

func TestClassesOfFifty(t *testing.T) {
	for _, test := range []struct {
		name                   string
		truth, fitted          Rule
		points, items, classes int
		change                 func(*Model, *rand.Rand)
	}{
		{"6 points", RPDINA, "", 6, 24, 20, nil},
		{"10 points", RPDINA, "", 10, 30, 10, nil},
		{"20 points", RPDINA, "", 20, 45, 3, nil},
		{"noisy items", RPDINA, "", 6, 24, 20, noisyItems},
		{"unrelated points", RPDINA, "", 6, 24, 20, func(m *Model, _ *rand.Rand) { clear(m.Population.Slopes) }},
		{"additive items", PACDM, "", 6, 24, 20, nil},
		{"additive items and model", PACDM, PACDM, 6, 24, 20, nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			var c calls
			rng := seeded(4)
			for range test.classes {
				truth := randomModel(test.truth, test.points, test.items, rng)
				if test.change != nil {
					test.change(truth, rng)
				}
				d, states := simulate(t, truth, 50, rng)
				c.add(d, must(must(Fit(d, Settings{Rule: test.fitted})).Diagnose(d, Options{})), states)
			}
			right, bestRate := c.right/c.cells, slices.Max(c.rateRight[:])/c.cells
			t.Logf("%s: %s", c.String(), test.name)
			if right <= bestRate {
				t.Error("the calls do not beat the score rate at its best cut")
			}
			if allowed := map[Rule]float64{"": 0.025, PACDM: 0.05}[test.fitted]; c.calibrationError() > allowed {
				t.Errorf("the calibration error is above %v", allowed)
			}
		})
	}
}

// noisyItems gives right-or-wrong items slips and guesses of up to 0.4.
func noisyItems(m *Model, rng *rand.Rand) {
	for j, item := range m.Items {
		if !item.Subjective {
			m.Items[j] = must(NewItemModel(item.Rule, item.Item, []float64{uniform(rng, 0.1, 0.4)}, []float64{uniform(rng, 0.1, 0.4)}))
		}
	}
}
