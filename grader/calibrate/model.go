package calibrate

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// MaxMarks is the most distinct marked answers that a model can be fitted to, since fitting is cubic in their number.
const MaxMarks = 1500

// Marked is an answer with the mean of the Count marks that it was given.
type Marked struct {
	Example
	Score float64
	Count int
	// Assumed marks come from no teacher. They follow the real ones, and are never reported as neighbours.
	Assumed bool
}

// Model is read-only, and so safe for concurrent use.
type Model struct {
	kernel   kernel
	examples []Example
	index    index
	scores   []float64
	// weights solves the process for the marks, and misses holds each mark's error when predicted from the others.
	weights, misses []float64
	// inverse is that of the marks' covariance.
	inverse *mat.SymDense
	// spread scales the model's variances to this teacher's.
	spread float64
	// given counts the examples that a teacher marked.
	given int
	// reliance rises from 0 to 1 as the marks come to outweigh the priors.
	reliance float64
	// guided is set when a reference stands behind the priors.
	guided bool
	// average is the mean mark.
	average float64
}

const (
	// beyond stands for an answer with full marks, or none, being further out than the scale can show.
	beyond = 0.07
	// earlyNoise is added to the noise when there are as many marks as the priors are worth.
	earlyNoise = 0.03
	// priorMarks is the number of marks that the default spread is worth.
	priorMarks = 6.0
)

func unclipped(score float64) float64 {
	switch {
	case score > 0.99:
		return score + beyond
	case score < 0.01:
		return score - beyond
	}
	return score
}

// Fit learns from 1 to [MaxMarks] marked answers. trust is the number of marks that the priors are worth:
// 0 where they are a guess. The result depends on the answers' order only by rounding.
func Fit(marked []Marked, trust float64) *Model {
	n := len(marked)
	// The kernel suits a fair number of marks. A few would be followed too closely, so they are taken to be noisier.
	given := len(slices.DeleteFunc(slices.Clone(marked), func(x Marked) bool { return x.Assumed }))
	doubt := trust * trust / float64(given*given)
	m := &Model{examples: make([]Example, n), scores: make([]float64, n), misses: make([]float64, n), inverse: mat.NewSymDense(n, nil)}
	departures := make([]float64, n)
	for i, x := range marked {
		m.examples[i], m.scores[i], departures[i] = x.Example, x.Score, unclipped(x.Score)-unclipped(x.prior)
	}
	m.kernel, m.index = newKernel(m.examples, trust > 0), newIndex(m.examples)
	m.reliance, m.given, m.guided, m.average = 1/(1+doubt), given, trust > 0, floats.Sum(m.scores)/float64(n)
	covariance := mat.NewSymDense(n, m.kernel.matrix(m.examples, m.index))
	for i, x := range marked {
		// Copies of one answer are marked alike partly out of habit, so they count for less than independent marks.
		variance := (noise + doubt*earlyNoise) / math.Sqrt(float64(x.Count))
		if x.Assumed {
			variance = noise
		}
		covariance.SetSym(i, i, covariance.At(i, i)+variance)
	}
	// A kernel plus noise is positive definite, so the factorisation cannot fail, and a poor condition number does no harm.
	var cholesky mat.Cholesky
	cholesky.Factorize(covariance)
	_ = cholesky.InverseTo(m.inverse)
	weights := mat.NewVecDense(n, nil)
	weights.MulVec(m.inverse, mat.NewVecDense(n, departures))
	m.weights = weights.RawVector().Data
	for i, weight := range m.weights {
		m.misses[i] = weight / m.inverse.At(i, i)
	}
	m.spread = (floats.Dot(m.weights, departures) + priorMarks) / (float64(n) + priorMarks)
	return m
}

// Prediction is what the teacher would probably give.
type Prediction struct {
	Score float64
	// Risk is the chance that the teacher's mark is more than 0.3 away.
	Risk float64
	// Nearest are the marked answers with the most similar wording, nearest first.
	Nearest []Neighbour
}

// Neighbour is a marked answer's position among those fitted, and its cosine similarity.
type Neighbour struct {
	Index      int
	Similarity float64
}

const (
	neighbours = 3
	// levelReach is the share of a prediction's deviation within which it is drawn to a mark that the teacher uses.
	levelReach = 0.4
	// stretch undoes the pull towards the average on scores that have no reference to start from.
	stretch = 1.25
	// exactVariance is the most marks for which an answer's own variance, quadratic in them, is worked out.
	// With more, the errors on its neighbours say more anyway.
	exactVariance = 200
)

// Doubts are what is known against an answer's score before the marks are consulted.
type Doubts struct {
	// Risk is that of the prior.
	Risk float64
	// Symbolic is the share of the answer's words that are code or labels, whose order matters more than their presence.
	Symbolic float64
}

// Predict scores an answer.
func (m *Model) Predict(x Example, doubts Doubts) Prediction {
	n := len(m.examples)
	dots, row := m.index.dots(&x, n), make([]float64, n)
	var p Prediction
	closeness := make([]float64, n)
	for i := range m.examples {
		row[i] = m.kernel.between(&x, &m.examples[i], dots[i])
		similarity := dots[i] / max(x.norm*m.examples[i].norm, 1e-9)
		closeness[i] = similarity*similarity*similarity + 1e-9
		at, _ := slices.BinarySearchFunc(p.Nearest, similarity, func(a Neighbour, s float64) int { return cmp.Or(cmp.Compare(s, a.Similarity), -1) })
		if at < neighbours && similarity > 0 && i < m.given {
			p.Nearest = slices.Insert(p.Nearest, at, Neighbour{i, similarity})[:min(len(p.Nearest)+1, neighbours)]
		}
	}
	mean := unclipped(x.prior) + floats.Dot(row, m.weights)
	if !m.guided {
		mean = m.average + stretch*(mean-m.average)
	}
	variance := 2 * noise
	if n <= exactVariance {
		k := mat.NewVecDense(n, row)
		variance = noise + max(m.kernel.between(&x, &x, x.norm*x.norm)-mat.Inner(k, m.inverse, k), 0)
	}
	deviation, clipped := math.Sqrt(variance*m.spread), min(max(mean, 0), 1)
	p.Score = m.likeliestLevel(clipped, deviation*levelReach*m.reliance)

	// The risk is a logistic regression on teachers' marks. It rises with the process's own doubt, with how differently
	// similar answers were marked, with the distance to a mark that the teacher uses, for a short answer scored high,
	// and with the doubts that it came with.
	unlike, total := 0.0, floats.Sum(closeness)
	for i, weight := range closeness {
		unlike += weight / total * (m.scores[i] - p.Score) * (m.scores[i] - p.Score)
	}
	odds := 1.72 + 1.55*math.Log(deviation) + 0.84*math.Log(math.Sqrt(unlike)+0.05) + 2.94*math.Abs(p.Score-clipped) -
		1.39*(x.length-m.kernel.length)*(p.Score-0.6) - 3.86*min(max(mean-0.85, 0), 0.3) + 1.6*doubts.Symbolic
	if m.guided {
		odds += 0.44 * math.Log(doubts.Risk+0.02)
	}
	p.Risk = m.reliance/(1+math.Exp(-odds)) + (1-m.reliance)*doubts.Risk
	return p
}

// likeliestLevel draws a score towards the marks that this teacher really gives, such as only 0, 5 and 10.
// It returns the median of a normal belief weighted by those marks and by an even spread worth a few more.
func (m *Model) likeliestLevel(mean, deviation float64) float64 {
	const grid, evenMarks = 40, 5.0
	var mass [grid + 1]float64
	for i := range mass {
		mass[i] = evenMarks / grid
	}
	for _, score := range m.scores[:m.given] {
		mass[int(math.Round(score*grid))] += m.reliance * m.reliance
	}
	for i := range mass {
		gap := (float64(i)/grid - mean) / deviation
		mass[i] *= math.Exp(-gap * gap / 2)
	}
	half := floats.Sum(mass[:]) / 2
	for i, weight := range mass {
		if half -= weight; half <= 0 && weight > 0 {
			return float64(i) / grid
		}
	}
	return mean
}

// LeftOut returns the score of the i-th marked answer as predicted from the others.
func (m *Model) LeftOut(i int) float64 { return min(max(unclipped(m.scores[i])-m.misses[i], 0), 1) }

// Examples returns the marked answers. The caller must not change them.
func (m *Model) Examples() []Example { return m.examples }
