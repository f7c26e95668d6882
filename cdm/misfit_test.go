package cdm

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// process makes scores in a way that no rule describes. Every other item is marked in halves, out of 6 to 10.
type process struct {
	name string
	// blur is the width of the change from not knowing a point to knowing it, in standard deviations of skill.
	blur float64
	// additive is how far each point helps on its own.
	additive float64
	// noise is the standard deviation of a partial score, and mismarked the share of scores given at random.
	noise, mismarked float64
}

func processes() []process {
	return []process{
		{"half marks", 0.01, 0, 0.2, 0},
		{"half marks, additive", 0.01, 1, 0.2, 0},
		{"noisy marking", 0.01, 0.5, 0.25, 0.15},
		{"continuous skill", 0.5, 0.5, 0.15, 0},
		{"continuous skill, noisy marking", 0.5, 0.5, 0.2, 0.15},
	}
}

// class returns the scores, and the points on which each student's skill is above the threshold.
func (p process) class(students int, rng *rand.Rand) (Data, []State) {
	const points, items = 6, 20
	paper := randomModel(DINA, points, items, rng)
	d := Data{Points: paper.Points, Items: paper.Paper(), Scores: NewMatrix(students, items, 0)}
	for j := 1; j < items; j += 2 {
		d.Items[j].MaxScore, d.Items[j].Subjective = float64(6+rng.IntN(5)), true
	}
	truth := make([]State, students)
	for i := range truth {
		d.Students = append(d.Students, fmt.Sprint(i))
		ability, degrees := rng.NormFloat64(), make([]float64, points)
		for k := range degrees {
			skill := 0.7*ability + 0.7*rng.NormFloat64() + paper.Population.Intercepts[k]/2
			if degrees[k] = logistic(skill / p.blur); skill > 0 {
				truth[i] |= 1 << k
			}
		}
		for j, item := range d.Items {
			least, mean := 1.0, 0.0
			for _, k := range item.Points {
				least, mean = min(least, degrees[k]), mean+degrees[k]/float64(len(item.Points))
			}
			known := mean
			if !item.Subjective {
				known = p.additive*mean + (1-p.additive)*least
			}
			guess, slip := paper.Items[j].Guess(), paper.Items[j].Slip()
			share := guess + (1-slip-guess)*known
			switch {
			case !item.Subjective:
				d.Scores[i][j] = math.Floor(share + rng.Float64())
				continue
			case rng.Float64() < p.mismarked:
				share = rng.Float64()
			default:
				share = min(max(share+p.noise*rng.NormFloat64(), 0), 1)
			}
			d.Scores[i][j] = math.Round(2*share*item.MaxScore) / 2
		}
	}
	return d, truth
}

// halfMarkMoves gives every student half a mark more on each partial item in turn, and lists each one's largest change in mastery.
func halfMarkMoves(m *Model, d Data, before *Result) (moves []float64) {
	for j, item := range d.Items {
		if !item.Subjective {
			continue
		}
		changed := d
		changed.Scores = nil
		for _, row := range d.Scores {
			row = slices.Clone(row)
			row[j] = min(row[j]+0.5, item.MaxScore)
			changed.Scores = append(changed.Scores, row)
		}
		for i, row := range must(m.Diagnose(changed, Options{SkipPredictions: true})).Mastery {
			moves = append(moves, floats.Distance(row, before.Mastery[i], math.Inf(1)))
		}
	}
	return moves
}

func TestScoresFromOtherProcesses(t *testing.T) {
	for _, p := range processes() {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			var c calls
			var moves []float64
			rng := seeded(5)
			for range 12 {
				d, truth := p.class(50, rng)
				m := must(Fit(d, Settings{}))
				r := must(m.Diagnose(d, Options{}))
				c.add(d, r, truth)
				moves = append(moves, halfMarkMoves(m, d, r)...)
			}
			t.Logf("%s; half a mark moves a mastery by %.2f at most: %s", c.String(), slices.Max(moves), p.name)
			if c.right <= c.rateRight[6] || p.blur < 0.1 && c.right <= slices.Max(c.rateRight[:]) {
				t.Error("the calls do not beat the score rate")
			}
			if c.sureWrong > 0.05*c.sure || slices.Max(moves) > 0.2 {
				t.Error("the calls are surer than they are right, or hang on half a mark")
			}
		})
	}
}

// A class in which everyone does well, or badly, still has a better and a worse half. Neither is a verdict.
// The first student does the opposite of the class, and must not be swept along.
func TestMasteryIsTiedToMarks(t *testing.T) {
	for _, mean := range []float64{0.12, 0.88} {
		rng := seeded(6)
		d, _ := process{blur: 1}.class(50, rng)
		for i, row := range d.Scores {
			own := mean + 0.05*rng.NormFloat64()
			if i == 0 {
				own = math.Round(1 - mean)
			}
			for j, item := range d.Items {
				if row[j] = math.Floor(min(max(own, 0), 0.999) + rng.Float64()); item.Subjective {
					row[j] = math.Round(2*item.MaxScore*min(max(own+0.08*rng.NormFloat64(), 0), 1)) / 2
				}
			}
		}
		r := must(must(Fit(d, Settings{})).Diagnose(d, Options{Estimator: MAP}))
		var right, against, states float64
		for i, row := range r.Mastery {
			want := mean > 0.5 != (i == 0)
			for k, p := range row {
				if !want {
					p = 1 - p
				}
				if r.States[i].Has(k) == want {
					states++
				}
				switch {
				case p >= 0.7:
					right++
				case i == 0:
					t.Errorf("in a class with %v of the marks, the exception has %.2f", mean, row)
				case p <= 0.3:
					against++
				}
			}
		}
		if cells := float64(len(d.Students) * len(d.Points)); right < 0.7*cells || states < 0.7*cells || against > 0.03*cells {
			t.Errorf("in a class with %v of the marks, %v verdicts and %v states agree and %v go against them", mean, right, states, against)
		}
	}
}
