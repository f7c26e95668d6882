package cdm

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestRulesMatchTheirFormulas(t *testing.T) {
	item := Item{ID: "1", MaxScore: 2, Points: []int{0, 2}}
	// The chances of each category for a student who holds one of the two points.
	for rule, want := range map[Rule][]float64{
		RPDINA: {0.1, 0.85, 0.05}, PDINA: {0.8, 0.15, 0.05}, PDINO: {0.1, 0.1, 0.8}, PACDM: {0.45, 0.125, 0.425},
		DINA: {0.8, 0.2}, DINO: {0.2, 0.8}, ACDM: {0.5, 0.5}, RRUM: {0.6, 0.4},
	} {
		slip, guess := []float64{0.2}, []float64{0.2}
		if rule.Graded() {
			slip, guess = []float64{0.1, 0.2}, []float64{0.2, 0.05}
		}
		m := must(NewItemModel(rule, item, slip, guess))
		if got := m.Probabilities(StateOf(1, 2)); !floats.EqualApprox(got, want, 1e-12) {
			t.Errorf("%s: got %v, want %v", rule, got, want)
		}
	}
	if _, err := NewItemModel(RPDINA, item, []float64{0.2, 0.1}, []float64{0.2, 0.1}); faultOf(err) != BadParameters {
		t.Errorf("slips that fall: %v", err)
	}
}

func TestIdealScoresRoundDown(t *testing.T) {
	m := must(NewItemModel(RPDINA, Item{ID: "1", MaxScore: 4, Points: []int{0, 1, 2}}, make([]float64, 4), make([]float64, 4)))
	if got := []float64{m.Expected(0), m.Expected(0b100), m.Expected(0b101), m.Expected(0b111)}; !slices.Equal(got, []float64{0, 1, 2, 4}) {
		t.Errorf("got %v", got)
	}
}

func TestScoreLevelsComeFromTheScores(t *testing.T) {
	for _, test := range []struct {
		rule         Rule
		scores, want []float64
	}{
		{RPDINA, []float64{0, 6, 6}, []float64{0, 6}},
		{RPDINA, []float64{2.5, Missing(), 0.1 + 0.2, 0.3}, []float64{0, 0.3, 2.5, 6}},
		{RPDINA, floats.Span(make([]float64, 61), 0, 6), floats.Span(make([]float64, 13), 0, 6)},
		{DINA, []float64{0, 5.5, 6}, []float64{0, 6}},
	} {
		d := Data{Items: []Item{{MaxScore: 6}}}
		for _, score := range test.scores {
			d.Scores = append(d.Scores, []float64{score})
		}
		if got := scoreLevels(test.rule, d, 0); !slices.Equal(got, test.want) {
			t.Errorf("got %v, want %v", got, test.want)
		}
	}
	m := ItemModel{Item: Item{MaxScore: 6}, Rule: DINA, Scores: []float64{0, 6}}
	if m.Category(5.5) != 0 || m.Category(6) != 1 {
		t.Error("only full marks are right under a right-or-wrong rule")
	}
}
