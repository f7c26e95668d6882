package advice

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"zhubi/cdm"
	"zhubi/cdm/recommend"
	"zhubi/internal/exam/models"
	"zhubi/internal/problem"
)

// practiceExam has three items on each of two points, of which "add" is a prerequisite of "multiply".
// Students hold neither, one or both in turn, and answer a twentieth of the items against their state.
func practiceExam(prefix string, students int) cdm.Data {
	d := cdm.Data{Points: []string{"add", "multiply"}}
	d.Hierarchy, _ = cdm.NewHierarchy(d.Points, []cdm.Link{{Prerequisite: "add", Point: "multiply"}})
	for j := range 6 {
		d.Items = append(d.Items, cdm.Item{ID: fmt.Sprint("E", j), MaxScore: 2, Subjective: j > 3, Points: []int{j % 2}})
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range students {
		row := make([]float64, len(d.Items))
		for j := range row {
			if slipped := i >= 3 && random.IntN(20) == 0; j%2 < i%3 != slipped {
				row[j] = 2
			}
		}
		d.Students, d.Scores = append(d.Students, fmt.Sprint(prefix, i)), append(d.Scores, row)
	}
	return d
}

func adviseOn(t *testing.T, d cdm.Data, model string, options Options) (*Advice, error) {
	t.Helper()
	diagnosis, err := models.Diagnose(t.Context(), d, models.Options{Model: model})
	if err != nil {
		t.Fatal(err)
	}
	return Give(t.Context(), d, diagnosis.Result, options)
}

// wantAdvice compares the first students' recommendations, written as item:basis, and the codes of the warnings.
func wantAdvice(t *testing.T, advice *Advice, err error, warnings string, students ...string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range students {
		var got []string
		for _, r := range advice.Students[i].Recommendations {
			got = append(got, r.ItemID+":"+string(r.Reason.Basis))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("student %d: %v, want %s", i, got, want)
		}
	}
	var codes []string
	for _, warning := range advice.Warnings {
		codes = append(codes, warning.Code)
	}
	if strings.Join(codes, " ") != warnings {
		t.Errorf("warnings %v, want %s", codes, warnings)
	}
}

func TestAdviceFromTheExamAlone(t *testing.T) {
	d := practiceExam("S", 48)
	d.Scores[3] = slices.Repeat([]float64{cdm.Missing()}, len(d.Items))
	for _, model := range []string{"", "hocdf", "irt"} {
		advice, err := adviseOn(t, d, model, Options{Count: 2})
		wantAdvice(t, advice, err, "", "E0:retry E2:retry", "E1:retry E3:retry", ":all_held", ":not_diagnosed")
	}
}

func TestAStudentWithNoItemIsToldWhatToStudyFirst(t *testing.T) {
	d := practiceExam("S", 48)
	for j := 0; j < len(d.Items); j += 2 {
		d.Items[j].Points = []int{0, 1}
	}
	diagnosis := cdm.NewResult("given", d)
	diagnosis.States = make([]cdm.State, len(d.Students))
	advice, err := Give(t.Context(), d, diagnosis, Options{})
	wantAdvice(t, advice, err, "", ":study_first")
	reason := advice.Students[0].Recommendations[0].Reason
	if en, zh := reason.Message(problem.English), reason.Message(problem.Chinese); !strings.HasSuffix(en, "study first: add") || !strings.HasSuffix(zh, "请先学习“add”") {
		t.Errorf("got %q and %q", en, zh)
	}
}

func TestLabelledBankWithoutResults(t *testing.T) {
	bank := cdm.Data{Points: []string{"divide", "Ｍultiply", "ADD"}}
	for j, points := range [][]int{{0}, {1}, {2}, nil} {
		bank.Items = append(bank.Items, cdm.Item{ID: fmt.Sprint("B", j), MaxScore: 1, Points: points})
	}
	advice, err := adviseOn(t, practiceExam("S", 48), "", Options{Count: 1, Bank: &bank})
	wantAdvice(t, advice, err, "bank_untested_point untried_items", "B2:weak", "B1:weak B2:held", "B2:held")
}

// pastResults has other students' scores on four items with the given ids and on two unlabelled ones, which need one point each.
func pastResults(ids ...string) *cdm.Data {
	bank := practiceExam("P", 90)
	for j, id := range append(ids, "adding", "multiplying") {
		bank.Items[j].ID = id
	}
	bank.Items[4].Points, bank.Items[5].Points = nil, nil
	return &bank
}

func TestUnlabelledBankWithPastResults(t *testing.T) {
	d := practiceExam("S", 48)
	bank := pastResults("E0", "E1", "E2", "E3")
	advice, err := adviseOn(t, d, "", Options{Count: 1, Bank: bank})
	wantAdvice(t, advice, err, "bank_shared_items", "E0:retry", "E1:retry adding:covered", "adding:covered")

	// What a student has already practised is not set again.
	bank.Students[2] = "S2"
	bank.Scores[2][5] = cdm.Missing()
	advice, err = adviseOn(t, d, "", Options{Bank: bank})
	wantAdvice(t, advice, err, "bank_shared_items", "E0:retry E2:retry E4:retry", "E1:retry E3:retry E5:retry adding:covered", "multiplying:covered")

	// With nothing in common and no labels, only ability is left.
	bank = pastResults("B0", "B1", "B2", "B3")
	for j := range bank.Items {
		bank.Items[j].Points = nil
	}
	if advice, err = adviseOn(t, d, "", Options{Bank: bank}); len(advice.Students[2].Recommendations) != 3 || advice.Students[2].Recommendations[0].Reason.Basis != recommend.Ability {
		t.Errorf("the best student got %+v", advice.Students[2])
	}
	wantAdvice(t, advice, err, "bank_unlinked", "E0:retry E2:retry E4:retry")
}

func TestAdviceRefusals(t *testing.T) {
	for want, spoil := range map[string]func(*Options){
		"advice_count":       func(o *Options) { o.Count = -1 },
		"bank_item_clash":    func(o *Options) { o.Bank.Items[0].Points = []int{1} },
		"bank_score_clash":   func(o *Options) { o.Bank.Students[0] = "S2" },
		"score_out_of_range": func(o *Options) { o.Bank.Scores[0][5] = 3 },
		"repeated_student":   func(o *Options) { o.Bank.Students[0] = "P1" },
		"repeated_item":      func(o *Options) { o.Bank.Items[5].ID = "adding" },
	} {
		options := Options{Bank: pastResults("E0", "E1", "E2", "E3")}
		spoil(&options)
		if _, err := adviseOn(t, practiceExam("S", 9), "", options); problem.CodeOf(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEveryReasonHasItsOwnWording(t *testing.T) {
	seen := map[string]bool{}
	for _, basis := range []recommend.Basis{recommend.Covered, recommend.Ability, recommend.Held, recommend.Weak, recommend.Retry, StudyFirst, AllHeld, NotDiagnosed} {
		for _, language := range []problem.Language{problem.English, problem.Chinese} {
			message := Reason{basis, []string{"a%d"}, 1, 12, 0.9}.Message(language)
			if seen[message] || strings.Contains(message, "%!") || strings.Contains(message, "100%") {
				t.Errorf("%s: %s", basis, message)
			}
			seen[message] = true
		}
	}
}

func TestSavedContinuousModelsDiagnoseNewStudents(t *testing.T) {
	for _, name := range []string{"hocdf", "hocdf-single-head", "hocdf-no-linear", "irt"} {
		d := practiceExam("S", 30)
		whole, err := models.Diagnose(t.Context(), d, models.Options{Model: name})
		if err != nil {
			t.Fatal(err)
		}
		var file bytes.Buffer
		if err := whole.Fitted.Save(&file); err != nil {
			t.Fatal(err)
		}
		damaged := strings.ReplaceAll(file.String(), `"estimator"`, `"other"`)
		if _, err := models.Load("damaged", strings.NewReader(damaged)); problem.CodeOf(err) != "not_a_saved_model" {
			t.Errorf("%s, damaged: %v", name, err)
		}
		loaded, err := models.Load("saved", &file)
		if err != nil {
			t.Fatal(err)
		}
		// One student alone, with the items in another order.
		d.Students, d.Scores = []string{"late"}, d.Scores[1:2]
		slices.Reverse(d.Items)
		slices.Reverse(d.Scores[0])
		alone, err := models.Diagnose(t.Context(), d, models.Options{Fitted: loaded})
		if err != nil {
			t.Fatal(err)
		}
		slices.Reverse(alone.Predicted[0])
		if !reflect.DeepEqual(alone.Mastery[0], whole.Mastery[1]) || !reflect.DeepEqual(alone.Predicted[0], whole.Predicted[1]) {
			t.Errorf("%s: %v alone and %v in the class", name, alone.Mastery[0], whole.Mastery[1])
		}
		if p, sd := whole.Predicted[1], whole.Uncertainty[1][0]; !(p[0] > 1.2 && p[1] < 0.8 && sd > 0) || math.IsInf(sd, 0) || whole.PointDifficulty[0] >= whole.PointDifficulty[1] {
			t.Errorf("%s: predicted %v, uncertainty %v, difficulties %v", name, p, sd, whole.PointDifficulty)
		}
		d.Items[0].MaxScore = 3
		if _, err := models.Diagnose(t.Context(), d, models.Options{Fitted: loaded}); problem.CodeOf(err) != "item_changed" {
			t.Errorf("%s, with other full marks: %v", name, err)
		}
	}
}
