package design

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"zhubi/cdm"
	"zhubi/cdm/design"
	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/problem"
)

func questionOn(id string, kind grader.Type, full, step float64, points string) exam.Question {
	return exam.Question{ID: id, KnowledgePoints: strings.Fields(points), Question: grader.Question{Type: kind, MaxScore: full, Step: step, References: []string{"甲；乙；丙"}}}
}

var chainSyllabus = Syllabus{Links: []cdm.Link{{Prerequisite: "a", Point: "b"}, {Prerequisite: "B", Point: "c"}}}

func TestCheckPaperUsesRealMarksAndTheModel(t *testing.T) {
	for _, c := range []struct {
		question exam.Question
		model    string
		add      int
	}{
		{questionOn("1", grader.Subjective, 3, 1, "a b c"), "", 0},
		{questionOn("1", grader.Subjective, 2, 0.5, "Ａ b c"), "", 0},
		{questionOn("1", grader.Subjective, 50, 0.5, "a b c"), "", 0},
		{questionOn("1", grader.FillBlank, 3, 0.5, "a b c"), "", 0},
		{questionOn("1", grader.Subjective, 2, 1, "a b c"), "", 1},
		{questionOn("1", grader.MultipleChoice, 4, 0.5, "a b c"), "", 1},
		{questionOn("1", grader.SingleChoice, 4, 0.5, "a b c"), "", 1},
		{questionOn("1", grader.Subjective, 3, 1, "a b c"), "HO-DINA", 2},
		{questionOn("1", grader.Subjective, 3, 1, "a b"), "", 1},
	} {
		check, err := CheckPaper([]exam.Question{c.question}, chainSyllabus, c.model)
		if err != nil || len(check.Add) != c.add || check.Complete != (c.add == 0) {
			t.Errorf("%+v under %q: %+v, %v", c.question, c.model, check, err)
		}
	}
}

func TestCheckPaperNamesWhatIsConfused(t *testing.T) {
	questions := []exam.Question{questionOn("1", grader.Subjective, 4, 1, "电压 电流"), questionOn("2", grader.Subjective, 4, 1, "")}
	// Sixty more points, each tested alone, are far too many states to list together.
	for k := range 60 {
		questions = append(questions, questionOn(fmt.Sprint("x", k), grader.TrueFalse, 1, 1, fmt.Sprint("k", k)))
	}
	check, err := CheckPaper(questions, Syllabus{}, "")
	if err != nil || check.ConfusedGroups != 1 || check.Confused[0].Example.Chinese != "掌握 {电压} 的学生与掌握 {电流} 的学生预期得分完全相同。" ||
		len(check.Add) != 1 || check.Notes[0].Code != "questions_unlabelled" {
		t.Errorf("got %+v, %v", check, err)
	}
	check, err = CheckPaper([]exam.Question{questionOn("1", grader.Subjective, 4, 1, "a b c d e f g h i j k l m n o p q")}, Syllabus{}, "")
	if err != nil || check.Complete || len(check.Unchecked) != 17 {
		t.Errorf("too many states: %+v, %v", check, err)
	}
}

func TestPickTestSaysWhatTheBankLacks(t *testing.T) {
	bank := []exam.Question{questionOn("0", grader.TrueFalse, 1, 1, ""), questionOn("1", grader.TrueFalse, 1, 1, "a"), questionOn("2", grader.TrueFalse, 1, 1, "b"), questionOn("3", grader.Subjective, 2, 1, "a b")}
	test, check, err := PickTest(bank, chainSyllabus, "")
	if err != nil || len(test) != 1 || test[0].ID != "3" || !reflect.DeepEqual(check.Unclear, []string{"c"}) {
		t.Errorf("got %+v, %+v, %v", test, check, err)
	}
}

func TestSyllabusKeepsLinksThroughPointsLeftOut(t *testing.T) {
	syllabus, _ := chainSyllabus.Among([]string{"a", "C"})
	if b, err := NewBlueprint(syllabus, Options{}); err != nil || b.States != 3 || !reflect.DeepEqual(b.Structured[0].Items, [][]string{{"a", "c"}}) {
		t.Errorf("got %+v, %v", b, err)
	}
	_, unknown := chainSyllabus.Among([]string{"d"})
	_, cycle := NewBlueprint(Syllabus{Links: []cdm.Link{{Prerequisite: "a", Point: "A"}}}, Options{})
	_, empty := NewBlueprint(Syllabus{}, Options{})
	_, model := CheckPaper(nil, chainSyllabus, "hocdf")
	for code, err := range map[string]error{"not_in_syllabus": unknown, "hierarchy_cycle": cycle, "no_knowledge_points": empty, "bad_model": model} {
		if problem.CodeOf(err) != code {
			t.Errorf("got %v, want %s", err, code)
		}
	}
}

func TestSimulatePaperCombinesIndependentParts(t *testing.T) {
	got, err := SimulatePaper(t.Context(), OutlineQuestions([][]string{{"a"}, {"b"}}), Syllabus{Points: []string{"untested"}}, "",
		design.Simulation{Students: 2000, Replications: 5, Low: 0.1, High: 0.1})
	if err != nil || math.Abs(got.PMR-0.405) > 0.01 || math.Abs(got.MMR-2.3/3) > 0.01 {
		t.Errorf("got %+v, %v", got, err)
	}
}
