package cdm

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// MaxItems bounds the labelled items of a fit or a diagnosis.
const MaxItems = 1000

// Settings choose a model. The zero value is RP-DINA with priors and the higher-order structure, which suits one class.
type Settings struct {
	Rule Rule
	// MaximumLikelihood turns off every prior and fits a free distribution of states, from equal shares.
	MaximumLikelihood bool
	// HigherOrder keeps the higher-order structure under MaximumLikelihood. With DINA, the model is named ho-dina.
	HigherOrder bool
}

// Fit estimates a model from the labelled items.
func Fit(d Data, settings Settings) (*Model, error) {
	return FitContext(context.Background(), d, settings)
}

// FitContext is [Fit], stopping with the context's error when it ends.
func FitContext(ctx context.Context, d Data, settings Settings) (*Model, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	m, columns, err := newModel(d, settings)
	if err != nil {
		return nil, err
	}
	c, err := newClasses(m)
	if err != nil {
		return nil, err
	}
	r := newResponses(m.Items, columns, d.Scores)
	f := fitter{model: m, priors: !settings.MaximumLikelihood}
	for j, totals := range r.totals(m.Items) {
		f.items = append(f.items, newItemFitter(&m.Items[j], totals, f.priors))
	}
	if c == nil {
		f.fitBySampling(ctx, r)
		return m, ctx.Err()
	}
	if !m.Population.HigherOrder() {
		m.Population.Shares = c.shares(m.Population)
	}
	// Most of the way can be gone on a sample.
	if n := len(r.rows) / warmUpRows; n >= 4 {
		f.converge(ctx, newExact(m, c, r.sample(n)), 100*tolerance)
	}
	m.Unconverged = !f.converge(ctx, newExact(m, c, r), tolerance)
	return m, ctx.Err()
}

// newModel lays out a model without tables, and returns each item's column in the data.
func newModel(d Data, settings Settings) (m *Model, columns []int, err error) {
	if len(d.Points) > MaxPoints {
		return nil, nil, &Error{Fault: TooManyPoints, Value: float64(len(d.Points)), Limit: MaxPoints}
	}
	rule := cmp.Or(settings.Rule, RPDINA)
	m = &Model{Name: string(rule), Points: d.Points, Hierarchy: d.Hierarchy}
	for j, item := range d.Items {
		if item.Labelled() {
			m.Items, columns = append(m.Items, ItemModel{Item: item, Rule: rule, Scores: scoreLevels(rule, d, j)}), append(columns, j)
			if err := m.Items[len(m.Items)-1].checkShape(); err != nil {
				return nil, nil, err
			}
		}
	}
	for _, row := range d.Scores {
		if slices.ContainsFunc(columns, func(j int) bool { return !IsMissing(row[j]) }) {
			m.FittedTo++
		}
	}
	if settings.HigherOrder {
		m.Name = "ho-" + m.Name
	}
	if settings.HigherOrder || !settings.MaximumLikelihood {
		m.Population.Intercepts = slices.Repeat([]float64{interceptMean}, len(d.Points))
		m.Population.Slopes = slices.Repeat([]float64{slopeMean}, len(d.Points))
	}
	return m, columns, m.checkSize()
}

func (m *Model) checkSize() error {
	if len(m.Items) > MaxItems {
		return &Error{Fault: TooManyItems, Value: float64(len(m.Items)), Limit: MaxItems}
	}
	return nil
}

// fitter runs EM on a model in place.
type fitter struct {
	model  *Model
	items  []*itemFitter
	priors bool
}

// maximise is the M-step. It returns the logarithm of the prior.
func (f *fitter) maximise(n counts) (logPrior float64) {
	for j, item := range f.items {
		logPrior += item.maximise(n.items[j])
	}
	p := &f.model.Population
	for k := range n.points {
		var part float64
		p.Intercepts[k], p.Slopes[k], part = maximisePoint(&n.points[k], p.Intercepts[k], p.Slopes[k], f.priors)
		logPrior += part
	}
	if n.states != nil {
		floats.ScaleTo(p.Shares, 1/floats.Sum(n.states), n.states)
	}
	return logPrior
}

const (
	tolerance  = 1e-8
	warmUpRows = 2000
	mostCycles = 1000
)

// converge runs EM, accelerated by SQUAREM: two steps, a leap along the curve that they show, and a step from there.
// A leap that loses ground is taken back. It stops when a cycle gains less than a share of the log-likelihood.
func (f *fitter) converge(ctx context.Context, e *exact, share float64) bool {
	logPrior := math.Inf(-1)
	// step returns the log posterior from before it.
	step := func() float64 {
		n := e.expect(f.model)
		height := n.logLikelihood + logPrior
		logPrior = f.maximise(n)
		return height
	}
	step()
	reach, last := 4.0, math.Inf(-1)
	var retreat []float64
	var retreatPrior, retreatHeight float64
	for cycle := 0; cycle < mostCycles && ctx.Err() == nil; cycle++ {
		x0 := f.parameters()
		height := step()
		if retreat != nil && !(height >= retreatHeight) {
			f.setParameters(retreat)
			logPrior, retreat, reach, last = retreatPrior, nil, max(1, reach/4), math.Inf(-1)
			continue
		}
		if height-last <= share*max(1000, math.Abs(height)) {
			return true
		}
		last = height
		x1 := f.parameters()
		retreatHeight = step()
		retreat, retreatPrior = f.parameters(), logPrior
		first := floats.SubTo(make([]float64, len(x0)), x1, x0)
		turn := floats.SubTo(x1, retreat, x1)
		floats.Sub(turn, first)
		length := max(1, floats.Norm(first, 2)/max(floats.Norm(turn, 2), 1e-300))
		if length >= reach {
			length, reach = reach, 4*reach
		}
		floats.AddScaled(x0, 2*length, first)
		floats.AddScaled(x0, length*length, turn)
		f.setParameters(x0)
		step()
	}
	return false
}

// distributions lists every part of the model that sums to 1.
func (f *fitter) distributions() (all [][]float64) {
	for j := range f.model.Items {
		all = append(all, f.model.Items[j].Table...)
	}
	return append(all, f.model.Population.Shares)
}

// logitScale puts intercepts and slopes on about the scale of the roots of probabilities.
const logitScale = 0.25

// parameters holds probabilities as square roots, so that any leap from them gives probabilities again.
func (f *fitter) parameters() []float64 {
	x := slices.Concat(f.model.Population.Intercepts, f.model.Population.Slopes)
	floats.Scale(logitScale, x)
	for _, distribution := range f.distributions() {
		for _, p := range distribution {
			x = append(x, math.Sqrt(p))
		}
	}
	return x
}

func (f *fitter) setParameters(x []float64) {
	for _, logits := range [][]float64{f.model.Population.Intercepts, f.model.Population.Slopes} {
		floats.ScaleTo(logits, 1/logitScale, x[:len(logits)])
		x = x[len(logits):]
	}
	for _, distribution := range f.distributions() {
		floats.MulTo(distribution, x[:len(distribution)], x[:len(distribution)])
		normalise(distribution)
		x = x[len(distribution):]
	}
}
