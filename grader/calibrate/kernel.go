// Package calibrate learns from a teacher's marks: a Gaussian process whose prior mean is the score given without them.
// It also chooses the answers whose marks would teach it most. Scores are shares of full marks.
package calibrate

import (
	"cmp"
	"math"
	"slices"
)

// Feature is one weighted trait of an answer's wording, such as a character or a word.
type Feature struct {
	ID     uint64
	Weight float64
}

// Example is an answer as the model sees it. Build one with [NewExample].
type Example struct {
	features []Feature
	norm     float64
	// prior is the score without marks, and length the logarithm of the answer's.
	prior, length float64
	// points holds what each scoring point earned, and the values that the answer gives.
	points []Feature
}

// NewExample takes an answer's features, in any order and with repeats, and its length in characters. It keeps the slices.
func NewExample(features, points []Feature, length int, prior float64) Example {
	x := Example{features: distinct(features), points: distinct(points), prior: prior, length: math.Log(float64(length) + 5)}
	x.norm = math.Sqrt(dot(x.features, x.features))
	return x
}

func distinct(features []Feature) []Feature {
	slices.SortFunc(features, func(a, b Feature) int { return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(b.Weight, a.Weight)) })
	return slices.CompactFunc(features, func(a, b Feature) bool { return a.ID == b.ID })
}

func dot(a, b []Feature) (sum float64) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].ID < b[0].ID:
			a = a[1:]
		case a[0].ID > b[0].ID:
			b = b[1:]
		default:
			sum, a, b = sum+a[0].Weight*b[0].Weight, a[1:], b[1:]
		}
	}
	return sum
}

// The variances of the ways in which a teacher can differ from the prior.
const (
	// offset is being more or less generous throughout, and slope rewarding the prior's points more or less steeply.
	offset = 0.05
	slope  = 0.25
	// pointWeights is valuing one scoring point, or one result, more than another.
	pointWeights = 0.6
	// wording is rewarding or punishing particular words.
	wording = 0.07
	// shape is a smooth function of length and prior.
	shape = 0.04
	// size is rewarding length.
	size = 0.005
	// noise is what differs between two marks on one answer.
	noise = 0.01
)

// kernel is the covariance between two answers' departures from the prior.
type kernel struct {
	// norm and length are those of a typical answer.
	norm, length float64
	// scale is larger where there is no reference behind the prior.
	scale float64
}

func newKernel(examples []Example, guided bool) kernel {
	k := kernel{scale: 1}
	if !guided {
		k.scale = 2
	}
	for _, x := range examples {
		k.norm, k.length = k.norm+x.norm/float64(len(examples)), k.length+x.length/float64(len(examples))
	}
	return k
}

// between returns the covariance of two examples whose features have the given dot product.
func (k kernel) between(a, b *Example, shared float64) float64 {
	gap, priorGap := a.length-b.length, a.prior-b.prior
	sum := offset + slope*(a.prior-0.7)*(b.prior-0.7) + pointWeights*dot(a.points, b.points) +
		size*(a.length-k.length)*(b.length-k.length) + shape*math.Exp(-gap*gap/8-priorGap*priorGap/0.2)
	if shared > 0 {
		// Halfway between a cosine and a plain count, so that a word weighs less in a long answer but length still tells.
		sum += wording * shared / (k.norm * math.Sqrt(a.norm*b.norm))
	}
	return k.scale * sum
}

// index finds the dot product of one answer with many, in time that grows with the features they share.
type index map[uint64][]posting

type posting struct {
	example int
	weight  float64
}

func newIndex(examples []Example) index {
	x := index{}
	for i, example := range examples {
		for _, f := range example.features {
			x[f.ID] = append(x[f.ID], posting{i, f.Weight})
		}
	}
	return x
}

func (x index) dots(example *Example, count int) []float64 {
	dots := make([]float64, count)
	for _, f := range example.features {
		for _, p := range x[f.ID] {
			dots[p.example] += f.Weight * p.weight
		}
	}
	return dots
}

// matrix returns the covariances of all pairs of examples, row by row.
func (k kernel) matrix(examples []Example, x index) []float64 {
	n := len(examples)
	cells := make([]float64, n*n)
	for i := range examples {
		for j, shared := range x.dots(&examples[i], n)[:i+1] {
			cells[i*n+j] = k.between(&examples[i], &examples[j], shared)
			cells[j*n+i] = cells[i*n+j]
		}
	}
	return cells
}
