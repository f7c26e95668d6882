package irt

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func simulate(items []Item, students int) (fullMarks, abilities []float64, responses [][]Response) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, item := range items {
		fullMarks = append(fullMarks, item.Scores[len(item.Thresholds)])
	}
	for range students {
		ability := random.NormFloat64()
		var row []Response
		for j, item := range items {
			category := 0
			for u := random.Float64(); u < item.atLeast(category+1, ability); {
				category++
			}
			if random.Float64() > 0.1 {
				row = append(row, Response{j, item.Scores[category]})
			}
		}
		abilities, responses = append(abilities, ability), append(responses, row)
	}
	return fullMarks, abilities, responses
}

func paper() (items []Item) {
	for j := range 18 {
		item := Item{0.8 + 0.3*float64(j%5), []float64{float64(j)/6 - 1.5}, []float64{0, 4}}
		if j%3 == 0 {
			item.Thresholds, item.Scores = []float64{-1, 0.1 * float64(j-6), 1.4}, []float64{0, 0.5, 2, 3}
		}
		items = append(items, item)
	}
	return items
}

func TestFitRecoversSimulatedParameters(t *testing.T) {
	items := paper()
	fullMarks, abilities, responses := simulate(items, 4000)
	m, err := Fit(t.Context(), fullMarks, responses)
	if err != nil {
		t.Fatal(err)
	}
	for j, got := range m.Items() {
		if len(got.Thresholds) != len(items[j].Thresholds) || math.Abs(got.Discrimination/items[j].Discrimination-1) > 0.15 {
			t.Fatalf("item %d: %v, want %v", j, got, items[j])
		}
		for c, want := range items[j].Thresholds {
			if math.Abs(got.Thresholds[c]-want) > 0.2 {
				t.Errorf("item %d: %v, want %v", j, got, items[j])
			}
		}
	}
	var estimates, z []float64
	for i, row := range responses {
		a := m.Ability(row)
		estimates, z = append(estimates, a.Mean), append(z, (a.Mean-abilities[i])/a.SD)
	}
	if r, sd := stat.Correlation(estimates, abilities, nil), stat.StdDev(z, nil); r < 0.9 || math.Abs(sd-1) > 0.05 {
		t.Errorf("abilities correlate at %.3f, and their errors are %.3f standard errors", r, sd)
	}
}

func TestInformationIsTheExpectedSquaredScore(t *testing.T) {
	const h = 1e-5
	for _, item := range paper() {
		for _, ability := range []float64{-2, 0.3, 1.5} {
			want := 0.0
			for c := range item.Scores {
				slope := (item.Probability(c, ability+h) - item.Probability(c, ability-h)) / (2 * h)
				want += slope * slope / item.Probability(c, ability)
			}
			if got := item.Information(ability); math.Abs(got-want) > 1e-6 {
				t.Errorf("%v at %v: %v, want %v", item, ability, got, want)
			}
		}
	}
}

func TestThinEvidenceGivesSoundResults(t *testing.T) {
	for _, students := range []int{1, 50} {
		responses := make([][]Response, students)
		for i := range responses {
			responses[i] = []Response{{0, 1}, {1, 0}, {3, float64(i) / 7}}
		}
		m, err := Fit(t.Context(), []float64{1, 1, 2, 10}, responses)
		if err != nil {
			t.Fatal(err)
		}
		a := m.Ability(responses[0])
		if right, wrong, unseen := m.Predict(&a, 0), m.Predict(&a, 1), m.Predict(&a, 2); !(right > 0.6 && wrong < 0.4 && unseen > 0.1 && unseen < 1.9) {
			t.Errorf("%d students: predicted %v, %v and %v", students, right, wrong, unseen)
		}
		if n := len(m.Items()[3].Scores); n > maxCategories {
			t.Errorf("%d categories", n)
		}
		if none := m.Ability(nil); math.Abs(none.Mean) > 1e-6 || math.Abs(none.SD-1) > 1e-6 || math.Abs(none.LogLikelihood) > 1e-6 {
			t.Errorf("without responses: %v ± %v, log-likelihood %v", none.Mean, none.SD, none.LogLikelihood)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, r := range []Response{{1, 0}, {-1, 0}, {0, 2}, {0, -1}, {0, math.NaN()}} {
		if _, err := Fit(t.Context(), []float64{1}, [][]Response{{r}}); !errors.Is(err, ErrResponse) {
			t.Errorf("%v: %v", r, err)
		}
	}
	for _, item := range []Item{{}, {0, []float64{0}, []float64{0, 1}}, {1, []float64{1, 0}, []float64{0, 1, 2}}, {1, []float64{0}, []float64{0}}} {
		if _, err := New([]Item{item}); !errors.Is(err, ErrItem) {
			t.Errorf("%v: %v", item, err)
		}
	}
}
