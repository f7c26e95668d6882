package cdm

import "math"

// Result is a diagnosis by any model. Its rows and columns are those of the [Data] that was diagnosed.
// A number that a model does not give is [Missing], and a slice is nil.
type Result struct {
	Model    string
	Students []string
	Points   []string
	Items    []ItemResult
	// Mastery has a row a student and a column a knowledge point, from 0 to 1.
	// For a model over states it is the posterior probability of mastery (EAP).
	Mastery [][]float64
	// Uncertainty is the standard deviation of each mastery. For a model over states it is √(p(1−p)).
	Uncertainty [][]float64
	// States holds each student's estimated knowledge state, for a model over states.
	States []State
	// Predicted has a row a student and a column an item: the expected score on the item's own scale.
	// It is missing for an unlabelled item.
	Predicted [][]float64
	// Ability is each student's general ability, on the standard normal scale.
	Ability []float64
	// PointDifficulty is higher for a harder knowledge point, from 0 to 1.
	PointDifficulty []float64
	// Inseparable lists groups of knowledge points that the paper cannot tell apart under this model.
	Inseparable [][]int

	LogLikelihood float64
	// Parameters counts the free parameters, for AIC and BIC.
	Parameters int
	// Sampled says that there were too many states to list, so the figures carry a small sampling error.
	Sampled bool
	// Unconverged says that fitting stopped at its limit of iterations.
	Unconverged bool
}

// ItemResult is an item with what a model learned about it.
type ItemResult struct {
	Item
	// Parameters are named by the model, and nil for an unlabelled item. A model over states gives "guess", the share of full
	// marks expected with none of the item's points, and "slip", the share lost with all of them.
	Parameters map[string]float64
}

// NewResult returns a result with the data's names, zeroed mastery and uncertainty, and nothing else known.
func NewResult(model string, d Data) *Result {
	r := &Result{
		Model: model, Students: d.Students, Points: d.Points, Items: make([]ItemResult, len(d.Items)),
		Mastery: NewMatrix(len(d.Students), len(d.Points), 0), Uncertainty: NewMatrix(len(d.Students), len(d.Points), 0),
		LogLikelihood: Missing(),
	}
	for j, item := range d.Items {
		r.Items[j].Item = item
	}
	return r
}

// AIC is Akaike's information criterion: lower is better, among models of the same scores.
func (r *Result) AIC() float64 { return 2*float64(r.Parameters) - 2*r.LogLikelihood }

// BIC is the Bayesian information criterion.
func (r *Result) BIC() float64 {
	return float64(r.Parameters)*math.Log(float64(len(r.Students))) - 2*r.LogLikelihood
}
