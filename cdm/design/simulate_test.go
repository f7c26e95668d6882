package design

import (
	"errors"
	"math"
	"slices"
	"testing"

	"zhubi/cdm"
)

func TestSimulationMatchesKnownAccuracy(t *testing.T) {
	s := mustSpace(t, 3, "")
	items := s.Reachability.Items(cdm.RPDINA)
	got, err := s.Simulate(t.Context(), items, Simulation{Students: 2001, Replications: 10, Low: 0.1, High: 0.1})
	if err != nil || math.Abs(got.PMR-0.729) > 0.01 || math.Abs(got.MMR-0.9) > 0.005 {
		t.Errorf("one item a point, each wrong a tenth of the time: got %+v, %v", got, err)
	}
	if got, _ := s.Simulate(t.Context(), items[:2], Simulation{Students: 80, Replications: 1}); got.PMR != 0.5 {
		t.Errorf("a point untested and no errors: got %+v", got)
	}
	if _, err := s.Simulate(t.Context(), items, Simulation{Students: 1, Replications: 1, High: math.NaN()}); !errors.Is(err, ErrSettings) {
		t.Errorf("got %v", err)
	}
}

func TestLongTestsOfTheFirstStudyReachThePapersAccuracy(t *testing.T) {
	conditions, err := Conditions()
	conditions = slices.DeleteFunc(conditions, func(c Condition) bool { return c.Study != 1 || c.High != 0.15 || c.Items != 40 || c.CoreItems != 6 })
	if err != nil || len(conditions) != 17 {
		t.Fatal(len(conditions), err)
	}
	for _, c := range conditions {
		if got, err := c.Run(t.Context(), 200, 10, 1); err != nil || got.PMR < 0.95 || got.MMR < 0.99 {
			t.Errorf("%s, %s: %+v, %v", c.Hierarchy, c.Core, got, err)
		}
	}
}

// The cases are those of the paper's sections 4.2 and 7.1.
func TestCompletenessDependsOnModelAndFullMarks(t *testing.T) {
	linear := mustSpace(t, 6, "12 23 34 45 56")
	for rule, patterns := range map[cdm.Rule]int{cdm.RPDINA: 7, cdm.PACDM: 7, cdm.GPDINA: 7, cdm.PDINA: 2, cdm.PDINO: 2} {
		if check := linear.Check(Matrix{0b111111}.Items(rule), rule); check.Patterns != patterns || len(check.Add) != 7-patterns {
			t.Errorf("%s: %+v", rule, check)
		}
	}
	four := mustSpace(t, 4, "12 23 34")
	items := four.Reachability.Items(cdm.RPDINA)
	for j, full := range []float64{0.5, 1, 2, 3} {
		items[j].MaxScore, items[j].Scores = full, []float64{0, 1, 2, 3}[:j+1]
	}
	if check := four.Check(items, cdm.RPDINA); len(check.Confused) != 1 || !slices.Equal(check.Confused[0], []cdm.State{0, 1}) {
		t.Errorf("whole marks only: %+v", check)
	}
}
