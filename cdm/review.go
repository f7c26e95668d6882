package cdm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Evidence says how far a result can be trusted. Its slices follow the result's items and points.
type Evidence struct {
	Items  []ItemFit
	Points []PointEvidence
	// Inseparable lists groups of points that the paper cannot tell apart.
	Inseparable [][]int
	// Answered counts each student's scores on labelled items. With none, a mastery is only the population's.
	Answered []int
	// Students counts those with any such score, and Thin says that they are too few to learn the items from.
	Students int
	Thin     bool
}

// ItemFit says how well the model describes an item. Figures are missing for an unlabelled item or without predictions.
type ItemFit struct {
	Answered int
	// Misfit is the root mean square gap between observed and predicted shares of full marks, over five bands of
	// students by their other scores, less what chance explains.
	Misfit float64
	// Poor marks a gap that is both large and beyond chance: check the item's knowledge points and its key.
	Poor bool
	// Uninformative marks an item on which masters and non-masters score about the same.
	Uninformative bool
}

// PointEvidence says how well the paper measures a knowledge point.
type PointEvidence struct {
	// Items counts the answered items that test it.
	Items int
	// Reliability is the share of the variance in mastery that the scores resolve, from 0 to 1.
	Reliability float64
	// Weak marks a point that the paper barely measures: its mastery is mostly inferred from the other points.
	Weak bool
	// OnlyWith lists other points that every one of its items also needs.
	OnlyWith []int
}

// The thresholds of a review.
const (
	// FewStudents is the number below which evidence is thin.
	FewStudents       = 30
	fitBands          = 5
	poorMisfit        = 0.1
	leastRise         = 0.1
	leastReliability  = 0.4
	leastItems        = 2
	chiSquareOneIn100 = 15.09 // with five degrees of freedom
)

// Review weighs the evidence behind any model's result for the data.
func Review(d Data, r *Result) Evidence {
	e := Evidence{Items: make([]ItemFit, len(r.Items)), Answered: make([]int, len(d.Scores))}
	totals := make([]float64, len(d.Scores))
	for i, row := range d.Scores {
		for j, score := range row {
			if item := &r.Items[j]; !IsMissing(score) {
				if e.Items[j].Answered++; item.Labelled() {
					e.Answered[i]++
					totals[i] += score / item.MaxScore
				}
			}
		}
		e.Students += min(e.Answered[i], 1)
	}
	e.Thin = e.Students < FewStudents
	var answered []Item
	for j, item := range r.Items {
		fit := &e.Items[j]
		if fit.Misfit = Missing(); !item.Labelled() || fit.Answered == 0 {
			continue
		}
		answered = append(answered, item.Item)
		if slip, known := item.Parameters["slip"]; known {
			fit.Uninformative = 1-slip-item.Parameters["guess"] < leastRise
		}
		if r.Predicted != nil {
			fit.Misfit, fit.Poor = misfit(d, r, j, totals, e.Answered)
		}
	}
	if e.Inseparable = r.Inseparable; r.States == nil {
		e.Inseparable = Inseparable(answered, len(r.Points))
	}
	for k, tests := range itemsOfPoints(answered, len(r.Points)) {
		p := PointEvidence{Items: len(tests), Reliability: reliability(r, k, e.Answered)}
		p.Weak = p.Items < leastItems || p.Reliability < leastReliability
		if len(tests) > 0 {
			p.OnlyWith = slices.DeleteFunc(slices.Clone(answered[tests[0]].Points), func(other int) bool {
				return other == k || slices.ContainsFunc(tests, func(j int) bool { return !slices.Contains(answered[j].Points, other) })
			})
		}
		e.Points = append(e.Points, p)
	}
	return e
}

func reliability(r *Result, k int, answered []int) float64 {
	var masteries []float64
	doubt := 0.0
	for i, row := range r.Mastery {
		if answered[i] > 0 {
			masteries, doubt = append(masteries, row[k]), doubt+r.Uncertainty[i][k]*r.Uncertainty[i][k]
		}
	}
	if doubt == 0 {
		return 1
	}
	// When everyone clearly holds a point or clearly lacks it, there is little variance and also little doubt.
	const leastVariance = 0.15
	doubt /= float64(len(masteries))
	return 1 - doubt/max(stat.PopVariance(masteries, nil)+doubt, leastVariance)
}

func misfit(d Data, r *Result, j int, totals []float64, answered []int) (gap float64, poor bool) {
	full := r.Items[j].MaxScore
	// Bands are cut between fine bins of the other scores, so equal students stay together and nothing is sorted.
	var bins [101]struct{ students, sum, squares float64 }
	students := 0.0
	for i, row := range d.Scores {
		if !IsMissing(row[j]) {
			rest := (totals[i] - row[j]/full) / float64(max(answered[i]-1, 1))
			residual := (row[j] - r.Predicted[i][j]) / full
			bin := &bins[min(int(rest*100+0.5), 100)]
			bin.students, bin.sum, bin.squares = bin.students+1, bin.sum+residual, bin.squares+residual*residual
			students++
		}
	}
	var sizes, sums, squares [fitBands]float64
	below := 0.0
	for _, bin := range bins {
		band := min(int((below+bin.students/2)/students*fitBands), fitBands-1)
		sizes[band], sums[band], squares[band] = sizes[band]+bin.students, sums[band]+bin.sum, squares[band]+bin.squares
		below += bin.students
	}
	excess, chiSquare := 0.0, 0.0
	for band, size := range sizes {
		if size > 0 {
			excess += (sums[band]*sums[band] - squares[band]) / size
			// The floor keeps a run of tiny residuals of one sign from counting as proof.
			chiSquare += sums[band] * sums[band] / max(squares[band], 0.02*size)
		}
	}
	gap = math.Sqrt(max(0, excess/students))
	return gap, gap > poorMisfit && chiSquare > chiSquareOneIn100
}
