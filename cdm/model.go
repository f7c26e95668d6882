package cdm

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
)

// Model is a paper's items and a population. It comes from [Fit], from JSON, or from given parameters.
// Its methods only read it, so they may be called concurrently.
type Model struct {
	Name   string   `json:"name"`
	Points []string `json:"knowledge_points"`
	// Items are the labelled items.
	Items      []ItemModel `json:"items"`
	Hierarchy  Hierarchy   `json:"-"`
	Population Population  `json:"population"`
	// Doubt, from 0 up to 1, discounts the evidence of every score in a diagnosis: likelihoods are raised to 1 − Doubt.
	Doubt float64 `json:"doubt,omitempty"`
	// FittedTo is the number of students behind the parameters, or 0 if they were given.
	FittedTo    int  `json:"fitted_to"`
	Unconverged bool `json:"unconverged,omitempty"`
}

// The limits on listing states.
const (
	// MaxFreeStates bounds a population without the higher-order structure.
	MaxFreeStates = 1 << 14
	// maxListedStates is where a higher-order population changes from exact sums to sampling.
	maxListedStates = 1 << 12
	// MaxPriorStates bounds [Model.Prior].
	MaxPriorStates = 1 << 20
)

// Paper returns the items without their parameters.
func (m *Model) Paper() []Item {
	items := make([]Item, len(m.Items))
	for j := range items {
		items[j] = m.Items[j].Item
	}
	return items
}

// Validate checks a model that was filled in directly.
func (m *Model) Validate() error {
	if len(m.Points) > MaxPoints {
		return &Error{Fault: TooManyPoints, Value: float64(len(m.Points)), Limit: MaxPoints}
	}
	if err := ValidatePaper(m.Points, m.Paper(), m.Hierarchy); err != nil {
		return err
	}
	for j := range m.Items {
		if err := m.Items[j].Validate(); err != nil {
			return err
		}
	}
	if !(m.Doubt >= 0 && m.Doubt < 1) {
		return &Error{Fault: BadParameters}
	}
	p := m.Population
	if p.HigherOrder() {
		if len(p.Slopes) != len(m.Points) || len(p.Intercepts) != len(m.Points) || len(p.Shares) > 0 ||
			!(floats.Norm(p.Slopes, 1)+floats.Norm(p.Intercepts, 1) < 1e9) {
			return &Error{Fault: BadParameters}
		}
	} else if len(p.Shares) > 0 {
		states, err := m.Hierarchy.States(len(m.Points), len(p.Shares))
		if err != nil || len(states) != len(p.Shares) || !isDistribution(p.Shares) {
			return &Error{Fault: BadParameters}
		}
	}
	return nil
}

// Prior lists the allowed states, as [Hierarchy.States] does, with their probabilities.
func (m *Model) Prior() ([]State, []float64, error) {
	l, err := newLattice(m.Hierarchy, len(m.Points), MaxPriorStates)
	if err != nil {
		return nil, nil, err
	}
	return l.states, l.shares(m.Population), nil
}

// Simulate draws students from the population and their scores from the items. It also returns their true states.
func (m *Model) Simulate(students int, rng *rand.Rand) (Data, []State, error) {
	if err := m.Validate(); err != nil {
		return Data{}, nil, err
	}
	states := make([]State, students)
	if p := m.Population; p.HigherOrder() {
		order := m.Hierarchy.Order(len(m.Points))
		for i := range states {
			ability := rng.NormFloat64()
			for _, k := range order {
				if states[i].Covers(StateOf(m.Hierarchy.Prerequisites(k)...)) && rng.Float64() < logistic(p.Intercepts[k]+p.Slopes[k]*ability) {
					states[i] |= 1 << k
				}
			}
		}
		return m.Answer(states, rng), states, nil
	}
	allowed, shares, err := m.Prior()
	if err != nil {
		return Data{}, nil, err
	}
	floats.CumSum(shares, shares)
	for i := range states {
		at, _ := slices.BinarySearch(shares, rng.Float64())
		states[i] = allowed[min(at, len(allowed)-1)]
	}
	return m.Answer(states, rng), states, nil
}

// Answer simulates the scores of one student in each of the given states.
func (m *Model) Answer(states []State, rng *rand.Rand) Data {
	d := Data{Items: m.Paper(), Points: m.Points, Hierarchy: m.Hierarchy, Scores: NewMatrix(len(states), len(m.Items), 0)}
	for i, s := range states {
		d.Students = append(d.Students, "S"+strconv.Itoa(i+1))
		for j := range m.Items {
			d.Scores[i][j] = m.Items[j].Scores[m.Items[j].Draw(s, rng)]
		}
	}
	return d
}

// modelFields has a model's fields without its methods.
type modelFields Model

type modelJSON struct {
	*modelFields
	Links []Link `json:"hierarchy,omitempty"`
}

// MarshalJSON saves the model. It holds nothing about any one student.
func (m *Model) MarshalJSON() ([]byte, error) {
	return json.Marshal(modelJSON{(*modelFields)(m), m.Hierarchy.Links(m.Points)})
}

// UnmarshalJSON loads a model and validates it.
func (m *Model) UnmarshalJSON(text []byte) (err error) {
	saved := modelJSON{modelFields: (*modelFields)(m)}
	if err := json.Unmarshal(text, &saved); err != nil {
		return err
	}
	if m.Hierarchy, err = NewHierarchy(m.Points, saved.Links); err != nil {
		return err
	}
	return m.Validate()
}
