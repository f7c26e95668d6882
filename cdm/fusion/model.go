package fusion

import (
	"context"
	"encoding/json"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"zhubi/cdm"
)

// Model is a fitted fusion model. It can be saved as JSON, and holds nothing about any one student.
type Model struct {
	Points []string    `json:"knowledge_points"`
	Links  []cdm.Link  `json:"hierarchy,omitempty"`
	Items  []ItemModel `json:"items"`
	// Shares follow [cdm.Hierarchy.States].
	Shares      []float64 `json:"shares"`
	Unconverged bool      `json:"unconverged,omitempty"`
}

// UnmarshalJSON loads a model and validates it.
func (m *Model) UnmarshalJSON(text []byte) error {
	type fields Model
	if err := json.Unmarshal(text, (*fields)(m)); err != nil {
		return err
	}
	_, _, _, err := m.layOut()
	return err
}

// layOut validates the model on the way to its paper, hierarchy and states.
func (m *Model) layOut() (paper []cdm.Item, hierarchy cdm.Hierarchy, states []cdm.State, err error) {
	notChance := func(p float64) bool { return !(p > 0 && p <= 1) }
	bad := slices.ContainsFunc(m.Shares, notChance)
	for _, item := range m.Items {
		paper = append(paper, item.Item)
		bad = bad || !item.Labelled() || len(item.Penalties) != len(item.Points) || slices.ContainsFunc(item.Penalties, notChance) ||
			notChance(item.Baseline) || !(item.Completeness >= 0 && item.Completeness <= maxCompleteness)
	}
	if hierarchy, err = cdm.NewHierarchy(m.Points, m.Links); err == nil {
		states, err = hierarchy.States(len(m.Points), MaxStates)
	}
	if err == nil && (bad || len(states) != len(m.Shares)) {
		err = &cdm.Error{Fault: cdm.BadParameters}
	}
	if err == nil {
		err = cdm.ValidatePaper(m.Points, paper, hierarchy)
	}
	return paper, hierarchy, states, err
}

// DiagnoseContext gives each student's mastery without refitting. Each item's parameters are "pi", "c" and "r:" with the
// name of each of its points. Result.Ability is left out, since the residual ability is not a general one.
func (m *Model) DiagnoseContext(ctx context.Context, d cdm.Data, options cdm.Options) (*cdm.Result, error) {
	paper, hierarchy, states, err := m.layOut()
	if err != nil {
		return nil, err
	}
	d, columns, err := d.Align(m.Points, paper, hierarchy)
	if err != nil {
		return nil, err
	}
	f, r := fit{data: d, states: states, shares: m.Shares}, cdm.NewResult(Name, d)
	r.Unconverged, r.Parameters, r.States = m.Unconverged, len(states)-1, make([]cdm.State, len(d.Students))
	r.Inseparable = cdm.Inseparable(d.Items, len(d.Points))
	for j, item := range m.Items {
		if r.Parameters += 2 + len(item.Points); columns[j] < 0 {
			continue
		}
		f.items = append(f.items, newItem(columns[j], item, states))
		parameters := map[string]float64{"pi": item.Baseline, "c": item.Completeness}
		for n, k := range item.Points {
			parameters["r:"+d.Points[k]] = item.Penalties[n]
		}
		r.Items[columns[j]].Parameters = parameters
	}
	if !options.SkipPredictions {
		r.Predicted = cdm.NewMatrix(len(d.Students), len(d.Items), cdm.Missing())
	}
	weights := make([]float64, len(states))
	r.LogLikelihood = f.eachPosterior(func(i int, posterior []float64) {
		for c := range states {
			weights[c] = floats.Sum(posterior[c*nodes : (c+1)*nodes])
		}
		f.setMastery(r, i, weights, options.Estimator)
		if r.Predicted != nil {
			for _, item := range f.items {
				r.Predicted[i][item.column] = item.MaxScore * floats.Dot(posterior, item.chance[1])
			}
		}
	})
	return r, ctx.Err()
}

// setMastery fills in a student from their posterior over the states, which it uses up.
func (f *fit) setMastery(r *cdm.Result, student int, weights []float64, estimator cdm.Estimator) {
	mastery := r.Mastery[student]
	for c, state := range f.states {
		for _, k := range state.Points() {
			mastery[k] = min(mastery[k]+weights[c], 1)
		}
	}
	for k, p := range mastery {
		if r.Uncertainty[student][k] = math.Sqrt(p * (1 - p)); p > 0.5 {
			r.States[student] |= 1 << k
		}
	}
	if estimator == cdm.MLE {
		floats.Div(weights, f.shares)
	}
	if estimator != cdm.EAP {
		r.States[student] = f.states[floats.MaxIdx(weights)]
	}
}
