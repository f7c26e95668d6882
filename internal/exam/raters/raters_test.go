package raters

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSettle(t *testing.T) {
	for _, c := range []struct {
		rule                      Rule
		first, second, step, want float64
	}{
		{Mean, 6, 6.5, 0.5, 6.25}, {Mean, 0.1, 0.2, 0.1, 0.15}, {Mean, 1.0 / 3, 1.0 / 3, 0.5, 1.0 / 3},
		{MeanUp, 6, 6.5, 0.5, 6.5}, {MeanUp, 5, 7, 0.5, 6}, {MeanUp, 0.2, 0.4, 0.1, 0.3}, {MeanUp, 2.2, 2.2, 0.5, 2.2},
		{Higher, 3, 4, 1, 4}, {Person, 3, 4, 1, 3},
	} {
		if got := c.rule.Settle(c.first, c.second, c.step); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	if !Within(0.4, 0.1, 0.3) || Within(0.4, 0.1, 0.29) {
		t.Error("a gap equal to the limit is within it, and a larger one is not")
	}
	if got := []float64{DefaultLimit(8, 0.5), DefaultLimit(60, 1), DefaultLimit(1, 0.1)}; !slices.Equal(got, []float64{1.5, 10, 0.2}) {
		t.Errorf("default limits are %v", got)
	}
}

func TestAgree(t *testing.T) {
	if got, want := Agree([]float64{0, 0, -1, 3}, 1), (Agreement{4, 0.5, 0.75, 1, true}); got != want {
		t.Errorf("got %+v", got)
	}
	// The interval of these ten is 0.5 ± 2.262 × 0.527 / √10.
	if got := Lean([]float64{0, 1, 0, 1, 0, 1, 0, 1, 0, 1}, 8); got.Verdict != Lenient || math.Abs(got.Margin-0.377) > 0.001 {
		t.Errorf("got %+v", got)
	}
	for _, few := range [][]float64{nil, {-3}, slices.Repeat([]float64{-3}, Enough-1)} {
		if got := Lean(few, 8); got.Verdict != Thin || got.Margin != 0 {
			t.Errorf("%d answers give %+v", len(few), got)
		}
	}
}

// Markers of an 8-mark question err by 0.7 marks, and the machine by 1 beside a lean of its own.
func TestVerdictsOnSimulatedMarkers(t *testing.T) {
	const runs = 1000
	random := rand.New(rand.NewPCG(1, 2))
	gaps := func(n int, lean, otherError float64) (gaps []float64) {
		for range n {
			gaps = append(gaps, math.Round(2*(lean+0.7*random.NormFloat64()-otherError*random.NormFloat64()))/2)
		}
		return gaps
	}
	for _, c := range []struct {
		name        string
		judge       func() Severity
		counted     []Verdict
		least, most float64
	}{
		{"a fair marker is accused", func() Severity { return Lean(gaps(25, 0, 0.7), 8) }, []Verdict{Severe, Lenient}, 0.02, 0.07},
		{"a marker one mark low is found", func() Severity { return Lean(gaps(25, -1, 0.7), 8) }, []Verdict{Severe}, 0.95, 1},
		{"a fair marker is cleared", func() Severity { return Lean(gaps(200, 0, 0.7), 8) }, []Verdict{InLine}, 0.95, 1},
		{"a fair marker is accused beside a lenient machine", func() Severity { return LeanBeside(gaps(25, -1, 1), gaps(25, -1, 1), 8) }, []Verdict{Severe, Lenient}, 0.02, 0.07},
		{"a marker one mark low is found beside it", func() Severity { return LeanBeside(gaps(25, -2, 1), gaps(25, -1, 1), 8) }, []Verdict{Severe}, 0.7, 1},
	} {
		share := 0.0
		for range runs {
			if slices.Contains(c.counted, c.judge().Verdict) {
				share += 1.0 / runs
			}
		}
		if t.Logf("%s: %.1f%%", c.name, 100*share); share < c.least || share > c.most+slack {
			t.Errorf("%s in %.3f of runs, want %v to %v", c.name, share, c.least, c.most)
		}
	}
}
