package fusion

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"zhubi/cdm"
)

func TestUnifiedChance(t *testing.T) {
	item := UnifiedItem{Points: []int{0, 2}, Strategy: 0.8, With: []float64{0.9, 0.8}, Without: []float64{0.3, 0.2}, Completeness: 1, OtherEasiness: 1}
	// Both Rasch terms are a half.
	if got, want := item.Chance(cdm.StateOf(0, 1), -1), 0.8*0.9*0.2*0.5+0.2*0.5; math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFitRecoversWhatTheUnifiedModelIdentifies(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	d := cdm.Data{Points: []string{"a", "b"}}
	var items []UnifiedItem
	for j := range 18 {
		points := [][]int{{0}, {1}, {0, 1}}[j%3]
		items = append(items, UnifiedItem{
			Points: points, Strategy: 1, With: []float64{0.95, 0.9}, Without: []float64{0.19, 0.36}, Completeness: 0.5 + 2*float64(j%2),
		})
		d.Items = append(d.Items, cdm.Item{ID: fmt.Sprint(j), MaxScore: 1, Points: points})
	}
	states := make([]cdm.State, 1500)
	for i := range states {
		states[i], d.Students = cdm.State(random.IntN(4)), append(d.Students, fmt.Sprint(i))
	}
	d.Scores = Simulate(items, states, random)
	d.Scores[0][0] = cdm.Missing()
	m, err := Estimate(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	r, err := m.DiagnoseContext(t.Context(), d, cdm.Options{Estimator: cdm.MAP})
	if err != nil || r.Unconverged {
		t.Fatal(r, err)
	}
	var penalty, right float64
	var completeness [2]float64
	for j, item := range r.Items {
		penalty += math.Abs(item.Parameters["r:"+d.Points[item.Points[0]]]-0.2) / 18
		completeness[j%2] += item.Parameters["c"] / 9
	}
	for i, state := range states {
		if r.States[i] == state {
			right++
		}
	}
	if penalty > 0.04 || math.Abs(completeness[0]-0.5) > 0.2 || completeness[1] < 2 || right < 0.85*1500 {
		t.Errorf("error of r %.3f, mean c %.2f, %v states right", penalty, completeness, right)
	}
}
