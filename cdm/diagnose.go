package cdm

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Estimator is a way to call a student's knowledge state.
type Estimator int

const (
	// EAP holds each point whose probability of mastery is above one half. It gets the most points right.
	EAP Estimator = iota
	// MAP is the most probable whole state.
	MAP
	// MLE is the state under which the answers are likeliest, whatever the population.
	MLE
)

// Options say what a diagnosis gives.
type Options struct {
	Estimator Estimator
	// SkipPredictions leaves Result.Predicted nil, which saves time and memory on a large exam.
	SkipPredictions bool
}

// posteriors holds what is known of each distinct row.
type posteriors struct {
	// means has the posterior mean of each point, then of ability, then of each item's score if predictions are wanted.
	means          [][]float64
	states         []State
	logLikelihoods []float64
}

// discounted returns the items with their tables raised to 1 − Doubt, so that the rows are no longer distributions.
func (m *Model) discounted() []ItemModel {
	if m.Doubt == 0 {
		return m.Items
	}
	items := slices.Clone(m.Items)
	for j, item := range m.Items {
		items[j].Table = NewMatrix(len(item.Table), len(item.Scores), 0)
		for group, row := range item.Table {
			for y, chance := range row {
				items[j].Table[group][y] = math.Pow(chance, 1-m.Doubt)
			}
		}
	}
	return items
}

// addFigures adds a state's part to a row of means.
func addFigures(means []float64, weight float64, m *Model, s State, ability float64) {
	points := len(m.Points)
	for k := range points {
		means[k] += weight * float64(s>>k&1)
	}
	means[points] += weight * ability
	for j := range means[points+1:] {
		means[points+1+j] += weight * m.Items[j].Expected(s)
	}
}

// Diagnose gives each student's mastery, without refitting: a student's result depends only on the model and their own scores.
// Items are matched by id, and the knowledge points and the hierarchy are the model's.
func (m *Model) Diagnose(d Data, options Options) (*Result, error) {
	return m.DiagnoseContext(context.Background(), d, options)
}

// DiagnoseContext is [Model.Diagnose], stopping with the context's error when it ends.
func (m *Model) DiagnoseContext(ctx context.Context, d Data, options Options) (*Result, error) {
	if err := m.Validate(); err != nil {
		return nil, err
	}
	if err := m.checkSize(); err != nil {
		return nil, err
	}
	d, columns, err := d.Align(m.Points, m.Paper(), m.Hierarchy)
	if err != nil {
		return nil, err
	}
	c, err := newClasses(m)
	if err != nil {
		return nil, err
	}
	r := newResponses(m.Items, columns, d.Scores)
	figures := len(m.Points) + 1
	if !options.SkipPredictions {
		figures += len(m.Items)
	}
	out := &posteriors{NewMatrix(len(r.rows), figures, 0), make([]State, len(r.rows)), make([]float64, len(r.rows))}
	if c == nil {
		newSampler(m).diagnose(ctx, r, options, out)
	} else {
		c.diagnose(m, r, options, out)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result := m.describe(d, columns)
	result.Sampled, result.LogLikelihood = c == nil, floats.Dot(r.weights, out.logLikelihoods)
	if !options.SkipPredictions {
		result.Predicted = NewMatrix(len(d.Students), len(d.Items), Missing())
	}
	standard := newStandard(m, d)
	for i, row := range r.ofStudent {
		state := out.states[row]
		if copy(result.Mastery[i], out.means[row]); standard != nil {
			state = standard.apply(d.Items, d.Scores[i], result.Mastery[i], state)
		}
		result.setStudent(i, out.means[row], columns)
		if options.Estimator != EAP {
			result.States[i] = state
		}
	}
	return result, nil
}

// setStudent completes a student whose mastery is filled in.
func (r *Result) setStudent(i int, means []float64, columns []int) {
	points := len(r.Points)
	for k, mean := range r.Mastery[i] {
		p := min(mean, 1)
		r.Mastery[i][k], r.Uncertainty[i][k] = p, math.Sqrt(p*(1-p))
		r.PointDifficulty[k] += (1 - p) / float64(len(r.Students))
		if p > 0.5+1e-6 { // an even chance is not mastery, however it was rounded
			r.States[i] |= 1 << k
		}
	}
	if r.Ability != nil {
		r.Ability[i] = means[points]
	}
	for j, score := range means[points+1:] {
		if column := columns[j]; column >= 0 {
			r.Predicted[i][column] = min(score, r.Items[column].MaxScore)
		}
	}
}

// Align gives the data the Q matrix and hierarchy of the paper that a model was fitted to, matching items by id.
// It returns the column of each of the paper's items, or -1.
func (d Data) Align(points []string, paper []Item, hierarchy Hierarchy) (Data, []int, error) {
	index := make(map[string]int, len(paper))
	for j := range paper {
		index[paper[j].ID] = j
	}
	columns := slices.Repeat([]int{-1}, len(paper))
	items := slices.Clone(d.Items)
	for column, item := range items {
		j, known := index[item.ID]
		if !known {
			if item.Labelled() {
				return d, nil, &Error{Fault: ItemNotInModel, Item: item.ID}
			}
			continue
		}
		own := paper[j]
		if item.MaxScore != own.MaxScore || item.Labelled() && !slices.Equal(pointNames(item, d.Points), pointNames(own, points)) {
			return d, nil, &Error{Fault: ItemChanged, Item: item.ID}
		}
		items[column], columns[j] = own, column
	}
	d.Items, d.Points, d.Hierarchy = items, points, hierarchy
	return d, columns, d.Validate()
}

func pointNames(item Item, points []string) (names []string) {
	for k, name := range points {
		if slices.Contains(item.Points, k) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// describe starts a result with what does not depend on the students.
func (m *Model) describe(d Data, columns []int) *Result {
	r := NewResult(m.Name, d)
	r.Unconverged, r.Inseparable = m.Unconverged, m.inseparable(d, columns)
	r.States, r.PointDifficulty = make([]State, len(d.Students)), make([]float64, len(m.Points))
	if m.Population.HigherOrder() {
		r.Ability = make([]float64, len(d.Students))
	}
	r.Parameters = 2*len(m.Population.Slopes) + max(0, len(m.Population.Shares)-1)
	for j, column := range columns {
		item := &m.Items[j]
		if r.Parameters += item.freeParameters(); column >= 0 {
			r.Items[column].Parameters = map[string]float64{"guess": item.Guess(), "slip": item.Slip()}
		}
	}
	return r
}

// inseparable groups the points that the answered items always test together, unless a prerequisite link and
// a partial score show which of two is missing.
func (m *Model) inseparable(d Data, columns []int) [][]int {
	var answered Model
	for j, column := range columns {
		if column >= 0 && slices.ContainsFunc(d.Scores, func(row []float64) bool { return !IsMissing(row[column]) }) {
			answered.Items = append(answered.Items, m.Items[j])
		}
	}
	reach := m.Hierarchy.Reachability(len(m.Points))
	return alwaysTogether(answered.Paper(), len(m.Points), func(k, l int) bool {
		if reach[k].Has(l) {
			k, l = l, k
		}
		return reach[l].Has(k) && slices.ContainsFunc(answered.Items, func(item ItemModel) bool {
			item.Soft = false // a tilt is too little to tell them apart by
			one := item.Group(^StateOf(l))
			return one != item.Group(^StateOf(k, l)) && one != item.Group(^State(0))
		})
	})
}

// Inseparable groups the points that the items always test together.
func Inseparable(items []Item, points int) [][]int {
	return alwaysTogether(items, points, func(_, _ int) bool { return false })
}

func alwaysTogether(items []Item, points int, toldApart func(k, l int) bool) (groups [][]int) {
	tests := itemsOfPoints(items, points)
	for k := range points {
		at := slices.IndexFunc(groups, func(group []int) bool { return slices.Equal(tests[group[0]], tests[k]) && !toldApart(group[0], k) })
		if at >= 0 {
			groups[at] = append(groups[at], k)
		} else if len(tests[k]) > 0 {
			groups = append(groups, []int{k})
		}
	}
	return slices.DeleteFunc(groups, func(group []int) bool { return len(group) < 2 })
}

func itemsOfPoints(items []Item, points int) [][]int {
	tests := make([][]int, points)
	for j, item := range items {
		for _, k := range item.Points {
			tests[k] = append(tests[k], j)
		}
	}
	return tests
}
