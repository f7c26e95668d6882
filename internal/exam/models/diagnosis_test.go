package models_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"zhubi/cdm"
	"zhubi/internal/exam/models"
	"zhubi/internal/problem"
)

func smallClass() cdm.Data {
	return cdm.Data{
		Students: []string{"S1", "S2", "S3", "S4"},
		Points:   []string{"a", "b", "c"},
		Items:    []cdm.Item{{ID: "1", MaxScore: 1, Points: []int{0}}, {ID: "2", MaxScore: 4, Subjective: true, Points: []int{1, 2}}, {ID: "3", MaxScore: 1}},
		Scores:   [][]float64{{1, 4, 1}, {1, 2.5, 0}, {0, 0, 0}, {cdm.Missing(), cdm.Missing(), 1}},
	}
}

func problemCode(t *testing.T, err error) string {
	t.Helper()
	p, ok := errors.AsType[problem.Problem](err)
	if !ok || strings.Contains(p.Message(problem.English)+p.Message(problem.Chinese), "%!") {
		t.Fatalf("got %v, want a well-formed problem", err)
	}
	return p.Code
}

func TestEveryModelCanBeSavedAndLoaded(t *testing.T) {
	for _, name := range models.Names() {
		want, err := models.Diagnose(t.Context(), smallClass(), models.Options{Model: strings.ToUpper(name)})
		if err != nil {
			t.Fatal(name, err)
		}
		var saved bytes.Buffer
		if err := want.Fitted.Save(&saved); err != nil || strings.Contains(saved.String(), "S1") {
			t.Fatal(name, err, saved.String())
		}
		loaded, err := models.Load("m.json", bytes.NewReader(saved.Bytes()))
		if err != nil {
			t.Fatal(name, err)
		}
		got, err := models.Diagnose(t.Context(), smallClass(), models.Options{Fitted: loaded})
		if err != nil || got.Model != name || !reflect.DeepEqual(got.Mastery, want.Mastery) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
		for text, code := range map[string]string{
			saved.String()[:saved.Len()/2]:                                     "not_a_saved_model",
			`{"model": "dina", "students": []}`:                                "not_a_saved_model",
			strings.Replace(saved.String(), `"points":[0]`, `"points":[9]`, 1): "not_a_saved_model",
			strings.Replace(saved.String(), `"version":1`, `"version":2`, 1):   "saved_model_version",
		} {
			if _, err := models.Load("m.json", strings.NewReader(text)); problemCode(t, err) != code {
				t.Errorf("%s: got %v, want %s", name, err, code)
			}
		}
	}
}

func TestThinEvidenceIsSaid(t *testing.T) {
	d, err := models.Diagnose(t.Context(), smallClass(), models.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, warning := range d.Warnings {
		got = append(got, fmt.Sprint(problemCode(t, warning), warning.Args))
	}
	if want := "few_students[3] students_without_scores[S4] inseparable_points[b, c] barely_measured_points[a, b, c]"; strings.Join(got, " ") != want {
		t.Errorf("got %v", got)
	}
}

func TestEveryFaultHasItsOwnWords(t *testing.T) {
	seen := map[string]bool{}
	for _, fault := range []cdm.Fault{
		cdm.NoStudents, cdm.NoLabelledItems, cdm.NoScores, cdm.RepeatedStudent, cdm.RepeatedItem, cdm.RepeatedPoint, cdm.BadMaxScore,
		cdm.ScoreOutOfRange, cdm.UnknownPoint, cdm.Cycle, cdm.TooManyPoints, cdm.TooManyStates, cdm.TooManyItems, cdm.TooManyItemPoints,
		cdm.ItemNotInModel, cdm.ItemChanged, cdm.BadShape,
	} {
		code := problemCode(t, models.Refusal(problem.Place{}, &cdm.Error{Fault: fault}))
		if seen[code] {
			t.Errorf("%s shares the code %s", fault, code)
		}
		seen[code] = true
	}
	if _, err := models.Diagnose(t.Context(), smallClass(), models.Options{Model: "other"}); problemCode(t, err) != "unknown_model" {
		t.Error(err)
	}
}
