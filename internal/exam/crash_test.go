package exam_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"zhubi/grader"
	"zhubi/grader/entail"
	"zhubi/internal/exam"
	"zhubi/nlp"
)

const poison = "像一只会咬人的猫"

// brittleJudge panics on an answer that holds the poison.
type brittleJudge struct{}

func (brittleJudge) Judge(_ context.Context, queries []entail.Query) (verdicts []entail.Verdict, _ error) {
	for _, query := range queries {
		if strings.Contains(query.Answer, poison) {
			panic(query.Answer)
		}
		verdicts = append(verdicts, entail.Verdict{Points: make([]entail.Finding, len(query.Points))})
	}
	return verdicts, nil
}

func TestAPanicCostsOnlyItsOwnAnswer(t *testing.T) {
	segmenter, err := nlp.NewSegmenter()
	if err != nil {
		t.Fatal(err)
	}
	g, err := grader.New(grader.Config{Segmenter: segmenter, Meaning: brittleJudge{}})
	if err != nil {
		t.Fatal(err)
	}
	paper, err := exam.NewPaper(t.Context(), g, []exam.Question{asked("sky", "天空为什么是蓝色的？", "空气分子散射蓝光。")})
	if err != nil {
		t.Fatal(err)
	}
	answers := make([]exam.Answer, 7)
	for i := range answers {
		answers[i] = exam.Answer{QuestionID: "sky", Text: fmt.Sprintf("阳光被大气弄散了，见第%d幅图", i)}
	}
	answers[2].Text += poison
	answers[5].Text, answers[5].TeacherScore = answers[2].Text, new(1.25)

	graded, failure := paper.Scores(t.Context(), answers)
	scores := slices.Collect(graded)
	if err := failure(); err != nil || len(scores) != len(answers) {
		t.Fatalf("got %d scores and %v", len(scores), err)
	}
	if s := scores[2]; s.Status != exam.Unscored || !s.NeedsReview || s.MaxScore != 6 || s.Crash == "" || strings.Contains(s.Crash, poison) {
		t.Errorf("the answer at fault has %#v", s)
	}
	if s := scores[5]; s.Status != exam.Teacher || s.Score != 1.25 {
		t.Errorf("the marked answer has %#v", s)
	}
	for _, i := range []int{0, 1, 3, 4, 6} {
		if s := scores[i]; s.Status != exam.Auto || s.Crash != "" || s.Answer.Text != answers[i].Text {
			t.Errorf("answer %d has %#v", i, s)
		}
	}
}
