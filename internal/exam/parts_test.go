package exam_test

import (
	"fmt"
	"testing"

	"zhubi/internal/exam"
	"zhubi/internal/exam/examtest"
)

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
		paper := examtest.PaperWithParts(t, c.reference)
		var got []any
		for _, part := range scoreOne(paper, exam.Answer{QuestionID: "7", Text: c.answer, TeacherScore: c.mark}).ByPart(paper.Questions()[0]) {
			got = append(got, part.Answer.QuestionID, part.Status, part.Score)
		}
		if text := fmt.Sprintf("%v", got); text != c.want {
			t.Errorf("%s: got %s, want %s", c.answer, text, c.want)
		}
	}
}
