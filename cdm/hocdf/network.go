package hocdf

import (
	"math"
	"math/rand/v2"
)

// The widths of the hidden layers, which the paper does not give.
const (
	firstWidth  = 8
	secondWidth = 4
	headWidth   = 4
)

// link turns a free parameter into the value that the network uses.
type link uint8

const (
	identity link = iota
	positive
	unit
)

// prior is a parameter's normal prior, whose mean is also where training starts.
type prior struct {
	mean, sd float64
	link     link
}

// network is the shape of a model: where each of its parameters stands, and what is believed of it before any data.
// The layers are numbered as the paper numbers their weights.
type network struct {
	Design
	priors                     []prior
	w1, w2, w3, w4, w5, w6, w7 layer
	// means are the population's mean logits of mastery; correlation is that between any two of a student's logits.
	means, correlation span
	// difficulties are each item's, one for each knowledge point that it needs.
	difficulties []span
	// noise is the variance of each subjective item's share of the marks about its expectation.
	noise []float64
}

// newNetwork starts as a smooth, nearly one-dimensional model in which meeting an item's difficulties earns half its marks.
// A class of 50 moves it little, and thousands of students move it freely.
func newNetwork(design Design, noise []float64) *network {
	n := &network{Design: design, noise: noise}
	jitter := rand.New(rand.NewPCG(1, 2))
	add := func(count int, p prior) span {
		for range count {
			n.priors = append(n.priors, p)
		}
		return span{len(n.priors) - count, len(n.priors)}
	}
	dense := func(inputs, outputs int, weight, rest float64) layer {
		l := layer{add(inputs*outputs, prior{math.Log(weight), 0.5, positive}), add(outputs, prior{0, 0.3, identity}), rest}
		// Identical units would stay identical.
		for i := l.weights.from; outputs > 1 && i < l.biases.to; i++ {
			n.priors[i].mean += 0.1 * jitter.NormFloat64()
		}
		return l
	}
	breadth := 0.0
	for _, item := range design.Items {
		n.difficulties = append(n.difficulties, add(len(item.Points), prior{0, 1, unit}))
		breadth += float64(len(item.Points)) / float64(len(design.Items))
	}
	n.means = add(design.Points, prior{0, 1, identity})
	n.correlation = add(1, prior{1.3, 0.6, unit})
	n.w1 = dense(design.Points, firstWidth, 4/breadth, 0)
	n.w2 = dense(firstWidth, secondWidth, 4.0/firstWidth, 0.5)
	n.w3 = dense(secondWidth, 1, 5.0/secondWidth, 0.5)
	n.w4 = dense(design.Points, 1, 16/breadth, 0)
	n.w5 = dense(1, headWidth, 6, 0.5)
	n.w6 = dense(headWidth, headWidth, 2.0/headWidth, 0.5)
	n.w7 = dense(headWidth, 1, 20.0/headWidth, 0.5)
	// The head's units turn on one after another, from no mastery of the item to full mastery.
	for u := range headWidth {
		n.priors[n.w5.biases.from+u].mean += 6 * (float64(u)/(headWidth-1) - 0.5)
	}
	n.priors[n.w4.biases.from].mean = -0.5 // cancels f3 at rest
	return n
}

// values applies the links.
func (n *network) values(parameters []float64) []float64 {
	values := make([]float64, len(parameters))
	for i, x := range parameters {
		switch n.priors[i].link {
		case identity:
			values[i] = x
		case positive:
			values[i] = math.Exp(x)
		case unit:
			values[i] = sigmoid(x)
		}
	}
	return values
}

// slope is the derivative of the link where it gives value.
func (l link) slope(value float64) float64 {
	switch l {
	case positive:
		return value
	case unit:
		return value * (1 - value)
	default:
		return 1
	}
}

// pass holds the activations for one student and item, under the paper's names.
type pass struct {
	f1         [firstWidth]float64
	f2         [secondWidth]float64
	f6, f7     [headWidth]float64
	f3, ya, yb [1]float64
}

// objective reports whether an item's score comes from the objective head.
func (n *network) objective(item int) bool { return n.SingleHead || !n.Items[item].Subjective }

// input is mastery less difficulty on the item's knowledge points; on the others it is 0 and is left out.
func (n *network) input(values []float64, item int, mastery []float64, x *[MaxPoints]float64) []float64 {
	difficulty := n.difficulties[item].of(values)
	for i, k := range n.Items[item].Points {
		x[i] = mastery[k] - difficulty[i]
	}
	return x[:len(difficulty)]
}

// forward is the share of an item's marks expected at a vector of masteries, strictly between 0 and 1.
func (n *network) forward(values []float64, item int, mastery []float64, p *pass) float64 {
	var buffer [MaxPoints]float64
	x, points := n.input(values, item, mastery, &buffer), n.Items[item].Points
	n.w1.forward(values, points, x, p.f1[:])
	n.w2.forward(values, nil, p.f1[:], p.f2[:])
	n.w3.forward(values, nil, p.f2[:], p.f3[:])
	p.ya = p.f3
	if !n.NoLinearPath {
		var f4 [1]float64
		n.w4.sum(values, points, x, f4[:])
		p.ya[0] = sigmoid((p.f3[0] + f4[0]) / 2)
	}
	y := p.ya[0]
	if n.objective(item) {
		n.w5.forward(values, nil, p.ya[:], p.f6[:])
		n.w6.forward(values, nil, p.f6[:], p.f7[:])
		n.w7.forward(values, nil, p.f7[:], p.yb[:])
		y = p.yb[0]
	}
	return min(max(y, 1e-12), 1-1e-12)
}

// backward adds slope times the derivative of forward to dMastery and, unless it is nil, to the gradient of the values.
func (n *network) backward(values, gradient []float64, item int, mastery, dMastery []float64, p *pass, slope float64) {
	var buffer, dBuffer [MaxPoints]float64
	var d pass
	x, points := n.input(values, item, mastery, &buffer), n.Items[item].Points
	dx := dBuffer[:len(x)]
	if n.objective(item) {
		d.yb[0] = slope
		n.w7.backward(values, gradient, nil, p.f7[:], p.yb[:], d.f7[:], d.yb[:])
		n.w6.backward(values, gradient, nil, p.f6[:], p.f7[:], d.f6[:], d.f7[:])
		n.w5.backward(values, gradient, nil, p.ya[:], p.f6[:], d.ya[:], d.f6[:])
	} else {
		d.ya[0] = slope
	}
	d.f3 = d.ya
	if !n.NoLinearPath {
		d.f3[0] *= p.ya[0] * (1 - p.ya[0]) / 2
		n.w4.backSum(values, gradient, points, x, dx, d.f3[:])
	}
	n.w3.backward(values, gradient, nil, p.f2[:], p.f3[:], d.f2[:], d.f3[:])
	n.w2.backward(values, gradient, nil, p.f1[:], p.f2[:], d.f1[:], d.f2[:])
	n.w1.backward(values, gradient, points, x, p.f1[:], dx, d.f1[:])
	for i, k := range points {
		dMastery[k] += dx[i]
		if gradient != nil {
			gradient[n.difficulties[item].from+i] -= dx[i]
		}
	}
}

// observed is the share of marks that the loss sees. A single head counts a partly right answer as wrong.
func (n *network) observed(share float64) float64 {
	if n.SingleHead {
		return math.Floor(share)
	}
	return share
}

// variance is that of an observed share about its expectation y.
func (n *network) variance(item int, y float64) float64 {
	if n.objective(item) {
		return y * (1 - y)
	}
	return n.noise[item]
}

// evidence gives the log-likelihood of a share r as base + r*slope, up to a term without y:
// cross-entropy for the objective head and squared error for the subjective one.
func (n *network) evidence(item int, y float64) (base, slope float64) {
	if n.objective(item) {
		base = math.Log(1 - y)
		return base, math.Log(y) - base
	}
	variance := n.variance(item, y)
	return -y * y / (2 * variance), y / variance
}
