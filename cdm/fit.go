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
	f := newFitter(m, r, !settings.MaximumLikelihood)
	if c == nil {
		f.fitBySampling(ctx, r)
		f.finish()
		return m, ctx.Err()
	}
	if !m.Population.HigherOrder() {
		m.Population.Shares = c.shares(m.Population)
	}
	e := newExact(m, c, r)
	// A rough fit, on a sample if the exam is large, centres the priors and goes most of the way.
	rough, n, settled := e, 1, settledGain
	if len(r.rows) >= 4*roughRows {
		n = len(r.rows) / roughRows
	}
	if f.soft {
		n, settled = max(n, min(len(r.rows)/softRoughRows, 4)), softSettledGain
	}
	if n > 1 {
		rough = newExact(m, c, r.sample(n))
	}
	if n > 1 || f.priors {
		f.converge(ctx, rough, roughGain*float64(n))
	}
	if n > 1 {
		f.reviveStates()
	}
	if f.soft {
		for range leniencyRounds {
			f.recentre()
			f.converge(ctx, rough, roughGain*float64(n))
		}
	}
	f.recentre()
	m.Unconverged = !f.converge(ctx, e, settled*max(1, float64(m.FittedTo)/roughRows))
	f.finish()
	return m, ctx.Err()
}

const (
	roughRows = 2000
	// A soft fit has several rough fits, and dearer steps since it merges fewer states. Nothing is compared with its likelihood.
	softRoughRows, softSettledGain = 1000, 1e-2
	// leniencyRounds are further rough fits, since leniency and the states that show it settle together.
	leniencyRounds = 2
	// A fit is rough, or settled, when about this much log-likelihood is left to gain for each roughRows students.
	roughGain, settledGain = 0.2, 1e-4
)

// finish completes a soft fit.
func (f *fitter) finish() {
	if !f.soft {
		return
	}
	for _, item := range f.items {
		item.followCrowds()
	}
	f.model.Doubt = defaultDoubt
}

// reviveStates gives a share back to the rare states that a sample had none of; EM is slow to raise a share from near 0.
func (f *fitter) reviveStates() {
	shares := f.model.Population.Shares
	floats.AddConst(0.1/float64(len(shares)), shares)
	normalise(shares)
}

// newModel lays out a model without tables, and returns each item's column in the data.
func newModel(d Data, settings Settings) (m *Model, columns []int, err error) {
	if len(d.Points) > MaxPoints {
		return nil, nil, &Error{Fault: TooManyPoints, Value: float64(len(d.Points)), Limit: MaxPoints}
	}
	rule := cmp.Or(settings.Rule, RPDINA)
	soft := rule == RPDINA && !settings.MaximumLikelihood
	m = &Model{Name: string(rule), Points: d.Points, Hierarchy: d.Hierarchy}
	for j, item := range d.Items {
		if item.Labelled() {
			m.Items, columns = append(m.Items, ItemModel{Item: item, Rule: rule, Soft: soft, Scores: scoreLevels(rule, d, j)}), append(columns, j)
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
	// soft says that the items are.
	soft bool
	// past keeps the curvature that one soft fit learned for the next, which starts near its end.
	past []leap
}

// newFitter also gives the items their starting tables.
func newFitter(m *Model, r responses, priors bool) *fitter {
	f := &fitter{model: m, priors: priors, soft: m.Items[0].Soft}
	tests := itemsOfPoints(m.Paper(), len(m.Points))
	for j, totals := range r.totals(m.Items) {
		f.items = append(f.items, newItemFitter(&m.Items[j], totals, worthOf(&m.Items[j], totals, tests), priors))
	}
	return f
}

// maximise is the M-step. It returns a lower bound on the log posterior of the new parameters, less the log-likelihood
// of the old ones. The bound holds even if the old ones were outside the model, as a leap can leave them.
func (f *fitter) maximise(n counts) (gain float64) {
	for j, item := range f.items {
		gain += item.maximise(n.items[j])
	}
	p := &f.model.Population
	for k := range n.points {
		gain += maximisePoint(&n.points[k], &p.Intercepts[k], &p.Slopes[k], f.priors)
	}
	if n.states != nil {
		gain -= logChanceOf(n.states, p.Shares)
		floats.ScaleTo(p.Shares, 1/floats.Sum(n.states), n.states)
		gain += logChanceOf(n.states, p.Shares)
	}
	return gain
}

// recentre moves the items' priors to the discrimination that this paper's items typically show, so that neither a paper
// of sharp items nor one of noisy items is pulled toward a fixed idea of a good item.
func (f *fitter) recentre() {
	if !f.priors {
		return
	}
	if f.soft {
		f.learnLeniency()
	}
	var logOdds []float64
	for _, item := range f.model.Items {
		guess, slip := item.Guess(), item.Slip()
		logOdds = append(logOdds, math.Log((1-slip)*(1-guess)/(slip*guess)))
	}
	slices.Sort(logOdds)
	for _, item := range f.items {
		item.prior = item.imagine(max(1, recentreShare*logOdds[len(logOdds)/2]))
	}
}
