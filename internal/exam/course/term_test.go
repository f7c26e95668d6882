package course

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
)

func smallTerm(seed uint64) []Sitting {
	sittings, _ := world{"", true, 0.2, 0.02, 6, 4, 12, 0.1}.term(rand.New(rand.NewPCG(seed, 0)))
	return sittings[:3]
}

func TestTheFirstEstimateIsTheExamsOwnDiagnosis(t *testing.T) {
	sittings := smallTerm(1)
	term, first := must(Follow(t.Context(), nil, nil, sittings)), sittings[0].Data
	for i, row := range must(must(cdm.Fit(first, cdm.Settings{})).Diagnose(first, cdm.Options{})).Mastery {
		for k, want := range row {
			if got, _ := term.Students[i].After(0, k); math.Abs(got.Probability-want) > 1e-9 {
				t.Fatalf("student %d, point %d: got %v, want %v", i, k, got.Probability, want)
			}
		}
	}
}

func TestAPointStaysNoLikelierThanItsPrerequisite(t *testing.T) {
	sittings, _ := world{"", true, 0.2, 0.02, 3, 3, 12, 0}.term(rand.New(rand.NewPCG(2, 0)))
	for i := range sittings {
		sittings[i].Data.Hierarchy = must(cdm.NewHierarchy(sittings[i].Data.Points, []cdm.Link{{Prerequisite: "K0", Point: "K1"}}))
	}
	term := must(Follow(t.Context(), Syllabus{{Name: "K0"}, {Name: "K1"}}, nil, sittings))
	for _, s := range term.Students {
		for n, e := range s.Estimates[1] {
			if e.Probability > s.Estimates[0][n].Probability+0.02 {
				t.Errorf("%s after exam %d: %v above %v", s.ID, n, e.Probability, s.Estimates[0][n].Probability)
			}
		}
	}
}

func TestStudentsAreMatchedAcrossSheets(t *testing.T) {
	r := newRoll([]exam.Student{{ID: "007", Name: "学生甲", Class: "1班"}, {ID: "20240002", Name: "学生乙", Class: "1班"}, {ID: "20240003", Name: "学生丙", Class: "1班"}})
	rows := []exam.Student{{ID: "7", Name: "学生甲"}, {ID: "20240002", Name: "学生乙", Class: "2班"}, {ID: "20240003", Name: "学生丁", Class: "1班"}, {ID: "007", Name: "学生戊", Class: "3班"}}
	for range 2 {
		if got := must(r.place("月考", rows)); !slices.Equal(got, []int{0, 1, 3, 4}) || len(r.doubted) != 1 {
			t.Errorf("got %v, with doubts %q", got, r.doubted)
		}
	}
}

func TestASyllabusIsChecked(t *testing.T) {
	for code, s := range map[string]Syllabus{
		"unnamed_point":  {{Name: " "}},
		"repeated_point": {{Name: "DNA"}, {Name: "基因", Aliases: []string{"ｄｎａ"}}},
		"unknown_point":  {{Name: "甲", Prerequisites: []string{"乙"}}},
		"":               {{Name: "甲", Aliases: []string{"丙"}}, {Name: "乙", Prerequisites: []string{"丙"}}},
	} {
		if got := problem.CodeOf(s.Check()); got != code {
			t.Errorf("%v: got %q, want %q", s, got, code)
		}
	}
	if (Syllabus{{Name: "甲", Prerequisites: []string{"乙"}}, {Name: "乙", Prerequisites: []string{"甲"}}}).Check() == nil {
		t.Error("a cycle was taken")
	}
}

// JSON has no NaN, so this also shows that no figure is one.
func TestPracticeIsNeverRepeatedAndNeverUntested(t *testing.T) {
	term, rng := must(Follow(t.Context(), nil, nil, smallTerm(3))), rand.New(rand.NewPCG(3, 1))
	bank := Bank{BankList: analysis.BankList{Points: term.Points}}
	for j := range 30 {
		bank.Items = append(bank.Items, cdm.Item{ID: pointName(100 + j), MaxScore: 1, Points: []int{j % len(term.Points)}})
	}
	done := map[[2]string]bool{}
	for range 4 {
		advised, _, err := term.Advise(t.Context(), bank, 2)
		if _, jsonErr := json.Marshal([]any{advised, term.Overview(nil)}); err != nil || jsonErr != nil {
			t.Fatal(err, jsonErr)
		}
		for i, s := range term.Students {
			for _, p := range advised[i].Practice {
				point := bank.Items[slices.Index(lists.Map(bank.Items, func(item cdm.Item) string { return item.ID }), p.ItemID)].Points[0]
				if _, tested := s.Now(point); !tested || done[[2]string{s.ID, p.ItemID}] {
					t.Fatalf("%s is set %s", s.ID, p.ItemID)
				}
				done[[2]string{s.ID, p.ItemID}], bank.Results = true, append(bank.Results, Result{s.ID, p.ItemID, []*float64{nil, new(0.0), new(1.0)}[rng.IntN(3)]})
			}
		}
	}
	if len(done) < 4*classSize {
		t.Errorf("only %d items were set", len(done))
	}
}
