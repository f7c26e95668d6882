package cdm

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// EM alone takes thousands of steps when states are hard to tell apart. Its step is the gradient divided by the
// information that the students would give if their states were known, so L-BFGS can use it to learn the rest of the
// curvature. Probabilities are held as square roots: any leap then gives probabilities again, and a share whose best
// value is 0 is an ordinary maximum and not a boundary.

const (
	// plainSteps of EM come first, so that the leaps climb the hill that EM itself would.
	plainSteps = 5
	mostSteps  = 3000
	// remembered is the number of past leaps from which curvature is learned.
	remembered = 20
	// calmSteps in a row must promise little before a fit is settled.
	calmSteps = 3
)

// visit is what one EM step shows of a point.
type visit struct {
	at, next              []float64
	information, gradient []float64
	// height is a lower bound on the log posterior at next.
	height float64
}

// leap is a move with the fall in the gradient along it.
type leap struct{ move, fall []float64 }

// converge reports whether it got to where about enough, or less, is left to gain.
func (f *fitter) converge(ctx context.Context, e *exact, enough float64) bool {
	here := f.step(e, f.parameters(nil))
	past, calm, size, firstLeap := f.past, 0, 1.0, plainSteps
	if len(past) > 0 {
		firstLeap = 1
	}
	for n := 0; n < mostSteps && calm < calmSteps && ctx.Err() == nil; n++ {
		target, plain := here.next, n < firstLeap || size < 0.05
		direction := ascent(here, past)
		promise := floats.Dot(direction, here.gradient) / 2
		if !plain {
			target = floats.AddScaledTo(direction, here.at, size, direction)
		}
		there := f.step(e, target)
		if !plain && !(there.height >= here.height) {
			if size /= 4; size < 0.05 {
				past = nil
			}
			continue
		}
		if calm++; max(promise, there.height-here.height) > enough {
			calm = 0
		}
		l := leap{floats.SubTo(here.at, there.at, here.at), floats.SubTo(here.gradient, here.gradient, there.gradient)}
		if floats.Dot(l.move, l.fall) > 0 {
			past, size = append(past[max(0, len(past)+1-remembered):], l), 1
		} else {
			size = max(1, 2*size) // the slope is still steepening
		}
		here = there
	}
	f.setParameters(here.next)
	if f.soft {
		f.past = past
	}
	return calm == calmSteps
}

// ascent is L-BFGS's two-loop recursion.
func ascent(here visit, past []leap) []float64 {
	direction, parts := slices.Clone(here.gradient), make([]float64, len(past))
	for n, l := range slices.Backward(past) {
		parts[n] = floats.Dot(l.move, direction) / floats.Dot(l.move, l.fall)
		floats.AddScaled(direction, -parts[n], l.fall)
	}
	floats.Div(direction, here.information)
	if len(past) > 0 {
		l := past[len(past)-1]
		scaled := floats.DivTo(make([]float64, len(l.fall)), l.fall, here.information)
		floats.Scale(max(1, floats.Dot(l.move, l.fall)/floats.Dot(scaled, l.fall)), direction)
	}
	for n, l := range past {
		floats.AddScaled(direction, parts[n]-floats.Dot(l.fall, direction)/floats.Dot(l.move, l.fall), l.move)
	}
	return direction
}

// step takes one EM step from the given parameters.
func (f *fitter) step(e *exact, from []float64) visit {
	f.setParameters(from)
	v := visit{at: f.parameters(from)}
	n := e.expect(f.model)
	v.height = n.logLikelihood + f.maximise(n)
	v.next, v.information = f.parameters(from), f.information(n)
	v.gradient = floats.SubTo(make([]float64, len(from)), v.next, v.at)
	floats.Mul(v.gradient, v.information)
	return v
}

// information is the diagonal of the complete-data information, in the order of parameters.
func (f *fitter) information(n counts) []float64 {
	points := len(n.points)
	diagonal := slices.Repeat([]float64{1}, 2*points)
	for k, chances := range f.model.Population.chances() {
		for q, chance := range chances {
			variance := n.points[k].eligible[q] * chance * (1 - chance)
			diagonal[k] += variance
			diagonal[points+k] += variance * abilityAt(q) * abilityAt(q)
		}
	}
	add := func(students float64, size int) {
		for range size {
			diagonal = append(diagonal, 4*students)
		}
	}
	for j, table := range n.items {
		for group, row := range table {
			add(floats.Sum(row)+floats.Sum(f.items[j].prior[group]), len(row))
		}
	}
	add(floats.Sum(n.states), len(n.states))
	return diagonal
}

// distributions lists every part of the model that sums to 1.
func (f *fitter) distributions() (all [][]float64) {
	for j := range f.model.Items {
		all = append(all, f.model.Items[j].Table...)
	}
	return append(all, f.model.Population.Shares)
}

// parameters lists the intercepts, the slopes and the root of every probability. The roots take their signs from signs, if given.
func (f *fitter) parameters(signs []float64) []float64 {
	x := slices.Concat(f.model.Population.Intercepts, f.model.Population.Slopes)
	for _, distribution := range f.distributions() {
		for _, p := range distribution {
			root := math.Sqrt(p)
			if signs != nil && signs[len(x)] < 0 {
				root = -root
			}
			x = append(x, root)
		}
	}
	return x
}

func (f *fitter) setParameters(x []float64) {
	x = x[copy(f.model.Population.Intercepts, x):]
	x = x[copy(f.model.Population.Slopes, x):]
	for _, distribution := range f.distributions() {
		floats.MulTo(distribution, x[:len(distribution)], x[:len(distribution)])
		normalise(distribution)
		x = x[len(distribution):]
	}
}
