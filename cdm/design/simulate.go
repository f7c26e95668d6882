package design

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"zhubi/cdm"
)

// maxSimulatedCells bounds states × categories over all the items of a simulated test.
const maxSimulatedCells = 1 << 25

// Simulation says how a test is tried out. Students are spread evenly over the states.
type Simulation struct {
	Students, Replications int
	// Every slip and guess is drawn anew for each replication, evenly between Low and High, which is at most a half.
	Low, High float64
	Seed      uint64
}

// Accuracy is the share of students whose whole state is found (PMR), and that of their knowledge points (MMR).
type Accuracy struct{ PMR, MMR float64 }

// Simulate classifies students by their largest posterior, with the true item parameters.
func (s Space) Simulate(ctx context.Context, items []cdm.ItemModel, settings Simulation) (Accuracy, error) {
	return s.simulate(ctx, func(*rand.Rand) []cdm.ItemModel { return items }, settings)
}

func (s Space) simulate(ctx context.Context, test func(*rand.Rand) []cdm.ItemModel, settings Simulation) (a Accuracy, err error) {
	if settings.Students < 1 || settings.Replications < 1 || !(0 <= settings.Low && settings.Low <= settings.High && settings.High <= 0.5) {
		return a, ErrSettings
	}
	random, sums := rand.New(rand.NewPCG(settings.Seed, 0)), make([]float64, len(s.States))
	for range settings.Replications {
		items := slices.Clone(test(random))
		for j := range items {
			if items[j], err = WithDrawnErrors(items[j], settings.Low, settings.High, random); err != nil {
				return a, err
			}
		}
		logChances, err := s.logChances(items)
		if err != nil {
			return a, err
		}
		for i := range settings.Students {
			if err := ctx.Err(); err != nil {
				return a, err
			}
			truth := s.States[i%len(s.States)]
			if i >= settings.Students-settings.Students%len(s.States) {
				truth = s.States[random.IntN(len(s.States))]
			}
			clear(sums)
			for j := range items {
				floats.Add(sums, logChances[j][items[j].Draw(truth, random)])
			}
			wrong := (s.States[floats.MaxIdx(sums)] ^ truth).Count()
			a.PMR += float64(1 - min(wrong, 1))
			a.MMR += 1 - float64(wrong)/float64(len(s.Reachability))
		}
	}
	total := float64(settings.Students) * float64(settings.Replications)
	return Accuracy{a.PMR / total, a.MMR / total}, nil
}

// logChances is indexed by item, category and state.
func (s Space) logChances(items []cdm.ItemModel) ([][][]float64, error) {
	logs, cells := make([][][]float64, len(items)), 0
	for j := range items {
		if cells += len(items[j].Scores) * len(s.States); cells > maxSimulatedCells {
			return nil, &cdm.Error{Fault: cdm.TooManyItems, Value: float64(len(items)), Limit: float64(j)}
		}
		logs[j] = cdm.NewMatrix(len(items[j].Scores), len(s.States), 0)
		for c, state := range s.States {
			for y, chance := range items[j].Probabilities(state) {
				logs[j][y][c] = math.Log(chance)
			}
		}
	}
	return logs, nil
}

// WithDrawnErrors gives an item a slip and a guess for each step, drawn evenly from a range and put in order.
func WithDrawnErrors(outline cdm.ItemModel, low, high float64, random *rand.Rand) (cdm.ItemModel, error) {
	slip, guess := make([]float64, len(outline.Scores)-1), make([]float64, len(outline.Scores)-1)
	for t := range slip {
		slip[t], guess[t] = low+(high-low)*random.Float64(), low+(high-low)*random.Float64()
	}
	slices.Sort(slip)
	slices.Sort(guess)
	slices.Reverse(guess)
	item, err := cdm.NewItemModel(outline.Rule, outline.Item, slip, guess)
	copy(item.Scores[1:len(slip)], outline.Scores[1:])
	return item, err
}
