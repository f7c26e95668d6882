package hocdf

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

var ablations = []Ablation{{}, {SingleHead: true}, {NoLinearPath: true}, {SingleHead: true, NoLinearPath: true}}

// paper has items on one or two of three points. Every third is subjective.
func paper(items int, ablation Ablation) Design {
	d := Design{Points: 3, Ablation: ablation}
	for j := range items {
		d.Items = append(d.Items, Item{Points: [][]int{{0}, {1}, {2}, {0, 2}}[j%4], Subjective: j%3 == 0})
	}
	return d
}

// randomModel departs from the prior by the given fraction of its spread.
func randomModel(design Design, departure float64, random *rand.Rand) *Model {
	n := newNetwork(design, slices.Repeat([]float64{0.05}, len(design.Items)))
	parameters := make([]float64, len(n.priors))
	for i, p := range n.priors {
		parameters[i] = p.mean + departure*p.sd*random.NormFloat64()
	}
	return &Model{n, parameters, n.values(parameters)}
}

// simulate draws students' masteries, their expected shares, and marks in quarters for subjective items. A tenth are missing.
func simulate(m *Model, students int, random *rand.Rand) (mastery, expected, shares [][]float64) {
	correlation := m.fitted[m.correlation.from]
	for range students {
		ability, held := random.NormFloat64(), make([]float64, m.Points)
		for k, mean := range m.means.of(m.fitted) {
			held[k] = sigmoid(mean + spread*(math.Sqrt(correlation)*ability+math.Sqrt(1-correlation)*random.NormFloat64()))
		}
		means, row := make([]float64, len(m.Items)), make([]float64, len(m.Items))
		for j := range row {
			means[j] = m.forward(m.fitted, j, held, &pass{})
			parts := 4.0
			if m.objective(j) {
				parts = 1
			}
			for range int(parts) {
				if random.Float64() < means[j] {
					row[j] += 1 / parts
				}
			}
			if random.Float64() < 0.1 {
				row[j] = math.NaN()
			}
		}
		mastery, expected, shares = append(mastery, held), append(expected, means), append(shares, row)
	}
	return mastery, expected, shares
}

func fit(t *testing.T, design Design, shares [][]float64) *Model {
	t.Helper()
	m, err := Fit(t.Context(), design, shares)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func diagnose(t *testing.T, m *Model, shares []float64) Student {
	t.Helper()
	s, err := m.Diagnose(shares)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	central := &fd.Settings{Formula: fd.Central}
	for _, ablation := range ablations {
		random := rand.New(rand.NewPCG(1, 1))
		m := randomModel(paper(4, ablation), 1, random)
		_, _, shares := simulate(m, 10, random)
		trainer := newTrainer(m.network)
		trainer.redraw(random)
		_, got := trainer.logPosterior(m.parameters, shares, 3)
		want := fd.Gradient(nil, func(x []float64) float64 {
			value, _ := trainer.logPosterior(x, shares, 3)
			return value
		}, m.parameters, central)
		if gap := floats.Distance(got, want, math.Inf(1)); !(gap < 1e-5) {
			t.Errorf("%+v: the parameters' gradient is off by %v", ablation, gap)
		}
		e, logits := newEstimator(m, shares[0]), []float64{0.4, -0.7, 0.1}
		want = fd.Gradient(nil, e.evaluate, logits, central)
		if e.evaluate(logits); !floats.EqualApprox(e.gradient.RawVector().Data, want, 1e-6) {
			t.Errorf("%+v: a student's gradient is %v, want %v", ablation, e.gradient.RawVector().Data, want)
		}
	}
}

func TestMoreMasteryNeverLowersAPrediction(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for trial := range 400 {
		m := randomModel(paper(4, ablations[trial%4]), 3, random)
		low := []float64{random.Float64(), random.Float64(), random.Float64()}
		high := slices.Clone(low)
		high[trial%3] += random.Float64() * (1 - low[trial%3])
		for j, item := range m.Items {
			rise := m.forward(m.fitted, j, high, &pass{}) - m.forward(m.fitted, j, low, &pass{})
			if rise < 0 || rise > 0 && !slices.Contains(item.Points, trial%3) {
				t.Fatalf("item %d on %v changed by %v from %v to %v", j, item.Points, rise, low, high)
			}
		}
	}
}

func TestFitRecoversSimulatedParameters(t *testing.T) {
	for _, c := range []struct {
		ablation Ablation
		students int
		// excess bounds the error of prediction as a multiple of the true model's. Fifty students fix an item's mean only to 0.06.
		excess float64
	}{{ablations[0], 1000, 1.1}, {ablations[0], 50, 1.4}, {ablations[1], 1000, 1.1}, {ablations[2], 1000, 1.1}} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(3, 3))
			truth := randomModel(paper(16, c.ablation), 0.5, random)
			_, _, shares := simulate(truth, c.students, random)
			m := fit(t, truth.Design, shares)
			var got, want []float64
			for j, item := range m.Items {
				// A difficulty means something against its point's mean, and an item on two points fixes only their sum.
				if k := item.Points[0]; len(item.Points) == 1 {
					got = append(got, m.Difficulties(j)[0]-sigmoid(m.means.of(m.fitted)[k]))
					want = append(want, truth.Difficulties(j)[0]-sigmoid(truth.means.of(truth.fitted)[k]))
				}
			}
			if r := stat.Correlation(got, want, nil); !(r > 0.95) {
				t.Errorf("%+v: difficulties correlate at %.3f", c, r)
			}
			// On new students, the fitted model should do nearly as well as the true one.
			mastery, expected, shares := simulate(truth, 300, random)
			var estimates, masteries, sds []float64
			var loss, leastLoss float64
			for i, row := range shares {
				s := diagnose(t, m, row)
				estimates, masteries, sds = append(estimates, s.Mastery[0]), append(masteries, mastery[i][0]), append(sds, s.SD[0])
				loss += floats.Distance(s.Predicted, expected[i], 2)
				leastLoss += floats.Distance(diagnose(t, truth, row).Predicted, expected[i], 2)
			}
			r := stat.Correlation(estimates, masteries, nil)
			floats.Sub(estimates, masteries)
			honesty := stat.StdDev(estimates, nil) / stat.Mean(sds, nil)
			if !(r > 0.8 && math.Abs(honesty-1) < 0.2 && loss < c.excess*leastLoss) {
				t.Errorf("%+v: masteries correlate at %.3f, err by %.2f SDs, and predict with %.2f of the least error", c, r, honesty, loss/leastLoss)
			}
		})
	}
}

func TestSameStudentsGiveTheSameSavedModel(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(4, 4))
	design := paper(4, Ablation{NoLinearPath: true})
	_, _, shares := simulate(randomModel(design, 0.5, random), 30, random)
	m := fit(t, design, shares)
	slices.Reverse(shares)
	text, err := json.Marshal(fit(t, design, append(shares, slices.Repeat([]float64{math.NaN()}, 4))))
	var loaded Model
	if err := errors.Join(err, json.Unmarshal(text, &loaded)); err != nil {
		t.Fatal(err)
	}
	if got, want := diagnose(t, &loaded, shares[0]), diagnose(t, m, shares[0]); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, damaged := range []string{`{}`, `{"points":1,"items":[{"points":[1]}]}`, `{"points":1,"items":[{"points":[0]}],"noise":[1],"parameters":[0]}`} {
		if json.Unmarshal([]byte(damaged), &loaded) == nil {
			t.Errorf("loaded %s", damaged)
		}
	}
}

func TestAClassThatAgreesIsNotSplitInHalf(t *testing.T) {
	t.Parallel()
	design := Design{Points: 2, Items: []Item{{[]int{0}, true}, {[]int{0}, false}, {[]int{1}, true}, {[]int{1}, false}}}
	for _, students := range []int{1, 50} {
		row := []float64{1, 1, 0, 0}
		m := fit(t, design, slices.Repeat([][]float64{row}, students))
		s, unknown := diagnose(t, m, row), diagnose(t, m, slices.Repeat([]float64{math.NaN()}, 4))
		if !(s.Mastery[0] > 0.55 && s.Mastery[1] < 0.45 && s.Predicted[1] > 0.7 && s.Predicted[3] < 0.3 && unknown.SD[0] > 0) {
			t.Errorf("%d students: %+v; without answers %+v", students, s, unknown)
		}
	}
}

func TestRefusals(t *testing.T) {
	one := Design{Points: 1, Items: []Item{{Points: []int{0}}}}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, c := range []struct {
		design Design
		shares []float64
		want   error
	}{
		{Design{Points: 1, Items: []Item{{}}}, []float64{1}, ErrDesign},
		{Design{Points: MaxPoints + 1, Items: one.Items}, []float64{1}, ErrDesign},
		{one, []float64{1.5}, ErrShares},
		{one, nil, ErrShares},
		{one, []float64{math.NaN()}, ErrNoAnswers},
		{one, []float64{1}, context.Canceled},
	} {
		if _, err := Fit(stopped, c.design, [][]float64{c.shares}); !errors.Is(err, c.want) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
