// Package fit finds the weights of the grader's model from marked answers.
package fit

import (
	"math"
	"math/rand/v2"
	"slices"

	"zhubi/grader/evidence"
	"zhubi/grader/model"
	"zhubi/grader/policy"
	"zhubi/grader/subjective"
)

// Sample is one marked answer.
type Sample struct {
	// Parts holds the evidence on the parts that the model marks, and Fixed the marks that the others earned.
	Parts    []*subjective.Reading
	Fixed    float64
	MaxScore float64
	// Share is the teacher's mark over MaxScore.
	Share float64
	// Weight is how much the sample counts. Risk is fitted only to those that are Real, since made-up answers are too easy.
	Weight float64
	Real   bool
}

// Score returns the share of full marks that some weights give the sample, and the outcome of each part.
func (s *Sample) Score(weights *model.Weights) (share float64, outcomes []subjective.Outcome) {
	earned := s.Fixed
	for _, part := range s.Parts {
		outcome := part.Score(weights)
		earned, outcomes = earned+outcome.Earned, append(outcomes, outcome)
	}
	return earned / s.MaxScore, outcomes
}

const (
	epochs    = 40
	batchSize = 128
	// rate is Adam's first step, which falls to nothing.
	rate = 0.06
	// smallError is the error under which the loss is quadratic. Beyond it the loss is linear, so that a stray mark pulls no harder than a fair one.
	smallError = 0.35
	// firstRise starts every curve above 0, since a point with no credit at all gives no gradient.
	firstRise = 0.15
	// leastItem is the least credit of a list's item. An item is named or not, so one that is likelier not earns nothing.
	leastItem = 0.5
)

// Mode fits the weights of one mode in place, by Adam with each weight held to its sign. The result depends only on
// the samples and their order.
func Mode(weights *model.Weights, byMeaning bool, samples []Sample) {
	mode := weights.Mode(byMeaning)
	var gradient model.Mode
	*mode = model.Mode{}
	guess := firstGuess(byMeaning)
	values, slopes := parameters(mode, byMeaning), parameters(&gradient, byMeaning)
	for _, value := range values {
		*value = firstRise
	}
	bound(mode)
	optimiser, random := newAdam(len(values)), rand.New(rand.NewPCG(1, 1))
	order := random.Perm(len(samples))
	steps := epochs * (len(samples)/batchSize + 1)
	for range epochs {
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for batch := range slices.Chunk(order, batchSize) {
			gradient = model.Mode{}
			for _, i := range batch {
				addGradient(&gradient, weights, byMeaning, &samples[i])
			}
			addShrinkage(&gradient, mode, &guess, byMeaning)
			optimiser.step(values, slopes, rate*(1-float64(optimiser.steps)/float64(steps)))
			bound(mode)
		}
	}
	for _, value := range values {
		*value = rounded(*value)
	}
	mode.Heads[model.Item].Least = leastItem
	fitRisk(weights, byMeaning, samples)
}

// rounded keeps the weights' file short, and its changes readable.
func rounded(x float64) float64 { return math.Floor(x*1000+0.5) / 1000 }

// parameters lists the weights that a mode's heads use.
func parameters(mode *model.Mode, byMeaning bool) (values []*float64) {
	for role := range model.Roles {
		head := &mode.Heads[role]
		values = append(values, &head.Bias)
		for s := range evidence.Count {
			for segment := 0; segment < model.Segments && role.Uses(s, byMeaning); segment++ {
				values = append(values, &head.Rises[s][segment])
			}
		}
	}
	return values
}

func bound(mode *model.Mode) {
	for role := range mode.Heads {
		head := &mode.Heads[role]
		head.Bias = min(head.Bias, model.MaxBias)
		for s := range head.Rises {
			for segment, rise := range head.Rises[s] {
				head.Rises[s][segment] = max(rise, 0)
			}
		}
	}
}

func addGradient(gradient *model.Mode, weights *model.Weights, byMeaning bool, sample *Sample) {
	share, outcomes := sample.Score(weights)
	pull := sample.Weight * min(max((share-sample.Share)/smallError, -1), 1) / sample.MaxScore
	for _, outcome := range outcomes {
		for i := 0; i < len(outcome.Points) && outcome.ByMeaning == byMeaning; i++ {
			p := &outcome.Points[i]
			addPoint(&gradient.Heads[p.Role], &weights.Mode(byMeaning).Heads[p.Role], p, pull*p.Marks)
		}
	}
}

// addPoint adds one point's part of the gradient, unless its credit cannot move the way that it is pulled.
func addPoint(gradient, head *model.Head, p *policy.Point, pull float64) {
	least, most := p.Signals[evidence.Stated], model.Most(p.Observation)
	if p.Ruled || pull > 0 && p.Credit <= least || pull < 0 && p.Credit >= most {
		return
	}
	_, slope := head.Estimate(&p.Signals)
	gradient.Bias += pull * slope
	for s, value := range p.Signals {
		for segment := 0; segment < model.Segments && value > 0; segment++ {
			gradient.Rises[s][segment] += pull * slope * model.Climb(evidence.Signal(s), value, segment)
		}
	}
}

type adam struct {
	mean, square []float64
	steps        int
}

func newAdam(n int) *adam { return &adam{mean: make([]float64, n), square: make([]float64, n)} }

func (a *adam) step(values, slopes []*float64, rate float64) {
	const meanDecay, squareDecay, floor = 0.9, 0.99, 0.01
	a.steps++
	meanScale, squareScale := 1-math.Pow(meanDecay, float64(a.steps)), 1-math.Pow(squareDecay, float64(a.steps))
	for i, slope := range slopes {
		a.mean[i] = meanDecay*a.mean[i] + (1-meanDecay)**slope
		a.square[i] = squareDecay*a.square[i] + (1-squareDecay)**slope**slope
		*values[i] -= rate * a.mean[i] / meanScale / (math.Sqrt(a.square[i]/squareScale) + floor)
	}
}
