package cdm

import (
	"fmt"
	"testing"
)

func TestReviewFindsAMislabelledItem(t *testing.T) {
	rng := seeded(10)
	d, _ := simulate(t, randomModel(RPDINA, 4, 28, rng), 1000, rng)
	for _, row := range d.Scores {
		row[1] = 1 - row[1]
	}
	e := Review(d, must(must(Fit(d, Settings{})).Diagnose(d, Options{})))
	for j, fit := range e.Items {
		if fit.Poor != (j == 1) {
			t.Errorf("item %d: %+v", j, fit)
		}
	}
	if e.Thin || len(e.Inseparable) > 0 || e.Points[0].Weak {
		t.Errorf("a sound paper is faulted: %+v", e.Points)
	}
}

func TestReviewFindsWhatThePaperCannotMeasure(t *testing.T) {
	rng := seeded(11)
	truth := randomModel(RPDINA, 4, 4, rng)
	truth.Items = nil
	for j, points := range [][]int{{0}, {0}, {0}, {0}, {1, 2}, {1, 2}, {1, 2}, {0, 3}} {
		truth.Items = append(truth.Items, must(NewItemModel(RPDINA, Item{fmt.Sprint(j), 2, true, points}, []float64{0.05, 0.1}, []float64{0.1, 0.05})))
	}
	d, _ := simulate(t, truth, 20, rng)
	d.Items = append(d.Items, Item{"unanswered", 1, false, []int{1}})
	for i := range d.Scores {
		d.Scores[i] = append(d.Scores[i], Missing())
	}
	e := Review(d, must(must(Fit(d, Settings{})).Diagnose(d, Options{})))
	if got := fmt.Sprint(e.Thin, e.Inseparable, e.Points[0].Weak, e.Points[3].Weak, e.Points[3].OnlyWith); got != "true [[1 2]] false true [0]" {
		t.Errorf("got %s", got)
	}
	d.Hierarchy = must(hierarchyOf("abcd", "bc"))
	for rule, want := range map[Rule]int{RPDINA: 0, DINA: 1} {
		if got := must(must(Fit(d, Settings{Rule: rule})).Diagnose(d, Options{})).Inseparable; len(got) != want {
			t.Errorf("%s with a prerequisite: %v", rule, got)
		}
	}
}
