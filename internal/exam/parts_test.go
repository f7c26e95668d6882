package exam_test

import (
	"fmt"
	"slices"
	"testing"

	"zhubi/grader"
	"zhubi/internal/exam"
)

func paperWithParts(t *testing.T, reference string) *exam.Paper {
	t.Helper()
	paper, err := paperOf(t, exam.Question{ID: "7", Question: grader.Question{MaxScore: 8, References: []string{reference},
		Text: "（1）电压的单位是____。（2分）（2）短路有哪些危害？（6分）"}})
	if err != nil {
		t.Fatal(err)
	}
	return paper
}

func TestScoresByPartAddUpToATeachersMark(t *testing.T) {
	for _, c := range []struct {
		reference, answer string
		mark              *float64
		want              string
	}{
		{"（1）伏特（2）烧坏电源、引起火灾", "（1）伏特（2）引起火灾", nil, "[7(1) auto 2 7(2) auto 3]"},
		{"（1）伏特（2）烧坏电源、引起火灾", "（1）伏特（2）引起火灾", new(7.0), "[7(1) teacher 2 7(2) teacher 5]"},
		{"（1）伏特（2）烧坏电源、引起火灾", "（1）伏特（2）引起火灾", new(1.0), "[7(1) teacher 1 7(2) teacher 0]"},
		{"（1）伏特（2）烧坏电源、引起火灾", "", nil, "[7(1) blank 0 7(2) blank 0]"},
		{"（1）伏特（2）略", "（1）伏特（2）起火", nil, "[7(1) auto 2 7(2) unscored 0]"},
		{"（1）伏特（2）略", "（1）安培（2）起火", new(4.0), "[7(1) teacher 0 7(2) teacher 4]"},
	} {
		paper := paperWithParts(t, c.reference)
		var got []any
		for _, part := range scoreOne(paper, exam.Answer{QuestionID: "7", Text: c.answer, TeacherScore: c.mark}).ByPart(paper.Questions()[0]) {
			got = append(got, part.Answer.QuestionID, part.Status, part.Score)
		}
		if text := fmt.Sprintf("%v", got); text != c.want {
			t.Errorf("%s: got %s, want %s", c.answer, text, c.want)
		}
	}
}

func analyseParts(t *testing.T, reference string) *exam.Analysis {
	t.Helper()
	paper := paperWithParts(t, reference)
	var answers []exam.Answer
	for i, text := range slices.Repeat([]string{"（1）伏特（2）不知道", "（1）安培（2）烧坏电源、引起火灾"}, 10) {
		answers = append(answers, exam.Answer{Student: exam.Student{ID: fmt.Sprint("s", i)}, QuestionID: "7", Text: text})
	}
	scores, _ := paper.Scores(t.Context(), answers)
	analysis, err := exam.Analyse(t.Context(), paper.Questions(), scores, exam.AnalysisOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return analysis
}

func TestPartsThatTestDifferentThingsAreDiagnosedApart(t *testing.T) {
	a := analyseParts(t, "（1）【知识点：电压】伏特（2）【知识点：短路】烧坏电源、引起火灾")
	first, second := a.Students[0], a.Students[1]
	if !slices.Equal(a.Knowledge.Points, []string{"电压", "短路"}) || first.Mastery[0] <= second.Mastery[0] || first.Mastery[1] >= second.Mastery[1] {
		t.Errorf("%v: masteries %v and %v", a.Knowledge.Points, first.Mastery, second.Mastery)
	}
	if len(a.Items) != 1 || len(a.Diagnosis.Items) != 1 || first.Total != 2 {
		t.Errorf("%d items, and a total of %v", len(a.Items), first.Total)
	}
}

func TestAnIncompleteScoreIsMissingInDiagnosis(t *testing.T) {
	student := analyseParts(t, "【知识点：电学】（1）伏特（2）略").Students[0]
	if student.Mastery != nil || student.Complete || student.Total != 2 {
		t.Errorf("got %+v", student)
	}
}
