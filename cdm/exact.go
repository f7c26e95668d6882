package cdm

import (
	"encoding/binary"
	"math"

	"gonum.org/v1/gonum/floats"

	"zhubi/cdm/internal/vector"
	"zhubi/internal/parallel"
)

// counts are the expected numbers of students that an E-step finds.
type counts struct {
	// items holds a table for each item, shaped as its Table.
	items [][][]float64
	// points is filled for a higher-order population, and states for a free one.
	points        []pointCounts
	states        []float64
	logLikelihood float64
}

func newCounts(m *Model) counts {
	n := counts{items: make([][][]float64, len(m.Items))}
	for j := range m.Items {
		n.items[j] = NewMatrix(m.Items[j].groups(), len(m.Items[j].Scores), 0)
	}
	return n
}

// classes merges the states that no item tells apart.
type classes struct {
	*lattice
	ofState []int
	size    int
	// groups holds each item's group for each class.
	groups [][]uint16
}

// newClasses returns nil for a higher-order model with too many states to list.
func newClasses(m *Model) (*classes, error) {
	limit := MaxFreeStates
	if m.Population.HigherOrder() {
		limit = maxListedStates
	}
	l, err := newLattice(m.Hierarchy, len(m.Points), limit)
	if err != nil {
		if m.Population.HigherOrder() {
			err = nil
		}
		return nil, err
	}
	c := &classes{lattice: l, ofState: make([]int, len(l.states)), groups: make([][]uint16, len(m.Items))}
	known := map[string]int{}
	var key []byte
	for i, s := range l.states {
		key = key[:0]
		for j := range m.Items {
			key = binary.LittleEndian.AppendUint16(key, uint16(m.Items[j].Group(s)))
		}
		class, found := known[string(key)]
		if !found {
			class, known[string(key)] = c.size, c.size
			c.size++
			for j := range c.groups {
				c.groups[j] = append(c.groups[j], binary.LittleEndian.Uint16(key[2*j:]))
			}
		}
		c.ofState[i] = class
	}
	return c, nil
}

// prior returns the probability of each state and of each class, none of them 0.
func (c *classes) prior(p Population) (ofState, ofClass []float64) {
	ofState, ofClass = c.shares(p), make([]float64, c.size)
	for i := range ofState {
		ofState[i] = max(ofState[i], 1e-30)
		ofClass[c.ofState[i]] += ofState[i]
	}
	return ofState, ofClass
}

// exact is the E-step that sums over every class.
type exact struct {
	*classes
	*likelihood
	weights []float64
	// shards count fixed ranges of rows apart, so that sums do not depend on the number of cores.
	shards [][][]float64
}

func newExact(m *Model, c *classes, r responses) *exact {
	e := &exact{classes: c, likelihood: newLikelihood(m.Items, r.rows, c.size), weights: r.weights}
	shards := 1
	if work := len(r.rows) * c.size; work > 1<<24 && len(e.table)*c.size < 1<<22 {
		shards = 8
	} else if work > 1<<15 {
		shards = 2
	}
	for range shards {
		e.shards = append(e.shards, NewMatrix(len(e.table), c.size, 0))
	}
	return e
}

func (e *exact) expect(m *Model) counts {
	ofState, ofClass := e.prior(m.Population)
	e.fill(m.Items, e.groups, ofClass)
	size := (len(e.weights) + len(e.shards) - 1) / len(e.shards)
	sums := make([]float64, len(e.shards))
	parallel.Ranges(len(e.weights), size, func(from, to int) {
		shard, w, total := e.shards[from/size], make([]float64, e.size), logSum{pending: 1}
		for _, row := range shard {
			clear(row)
		}
		for i := from; i < to; i++ {
			sum, logScale := e.weigh(i, w)
			total.add(e.weights[i], sum, logScale)
			e.tally(i, e.weights[i]/sum, w, shard)
		}
		sums[from/size] = total.value()
	})
	n := newCounts(m)
	n.logLikelihood = floats.Sum(sums)
	perShare := e.collect(e.shards, e.groups, n.items)
	floats.Div(perShare, ofClass)
	if m.Population.HigherOrder() {
		n.points = e.count(func(state int) float64 { return perShare[e.ofState[state]] })
		return n
	}
	for i := range ofState {
		ofState[i] *= perShare[e.ofState[i]]
	}
	n.states = ofState
	return n
}

// logSum adds up weighted logarithms. Most rows are one student's, and their likelihoods can share a logarithm.
type logSum struct{ settled, pending float64 }

// add takes a likelihood of sum × exp(logScale).
func (s *logSum) add(weight, sum, logScale float64) {
	s.settled += weight * logScale
	switch product := s.pending * sum; {
	case weight != 1:
		s.settled += weight * math.Log(sum)
	case product < 1e-250:
		s.settled, s.pending = s.value(), sum
	default:
		s.pending = product
	}
}

func (s *logSum) value() float64 { return s.settled + math.Log(s.pending) }

// negligible is a posterior probability too small to show in any figure.
const negligible = 1e-8

// diagnose fills a posterior for each row.
func (c *classes) diagnose(m *Model, r responses, options Options, out *posteriors) {
	ofState, ofClass := c.prior(m.Population)
	// Every figure is a posterior mean, so each class gets a row of its own means.
	means := NewMatrix(c.size, len(out.means[0]), 0)
	likeliest := make([]int, c.size)
	for i, s := range c.states {
		class := c.ofState[i]
		ability := 0.0
		if m.Population.HigherOrder() {
			ability = meanAbility(&c.joint[i])
		}
		addFigures(means[class], ofState[i]/ofClass[class], m, s, ability)
		if best := likeliest[class]; c.ofState[best] != class || ofState[i] > ofState[best] {
			likeliest[class] = i
		}
	}
	// merit turns a class's posterior into what the estimator maximises.
	merit := make([]float64, c.size)
	for class, i := range likeliest {
		if merit[class] = 1 / ofClass[class]; options.Estimator == MAP {
			merit[class] *= ofState[i]
		}
	}
	l := newLikelihood(m.Items, r.rows, c.size)
	weighRows := func(items []ItemModel, use func(row int, w []float64, sum float64)) {
		l.fill(items, c.groups, ofClass)
		parallel.Ranges(len(r.rows), 512, func(from, to int) {
			w := make([]float64, c.size)
			for i := from; i < to; i++ {
				sum, logScale := l.weigh(i, w)
				out.logLikelihoods[i] = math.Log(sum) + logScale
				use(i, w, sum)
			}
		})
	}
	weighRows(m.discounted(), func(i int, w []float64, sum float64) {
		for class, weight := range w {
			if weight > negligible*sum {
				vector.AddScaled(out.means[i], weight/sum, means[class])
			}
		}
		if options.Estimator != EAP {
			floats.Mul(w, merit)
			out.states[i] = c.states[likeliest[floats.MaxIdx(w)]]
		}
	})
	if m.Doubt > 0 { // the log-likelihood is not discounted
		weighRows(m.Items, func(int, []float64, float64) {})
	}
}
