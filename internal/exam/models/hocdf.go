package models

import (
	"context"
	"reflect"

	"zhubi/cdm"
	"zhubi/cdm/hocdf"
	"zhubi/internal/problem"
)

type hocdfEstimator struct {
	ablation hocdf.Ablation
	Network  *hocdf.Model `json:"network"`
}

func hocdfKind(name string, ablation hocdf.Ablation) modelKind {
	return continuousKind(name, func() continuousEstimator { return &hocdfEstimator{ablation: ablation} })
}

var tooManyNetworkPoints = problem.NewKind("too_many_points",
	"there are %d knowledge points and this model takes %d; merge some, or use the model irt, which takes any number",
	"共有 %d 个知识点，此模型最多支持 %d 个；请合并知识点，或改用 irt 模型")

func (e *hocdfEstimator) design(points int, paper []cdm.Item) hocdf.Design {
	design := hocdf.Design{Points: points, Ablation: e.ablation}
	for _, item := range paper {
		design.Items = append(design.Items, hocdf.Item{Points: item.Points, Subjective: item.Subjective})
	}
	return design
}

func (e *hocdfEstimator) fit(ctx context.Context, points int, paper []cdm.Item, shares [][]float64) (err error) {
	if points > hocdf.MaxPoints {
		return tooManyNetworkPoints.At(problem.Place{}, points, hocdf.MaxPoints)
	}
	e.Network, err = hocdf.Fit(ctx, e.design(points, paper), shares)
	return err
}

func (e *hocdfEstimator) matches(points int, paper []cdm.Item) bool {
	return e.Network != nil && reflect.DeepEqual(e.Network.Design, e.design(points, paper))
}

func (e *hocdfEstimator) describe(r *cdm.Result, paper []cdm.Item) []map[string]float64 {
	parameters := make([]map[string]float64, len(paper))
	for j, item := range paper {
		parameters[j] = map[string]float64{}
		for n, difficulty := range e.Network.Difficulties(j) {
			parameters[j]["difficulty:"+r.Points[item.Points[n]]] = difficulty
		}
	}
	r.PointDifficulty = e.Network.PointDifficulties()
	return parameters
}

func (e *hocdfEstimator) diagnose(r *cdm.Result, student int, _ []cdm.Item, shares []float64) ([]float64, error) {
	s, err := e.Network.Diagnose(shares)
	copy(r.Mastery[student], s.Mastery)
	copy(r.Uncertainty[student], s.SD)
	return s.Predicted, err
}
