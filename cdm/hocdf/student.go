package hocdf

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Student is a diagnosis of one student.
type Student struct {
	// Mastery is the paper's degree of mastery of each knowledge point, on the scale of the items' difficulties.
	// SD is its standard error.
	Mastery, SD []float64
	// Predicted is the expected share of each item's marks.
	Predicted []float64
}

// Diagnose estimates one student, who need not have been among those fitted, from their share of each item's marks (NaN if
// unanswered). The posterior of their logits is taken as normal about its mode.
func (m *Model) Diagnose(shares []float64) (Student, error) {
	if err := m.checkShares(shares); err != nil {
		return Student{}, err
	}
	e := newEstimator(m, shares)
	logits, covariance := e.posterior()
	s := Student{Mastery: make([]float64, m.Points), SD: make([]float64, m.Points)}
	for k, logit := range logits {
		sd := math.Sqrt(covariance.At(k, k))
		low, high := sigmoid(logit-sd), sigmoid(logit+sd)
		s.Mastery[k], s.SD[k] = (low+high)/2, (high-low)/2
	}
	s.Predicted = make([]float64, len(shares))
	for j := range shares {
		s.Predicted[j] = e.predict(j, logits, covariance)
	}
	return s, nil
}

// estimator is the working memory for one student.
type estimator struct {
	*Model
	shares, mastery, slopes []float64
	gradient                *mat.VecDense
	information             *mat.SymDense
}

func newEstimator(m *Model, shares []float64) *estimator {
	return &estimator{m, shares, make([]float64, m.Points), make([]float64, m.Points), mat.NewVecDense(m.Points, nil), mat.NewSymDense(m.Points, nil)}
}

// posterior finds the mode by Fisher scoring, halving any step that does not help.
func (e *estimator) posterior() ([]float64, *mat.SymDense) {
	logits, next := append([]float64(nil), e.means.of(e.fitted)...), make([]float64, e.Points)
	best := e.evaluate(logits)
	var factor mat.Cholesky
	var step mat.VecDense
	// The prior makes the information positive definite, so it can always be factorised and inverted.
	for range 30 {
		factor.Factorize(e.information)
		_ = factor.SolveVecTo(&step, e.gradient)
		direction, improved := step.RawVector().Data, false
		size := floats.Norm(direction, math.Inf(1))
		for length := 1.0; length*size > 0.005 && !improved; length /= 2 {
			if value := e.evaluate(floats.AddScaledTo(next, logits, length, direction)); value > best {
				best, improved = value, true
				logits, next = next, logits
			}
		}
		if !improved {
			break
		}
	}
	var covariance mat.SymDense
	_ = factor.InverseTo(&covariance)
	return logits, &covariance
}

// evaluate returns the log posterior of logits, and leaves its gradient and the Fisher information in e.
func (e *estimator) evaluate(logits []float64) float64 {
	gradient, information := e.gradient.RawVector().Data, e.information.RawSymmetric()
	// The inverse of an equicorrelated covariance is own*I - common*11'.
	correlation, means := e.fitted[e.correlation.from], e.means.of(e.fitted)
	own := 1 / (spread * spread * (1 - correlation))
	common := own * correlation / (1 + float64(e.Points-1)*correlation)
	total, offset := 0.0, floats.Sum(logits)-floats.Sum(means)
	for k, logit := range logits {
		e.mastery[k] = sigmoid(logit)
		gradient[k] = common*offset - own*(logit-means[k])
		total += gradient[k] * (logit - means[k]) / 2
		for l := k; l < e.Points; l++ {
			information.Data[k*information.Stride+l] = -common
		}
		information.Data[k*information.Stride+k] += own
	}
	for j, share := range e.shares {
		if math.IsNaN(share) {
			continue
		}
		share, y := e.observed(share), e.respond(j)
		base, slope := e.evidence(j, y)
		total += base + share*slope
		variance, points := e.variance(j, y), e.Items[j].Points
		for i, k := range points {
			gradient[k] += (share - y) * e.slopes[k] / variance
			for _, l := range points[i:] {
				information.Data[k*information.Stride+l] += e.slopes[k] * e.slopes[l] / variance
			}
		}
	}
	return total
}

// respond is the expected share at e.mastery. It leaves the derivatives with respect to the logits in e.slopes.
func (e *estimator) respond(item int) float64 {
	var p pass
	y := e.forward(e.fitted, item, e.mastery, &p)
	clear(e.slopes)
	e.backward(e.fitted, nil, item, e.mastery, e.slopes, &p, 1)
	for _, k := range e.Items[item].Points {
		e.slopes[k] *= e.mastery[k] * (1 - e.mastery[k])
	}
	return y
}

// predict averages the network one standard deviation either way along the direction that matters to the item,
// so that an uncertain diagnosis makes a cautious prediction.
func (e *estimator) predict(item int, logits []float64, covariance *mat.SymDense) (mean float64) {
	points := e.Items[item].Points
	for _, k := range points {
		e.mastery[k] = sigmoid(logits[k])
	}
	e.respond(item)
	var direction [MaxPoints]float64
	variance := math.SmallestNonzeroFloat64
	for _, k := range points {
		for _, l := range points {
			direction[k] += covariance.At(k, l) * e.slopes[l]
		}
		variance += direction[k] * e.slopes[k]
	}
	for _, side := range [...]float64{-1, 1} {
		for _, k := range points {
			e.mastery[k] = sigmoid(logits[k] + side*direction[k]/math.Sqrt(variance))
		}
		mean += e.forward(e.fitted, item, e.mastery, &pass{}) / 2
	}
	return mean
}
