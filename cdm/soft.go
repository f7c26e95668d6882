package cdm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"zhubi/internal/parallel"
)

// Under priors, RP-DINA is fitted softly. Its strict form gives every score level its own slip and guess, which one class
// cannot estimate, and singles out the one level that is exactly the ideal score, so half a mark can overturn a verdict.
// Here the chance of a score is the level's own frequency times exp(tilt × score), and the tilt rises with each point
// held. The ideal score is where the prior expects the tilt to be.

const (
	// tiltSD is how far, in log odds, one point's rise is expected to stray from the paper's pattern.
	tiltSD = 0.5
	// tiltPrior is the power of each rise in the prior, which keeps it above 0.
	tiltPrior = 0.1
	// firstLeniency starts the fit. At 0 the points count as in the ideal score, and at 1 each counts on its own.
	firstLeniency = 0.4
	// defaultDoubt discounts a diagnosis for what the model leaves out: the items were learned from these same students,
	// and skill comes in degrees, so a student's answers on a point are more alike than independent ones would be.
	defaultDoubt = 0.25
	// cellStudents for each score step is the number in a cell of the table at which they count as much as the curve.
	cellStudents = 3
	// unexplainedShare is the part of a lone item's variance that is taken to remain among students in one state.
	unexplainedShare = 0.5
	// mostWorth keeps a class that all scored much the same from being split over half a mark.
	mostWorth = 6
)

// worthOf is how many right-or-wrong answers the prior takes an item's score to stand for. That is one, and the other
// items on its points then show what it is really worth. A written item that alone tests its points has no such check, and
// at the worth of one choice they would follow the student's other points instead of its marks.
func worthOf(item *ItemModel, totals []float64, tests [][]int) float64 {
	if !item.Soft || len(item.Scores) == 2 || slices.ContainsFunc(item.Points, func(k int) bool { return len(tests[k]) > 1 }) {
		return 1
	}
	students := slices.Clone(totals[:len(item.Scores)])
	floats.AddConst(0.5, students)
	mean, variance := stat.PopMeanVariance(item.Scores, students)
	// The mean of n right-or-wrong answers has 1/n of the variance of one.
	return min(mean*(item.MaxScore-mean)/(unexplainedShare*variance), mostWorth)
}

// lean is the part of the whole tilt that the prior expects of a group.
func (f *itemFitter) lean(group int) float64 {
	item := f.item
	if !item.Soft {
		return item.share(group)
	}
	return (1-f.leniency)*item.share(group) + f.leniency*float64(group)/float64(len(item.Points))
}

// tiltTerms is the log posterior of a table of students, as a Poisson regression. Its parameters are each point's rise,
// each category's frequency, and the size of each group after the first. The last 2 × points terms are the prior.
func (f *itemFitter) tiltTerms(students [][]float64, spread float64) []term {
	item, points := f.item, len(f.item.Points)
	terms := make([]term, 0, 2*len(students)*len(item.Scores)+2*points)
	for group, row := range students {
		for y, count := range row {
			cell := term{curve: expCurve, weight: 1, parameters: make([]int, 0, group+2), factors: make([]float64, 0, group+2)}
			cell.add(points+y, 1)
			if group > 0 {
				cell.add(points+len(row)+group-1, 1)
			}
			for k := range group {
				cell.add(k, item.Scores[y]/item.MaxScore)
			}
			terms = append(terms, cell, term{lineCurve, count, 0, cell.parameters, cell.factors})
		}
	}
	for k := range points {
		stray := term{curve: bellCurve, weight: 1 / (spread * spread)}
		stray.add(k, 1)
		for other := range points {
			stray.add(other, f.lean(k)-f.lean(k+1))
		}
		terms = append(terms, stray, term{logCurve, tiltPrior, 0, []int{k}, []float64{1}})
	}
	return terms
}

// fitTilt moves x to the curve that fits a table of students, and puts the curve in their place. It returns the log prior.
func (f *itemFitter) fitTilt(table [][]float64, x []float64, spread float64) float64 {
	terms := f.tiltTerms(table, spread)
	maximise(terms, x)
	for group, row := range table {
		for y := range row {
			row[y] = math.Exp(terms[2*(group*len(row)+y)].argument(x))
		}
		normalise(row)
	}
	return sumTerms(terms[len(terms)-2*len(f.item.Points):], x)
}

// support is how well a leniency explains the item's last counts, as a logarithm.
func (f *itemFitter) support(leniency float64) float64 {
	trial := *f
	trial.leniency = leniency
	table := trial.imagine(priorLogOdds)
	for group, row := range table {
		floats.AddScaledTo(row, f.counts[group], 0.1, row) // a little of the prior keeps every estimate finite
	}
	height := trial.fitTilt(table, slices.Clone(f.x), tiltSD/2)
	for group, row := range table {
		height += logChanceOf(f.counts[group], row)
	}
	return height
}

// learnLeniency finds how much it helps, on this paper, to hold part of an item's points: the posterior mean over a grid.
func (f *fitter) learnLeniency() {
	grid := floats.Span(make([]float64, 6), 0, 1)
	heights := make([]float64, len(grid))
	parallel.For(len(grid), func(n int) {
		for _, item := range f.items {
			if len(item.item.Points) > 1 {
				heights[n] += item.support(grid[n])
			}
		}
	})
	total, mean := floats.LogSumExp(heights), 0.0
	for n, height := range heights {
		mean += grid[n] * math.Exp(height-total)
	}
	for _, item := range f.items {
		item.leniency = mean
	}
}

// followCrowds moves the cells that many students fill from the curve toward what they did, so that a large exam
// learns any shape. Knowledge still never lowers the chance of reaching a score.
func (f *itemFitter) followCrowds() {
	if len(f.item.Scores) == 2 {
		return
	}
	curve := cellStudents * float64(len(f.item.Scores)-1)
	reached := make([]float64, len(f.item.Scores)+1)
	for group, row := range f.item.Table {
		students := floats.Sum(f.counts[group])
		for y := range row {
			row[y] *= (f.counts[group][y] + curve) / (students*row[y] + curve)
		}
		normalise(row)
		above := 0.0
		for y := len(row) - 1; y >= 0; y-- {
			above += row[y]
			reached[y] = max(reached[y], above)
			row[y] = reached[y] - reached[y+1]
		}
	}
}
