package grader

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"zhubi/grader/why"
	"zhubi/nlp"
)

func Example() {
	segmenter, _ := nlp.NewSegmenter()
	g, _ := New(Config{Segmenter: segmenter})
	marker, _ := g.Compile(context.Background(), Question{Text: "铁路运输有哪些优点？", MaxScore: 6, References: []string{"运量大、运费低、受天气影响小。"}})
	results, _ := marker.Grade(context.Background(), "運量很大，但是运费高")
	result := results[0]
	fmt.Println(result.Score)
	for _, point := range result.Points {
		fmt.Println(point.Text, point.Earned, point.Reason, point.Span)
	}
	// Output:
	// 2
	// 运量大 2 matched &{0 4 運量很大}
	// 运费低 0 reversed &{5 10 但是运费高}
	// 受天气影响小 0 missing <nil>
}

func TestTheBestReferenceWins(t *testing.T) {
	marker := compile(t, "怎样除去水中的泥沙？", "用滤纸过滤。", "", "静置沉淀。")
	for _, answer := range []string{"用滤纸过滤", "让它静置沉淀"} {
		if got := marker.gradeOne(answer); got.Score != 6 || len(got.Points) != 1 {
			t.Errorf("%s: got %s", answer, describe(got))
		}
	}
}

func TestScoresFallOnTheStep(t *testing.T) {
	for _, c := range []struct{ maxScore, step, two, three float64 }{{10, 0, 6.5, 10}, {1, 0, 0.7, 1}, {10, 2, 6, 10}, {2.25, 0, 1.5, 2.25}, {0.05, 0, 0.05, 0.05}} {
		marker := must(plainGrader().Compile(t.Context(), Question{Text: "三原色有哪些？", MaxScore: c.maxScore, Step: c.step, References: []string{"红色、绿色、蓝色"}}))
		if two, three := marker.gradeOne("红色、蓝色").Score, marker.gradeOne("红色、绿色、蓝色").Score; two != c.two || three != c.three {
			t.Errorf("%+v: got %v and %v", c, two, three)
		}
	}
}

func TestWhatCannotBeReadIsUnscored(t *testing.T) {
	marker := compile(t, "三原色有哪些？", "红色、绿色、蓝色")
	for answer, want := range map[string]why.Flag{
		"[图片]": why.HasPicture, `<p><img src="a.png"></p>`: why.HasPicture, "见下图：https://example.invalid/a.JPG": why.HasPicture, "IMG_0001.jpg": why.HasPicture,
		`=DISPIMG("ID_1",1)`: why.HasPicture, strings.Repeat("红", MaxAnswerLength+1): why.TooLong,
	} {
		if got := marker.gradeOne(answer); got.Scored || !got.NeedsReview || !slices.Equal(got.Flags, []why.Flag{want}) {
			t.Errorf("%.30s: got %+v", answer, got)
		}
	}
	if got := marker.gradeOne("红色[图片]"); got.Score != 2 || !slices.Contains(got.Flags, why.HasPicture) {
		t.Errorf("got %+v", got)
	}
}

func TestObjectiveQuestions(t *testing.T) {
	const options = "哪些是金属？\nA. 铁\nB. 氧\nC. 铜\nD. 硫"
	for _, c := range []struct {
		question Question
		kind     Type
		answer   string
		want     float64
	}{
		{Question{Text: options, References: []string{"A"}}, SingleChoice, "ａ", 4},
		{Question{Text: options, References: []string{"AC"}}, MultipleChoice, "C", 2},
		{Question{Text: options, References: []string{"AC"}, PartialScore: new(1.0)}, MultipleChoice, "C", 1},
		{Question{Text: options, References: []string{"AC"}}, MultipleChoice, "A、B", 0},
		{Question{Text: "铁是金属。", References: []string{"对"}}, TrueFalse, "√", 4},
		{Question{Text: "水由____和____组成。", References: []string{"氢；氧"}}, FillBlank, "氧，氢", 0},
		{Question{Text: "水由____和____组成。", References: []string{"氢；氧"}, AnyOrder: true}, FillBlank, "氧，氢", 4},
		{Question{Text: "二次调频由____完成。", References: []string{"自动发电控制"}}, FillBlank, "AGC", 4},
	} {
		c.question.MaxScore = 4
		marker := must(powerGrader().Compile(t.Context(), c.question))
		if got := checkResult(t, marker, c.answer); got.Score != c.want || marker.Question().Type != c.kind {
			t.Errorf("%s as %s: got %s", c.answer, marker.Question().Type, describe(got))
		}
	}
}

func TestBadQuestionsAreRefused(t *testing.T) {
	for _, c := range []struct {
		question Question
		want     error
	}{
		{Question{}, ErrMaxScore}, {Question{MaxScore: math.NaN()}, ErrMaxScore}, {Question{MaxScore: 1, Step: 2}, ErrStep},
		{Question{MaxScore: 1, PartialScore: new(2.0)}, ErrPartial}, {Question{MaxScore: 1, Type: "essay"}, ErrType},
		{Question{MaxScore: 1, References: []string{strings.Repeat("长", MaxReferenceLength+1)}}, ErrTooLong},
	} {
		if _, err := plainGrader().Compile(t.Context(), c.question); !errors.Is(err, c.want) {
			t.Errorf("got %v, want %v", err, c.want)
		}
	}
}

func TestThePapersMethod(t *testing.T) {
	g := must(New(Config{Segmenter: testSegmenter(), Method: ByPaper}))
	marker := must(g.Compile(t.Context(), Question{MaxScore: 10, Step: 0.01, References: []string{"企业提高效率", "老师表扬了学生"}}))
	for answer, want := range map[string][2]float64{
		"老师表扬了学生":  {10, 10},
		"学生被老师表扬了": {10, 10},
		// Every word matches, and each pair has the right head but the other dependent.
		"学生表扬了老师": {7, 9.99},
		// Word forms give 2×2/(3+2), and one pair of two is there.
		"提高效率": {6.5, 6.5},
		"。":    {0, 0},
	} {
		if got := checkResult(t, marker, answer).Score; got < want[0] || got > want[1] {
			t.Errorf("%s: got %v, want %v", answer, got, want)
		}
	}
}
