package exam_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/exam/examtest"
	"zhubi/internal/problem"
	"zhubi/internal/sharedtest"
)

func asked(id, text string, references ...string) exam.Question {
	return exam.Question{ID: id, Question: grader.Question{Text: text, MaxScore: 6, References: references}}
}

func colourPaper(t *testing.T) *exam.Paper {
	t.Helper()
	optional := asked("optional", "天空为什么是蓝色的？", "空气分子散射蓝光。")
	optional.Optional = true
	paper, err := examtest.PaperOf(t, asked("list", "三原色有哪些？", "红色、绿色、蓝色"), optional, asked("open", "谈谈你的感想。"))
	if err != nil {
		t.Fatal(err)
	}
	return paper
}

func TestBlankUnscoredAbsentAndZeroDiffer(t *testing.T) {
	paper := colourPaper(t)
	for _, c := range []struct {
		answer exam.Answer
		status exam.Status
		score  float64
	}{
		{exam.Answer{QuestionID: "list", Text: "红色"}, exam.Auto, 2},
		{exam.Answer{QuestionID: "list", Text: "不知道"}, exam.Auto, 0},
		{exam.Answer{QuestionID: "list", Text: " <br>"}, exam.Blank, 0},
		{exam.Answer{QuestionID: "list", Text: "[图片]"}, exam.Unscored, 0},
		{exam.Answer{QuestionID: "list", Absent: true}, exam.Absent, 0},
		{exam.Answer{QuestionID: "list", TeacherScore: new(1.25)}, exam.Teacher, 1.25},
		{exam.Answer{QuestionID: "optional"}, exam.Absent, 0},
		{exam.Answer{QuestionID: "optional", Text: "未选"}, exam.Absent, 0},
		{exam.Answer{QuestionID: "open", Text: "很好"}, exam.Unscored, 0},
		{exam.Answer{QuestionID: "open"}, exam.Blank, 0},
	} {
		got := scoreOne(paper, c.answer)
		if got.Status != c.status || got.Score != c.score || got.NeedsReview != (c.status == exam.Unscored) || (got.Record().Score == nil) == got.HasScore() {
			t.Errorf("%+v: got %+v", c.answer, got)
		}
	}
}

func TestOrderBatchAndThreadsChangeNothing(t *testing.T) {
	base := colourPaper(t)
	pieces := rapid.SliceOfN(rapid.SampledFrom([]string{"红色", "绿色", "蓝光", "黄色", "不是", "散射", "空气", "、", "。"}), 0, 6)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	sharedtest.Check(t, func(r *rapid.T) {
		answers := make([]exam.Answer, rapid.IntRange(1, 12).Draw(r, "count"))
		for i := range answers {
			answers[i] = exam.Answer{Student: exam.Student{ID: fmt.Sprint(i)}, QuestionID: base.Questions()[i%3].ID, Text: strings.Join(pieces.Draw(r, "text"), "")}
			if mark := rapid.IntRange(-12, 6).Draw(r, "mark"); mark >= 0 {
				answers[i].TeacherScore = new(float64(mark))
			}
		}
		paper := withMarks(base, answers)
		shuffled := rapid.Permutation(answers).Draw(r, "order")
		runtime.GOMAXPROCS(rapid.IntRange(1, 4).Draw(r, "threads"))
		scores, _ := withMarks(base, shuffled).Scores(context.Background(), shuffled)
		for i, got := range slices.Collect(scores) {
			if want := scoreOne(paper, shuffled[i]); !reflect.DeepEqual(got, want) {
				r.Fatalf("got %+v, want %+v", got, want)
			}
		}
	})
}

func TestScoresKeepOrderAcrossBatchesAndStop(t *testing.T) {
	answers := make([]exam.Answer, 9000)
	for i := range answers {
		answers[i] = exam.Answer{Student: exam.Student{ID: fmt.Sprint(i)}, QuestionID: "list"}
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	count := 0
	scores, failure := colourPaper(t).Scores(ctx, answers)
	for score := range scores {
		if !reflect.DeepEqual(score.Answer, answers[count]) {
			t.Fatalf("score %d is for %+v", count, score.Answer)
		}
		if count++; count == 2100 {
			cancel()
		}
	}
	if count == len(answers) || !errors.Is(failure(), context.Canceled) {
		t.Errorf("got %d scores, and %v", count, failure())
	}
}

func TestBadInputIsAProblemInBothLanguages(t *testing.T) {
	choice, free := asked("1", "A. 甲 B. 乙", "一段话"), asked("1", "")
	choice.Type, free.MaxScore = grader.SingleChoice, 0
	problems := map[string]error{
		"unknown_question":  colourPaper(t).Check(exam.Answer{QuestionID: "9"}),
		"mark_out_of_range": colourPaper(t).Check(exam.Answer{QuestionID: "list", TeacherScore: new(7.0)}),
	}
	for code, questions := range map[string][]exam.Question{
		"repeated_question": {asked("1", ""), asked("1", "")}, "bad_key": {choice}, "bad_max_score": {free},
		"question_too_long": {asked("1", "", strings.Repeat("长", grader.MaxReferenceLength+1))},
	} {
		_, problems[code] = examtest.PaperOf(t, questions...)
	}
	for code, err := range problems {
		p, _ := errors.AsType[problem.Problem](err)
		if problem.CodeOf(err) != code || strings.Contains(p.Error()+p.Message(problem.Chinese), "%!") {
			t.Errorf("got %v (%s), want %s", err, p.Message(problem.Chinese), code)
		}
	}
}

func TestWarnings(t *testing.T) {
	paper, err := examtest.PaperOf(t, asked("1", "（1）甲是什么？（2）乙是什么？", "（1）金属"), asked("2", "", "金属（1分）；固体（1分）"), asked("3", ""), asked("4", "", "金属"))
	if err != nil {
		t.Fatal(err)
	}
	var codes []string
	for _, warning := range withMarks(paper, []exam.Answer{{QuestionID: "4", Text: "铁", TeacherScore: new(1.0)}, {QuestionID: "4", Text: "铁。", TeacherScore: new(2.0)}}).Warnings() {
		codes = append(codes, warning.Code)
	}
	if want := []string{"missing_part", "marks_mismatch", "no_reference", "conflicting_marks"}; !slices.Equal(codes, want) {
		t.Errorf("got %v, want %v", codes, want)
	}
}

func TestAgree(t *testing.T) {
	got := exam.Agree("", []exam.Comparison{
		{Teacher: 10, Machine: 10, MaxScore: 10}, {Teacher: 5, Machine: 10, MaxScore: 10, Flagged: true}, {MaxScore: 10, Flagged: true}, {Teacher: 5, MaxScore: 10},
	})
	// The teacher's variance is 1/8, the machine's 1/4, and their means are equal.
	for name, pair := range map[string][2]float64{
		"mae": {got.MAE, 0.25}, "rmse": {got.RMSE, math.Sqrt(0.125)}, "smape": {got.SMAPE, (2.0/3 + 2) / 4},
		"pearson": {got.Pearson, math.Sqrt(0.5)}, "qwk": {got.QWK, 1 - 0.125/0.375},
	} {
		if math.Abs(pair[0]-pair[1]) > 1e-9 {
			t.Errorf("%s is %v, want %v", name, pair[0], pair[1])
		}
	}
	if got.Flagged != 2 || got.LargeErrors != 2 || got.Caught != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestExplain(t *testing.T) {
	paper, err := examtest.PaperOf(t, asked("1", "铁路运输有哪些优点？", "运量大、运费低"))
	if err != nil {
		t.Fatal(err)
	}
	score := scoreOne(paper, exam.Answer{QuestionID: "1", Text: "运量大，运费高"})
	for language, want := range map[problem.Language]string{
		problem.English: "[1] 3/3 matched; [2] 0/3 opposite meaning (高 for 低)",
		problem.Chinese: "[1] 3/3 答对；[2] 0/3 意思相反（应为“低”，写成“高”）",
	} {
		if got := score.Explain(language); got != want {
			t.Errorf("got %s", got)
		}
	}
}

func scoreOne(paper *exam.Paper, answer exam.Answer) exam.Score {
	scores, err := paper.Grade(context.Background(), []exam.Answer{answer})
	if err != nil {
		panic(err)
	}
	return scores[0]
}

func withMarks(paper *exam.Paper, answers []exam.Answer) *exam.Paper {
	taught, err := paper.WithMarks(context.Background(), answers)
	if err != nil {
		panic(err)
	}
	return taught
}
