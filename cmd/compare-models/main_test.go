package main

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"zhubi/cdm"
	"zhubi/internal/sharedtest"
)

func TestOnlyHiddenCellsAreJudged(t *testing.T) {
	d := cdm.Data{Scores: [][]float64{{4, 4, 4, 4, 4, cdm.Missing()}}}
	for range d.Scores[0] {
		d.Items = append(d.Items, cdm.Item{MaxScore: 4, Points: []int{0}})
	}
	all, objective, subjective := hiddenErrors(d, keep(d, 60, 1), cdm.NewMatrix(1, 6, 3))
	if all != (errorSum{2, 0.5, 0.125}) || objective != all || subjective.cells != 0 {
		t.Errorf("got %v, %v and %v", all, objective, subjective)
	}
}

func TestJudge(t *testing.T) {
	d := cdm.Data{
		Students: []string{"a", "b", "c", "d"},
		Items:    []cdm.Item{{MaxScore: 2, Points: []int{0}}, {MaxScore: 1, Points: []int{0, 1}}},
		Scores:   [][]float64{{1, 1}, {0, cdm.Missing()}},
	}
	got := judge(d, &cdm.Result{Mastery: [][]float64{{1, 1}, {1, 0}}}, []pick{{0, 0, 1}, {0, 1, 0}, {1, 0, 0}, {1, 1, 0}})
	if want := []float64{0.5, 0.25, 0.5, 2, 0.25}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFractionSubtraction(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), &out, []string{"-runs", "1", "-models", "irt,item-mean", sharedtest.Path(t, "diagnosis/frcsub")}); err != nil {
		t.Fatal(err)
	}
	figure := func(label string, column int) float64 {
		_, row, found := strings.Cut(out.String(), "| "+label+" | ")
		value, err := strconv.ParseFloat(strings.Split(row, " | ")[column], 64)
		if !found || err != nil {
			return math.NaN()
		}
		return value
	}
	// The two-stage paper claims 90% correct and 10% out of scope.
	sound := figure("zhubi", 0) >= 0.9 && figure("zhubi", 1) <= 0.1 && figure("zhubi", 2) >= 0.68 &&
		figure("kNN", 0) > 0.7 && figure("matrix factorisation", 0) > 0.7 && figure("80% | irt", 0) < figure("80% | item-mean", 0)-0.1
	if !sound {
		t.Error(out.String())
	}
}
