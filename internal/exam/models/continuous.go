package models

import (
	"context"
	"encoding/json"
	"slices"

	"zhubi/cdm"
	"zhubi/internal/parallel"
	"zhubi/internal/problem"
)

// continuousModel is a model whose masteries are degrees rather than states: HoCDF, or the IRT baseline.
// It knows the paper by id and name, and leaves the arithmetic to its estimator.
type continuousModel struct {
	Name   string   `json:"name"`
	Points []string `json:"knowledge_points"`
	// Items are the labelled items, in the estimator's order.
	Items     []cdm.Item          `json:"items"`
	Estimator continuousEstimator `json:"estimator"`
}

// continuousEstimator is saved and loaded as JSON. Its rows are shares of the marks of the paper's items.
type continuousEstimator interface {
	fit(ctx context.Context, points int, paper []cdm.Item, shares [][]float64) error
	// matches reports whether a loaded estimator is whole and made for the paper.
	matches(points int, paper []cdm.Item) bool
	// describe fills in what is known of the paper, and returns each item's parameters.
	describe(r *cdm.Result, paper []cdm.Item) []map[string]float64
	// diagnose fills in one student, and returns their expected shares. It is called concurrently.
	diagnose(r *cdm.Result, student int, paper []cdm.Item, shares []float64) ([]float64, error)
}

var needsPriors = problem.NewKind("needs_priors",
	"the model %s has no maximum-likelihood estimate; use the default estimate", "%s 模型不支持极大似然估计，请使用默认的估计方法")

func continuousKind(name string, estimator func() continuousEstimator) modelKind {
	fit := func(ctx context.Context, data cdm.Data, options Options) (diagnoser, error) {
		if options.MaximumLikelihood {
			return nil, needsPriors.At(problem.Place{}, name)
		}
		m := &continuousModel{name, data.Points, nil, estimator()}
		for _, item := range data.Items {
			if item.Labelled() {
				m.Items = append(m.Items, item)
			}
		}
		if err := data.Validate(); err != nil {
			return nil, err
		}
		data, columns, err := data.Align(m.Points, m.Items, cdm.Hierarchy{})
		if err != nil {
			return nil, err
		}
		return m, m.Estimator.fit(ctx, len(m.Points), m.Items, m.shares(data, columns))
	}
	return modelKind{name: name, fit: fit, blank: func() diagnoser { return &continuousModel{Estimator: estimator()} }}
}

func (m *continuousModel) DiagnoseContext(ctx context.Context, data cdm.Data, options cdm.Options) (*cdm.Result, error) {
	data, columns, err := data.Align(m.Points, m.Items, cdm.Hierarchy{})
	if err != nil {
		return nil, err
	}
	r := cdm.NewResult(m.Name, data)
	for j, parameters := range m.Estimator.describe(r, m.Items) {
		if columns[j] >= 0 {
			r.Items[columns[j]].Parameters = parameters
		}
	}
	if !options.SkipPredictions {
		r.Predicted = cdm.NewMatrix(len(data.Students), len(data.Items), cdm.Missing())
	}
	shares, failures := m.shares(data, columns), make([]error, len(data.Students))
	parallel.For(len(shares), func(i int) {
		if failures[i] = ctx.Err(); failures[i] != nil {
			return
		}
		var expected []float64
		expected, failures[i] = m.Estimator.diagnose(r, i, m.Items, shares[i])
		for j, share := range expected {
			if r.Predicted != nil && columns[j] >= 0 {
				r.Predicted[i][columns[j]] = share * m.Items[j].MaxScore
			}
		}
	})
	if i := slices.IndexFunc(failures, func(err error) bool { return err != nil }); i >= 0 {
		return nil, failures[i]
	}
	return r, nil
}

func (m *continuousModel) shares(data cdm.Data, columns []int) [][]float64 {
	shares := cdm.NewMatrix(len(data.Scores), len(columns), cdm.Missing())
	for i, row := range data.Scores {
		for j, column := range columns {
			if column >= 0 {
				shares[i][j] = min(row[column]/m.Items[j].MaxScore, 1)
			}
		}
	}
	return shares
}

func (m *continuousModel) UnmarshalJSON(text []byte) error {
	type fields continuousModel
	if err := json.Unmarshal(text, (*fields)(m)); err != nil {
		return err
	}
	unlabelled := slices.ContainsFunc(m.Items, func(item cdm.Item) bool { return !item.Labelled() })
	if unlabelled || m.Estimator == nil || !m.Estimator.matches(len(m.Points), m.Items) {
		return &cdm.Error{Fault: cdm.BadParameters}
	}
	return cdm.ValidatePaper(m.Points, m.Items, cdm.Hierarchy{})
}
