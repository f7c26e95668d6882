// Package design builds and checks diagnostic tests. A test is complete when no two knowledge states that the hierarchy
// allows are expected to score alike on it.
package design

import (
	"errors"

	"gonum.org/v1/gonum/floats"

	"zhubi/cdm"
)

// MaxStates is the most knowledge states that are compared with each other.
const MaxStates = 1 << 16

// Refusals beside those of package cdm.
var (
	ErrTooManyMatrices = errors.New("design: too many matrices to list")
	ErrSettings        = errors.New("design: impossible simulation settings")
)

// Matrix is a Q matrix: the knowledge points of each item.
type Matrix []cdm.State

// Items gives each item one mark for each of its knowledge points, or one in all under a right-or-wrong rule.
// Under RP-DINA that is the scoring for which simplest complete matrices are defined.
func (m Matrix) Items(rule cdm.Rule) []cdm.ItemModel {
	items := make([]cdm.ItemModel, len(m))
	for j, needs := range m {
		items[j] = Outline(rule, cdm.Item{MaxScore: float64(needs.Count()), Points: needs.Points()}, needs.Count())
	}
	return items
}

// Outline is an item marked in so many even steps, without parameters: all that a design needs to know of it.
func Outline(rule cdm.Rule, item cdm.Item, steps int) cdm.ItemModel {
	if !rule.Graded() {
		steps = 1
	}
	return cdm.ItemModel{Item: item, Rule: rule, Scores: floats.Span(make([]float64, steps+1), 0, item.MaxScore)}
}

// Space is the knowledge states of a hierarchy.
type Space struct {
	States []cdm.State
	// Reachability has a column a knowledge point: the point with all its prerequisites.
	Reachability Matrix
}

// NewSpace refuses a hierarchy with more than [MaxStates] states.
func NewSpace(points int, hierarchy cdm.Hierarchy) (Space, error) {
	if points < 1 {
		return Space{}, &cdm.Error{Fault: cdm.NoLabelledItems}
	}
	states, err := hierarchy.States(points, MaxStates)
	if err != nil {
		return Space{}, err
	}
	return Space{states, hierarchy.Reachability(points)}, nil
}

// Complete reports whether the matrix tells every state apart when each knowledge point earns one mark.
func (s Space) Complete(m Matrix) bool { return len(s.confused(m.Items(cdm.RPDINA))) == 0 }

func (s Space) confused(items []cdm.ItemModel) confusion {
	groups := confusion{s.States}
	for j := range items {
		groups = groups.split(&items[j])
	}
	return groups
}

// confusion holds the groups of two or more states that score alike so far.
type confusion [][]cdm.State

// split returns what stays confused after one more item. States keep their order.
func (c confusion) split(item *cdm.ItemModel) (left confusion) {
	index := map[int]int{}
	for _, group := range c {
		var parts confusion
		for _, state := range group {
			score := item.Group(state)
			at, seen := index[score]
			if !seen {
				at, index[score], parts = len(parts), len(parts), append(parts, nil)
			}
			parts[at] = append(parts[at], state)
		}
		clear(index)
		for _, part := range parts {
			if len(part) > 1 {
				left = append(left, part)
			}
		}
	}
	return left
}

func (c confusion) states() (n int) {
	for _, group := range c {
		n += len(group)
	}
	return n
}

func (c confusion) pairs() (n int) {
	for _, group := range c {
		n += len(group) * (len(group) - 1) / 2
	}
	return n
}
