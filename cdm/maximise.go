package cdm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// The default priors. They matter in one class and fade with more students.
const (
	// priorStudents is the weight of an item's prior, as a number of students.
	priorStudents = 10
	// priorLogOdds is how much likelier full marks are expected to be, against none, for a master than a non-master.
	priorLogOdds = 2.5
	// risePrior is the power of each effect in the prior. Any value above 0 keeps knowledge from lowering a score.
	risePrior = 0.5
	// recentreShare discounts the discrimination of a first fit, which flatters the items.
	recentreShare = 0.7

	interceptMean, interceptSD = 0.0, 1.5
	slopeMean, slopeSD         = 1.8, 0.6
)

const (
	// Without priors, these keep estimates finite and move nothing else.
	tinyCount = 1e-6
	flatSD    = 100
)

// itemFitter is the M-step of one item.
type itemFitter struct {
	item *ItemModel
	// totals counts the students in each category.
	totals []float64
	// worth is how many right-or-wrong answers the prior takes a score to stand for.
	worth float64
	// typical is the part of the tilt at which the prior expects the item's own spread of scores.
	typical float64
	// prior is a table of imagined students.
	prior [][]float64
	// cells has a term for each entry of the table, then one for each effect if there are priors.
	// It is nil where the counts' shares are the answer.
	cells []term
	// x holds, for each score above 0, the chance of reaching it by guessing and then each effect. RRUM holds logarithms.
	// A soft item holds the parameters of [itemFitter.tiltTerms].
	x []float64
	// For a soft item: the paper's leniency, and the counts of the last step.
	leniency float64
	counts   [][]float64
}

// newItemFitter also gives the item its starting table.
func newItemFitter(item *ItemModel, totals []float64, worth float64, priors bool) *itemFitter {
	categories := len(item.Scores)
	f := &itemFitter{item: item, totals: totals, worth: worth, typical: 0.5, leniency: firstLeniency, prior: NewMatrix(item.groups(), categories, tinyCount)}
	item.Table = NewMatrix(item.groups(), categories, 0)
	if points := len(item.Points); item.Soft {
		f.x = append(slices.Repeat([]float64{1 / float64(points)}, points), make([]float64, categories+points)...)
	} else if !item.Rule.saturated() && (priors || item.Rule.byPattern() || item.Rule == RPDINA && categories > 2) {
		f.layOut(priors)
	}
	start := f.imagine(priorLogOdds)
	if priors {
		f.prior = start
	} else if categories == 2 { // guess = slip = 0.2, where other programs start
		for group, row := range start {
			row[1] = 0.2 + 0.6*item.share(group)
			row[0] = 1 - row[1]
		}
	}
	f.maximise(start)
	return f
}

// imagine returns a table of students whose scores have the item's own spread, tilted toward each group's ideal score.
// A prior centred there suits a very hard or very easy item as well as a middling one.
func (f *itemFitter) imagine(logOdds float64) [][]float64 {
	item := f.item
	table := NewMatrix(item.groups(), len(item.Scores), 0)
	logOdds *= f.worth
	for group, row := range table {
		for y := range row {
			row[y] = (f.totals[y] + 0.5) * math.Exp(logOdds*(f.lean(group)-f.typical)*item.Scores[y]/item.MaxScore)
		}
		floats.Scale(priorStudents/float64(len(table))/floats.Sum(row), row)
	}
	return table
}

// layOut writes each category's probability as P(reach it) − P(reach the next).
func (f *itemFitter) layOut(priors bool) {
	item := f.item
	steps, effects := len(item.Scores)-1, item.effects()
	reach := func(cell *term, group, t int, sign float64) {
		first := (t - 1) * (effects + 1)
		cell.add(first, sign)
		for _, effect := range State(item.active(group, t)).Points() {
			cell.add(first+1+effect, sign)
		}
	}
	for group := range item.groups() {
		if item.Rule == RRUM {
			wrong, right := term{curve: failureCurve}, term{curve: lineCurve}
			reach(&wrong, group, 1, 1)
			reach(&right, group, 1, 1)
			f.cells = append(f.cells, wrong, right)
			continue
		}
		for y := range steps + 1 {
			cell := term{curve: logCurve, offset: 1}
			if y > 0 {
				cell.offset = 0
				reach(&cell, group, y, 1)
			}
			if y < steps {
				reach(&cell, group, y+1, -1)
			}
			f.cells = append(f.cells, cell)
		}
	}
	for t := range steps {
		guess, rise := 0.2*float64(steps-t)/float64(steps), 0.6
		if item.Rule == RRUM {
			guess, rise = math.Log(0.2), math.Log(4)
		}
		f.x = append(f.x, guess)
		for range effects {
			if priors {
				f.cells = append(f.cells, term{logCurve, risePrior / float64(steps*effects), 0, []int{len(f.x)}, []float64{1}})
			}
			f.x = append(f.x, rise/float64(effects))
		}
	}
}

// maximise sets the item's table from expected counts, and returns its part of what [fitter.maximise] does.
func (f *itemFitter) maximise(counts [][]float64) (gain float64) {
	table, categories := f.item.Table, len(f.item.Scores)
	for group, row := range table {
		gain -= logChanceOf(counts[group], row)
		floats.AddTo(row, counts[group], f.prior[group])
	}
	if f.item.Soft {
		f.counts = counts
		gain += f.fitTilt(table, f.x, tiltSD)
	} else if f.cells != nil {
		entries := f.cells[:len(table)*categories]
		for n := range entries {
			entries[n].weight = table[n/categories][n%categories]
		}
		maximise(f.cells, f.x)
		for n := range entries {
			logChance, _, _ := entries[n].curve(entries[n].argument(f.x))
			table[n/categories][n%categories] = math.Exp(logChance)
		}
		gain += sumTerms(f.cells[len(entries):], f.x)
	}
	for group, row := range table {
		normalise(row)
		gain += logChanceOf(counts[group], row) + logChanceOf(f.prior[group], row)
	}
	return gain
}

func logChanceOf(counts, chances []float64) (sum float64) {
	for y, count := range counts {
		sum += count * math.Log(max(chances[y], leastChance))
	}
	return sum
}

// maximisePoint fits one point's intercept and slope, and returns its part of what [fitter.maximise] does.
func maximisePoint(n *pointCounts, intercept, slope *float64, priors bool) (gain float64) {
	spreads := []float64{interceptSD, slopeSD}
	if !priors {
		spreads = []float64{flatSD, flatSD}
	}
	both := []int{0, 1}
	terms := []term{
		{bellCurve, 1 / (spreads[0] * spreads[0]), -interceptMean, both[:1], []float64{1}},
		{bellCurve, 1 / (spreads[1] * spreads[1]), -slopeMean, both[1:], []float64{1}},
	}
	for q := range nodes {
		terms = append(terms,
			term{logisticCurve, n.held[q], 0, both, []float64{1, abilityAt(q)}},
			term{logisticCurve, max(0, n.eligible[q]-n.held[q]), 0, both, []float64{-1, -abilityAt(q)}})
	}
	x := []float64{*intercept, *slope}
	before := sumTerms(terms[2:], x)
	maximise(terms, x)
	*intercept, *slope = x[0], x[1]
	return sumTerms(terms, x) - before
}
