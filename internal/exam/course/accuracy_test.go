package course

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"zhubi/cdm"
	"zhubi/internal/exam"
)

var (
	terms  = flag.Int("terms", 4, "simulated terms of each kind")
	tuning = flag.Bool("tuning", false, "simulate the settings and seeds that the constants were chosen on")
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// calls counts wrong calls of mastery, and sums probabilities and truths by tenths for the calibration error.
type calls struct {
	all, wrong float64
	gaps       [10]float64
}

func (c *calls) add(probability float64, masters bool) {
	c.all, c.wrong = c.all+1, c.wrong+float64(exam.OneIf(probability > 0.5 != masters))
	c.gaps[min(int(probability*10), 9)] += probability - float64(exam.OneIf(masters))
}

func (c *calls) rate() float64 { return c.wrong / c.all }

// bias is how far the mean probability is above the true share of masters.
func (c *calls) bias() float64 { return floats.Sum(c.gaps[:]) / c.all }

func (c *calls) calibration() (gap float64) {
	for _, sum := range c.gaps {
		gap += math.Abs(sum) / c.all
	}
	return gap
}

// compare judges each method on the students and points of the last exam, where that exam alone has something to say.
// Averaged takes the mean of every exam's own diagnosis.
func (w world) compare(t *testing.T, seed uint64) (alone, averaged, followed calls) {
	for n := range *terms {
		sittings, truth := w.term(rand.New(rand.NewPCG(seed, uint64(n))))
		term := must(Follow(t.Context(), nil, nil, sittings))
		own := map[[2]string][]float64{}
		for _, s := range sittings {
			result := must(must(cdm.Fit(s.Data, cdm.Settings{})).Diagnose(s.Data, cdm.Options{SkipPredictions: true}))
			for i, id := range s.Data.Students {
				for k, name := range s.Data.Points {
					own[[2]string{id, name}] = append(own[[2]string{id, name}], result.Mastery[i][k])
				}
			}
		}
		last := sittings[len(sittings)-1].Data
		for _, student := range term.Students {
			for k, name := range term.Points {
				if cell := [2]string{student.ID, name}; slices.Contains(last.Students, student.ID) && slices.Contains(last.Points, name) {
					e, _ := student.Now(k)
					mean := 0.0
					for _, p := range own[cell] {
						mean += p / float64(len(own[cell]))
					}
					alone.add(own[cell][len(own[cell])-1], truth[cell])
					averaged.add(mean, truth[cell])
					followed.add(e.Probability, truth[cell])
				}
			}
		}
	}
	return alone, averaged, followed
}

func TestSimulatedTerms(t *testing.T) {
	type trial struct {
		world
		// least is the share of the last exam's errors that must be saved.
		least float64
	}
	seed, trials := uint64(2027), []trial{
		{world{"held or lacked, growing", true, 0.2, 0.02, 8, 8, 24, 0}, 0.25},
		{world{"continuous, growing", false, 0.25, 0.15, 8, 8, 24, 0}, 0.2},
		{world{"held or lacked, no learning", true, 0, 0, 8, 8, 24, 0}, 0.4},
		{world{"continuous, no learning", false, 0, 0, 8, 8, 24, 0}, 0.2},
		{world{"8 of 12 points an exam, 10% absent", true, 0.2, 0.02, 12, 8, 24, 0.1}, 0.1},
		{world{"fast learning and forgetting", true, 0.4, 0.15, 8, 8, 24, 0}, -0.05},
	}
	if *tuning {
		seed, trials = 1, []trial{
			{world{"held or lacked, slow", true, 0.15, 0.03, 6, 6, 20, 0}, 0},
			{world{"held or lacked, quick", true, 0.28, 0.01, 10, 10, 28, 0.05}, 0},
			{world{"continuous, slow", false, 0.15, 0.2, 6, 6, 20, 0}, 0},
			{world{"continuous, quick", false, 0.35, 0.1, 10, 7, 25, 0.05}, 0},
			{world{"still", true, 0, 0.01, 7, 7, 18, 0}, 0},
			{world{"restless", true, 0.35, 0.2, 7, 7, 18, 0}, -1},
		}
	}
	for _, w := range trials {
		t.Run(w.name, func(t *testing.T) {
			t.Parallel()
			alone, averaged, followed := w.compare(t, seed)
			saved := 1 - followed.rate()/alone.rate()
			t.Logf("%-36s wrong: last exam %.3f, mean of exams %.3f, course %.3f (%.1f%% fewer); calibration error %.3f and %.3f; bias %+.3f and %+.3f",
				w.name, alone.rate(), averaged.rate(), followed.rate(), 100*saved, alone.calibration(), followed.calibration(), alone.bias(), followed.bias())
			if saved < w.least {
				t.Errorf("saved %.2f of the errors, want %.2f", saved, w.least)
			}
		})
	}
}
