package cdm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// bruteForce applies Bayes' rule to one student, state by state.
func bruteForce(m *Model, scores []float64) (mastery, predicted []float64, likeliest, best State, logLikelihood float64) {
	states, posterior, _ := m.Prior()
	likelihoods := slices.Repeat([]float64{1}, len(states))
	for i, s := range states {
		for j, item := range m.Items {
			if !IsMissing(scores[j]) {
				likelihoods[i] *= item.Probabilities(s)[item.Category(scores[j])]
			}
		}
	}
	floats.Mul(posterior, likelihoods)
	total := floats.Sum(posterior)
	mastery, predicted = make([]float64, len(m.Points)), make([]float64, len(m.Items))
	for i, s := range states {
		for _, k := range s.Points() {
			mastery[k] += posterior[i] / total
		}
		for j, item := range m.Items {
			predicted[j] += posterior[i] / total * item.Expected(s)
		}
	}
	return mastery, predicted, states[floats.MaxIdx(likelihoods)], states[floats.MaxIdx(posterior)], math.Log(total)
}

func TestDiagnosisIsBayesRule(t *testing.T) {
	for _, test := range []struct {
		rule          Rule
		points, items int
		within        float64
	}{{RPDINA, 6, 40, 1e-5}, {PACDM, 6, 300, 1e-5}, {DINO, 6, 12, 1e-5}, {RPDINA, 14, 40, 0.02}} {
		rng := seeded(5)
		m := randomModel(test.rule, test.points, test.items, rng)
		m.Hierarchy = must(hierarchyOf("abcdefghijklmn"[:test.points], "ca cb"))
		d, _ := simulate(t, m, 12, rng)
		for i, row := range d.Scores {
			row[len(row)-1-i%3] = Missing()
		}
		byMAP, byMLE := must(m.Diagnose(d, Options{Estimator: MAP})), must(m.Diagnose(d, Options{Estimator: MLE}))
		gap, total, otherStates := 0.0, 0.0, 0
		for i, row := range d.Scores {
			mastery, predicted, likeliest, best, logLikelihood := bruteForce(m, row)
			gap += floats.Distance(mastery, byMAP.Mastery[i], 1)/float64(test.points) + floats.Distance(predicted, byMAP.Predicted[i], 1)/float64(test.items)
			if total += logLikelihood; byMAP.States[i] != best || byMLE.States[i] != likeliest {
				otherStates++
			}
		}
		if gap/12 > test.within || math.Abs(total-byMAP.LogLikelihood)/12 > 3*test.within || byMAP.Sampled != (test.points > 12) {
			t.Errorf("%v: figures are off by %v; log-likelihood %v, want %v", test, gap/12, byMAP.LogLikelihood, total)
		}
		if otherStates > 0 && !byMAP.Sampled || otherStates > 2 {
			t.Errorf("%v: %d students have another MAP or MLE state", test, otherStates)
		}
	}
}

func TestOrderAndCoresChangeNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for points, students := range map[int]int{7: 1200, 14: 30} {
		rng := seeded(6)
		d, _ := simulate(t, randomModel(RPDINA, points, 20, rng), students, rng)
		runtime.GOMAXPROCS(1)
		want := must(must(Fit(d, Settings{})).Diagnose(d, Options{})).Mastery
		slices.Reverse(d.Scores)
		slices.Reverse(want)
		runtime.GOMAXPROCS(5)
		if got := must(must(Fit(d, Settings{})).Diagnose(d, Options{})).Mastery; !reflect.DeepEqual(got, want) {
			t.Errorf("%d points: the masteries differ", points)
		}
	}
}

func TestASavedModelDiagnosesOneStudentAlike(t *testing.T) {
	for _, settings := range []Settings{{}, {Rule: GDINA, MaximumLikelihood: true}} {
		rng := seeded(7)
		truth := randomModel(RPDINA, 4, 12, rng)
		truth.Hierarchy = must(hierarchyOf("abcd", "ba"))
		d, _ := simulate(t, truth, 200, rng)
		fitted := must(Fit(d, settings))
		want := must(fitted.Diagnose(d, Options{})).Mastery[7]
		text := must(json.Marshal(fitted))
		var loaded Model
		if err := json.Unmarshal(text, &loaded); err != nil {
			t.Fatal(err)
		}
		alone := Data{Students: []string{"late"}, Points: d.Points, Items: d.Items, Scores: d.Scores[7:8]}
		slices.Reverse(alone.Items)
		slices.Reverse(alone.Scores[0])
		if got := must(loaded.Diagnose(alone, Options{})).Mastery[0]; !floats.EqualApprox(got, want, 1e-7) {
			t.Errorf("got %v, want %v", got, want)
		}
		for change, want := range map[*Item]Fault{
			{ID: "new", MaxScore: 1, Points: []int{0}}: ItemNotInModel,
			{ID: "I0", MaxScore: 2, Points: []int{0}}:  ItemChanged,
			{ID: "I0", MaxScore: 1, Points: []int{1}}:  ItemChanged,
		} {
			alone.Items[11] = *change
			if _, err := loaded.Diagnose(alone, Options{}); faultOf(err) != want {
				t.Errorf("%v: got %v, want %s", change, err, want)
			}
		}
		damaged := strings.Replace(string(text), `"table":[[`, `"table":[[0.5,`, 1)
		if err := json.Unmarshal([]byte(damaged), new(Model)); faultOf(err) != BadParameters {
			t.Errorf("a damaged model: %v", err)
		}
	}
}

// TestAwkwardClassesGetSoundResults has one student or a few, constant and empty columns and rows, and marks in any step.
func TestAwkwardClassesGetSoundResults(t *testing.T) {
	rng := seeded(8)
	for trial := range 240 {
		d, _ := simulate(t, randomModel(RPDINA, 3+rng.IntN(2), 4+rng.IntN(5), rng), []int{1, 2, 25}[trial%3], rng)
		for j := range d.Items {
			kind, full := rng.IntN(6), d.Items[j].MaxScore
			for i, row := range d.Scores {
				if row[j] = []float64{0, full, Missing(), full * rng.Float64(), row[j], row[j]}[kind]; i == 3 {
					row[j] = Missing()
				}
			}
		}
		d.Scores[0][0] = 0
		settings := Settings{Rules()[trial%10], trial/10%2 == 0, trial/20%2 == 0}
		r := must(must(Fit(d, settings)).Diagnose(d, Options{}))
		sound := r.LogLikelihood < 1e-6 && !math.IsInf(r.LogLikelihood, 0)
		for i := range d.Students {
			for k, p := range r.Mastery[i] {
				sound = sound && p >= 0 && p <= 1 && r.Uncertainty[i][k] <= 0.5
			}
			for j, score := range r.Predicted[i] {
				sound = sound && score >= 0 && score <= d.Items[j].MaxScore
			}
		}
		for _, point := range Review(d, r).Points {
			sound = sound && point.Reliability >= 0 && point.Reliability <= 1
		}
		if !sound {
			t.Fatalf("trial %d, %v: %+v", trial, settings, r)
		}
	}
}

func TestABetterScoreNeverLowersMasteryOfItsPoint(t *testing.T) {
	rng := seeded(9)
	d, _ := simulate(t, randomModel(DINA, 3, 15, rng), 50, rng)
	for _, row := range d.Scores {
		row[0] = 1 - row[0] // a wrong key
	}
	m := must(Fit(d, Settings{}))
	d.Scores[1] = slices.Clone(d.Scores[0])
	d.Scores[0][0], d.Scores[1][0] = 0, 1
	r := must(m.Diagnose(d, Options{}))
	if r.Mastery[1][0] < r.Mastery[0][0] || !Review(d, r).Items[0].Uninformative {
		t.Errorf("mastery went from %v to %v, with %v", r.Mastery[0][0], r.Mastery[1][0], r.Items[0].Parameters)
	}
}

func TestRefusals(t *testing.T) {
	morePoints := func(d *Data, n int) {
		for len(d.Points) < n {
			d.Items[0].Points, d.Points = append(d.Items[0].Points, len(d.Points)), append(d.Points, fmt.Sprint(len(d.Points)))
		}
	}
	for want, spoil := range map[Fault]func(*Data, *Settings){
		NoStudents:        func(d *Data, _ *Settings) { d.Students = nil },
		RepeatedStudent:   func(d *Data, _ *Settings) { d.Students[1] = d.Students[0] },
		RepeatedItem:      func(d *Data, _ *Settings) { d.Items[1].ID = d.Items[0].ID },
		RepeatedPoint:     func(d *Data, _ *Settings) { d.Points[1] = d.Points[0] },
		BadMaxScore:       func(d *Data, _ *Settings) { d.Items[0].MaxScore = 0 },
		ScoreOutOfRange:   func(d *Data, _ *Settings) { d.Scores[1][1] = 1.5 },
		NoScores:          func(d *Data, _ *Settings) { d.Scores = NewMatrix(2, 3, Missing()) },
		NoLabelledItems:   func(d *Data, _ *Settings) { d.Items = []Item{{ID: "a", MaxScore: 1}} },
		BadShape:          func(d *Data, _ *Settings) { d.Items[0].Points = []int{7} },
		BadParameters:     func(_ *Data, s *Settings) { s.Rule = "unknown" },
		TooManyPoints:     func(d *Data, _ *Settings) { morePoints(d, 64) },
		TooManyStates:     func(d *Data, s *Settings) { morePoints(d, 20); s.MaximumLikelihood = true },
		TooManyItemPoints: func(d *Data, s *Settings) { morePoints(d, 20); s.Rule = GDINA },
	} {
		d, _ := simulate(t, randomModel(DINA, 3, 3, seeded(1)), 2, seeded(1))
		var settings Settings
		spoil(&d, &settings)
		if _, err := Fit(d, settings); faultOf(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestFitStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	d, _ := simulate(t, randomModel(DINA, 3, 9, seeded(1)), 20, seeded(1))
	if _, err := FitContext(ctx, d, Settings{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
