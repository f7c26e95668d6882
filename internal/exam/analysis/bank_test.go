package analysis_test

import (
	"fmt"
	"testing"

	"zhubi/cdm"
	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
)

func TestABankTakesFullMarksFromTheSurestSource(t *testing.T) {
	list := analysis.BankList{Items: []cdm.Item{{ID: "P1", MaxScore: 5}, {ID: "P2"}, {ID: "q1", MaxScore: 3}, {ID: "Q2"}}, Texts: map[string]string{"Q2": "another"}}
	scored := cdm.Data{Items: []cdm.Item{{ID: "p1", MaxScore: 4}, {ID: "q1", MaxScore: 2}}}
	paper := []exam.Question{{ID: "Q1", Question: grader.Question{MaxScore: 6}}, {ID: "Q2", Question: grader.Question{MaxScore: 7}}}
	for stated, want := range map[bool]string{false: "P1=5 Q1=6 P2=1 Q2=1 ", true: "P1=4 Q1=2 P2=1 Q2=1 "} {
		var got string
		for _, item := range analysis.NewPracticeBank(list, analysis.BankResults{Data: scored, Stated: stated}, paper).Items {
			got += fmt.Sprint(item.ID, "=", item.MaxScore, " ")
		}
		if got != want {
			t.Errorf("stated %v: got %s, want %s", stated, got, want)
		}
	}
}
