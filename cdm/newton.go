package cdm

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// curve is a concave function with its first two derivatives. Outside its domain its value is NaN or −∞.
type curve func(z float64) (value, slope, bend float64)

func logCurve(z float64) (float64, float64, float64)  { return math.Log(z), 1 / z, -1 / (z * z) }
func lineCurve(z float64) (float64, float64, float64) { return z, 1, 0 }
func bellCurve(z float64) (float64, float64, float64) { return -z * z / 2, -z, -1 }

// expCurve is −exp z.
func expCurve(z float64) (float64, float64, float64) {
	e := -math.Exp(z)
	return e, e, e
}

// failureCurve is log(1 − exp z).
func failureCurve(z float64) (float64, float64, float64) {
	odds := 1 / math.Expm1(-z)
	return math.Log(-math.Expm1(z)), -odds, -odds * (1 + odds)
}

// logisticCurve is log logistic(z).
func logisticCurve(z float64) (float64, float64, float64) {
	p := logistic(z)
	return min(z, 0) - math.Log1p(math.Exp(-math.Abs(z))), 1 - p, -p * (1 - p)
}

// term is weight × curve(offset + Σ factor × parameter).
type term struct {
	curve          curve
	weight, offset float64
	parameters     []int
	factors        []float64
}

func (t *term) add(parameter int, factor float64) {
	t.parameters, t.factors = append(t.parameters, parameter), append(t.factors, factor)
}

func (t *term) argument(x []float64) float64 {
	z := t.offset
	for n, i := range t.parameters {
		z += t.factors[n] * x[i]
	}
	return z
}

func sumTerms(terms []term, x []float64) (sum float64) {
	for n := range terms {
		value, _, _ := terms[n].curve(terms[n].argument(x))
		sum += terms[n].weight * value
	}
	return sum
}

// maximise moves x, which must be in every term's domain, to the top of the terms' sum by Newton's method.
func maximise(terms []term, x []float64) {
	n := len(x)
	gradient, step, trial := make([]float64, n), make([]float64, n), make([]float64, n)
	hessian := blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: n, Data: make([]float64, n*n)}
	height := sumTerms(terms, x)
	for range 60 {
		clear(gradient)
		clear(hessian.Data)
		for _, t := range terms {
			_, slope, bend := t.curve(t.argument(x))
			for a, i := range t.parameters {
				gradient[i] += t.weight * slope * t.factors[a]
				for b, j := range t.parameters {
					hessian.Data[i*n+j] -= t.weight * bend * t.factors[a] * t.factors[b]
				}
			}
		}
		for i := range n {
			hessian.Data[i*n+i] *= 1 + 1e-12 // rounding must not make it singular near a boundary
		}
		root, ok := lapack64.Potrf(hessian)
		if !ok {
			return
		}
		copy(step, gradient)
		lapack64.Potrs(root, blas64.General{Rows: n, Cols: 1, Stride: 1, Data: step})
		if floats.Dot(step, gradient) < 1e-9 {
			return
		}
		for size := 1.0; ; size /= 2 {
			if size < 1e-12 {
				return
			}
			if reached := sumTerms(terms, floats.AddScaledTo(trial, x, size, step)); reached > height {
				height = reached
				break
			}
		}
		copy(x, trial)
	}
}
