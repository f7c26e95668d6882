package hocdf

import "math"

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// span is a run of places in the parameter vector, or in a gradient of the same shape.
type span struct{ from, to int }

func (s span) of(vector []float64) []float64 { return vector[s.from:s.to] }

// layer is fully connected. Its weights are stored input by input.
type layer struct {
	weights, biases span
	// rest is subtracted from each input. It only shifts the biases, so that a change of weight leaves a middling input's output alone.
	rest float64
}

// sum sets out to the layer's output before any activation. rows names the inputs given; nil means all of them.
func (l layer) sum(values []float64, rows []int, in, out []float64) {
	copy(out, l.biases.of(values))
	for i, x := range in {
		x -= l.rest
		for o, weight := range l.row(values, rows, i, len(out)) {
			out[o] += weight * x
		}
	}
}

// forward is sum followed by the sigmoid.
func (l layer) forward(values []float64, rows []int, in, out []float64) {
	l.sum(values, rows, in, out)
	for o, x := range out {
		out[o] = sigmoid(x)
	}
}

// backSum carries slopes with respect to sum's output back, adding to dIn and, unless it is nil, to gradient.
func (l layer) backSum(values, gradient []float64, rows []int, in, dIn, dOut []float64) {
	for i := range in {
		for o, weight := range l.row(values, rows, i, len(dOut)) {
			dIn[i] += weight * dOut[o]
		}
	}
	if gradient == nil {
		return
	}
	for o, d := range dOut {
		gradient[l.biases.from+o] += d
	}
	for i, x := range in {
		row := l.row(gradient, rows, i, len(dOut))
		for o, d := range dOut {
			row[o] += d * (x - l.rest)
		}
	}
}

// backward is backSum for forward's output. It overwrites dOut.
func (l layer) backward(values, gradient []float64, rows []int, in, out, dIn, dOut []float64) {
	for o, y := range out {
		dOut[o] *= y * (1 - y)
	}
	l.backSum(values, gradient, rows, in, dIn, dOut)
}

func (l layer) row(vector []float64, rows []int, i, outputs int) []float64 {
	if rows != nil {
		i = rows[i]
	}
	return vector[l.weights.from+i*outputs:][:outputs]
}
