package main

import (
	"testing"

	"zhubi/internal/labelled"
	"zhubi/internal/sharedtest"
)

func TestAQuarterIsReadAndOneInTwentyIsFarOut(t *testing.T) {
	if testing.Short() {
		t.Skip("it marks a whole set")
	}
	questions, answers, err := labelled.ReadSet(t.Context(), sharedtest.Path(t, "grading/ads"))
	if err != nil {
		t.Fatal(err)
	}
	var r result
	err = withTeacher(t.Context(), options{}, func(she teacher) (err error) {
		r, err = she.play(t.Context(), questions, answers)
		return err
	})
	if err != nil || r.answers == 0 || 4*r.read > r.answers || 20*r.errors > r.answers {
		t.Errorf("got %+v, %v", r, err)
	}
}
