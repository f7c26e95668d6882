package exam

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"zhubi/cdm"
	"zhubi/cdm/adaptive"
	"zhubi/cdm/design"
	"zhubi/grader"
)

func questionOn(id string, kind grader.Type, full, step float64, points string) Question {
	return Question{ID: id, KnowledgePoints: strings.Fields(points), Question: grader.Question{Type: kind, MaxScore: full, Step: step, References: []string{"甲；乙；丙"}}}
}

var chainSyllabus = Syllabus{Links: []cdm.Link{{Prerequisite: "a", Point: "b"}, {Prerequisite: "B", Point: "c"}}}

func problemCode(err error) string {
	problem, _ := errors.AsType[Problem](err)
	return problem.Code
}

func TestCheckPaperUsesRealMarksAndTheModel(t *testing.T) {
	for _, c := range []struct {
		question Question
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
		check, err := CheckPaper([]Question{c.question}, chainSyllabus, c.model)
		if err != nil || len(check.Add) != c.add || check.Complete != (c.add == 0) {
			t.Errorf("%+v under %q: %+v, %v", c.question, c.model, check, err)
		}
	}
}

func TestCheckPaperNamesWhatIsConfused(t *testing.T) {
	questions := []Question{questionOn("1", grader.Subjective, 4, 1, "电压 电流"), questionOn("2", grader.Subjective, 4, 1, "")}
	// Sixty more points, each tested alone, are far too many states to list together.
	for k := range 60 {
		questions = append(questions, questionOn(fmt.Sprint("x", k), grader.TrueFalse, 1, 1, fmt.Sprint("k", k)))
	}
	check, err := CheckPaper(questions, Syllabus{}, "")
	if err != nil || check.ConfusedGroups != 1 || check.Confused[0].Example.Chinese != "掌握 {电压} 的学生与掌握 {电流} 的学生预期得分完全相同。" ||
		len(check.Add) != 1 || check.Notes[0].Code != "questions_unlabelled" {
		t.Errorf("got %+v, %v", check, err)
	}
	check, err = CheckPaper([]Question{questionOn("1", grader.Subjective, 4, 1, "a b c d e f g h i j k l m n o p q")}, Syllabus{}, "")
	if err != nil || check.Complete || len(check.Unchecked) != 17 {
		t.Errorf("too many states: %+v, %v", check, err)
	}
}

func TestPickTestSaysWhatTheBankLacks(t *testing.T) {
	bank := []Question{questionOn("0", grader.TrueFalse, 1, 1, ""), questionOn("1", grader.TrueFalse, 1, 1, "a"), questionOn("2", grader.TrueFalse, 1, 1, "b"), questionOn("3", grader.Subjective, 2, 1, "a b")}
	test, check, err := PickTest(bank, chainSyllabus, "")
	if err != nil || len(test) != 1 || test[0].ID != "3" || !reflect.DeepEqual(check.Unclear, []string{"c"}) {
		t.Errorf("got %+v, %+v, %v", test, check, err)
	}
}

func TestSyllabusKeepsLinksThroughPointsLeftOut(t *testing.T) {
	syllabus, _ := chainSyllabus.Among([]string{"a", "C"})
	if b, err := DesignTest(syllabus, DesignOptions{}); err != nil || b.States != 3 || !reflect.DeepEqual(b.Structured[0].Items, [][]string{{"a", "c"}}) {
		t.Errorf("got %+v, %v", b, err)
	}
	_, unknown := chainSyllabus.Among([]string{"d"})
	_, cycle := DesignTest(Syllabus{Links: []cdm.Link{{Prerequisite: "a", Point: "A"}}}, DesignOptions{})
	_, empty := DesignTest(Syllabus{}, DesignOptions{})
	_, model := CheckPaper(nil, chainSyllabus, "hocdf")
	for code, err := range map[string]error{"not_in_syllabus": unknown, "hierarchy_cycle": cycle, "no_knowledge_points": empty, "bad_model": model} {
		if problemCode(err) != code {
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

func TestAQuizWithoutPastAnswersFindsAStateAndSurvivesStorage(t *testing.T) {
	var questions []Question
	for j := range 24 {
		kind := []grader.Type{grader.Subjective, grader.SingleChoice}[j%2]
		questions = append(questions, questionOn(fmt.Sprint(j), kind, 4, 0.5, []string{"a", "c", "a c"}[j%3]))
	}
	model, _, err := DefaultQuizModel(questions, chainSyllabus)
	if err != nil {
		t.Fatal(err)
	}
	saved, _ := json.Marshal(model)
	var responses []QuizResponse
	for {
		var loaded cdm.Model
		if err := json.Unmarshal(saved, &loaded); err != nil {
			t.Fatal(err)
		}
		quiz, _ := NewQuiz(&loaded, adaptive.Options{})
		p, err := quiz.Progress(7, responses, QuizExposure{})
		if err != nil {
			t.Fatal(err)
		}
		if p.Next == "" {
			if p.Stopped != adaptive.LargestPosterior || len(p.Points) != 2 || p.Points[0].Verdict.Code != "mastered" ||
				p.Points[1].Verdict.Code != "not_mastered" || p.Notes[0].Code != "quiz_unscored" {
				t.Errorf("got %+v", p)
			}
			for code, r := range map[string]QuizResponse{"already_answered": responses[0], "not_in_quiz": {"x", nil}, "bad_quiz_score": {responses[1].QuestionID, new(5.0)}} {
				if _, err := quiz.Progress(7, []QuizResponse{responses[0], r}, QuizExposure{}); problemCode(err) != code {
					t.Errorf("got %v, want %s", err, code)
				}
			}
			return
		}
		// The student has mastered a alone, and the first answer cannot be marked.
		j := quiz.places[p.Next]
		score := Score{Answer: Answer{QuestionID: p.Next}, Status: Auto}
		if score.Score = []float64{4, 0, float64(2 - j%2*2)}[j%3]; responses == nil {
			score.Status = Unscored
		}
		responses = append(responses, score.QuizResponse())
	}
}
