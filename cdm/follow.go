package cdm

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"zhubi/internal/parallel"
)

// Standing is what is known of one student from the sittings so far. Its slices follow the points of some [Data].
type Standing struct {
	// Mastery is the latest probability of mastery, or [Missing] for a point of which nothing is known yet.
	Mastery []float64
	// Elapsed is the time since each mastery was estimated, where 1 is the usual time between two exams.
	Elapsed []float64
	// Ability is on the standard normal scale, or [Missing].
	Ability float64
}

func (s Standing) isKnown() bool {
	return !IsMissing(s.Ability) || slices.ContainsFunc(s.Mastery, func(p float64) bool { return !IsMissing(p) })
}

const (
	// followRounds of EM settle the rates of change. The items' priors are centred again at every followStage.
	followRounds, followStage = 18, 6
	// followRows bounds the students whom the items and rates are learned from.
	followRows = 1000
)

// Follow diagnoses one more sitting, taking each student's standing before it as their prior, with room to learn and to
// forget. How much they did of each is learned from the sitting itself, and so are its items unless a model is given.
// Where nothing is known of anyone, the result is that of [Fit] and [Model.Diagnose].
//
// Before has an entry for each of the data's students. The result holds only Mastery, Uncertainty, States,
// PointDifficulty and Ability.
func Follow(ctx context.Context, d Data, given *Model, before []Standing) (*Result, error) {
	if err := d.Validate(); err != nil {
		return nil, err
	}
	misshapen := func(s Standing) bool { return len(s.Mastery) != len(d.Points) || len(s.Elapsed) != len(d.Points) }
	if len(before) != len(d.Students) || slices.ContainsFunc(before, misshapen) || given != nil && !slices.Equal(given.Points, d.Points) {
		return nil, &Error{Fault: BadShape}
	}
	if !slices.ContainsFunc(before, Standing.isKnown) {
		return diagnoseAfresh(ctx, d, given)
	}
	f, err := newFollower(d, given, before)
	if err != nil {
		return nil, err
	}
	for round := 1; round <= followRounds && ctx.Err() == nil; round++ {
		f.learn(round)
	}
	return f.diagnose(ctx)
}

func diagnoseAfresh(ctx context.Context, d Data, m *Model) (_ *Result, err error) {
	if m == nil {
		if m, err = FitContext(ctx, d, Settings{}); err != nil {
			return nil, err
		}
	}
	return m.DiagnoseContext(ctx, d, Options{SkipPredictions: true})
}

// follower runs EM on one sitting whose students have a past.
type follower struct {
	data    Data
	model   *Model
	columns []int
	before  []Standing
	answers responses
	change  *change
	// fitter is nil if the items were given.
	fitter *fitter
}

func newFollower(d Data, given *Model, before []Standing) (f *follower, err error) {
	f = &follower{data: d, model: given, before: before, change: newChange(len(d.Points))}
	if given == nil {
		f.model, f.columns, err = newModel(d, Settings{})
	} else if err = cmp.Or(given.Validate(), given.checkSize()); err == nil {
		f.data, f.columns, err = d.Align(given.Points, given.Paper(), given.Hierarchy)
	}
	if err != nil {
		return nil, err
	}
	if f.answers = newResponses(f.model.Items, f.columns, d.Scores); given == nil {
		f.fitter = newFitter(f.model, f.answers, true)
	}
	return f, nil
}

// learn is one round of EM.
func (f *follower) learn(round int) {
	items, changes := newCounts(f.model).items, make([]changeCounts, len(f.data.Points))
	b := newBeliefs(f.model, f.model.Items, f.change)
	for i := 0; i < len(f.before); i += 1 + (len(f.before)-1)/followRows {
		b.settle(f.answers.rows[f.answers.ofStudent[i]], f.before[i])
		b.count(items, changes)
	}
	if f.change.maximise(changes); f.fitter == nil {
		return
	}
	for j, item := range f.fitter.items {
		item.maximise(items[j])
	}
	if round == followRounds {
		f.fitter.finish()
	} else if round%followStage == 0 {
		for j, item := range f.fitter.items {
			item.typical = item.meanLean(items[j])
		}
		f.fitter.recentre()
	}
}

func (f *follower) diagnose(ctx context.Context) (*Result, error) {
	d, points := f.data, len(f.data.Points)
	means, items := NewMatrix(len(d.Students), points+1, 0), f.model.discounted()
	parallel.Ranges(len(means), 256, func(from, to int) {
		b := newBeliefs(f.model, items, f.change)
		for i := from; i < to && ctx.Err() == nil; i++ {
			b.settle(f.answers.rows[f.answers.ofStudent[i]], f.before[i])
			for k, odds := range b.odds {
				means[i][k] = chanceOf(odds)
			}
			means[i][points] = meanAbility(&b.ability)
		}
	})
	result, standard := NewResult(f.model.Name, d), newStandard(f.model, d)
	result.States, result.PointDifficulty, result.Ability = make([]State, len(means)), make([]float64, points), make([]float64, len(means))
	for i, own := range means {
		if copy(result.Mastery[i], own); standard != nil {
			standard.apply(d.Items, d.Scores[i], result.Mastery[i], 0)
		}
		result.setStudent(i, own, nil)
	}
	return result, ctx.Err()
}

// meanLean lets an item's prior expect as many masters as the students' past shows. A lone exam must expect half.
func (f *itemFitter) meanLean(counts [][]float64) float64 {
	sum, students := 0.5, 1.0
	for group, row := range counts {
		sum, students = sum+floats.Sum(row)*f.lean(group), students+floats.Sum(row)
	}
	return sum / students
}
