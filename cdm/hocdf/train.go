package hocdf

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// Training takes the same time for any number of students.
const (
	steps        = 200
	learningRate = 0.15
	batchSize    = 256
	draws        = 128
)

// draw is a possible student, as standard normal deviates: an ability, and a departure from it on each knowledge point.
type draw struct {
	ability    float64
	departures []float64
}

// trainer holds one step's draws and its working memory.
type trainer struct {
	*network
	draws             []draw
	mastery, dMastery [draws][]float64
	cells             []cells
}

// cells is what one item is at each draw.
type cells struct {
	passes         [draws]pass
	y, base, slope [draws]float64
	// students and shares are the expected number of students at the draw, and the sum of their shares of the marks.
	students, shares [draws]float64
}

func newTrainer(n *network) *trainer {
	t := &trainer{network: n, draws: make([]draw, draws), cells: make([]cells, len(n.Items))}
	for d := range draws {
		t.draws[d].departures = make([]float64, n.Points)
		t.mastery[d], t.dMastery[d] = make([]float64, n.Points), make([]float64, n.Points)
	}
	return t
}

// noiseOf sets each item's residual variance from the variance of its scores. It is not learned: scores pile up at 0 and at full
// marks, and a free variance lets the network chase those piles at the cost of its predictions.
func noiseOf(students [][]float64) []float64 {
	// The floor stops an item on which everyone scores alike from outweighing the paper.
	const floor, unexplained = 0.01, 0.8
	noise := make([]float64, len(students[0]))
	for j := range noise {
		// One more student at each end of the scale steadies a small class.
		count, sum, squares := 2.0, 1.0, 1.0
		for _, shares := range students {
			if share := shares[j]; !math.IsNaN(share) {
				count, sum, squares = count+1, sum+share, squares+share*share
			}
		}
		noise[j] = floor + unexplained*(squares-sum*sum/count)/count
	}
	return noise
}

// train maximises the posterior of the parameters by Adam. The students' vectors are integrated out rather than fitted:
// a few answers cannot fix a whole vector, and a network that is allowed to try overfits within a few epochs.
func train(ctx context.Context, n *network, students [][]float64) ([]float64, error) {
	random := rand.New(rand.NewPCG(3, 4))
	parameters := make([]float64, len(n.priors))
	for i, p := range n.priors {
		parameters[i] = p.mean
	}
	t := newTrainer(n)
	momentum, energy := make([]float64, len(parameters)), make([]float64, len(parameters))
	var waiting [][]float64
	for step := 1.0; step <= steps; step++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		size := min(batchSize, len(students))
		if len(waiting) < size {
			random.Shuffle(len(students), func(a, b int) { students[a], students[b] = students[b], students[a] })
			waiting = students
		}
		t.redraw(random)
		_, gradient := t.logPosterior(parameters, waiting[:size], float64(len(students))/float64(size))
		waiting = waiting[size:]
		rate := learningRate * (1 + math.Cos(math.Pi*step/steps)) / 2
		rate *= math.Sqrt(1-math.Pow(0.99, step)) / (1 - math.Pow(0.9, step))
		for i, g := range gradient {
			momentum[i] += 0.1 * (g - momentum[i])
			energy[i] += 0.01 * (g*g - energy[i])
			parameters[i] += rate * momentum[i] / (math.Sqrt(energy[i]) + 1e-8)
		}
	}
	return parameters, nil
}

// redraw takes one ability from each equal slice of the population, with departures in opposite pairs.
func (t *trainer) redraw(random *rand.Rand) {
	for d := range t.draws {
		t.draws[d].ability = distuv.UnitNormal.Quantile(max((float64(d)+random.Float64())/draws, 1e-9) * (1 - 1e-9))
		for k := range t.Points {
			if d%2 == 0 {
				t.draws[d].departures[k] = random.NormFloat64()
			} else {
				t.draws[d].departures[k] = -t.draws[d-1].departures[k]
			}
		}
	}
}

// logPosterior is the log prior plus weight times the batch's log-likelihood averaged over the draws, and its gradient.
func (t *trainer) logPosterior(parameters []float64, batch [][]float64, weight float64) (float64, []float64) {
	values := t.values(parameters)
	t.predict(values)
	total := 0.0
	for _, shares := range batch {
		total += t.place(shares)
	}
	gradient := make([]float64, len(parameters))
	t.differentiate(values, gradient)
	total *= weight
	for i, p := range t.priors {
		z := (parameters[i] - p.mean) / p.sd
		total -= z * z / 2
		gradient[i] = weight*gradient[i]*p.link.slope(values[i]) - z/p.sd
	}
	return total, gradient
}

// predict runs the network for every draw and item.
func (t *trainer) predict(values []float64) {
	correlation := values[t.correlation.from]
	shared, own := math.Sqrt(correlation), math.Sqrt(1-correlation)
	for d, draw := range t.draws {
		for k, mean := range t.means.of(values) {
			t.mastery[d][k] = sigmoid(mean + spread*(shared*draw.ability+own*draw.departures[k]))
		}
	}
	for j := range t.cells {
		c := &t.cells[j]
		c.students, c.shares = [draws]float64{}, [draws]float64{}
		for d := range draws {
			c.y[d] = t.forward(values, j, t.mastery[d], &c.passes[d])
			c.base[d], c.slope[d] = t.evidence(j, c.y[d])
		}
	}
}

// place spreads a student over the draws that explain their answers, and returns their log-likelihood.
func (t *trainer) place(shares []float64) float64 {
	var weights [draws]float64
	for j, share := range shares {
		if !math.IsNaN(share) {
			floats.Add(weights[:], t.cells[j].base[:])
			floats.AddScaled(weights[:], t.observed(share), t.cells[j].slope[:])
		}
	}
	peak := floats.Max(weights[:])
	for d, logWeight := range weights {
		weights[d] = math.Exp(logWeight - peak)
	}
	total := floats.Sum(weights[:])
	floats.Scale(1/total, weights[:])
	for j, share := range shares {
		if !math.IsNaN(share) {
			c, share := &t.cells[j], t.observed(share)
			floats.Add(c.students[:], weights[:])
			floats.AddScaled(c.shares[:], share, weights[:])
		}
	}
	return peak + math.Log(total/draws)
}

// differentiate adds the gradient of the placed students' log-likelihood.
func (t *trainer) differentiate(values, gradient []float64) {
	for j := range t.cells {
		c := &t.cells[j]
		for d, y := range &c.y {
			slope := (c.shares[d] - c.students[d]*y) / t.variance(j, y)
			t.backward(values, gradient, j, t.mastery[d], t.dMastery[d], &c.passes[d], slope)
		}
	}
	correlation := values[t.correlation.from]
	shared, own := math.Sqrt(correlation), math.Sqrt(1-correlation)
	for d, draw := range t.draws {
		for k, mastery := range t.mastery[d] {
			dLogit := t.dMastery[d][k] * mastery * (1 - mastery)
			t.means.of(gradient)[k] += dLogit
			gradient[t.correlation.from] += dLogit * spread * (draw.ability/shared - draw.departures[k]/own) / 2
		}
		clear(t.dMastery[d])
	}
}
