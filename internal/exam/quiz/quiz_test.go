package quiz

import (
	"encoding/json"
	"fmt"
	"testing"

	"zhubi/cdm"
	"zhubi/cdm/adaptive"
	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/exam/design"
	"zhubi/internal/problem"
)

func TestAQuizWithoutPastAnswersFindsAStateAndSurvivesStorage(t *testing.T) {
	var questions []exam.Question
	for j := range 24 {
		kind := []grader.Type{grader.Subjective, grader.SingleChoice}[j%2]
		questions = append(questions, exam.Question{ID: fmt.Sprint(j), KnowledgePoints: [][]string{{"a"}, {"c"}, {"a", "c"}}[j%3],
			Question: grader.Question{Type: kind, MaxScore: 4, Step: 0.5, References: []string{"甲；乙；丙"}}})
	}
	model, _, err := design.AssumedModel(questions, design.Syllabus{Links: []cdm.Link{{Prerequisite: "a", Point: "b"}, {Prerequisite: "B", Point: "c"}}})
	if err != nil {
		t.Fatal(err)
	}
	saved, _ := json.Marshal(model)
	var responses []Response
	for {
		var loaded cdm.Model
		if err := json.Unmarshal(saved, &loaded); err != nil {
			t.Fatal(err)
		}
		quiz, _ := New(&loaded, adaptive.Options{})
		p, err := quiz.Progress(7, responses, Exposure{})
		if err != nil {
			t.Fatal(err)
		}
		if p.Next == "" {
			if p.Stopped != adaptive.LargestPosterior || len(p.Points) != 2 || p.Points[0].Verdict.Code != "mastered" ||
				p.Points[1].Verdict.Code != "not_mastered" || p.Notes[0].Code != "quiz_unscored" {
				t.Errorf("got %+v", p)
			}
			for code, r := range map[string]Response{"already_answered": responses[0], "not_in_quiz": {"x", nil}, "bad_quiz_score": {responses[1].QuestionID, new(5.0)}} {
				if _, err := quiz.Progress(7, []Response{responses[0], r}, Exposure{}); problem.CodeOf(err) != code {
					t.Errorf("got %v, want %s", err, code)
				}
			}
			return
		}
		// The student has mastered a alone, and the first answer cannot be marked.
		j := quiz.places[p.Next]
		response := Response{QuestionID: p.Next}
		if responses != nil {
			response.Score = new([]float64{4, 0, float64(2 - j%2*2)}[j%3])
		}
		responses = append(responses, response)
	}
}

func TestFullMarksAreNeverCalledNotMastered(t *testing.T) {
	model := &cdm.Model{Points: []string{"a", "b"}}
	var err error
	if model.Hierarchy, err = cdm.NewHierarchy(model.Points, []cdm.Link{{Prerequisite: "a", Point: "b"}}); err != nil {
		t.Fatal(err)
	}
	var responses []Response
	for j, point := range []int{0, 0, 0, 0, 1} {
		item, err := cdm.NewItemModel(cdm.DINA, cdm.Item{ID: fmt.Sprint(j), MaxScore: 1, Points: []int{point}}, []float64{0.2}, []float64{0.2})
		if err != nil {
			t.Fatal(err)
		}
		model.Items, responses = append(model.Items, item), append(responses, Response{item.ID, new(float64(point))})
	}
	quiz, err := New(model, adaptive.Options{})
	if err != nil {
		t.Fatal(err)
	}
	// The failed prerequisite makes b unlikely, but its own answer is right.
	p, err := quiz.Progress(1, responses, Exposure{})
	if err != nil || p.Points[0].Verdict.Code != "not_mastered" || p.Points[1].Mastery > 0.2 || p.Points[1].Verdict.Code != "uncertain" {
		t.Errorf("got %+v, %v", p, err)
	}
}
