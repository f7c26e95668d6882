package exam_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/exam/examtest"
	"zhubi/internal/sharedtest"
)

func TestScoresByPoint(t *testing.T) {
	const (
		three   = "①烧坏电源（2分）【知识点：电源】\n②引起火灾（2分）\n③电池发热（2分）【知识点：电源】"
		anyTwo  = "（任答2点即可）①烧坏电源【知识点：电源】\n②引起火灾【知识点：火灾】\n③使人触电【知识点：触电】"
		twoWays = "答案一：①烧坏电源（3分）【知识点：电源】②引起火灾（3分）【知识点：火灾】\n答案二：①导线熔断（3分）【知识点：导线】②引起火灾（3分）【知识点：火灾】"
	)
	for _, c := range []struct{ reference, answer, want string }{
		{three, "烧坏电源，电池发热", "7①③ 电源 4/4, 7② 短路 0/2"},
		{three, "", "7①③ 电源 0/4, 7② 短路 0/2"},
		{anyTwo, "烧坏电源，使人触电", "7① 电源 3/3, 7② 火灾 absent, 7③ 触电 3/3"},
		{anyTwo, "烧坏电源", "7① 电源 3/3, 7② 火灾 0/3, 7③ 触电 0/3"},
		{twoWays, "导线熔断", "7① 电源 absent, 7② 火灾 0/3, 7③ 导线 3/3"},
		{"①烧坏电源（3分）②引起火灾（3分）\n【知识点：电源】", "引起火灾", "7 电源 3/6"},
		{"①烧坏电源（3分）②引起火灾（3分）", "引起火灾", "7 短路 3/6"},
	} {
		paper, err := examtest.PaperOf(t, exam.Question{ID: "7", KnowledgePoints: []string{"短路"},
			Question: grader.Question{MaxScore: 6, Text: "短路有哪些危害？", References: []string{c.reference}}})
		if err != nil {
			t.Fatal(err)
		}
		scores, _ := paper.Scores(t.Context(), []exam.Answer{{Student: exam.Student{ID: "S001"}, QuestionID: "7", Text: c.answer}})
		var got []string
		for score := range paper.Divide(scores, exam.Score.ByPoint) {
			item, marks := exam.ByPoint(paper.Questions())[len(got)], string(score.Status)
			if score.HasScore() {
				marks = fmt.Sprint(score.Score, "/", item.MaxScore)
			}
			got = append(got, score.Answer.QuestionID+" "+strings.Join(item.KnowledgePoints, "+")+" "+marks)
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%q on %q: got %q, want %s", c.answer, c.reference, got, c.want)
		}
	}
}

func TestAnyTagsGiveOneScoreInRangeForEachItem(t *testing.T) {
	fragments := append(strings.Fields("【知识点：甲】 【知识点：乙；丙】 【知识点：】 【知识点 【简答】 【填空】 （1） （2） ① ② 第1空 （2分） （任答1点即可） 答案二： ； 。 烧坏电源 引起火灾 伏特 B 略"), "\n")
	sharedtest.Check(t, func(r *rapid.T) {
		reference := strings.Join(rapid.SliceOfN(rapid.SampledFrom(fragments), 1, 12).Draw(r, "reference"), "")
		text := rapid.SampledFrom([]string{"短路有哪些危害？", "（1）电压的单位是____。（2）短路有哪些危害？", "____和____。"}).Draw(r, "text")
		paper, err := examtest.PaperOf(t, exam.Question{ID: "7", Question: grader.Question{MaxScore: 6, Text: text, References: []string{reference}}})
		if err != nil {
			return
		}
		scores, _ := paper.Scores(t.Context(), []exam.Answer{{Student: exam.Student{ID: "S001"}, QuestionID: "7", Text: "伏特；烧坏电源"}})
		items, got := exam.ByPoint(paper.Questions()), slices.Collect(paper.Divide(scores, exam.Score.ByPoint))
		if !slices.EqualFunc(items, got, func(item exam.Question, s exam.Score) bool {
			return item.ID == s.Answer.QuestionID && item.MaxScore > 0 && s.Score >= 0 && s.Score <= item.MaxScore
		}) {
			r.Fatalf("items %+v, scores %+v", items, got)
		}
	})
}
