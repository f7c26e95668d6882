package main

import (
	"fmt"
	"testing"

	"zhubi/internal/labelled"
)

func TestPairsEarnTheBetterCreditAndLeaveOutContradictions(t *testing.T) {
	class := recombined(labelled.Question{Answers: []labelled.Answer{{Text: "甲", Labels: "20"}, {Text: "乙", Labels: "11"}, {Text: "丙", Labels: "x2"}}})
	if got, want := fmt.Sprint(class), "[{甲 [1 0]} {乙 [0.5 0.5]} {丙 [0 1]} {乙；甲 [1 0.5]}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
