package exam_test

import (
	"testing"

	"zhubi/internal/exam"
)

func TestSettledNeedsEnoughCloseMarks(t *testing.T) {
	for agreement, want := range map[exam.Agreement]bool{
		{Answers: 7}:                             false,
		{Answers: 8, MAE: 0.1}:                   true,
		{Answers: 8, MAE: 0.11}:                  false,
		{Answers: 19, MAE: 0.05, LargeErrors: 1}: false,
		{Answers: 20, MAE: 0.05, LargeErrors: 1}: true,
	} {
		if exam.Settled(agreement) != want {
			t.Errorf("%+v: want %v", agreement, want)
		}
	}
}
