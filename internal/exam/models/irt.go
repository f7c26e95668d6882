package models

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"zhubi/cdm"
	"zhubi/cdm/irt"
)

// irtEstimator has one ability a student. Its mastery of a point is the share of the marks expected on the point's items.
type irtEstimator struct {
	Model *irt.Model `json:"items"`
}

func irtKind() modelKind {
	return continuousKind("irt", func() continuousEstimator { return &irtEstimator{} })
}

func (e *irtEstimator) fit(ctx context.Context, _ int, paper []cdm.Item, shares [][]float64) (err error) {
	students := make([][]irt.Response, len(shares))
	for i, row := range shares {
		students[i] = irt.Responses(row)
	}
	e.Model, err = irt.Fit(ctx, slices.Repeat([]float64{1}, len(paper)), students)
	return err
}

func (e *irtEstimator) matches(_ int, paper []cdm.Item) bool {
	notShares := func(item irt.Item) bool { return item.Scores[0] != 0 || slices.Max(item.Scores) != 1 }
	return e.Model != nil && len(e.Model.Items()) == len(paper) && !slices.ContainsFunc(e.Model.Items(), notShares)
}

func (e *irtEstimator) describe(r *cdm.Result, paper []cdm.Item) (parameters []map[string]float64) {
	for _, item := range e.Model.Items() {
		parameters = append(parameters, map[string]float64{"discrimination": item.Discrimination, "difficulty": stat.Mean(item.Thresholds, nil)})
	}
	r.Ability = make([]float64, len(r.Students))
	anyone := e.Model.Ability(nil)
	r.PointDifficulty = meanByPoint(paper, len(r.Points), func(j int) float64 { return 1 - e.Model.Predict(&anyone, j) })
	return parameters
}

func (e *irtEstimator) diagnose(r *cdm.Result, student int, paper []cdm.Item, shares []float64) ([]float64, error) {
	ability, expected := e.Model.Ability(irt.Responses(shares)), make([]float64, len(paper))
	for j := range expected {
		expected[j] = math.Min(e.Model.Predict(&ability, j), 1)
	}
	r.Ability[student] = ability.Mean
	r.Mastery[student] = meanByPoint(paper, len(r.Points), func(j int) float64 { return expected[j] })
	r.Uncertainty[student] = meanByPoint(paper, len(r.Points), func(j int) float64 {
		item := e.Model.Items()[j]
		return (item.Expected(ability.Mean+ability.SD) - item.Expected(ability.Mean-ability.SD)) / 2
	})
	return expected, nil
}

// meanByPoint averages a figure over each point's items. A point without any gets one half: nothing is known of it.
func meanByPoint(paper []cdm.Item, points int, figure func(item int) float64) []float64 {
	means, counts := slices.Repeat([]float64{0.5}, points), make([]float64, points)
	for j, item := range paper {
		value := figure(j)
		for _, k := range item.Points {
			counts[k]++
			means[k] += (value - means[k]) / counts[k]
		}
	}
	return means
}
