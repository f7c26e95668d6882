package asking

import (
	"strings"
	"testing"
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
)

func TestAStepEndsInTimeThoughEveryRequestTimesOut(t *testing.T) {
	for timeout, want := range map[time.Duration]int{time.Second: 32, 5 * time.Minute: 10, time.Hour: 2} {
		if got := portionFor(2, timeout); got != want {
			t.Errorf("with a timeout of %v, a step has %d requests, want %d", timeout, got, want)
		}
	}
	// Each letter is an answer to that question. Those in capitals have passed their trials.
	for _, c := range []struct {
		questions     string
		portion, want int
	}{{"abcdef", 10, 2}, {"aaaaaaaa", 10, 6}, {"ABCDEF", 10, 6}, {"AaBb", 10, 3}, {"ab", 2, 1}} {
		answers := lists.Map(strings.Split(c.questions, ""), func(id string) exam.Answer { return exam.Answer{QuestionID: id} })
		if got := fitting(answers, c.portion, func(id string) bool { return id >= "a" }); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
