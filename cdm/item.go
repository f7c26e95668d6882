package cdm

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// ItemModel is a labelled item with its response rule and parameters. It can be used without a [Model].
type ItemModel struct {
	Item
	Rule Rule `json:"rule"`
	// Soft marks an RP-DINA item that was fitted under priors. Its groups are the numbers of points held.
	Soft bool `json:"soft,omitempty"`
	// Scores holds the score of each category, ascending from 0 to full marks.
	Scores []float64 `json:"scores"`
	// Table has a row for each [ItemModel.Group], with the probability of each category.
	Table [][]float64 `json:"table"`
}

// NewItemModel builds an item with len(slip) equal steps up to full marks; a right-or-wrong rule takes one.
// slip[t] is the chance that a master falls short of step t+1, and guess[t] that a non-master reaches it, so slips
// ascend and guesses descend. Under the additive, multiplicative and saturated rules every point has the same effect.
func NewItemModel(rule Rule, item Item, slip, guess []float64) (ItemModel, error) {
	steps := len(slip)
	m := ItemModel{Item: item, Rule: rule, Scores: evenScores(item.MaxScore, max(steps, 1))}
	if steps == 0 || len(guess) != steps {
		return m, &Error{Fault: BadParameters, Item: item.ID}
	}
	if err := m.checkShape(); err != nil {
		return m, err
	}
	m.Table = NewMatrix(m.groups(), steps+1, 0)
	for group, row := range m.Table {
		row[0] = 1
		for t := 1; t <= steps; t++ {
			low, high := guess[t-1], 1-slip[t-1]
			held := float64(bits.OnesCount(uint(m.active(group, t)))) / float64(m.effects())
			if row[t] = low + held*(high-low); rule == RRUM {
				row[t] = math.Pow(low, 1-held) * math.Pow(high, held)
			}
			if row[t-1] -= row[t]; math.Abs(row[t-1]) < scoreSlack {
				row[t-1] = 0
			}
		}
	}
	return m, m.Validate()
}

func evenScores(full float64, steps int) []float64 {
	scores := floats.Span(make([]float64, steps+1), 0, full)
	scores[steps] = full
	return scores
}

// mostCategories leaves a byte room for the missing cell.
const mostCategories = 255

func (m *ItemModel) checkShape() error {
	n := len(m.Scores)
	switch {
	case m.Rule.byPattern() && len(m.Points) > MaxItemPoints:
		return &Error{Fault: TooManyItemPoints, Item: m.ID, Value: float64(len(m.Points)), Limit: MaxItemPoints}
	case !slices.Contains(Rules(), m.Rule), m.Soft && m.Rule != RPDINA, !m.Labelled(), n < 2, n > mostCategories, n > 2 && !m.Rule.Graded(),
		!(m.MaxScore > 0), m.Scores[0] != 0, m.Scores[n-1] != m.MaxScore, !slices.IsSorted(m.Scores):
		return &Error{Fault: BadParameters, Item: m.ID}
	}
	return nil
}

// Validate checks an item that was filled in directly or read from a file.
func (m *ItemModel) Validate() error {
	if err := m.checkShape(); err != nil {
		return err
	}
	bad := func(row []float64) bool { return len(row) != len(m.Scores) || !isDistribution(row) }
	if len(m.Table) != m.groups() || slices.ContainsFunc(m.Table, bad) {
		return &Error{Fault: BadParameters, Item: m.ID}
	}
	return nil
}

func isDistribution(p []float64) bool {
	return len(p) > 0 && floats.Min(p) >= 0 && math.Abs(floats.Sum(p)-1) < 1e-6
}

// Probabilities gives the chance of each category for a state. The caller must not change them.
func (m *ItemModel) Probabilities(s State) []float64 { return m.Table[m.Group(s)] }

// Expected is a state's mean score.
func (m *ItemModel) Expected(s State) float64 { return floats.Dot(m.Probabilities(s), m.Scores) }

// Draw simulates the category of a state's answer.
func (m *ItemModel) Draw(s State, rng *rand.Rand) int { return draw(m.Probabilities(s), rng.Float64()) }

// draw picks an index by its weight; at is uniform up to the sum of the weights.
func draw(weights []float64, at float64) int {
	for i, weight := range weights {
		if at -= weight; at < 0 {
			return i
		}
	}
	return floats.MaxIdx(weights)
}

// Category is the category nearest to a score. Under a right-or-wrong rule, it is 1 only for full marks.
func (m *ItemModel) Category(score float64) int {
	if !m.Rule.Graded() {
		return m.categoryBelow(score / m.MaxScore)
	}
	category := 0
	for category+1 < len(m.Scores) && 2*score > m.Scores[category]+m.Scores[category+1] {
		category++
	}
	return category
}

// categoryBelow is the highest category within a share of full marks.
func (m *ItemModel) categoryBelow(share float64) int {
	category := len(m.Scores) - 1
	for category > 0 && m.Scores[category] > (share+scoreSlack)*m.MaxScore {
		category--
	}
	return category
}

// Guess is the share of full marks expected with none of the item's points.
func (m *ItemModel) Guess() float64 { return m.Expected(0) / m.MaxScore }

// Slip is the share of full marks expected to be lost with all of the item's points.
func (m *ItemModel) Slip() float64 { return max(0, 1-m.Expected(^State(0))/m.MaxScore) }

// MaxSteps bounds the score levels of a fitted item. Finer marks add parameters and next to no information.
const MaxSteps = 12

// scoreLevels are 0, full marks and whatever else students got, so that half marks and all-or-nothing items need no
// setting. An item with too many levels gets even ones.
func scoreLevels(rule Rule, d Data, column int) []float64 {
	full := d.Items[column].MaxScore
	levels := []float64{0, full}
	if !rule.Graded() {
		return levels
	}
	for _, row := range d.Scores {
		score := row[column]
		if !(score > 0 && score < full) {
			continue
		}
		score = math.Round(score*1e6) / 1e6
		if at, found := slices.BinarySearch(levels, score); !found && score < full-1e-6 {
			if levels = slices.Insert(levels, at, score); len(levels) > MaxSteps+1 {
				return evenScores(full, MaxSteps)
			}
		}
	}
	return levels
}
