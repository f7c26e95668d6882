package grading

import (
	"log/slog"
	"testing"

	"zhubi/internal/exam"
)

func TestGraderFailureLeavesOneAnswerUnscored(t *testing.T) {
	s := &Service{log: slog.New(slog.DiscardHandler)}
	scores := make([]exam.Score, 3)
	// A paper with no questions panics on any answer.
	err := s.Score(t.Context(), &exam.Paper{}, make([]exam.Answer, len(scores)), func(i int, score exam.Score) { scores[i] = score })
	for _, score := range scores {
		if err != nil || score.Status != exam.Unscored || !score.NeedsReview {
			t.Errorf("got %+v, %v", score, err)
		}
	}
}
