package questionsheet

import "testing"

func TestMarksInStem(t *testing.T) {
	for stem, want := range map[string]float64{
		"题（２.５分）": 2.5, "（1）甲（2分）（2）乙（2分）": 4, "题（6分）（1）甲（2分）（2）乙（4分）": 6,
		"（本题8分）甲（3分）": 8, "甲（2分）乙（2分）": 0, "跑了（3分钟）": 0, "（1）甲（2）乙（4分）": 4,
	} {
		if got := stemMarks(stem); got != want {
			t.Errorf("%s: got %v, want %v", stem, got, want)
		}
	}
}
