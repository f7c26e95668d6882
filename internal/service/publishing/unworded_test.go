package publishing

import (
	"testing"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/service/scores"
)

func TestAHiddenPointIsNotCalledPartlyAnsweredUnlessItWas(t *testing.T) {
	for _, c := range []struct {
		reason, want why.Reason
		earned       float64
	}{
		{why.Implied, why.Implied, 1},
		{why.Learnt, why.Learnt, 1},
		{why.Partial, why.Partial, 1},
		{why.Implied, why.Withheld, 0},
		{why.Reversed, why.Withheld, 0},
	} {
		var score scores.Score
		score.Type, score.Points = grader.Subjective, []grader.Point{{Text: "释放氧气", Marks: 2, Earned: c.earned, Reason: c.reason}}
		if got := unworded(score)[0].Reason; got != c.want {
			t.Errorf("%s with %v of 2 is shown as %s, want %s", c.reason, c.earned, got, c.want)
		}
	}
}
