package fusion

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"zhubi/cdm"
)

// Name is the model's name in a result.
const Name = "fusion"

const (
	// MaxStates is the most knowledge states that are fitted.
	MaxStates = 1 << 10
	// Residual ability is summed over an even grid from -3 to 3.
	nodes         = 9
	maxIterations = 500
	// tolerance is the gain in log-likelihood a student at which fitting stops.
	tolerance = 1e-5
)

func abilityAt(node int) float64 { return 0.75 * float64(node-nodes/2) }

// fit holds the parameters. A cell is a state with a node of residual ability, the node changing fastest.
type fit struct {
	data   cdm.Data
	states []cdm.State
	shares []float64
	items  []*item
}

// Estimate fits the fusion model by EM, with weak priors and a residual ability that is independent of the state.
func Estimate(ctx context.Context, d cdm.Data) (*Model, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	states, err := d.Hierarchy.States(len(d.Points), MaxStates)
	if err != nil {
		return nil, err
	}
	f := fit{data: d, states: states, shares: slices.Repeat([]float64{1 / float64(len(states))}, len(states))}
	for j := range d.Items {
		if d.Items[j].Labelled() {
			f.items = append(f.items, newItem(j, firstGuess(d.Items[j]), states))
		}
	}
	last, converged := math.Inf(-1), false
	for iteration := 0; iteration < maxIterations && !converged; iteration++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		logLikelihood := f.step()
		last, converged = logLikelihood, math.Abs(logLikelihood-last) < tolerance*float64(len(d.Students))
	}
	m := &Model{Points: d.Points, Links: d.Hierarchy.Links(d.Points), Shares: f.shares, Unconverged: !converged}
	for _, item := range f.items {
		m.Items = append(m.Items, item.ItemModel)
	}
	return m, nil
}

// eachPosterior calls use with every student's posterior over the cells, and returns the log-likelihood.
func (f *fit) eachPosterior(use func(student int, posterior []float64)) (logLikelihood float64) {
	prior, posterior := make([]float64, len(f.states)*nodes), make([]float64, len(f.states)*nodes)
	for cell := range prior {
		prior[cell] = f.shares[cell/nodes] * math.Exp(-abilityAt(cell%nodes)*abilityAt(cell%nodes)/2)
	}
	floats.Scale(1/floats.Sum(prior), prior)
	for i, row := range f.data.Scores {
		copy(posterior, prior)
		for n, item := range f.items {
			if answer, answered := item.answer(row); answered {
				for cell, chance := range item.chance[answer] {
					posterior[cell] *= chance
				}
			}
			// Rescaling now and then keeps a long paper from underflowing.
			if n%16 == 15 || n == len(f.items)-1 {
				total := floats.Sum(posterior)
				floats.Scale(1/total, posterior)
				logLikelihood += math.Log(total)
			}
		}
		use(i, posterior)
	}
	return logLikelihood
}

func (f *fit) step() (logLikelihood float64) {
	totals := make([]float64, len(f.states)*nodes)
	logLikelihood = f.eachPosterior(func(i int, posterior []float64) {
		floats.Add(totals, posterior)
		for _, item := range f.items {
			if answer, answered := item.answer(f.data.Scores[i]); answered {
				floats.Add(item.counts[answer], posterior)
			}
		}
	})
	for c := range f.shares {
		f.shares[c] = floats.Sum(totals[c*nodes:(c+1)*nodes]) + 1/float64(len(f.shares))
	}
	floats.Scale(1/floats.Sum(f.shares), f.shares)
	for _, item := range f.items {
		item.improve()
	}
	return logLikelihood
}
