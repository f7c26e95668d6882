// Package hocdf is the hierarchical observation-based cognitive diagnosis framework of 方寒月 and 曹浪财: a monotone network from
// mastery of knowledge points to mastery of an item, which is the subjective score, and on to the objective score.
package hocdf

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
)

// MaxPoints is the most knowledge points that a model can have.
const MaxPoints = 64

// spread is the population's standard deviation of a logit of mastery. It fixes the scale, which the weights would otherwise share.
const spread = 0.7

// Errors for input that no model can be made from.
var (
	ErrDesign     = errors.New("hocdf: a design needs items and 1 to 64 knowledge points, and each item a rising list of them")
	ErrShares     = errors.New("hocdf: a student needs, for each item, a share of its marks from 0 to 1 or NaN")
	ErrNoAnswers  = errors.New("hocdf: no student answered any item")
	ErrParameters = errors.New("hocdf: the saved parameters do not fit the saved design")
)

// Item is what the model is told about an item.
type Item struct {
	// Points are the indices of the knowledge points that it needs, rising.
	Points     []int `json:"points"`
	Subjective bool  `json:"subjective"`
}

// Ablation removes parts of the model, as the paper's experiment does. The zero value is the whole model.
type Ablation struct {
	// SingleHead treats subjective items as objective, and partly right answers as wrong (the paper's hypothesis 1).
	SingleHead bool `json:"single_head,omitempty"`
	// NoLinearPath removes the layer without an activation (hypothesis 2).
	NoLinearPath bool `json:"no_linear_path,omitempty"`
}

// Design is a paper and the form of the model for it.
type Design struct {
	Points int    `json:"points"`
	Items  []Item `json:"items"`
	Ablation
}

func (d Design) check() error {
	if d.Points < 1 || d.Points > MaxPoints || len(d.Items) == 0 {
		return ErrDesign
	}
	for _, item := range d.Items {
		if len(item.Points) == 0 {
			return ErrDesign
		}
		for i, k := range item.Points {
			if k < 0 || k >= d.Points || i > 0 && k <= item.Points[i-1] {
				return ErrDesign
			}
		}
	}
	return nil
}

func (d Design) checkShares(shares []float64) error {
	if len(shares) != len(d.Items) || slices.ContainsFunc(shares, func(share float64) bool { return share < 0 || share > 1 }) {
		return ErrShares
	}
	return nil
}

// Model is a fitted network. It is read-only, safe for concurrent use, and saved and loaded as JSON.
type Model struct {
	*network
	// fitted is the parameters after their links.
	parameters, fitted []float64
}

// Fit trains a model on each student's share of each item's marks, NaN where unanswered.
// The same students in any order give the same model.
func Fit(ctx context.Context, design Design, shares [][]float64) (*Model, error) {
	if err := design.check(); err != nil {
		return nil, err
	}
	var present [][]float64
	for _, row := range shares {
		if err := design.checkShares(row); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(row, func(share float64) bool { return !math.IsNaN(share) }) {
			present = append(present, row)
		}
	}
	if len(present) == 0 {
		return nil, ErrNoAnswers
	}
	// Sorting makes the sums and batches, and so the result, independent of the order of the sheet.
	slices.SortFunc(present, slices.Compare)
	n := newNetwork(design, noiseOf(present))
	parameters, err := train(ctx, n, present)
	if err != nil {
		return nil, err
	}
	return &Model{n, parameters, n.values(parameters)}, nil
}

// Difficulties are how hard each of an item's knowledge points is in that item, from 0 to 1, in the order of its Points.
func (m *Model) Difficulties(item int) []float64 {
	return slices.Clone(m.difficulties[item].of(m.fitted))
}

// PointDifficulties are from 0 to 1, and above one half where a point's items on average ask more than the median student has.
// Difficulty alone would mislead: only its distance from mastery enters the network.
func (m *Model) PointDifficulties() []float64 {
	difficulties, items := make([]float64, m.Points), make([]float64, m.Points)
	for j, item := range m.Items {
		for n, k := range item.Points {
			difficulties[k] += m.difficulties[j].of(m.fitted)[n]
			items[k]++
		}
	}
	for k, mean := range m.means.of(m.fitted) {
		gap := difficulties[k] - items[k]*sigmoid(mean)
		difficulties[k] = 0.5 + gap/max(items[k], 1)/2
	}
	return difficulties
}

type saved struct {
	Design
	Noise      []float64 `json:"noise"`
	Parameters []float64 `json:"parameters"`
}

// MarshalJSON saves the model, which holds nothing about any one student.
func (m *Model) MarshalJSON() ([]byte, error) {
	return json.Marshal(saved{m.Design, m.noise, m.parameters})
}

// UnmarshalJSON loads a saved model.
func (m *Model) UnmarshalJSON(data []byte) error {
	var s saved
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	if err := s.check(); err != nil {
		return err
	}
	if len(s.Noise) != len(s.Items) || slices.Min(s.Noise) < 1e-3 {
		return ErrParameters
	}
	n := newNetwork(s.Design, s.Noise)
	// Training cannot move a parameter this far; beyond it the links overflow.
	const limit = 25
	if len(s.Parameters) != len(n.priors) || slices.ContainsFunc(s.Parameters, func(x float64) bool { return math.Abs(x) > limit }) {
		return ErrParameters
	}
	*m = Model{n, s.Parameters, n.values(s.Parameters)}
	return nil
}
