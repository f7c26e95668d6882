package irt

import (
	"encoding/json"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
)

// Abilities are standard normal, and integrals over them are sums over an even grid from -6 to 6.
const (
	nodes   = 61
	spacing = 0.2
	centre  = nodes / 2
)

func abilityAt(node int) float64 { return spacing * float64(node-centre) }

// grid holds one value for each node.
type grid [nodes]float64

// Errors for input that no model can be made from.
var (
	ErrItem     = errors.New("irt: an item needs positive full marks and discrimination, and rising thresholds and scores")
	ErrResponse = errors.New("irt: a response names no item, or its score is outside 0 to full marks")
)

// Response is one student's score on one item. Unanswered items have none.
type Response struct {
	Item  int
	Score float64
}

// Responses lists the cells of a row of scores that are not NaN.
func Responses(scores []float64) []Response {
	responses := make([]Response, 0, len(scores))
	for item, score := range scores {
		if !math.IsNaN(score) {
			responses = append(responses, Response{item, score})
		}
	}
	return responses
}

// Model is a set of calibrated items. It is read-only, and safe for concurrent use.
type Model struct {
	items []Item
	// logChance is indexed by item and category.
	logChance [][]grid
	expected  []grid
	logPrior  grid
}

// New makes a model of items whose parameters are known, such as the saved Items of a fitted one.
func New(items []Item) (*Model, error) {
	for _, item := range items {
		if !item.valid() {
			return nil, ErrItem
		}
	}
	return tabulate(items), nil
}

func tabulate(items []Item) *Model {
	m := &Model{items: items, logChance: make([][]grid, len(items)), expected: make([]grid, len(items))}
	for node := range nodes {
		m.logPrior[node] = -abilityAt(node)*abilityAt(node)/2 + math.Log(spacing/math.Sqrt(2*math.Pi))
	}
	for j, item := range items {
		m.logChance[j] = make([]grid, len(item.Scores))
		for node := range nodes {
			for category, score := range item.Scores {
				chance := item.Probability(category, abilityAt(node))
				m.logChance[j][category][node] = math.Log(chance)
				m.expected[j][node] += chance * score
			}
		}
	}
	return m
}

// Items returns the parameters, which the caller must not change.
func (m *Model) Items() []Item { return m.items }

// MarshalJSON saves the model as its items.
func (m *Model) MarshalJSON() ([]byte, error) { return json.Marshal(m.items) }

// UnmarshalJSON loads a saved model.
func (m *Model) UnmarshalJSON(data []byte) error {
	var items []Item
	if err := json.Unmarshal(data, &items); err != nil {
		return err
	}
	loaded, err := New(items)
	if err == nil {
		*m = *loaded
	}
	return err
}

// Ability is what a student's responses say about their ability.
type Ability struct {
	// Mean is the expected a posteriori estimate and SD its standard error. Without responses they are 0 and 1.
	Mean, SD float64
	// LogLikelihood is the marginal log-likelihood of the responses.
	LogLikelihood float64
	posterior     grid
}

// Ability estimates a student, who need not have been among those fitted. Each response must name one of the model's items.
func (m *Model) Ability(responses []Response) Ability {
	a := Ability{posterior: m.logPrior}
	weights := a.posterior[:]
	for _, r := range responses {
		floats.Add(weights, m.logChance[r.Item][m.items[r.Item].Category(r.Score)][:])
	}
	peak, total, square := floats.Max(weights), 0.0, 0.0
	for node, logWeight := range weights {
		weights[node] = 0
		if logWeight > peak-25 {
			weights[node] = math.Exp(logWeight - peak)
			total += weights[node]
		}
	}
	for node := range weights {
		weights[node] /= total
		a.Mean += weights[node] * abilityAt(node)
		square += weights[node] * abilityAt(node) * abilityAt(node)
	}
	a.SD = math.Sqrt(max(square-a.Mean*a.Mean, 0))
	a.LogLikelihood = peak + math.Log(total)
	return a
}

// Predict is a student's expected score on an item, averaged over the abilities that they may have.
func (m *Model) Predict(ability *Ability, item int) float64 {
	return floats.Dot(ability.posterior[:], m.expected[item][:])
}
