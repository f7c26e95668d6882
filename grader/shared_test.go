package grader_test

import (
	"testing"

	"zhubi/grader"
)

func TestASeriesSharesWordsAndStatementsDoNot(t *testing.T) {
	g := newGrader(t, grader.Config{})
	const conditions, measures = "光照充足（5分）；热量充足（5分）", "发展农业（5分）；发展工业（5分）"
	// The first prompt makes the points a list's items, and the second makes them statements.
	for _, prompt := range []string{"该地有哪些情况？", "简述该地的情况。"} {
		for _, c := range []struct {
			reference, answer string
			low, high         float64
		}{
			{conditions, "光照、热量充足", 10, 10},
			{conditions, "光照、水源和热量都很充足", 10, 10},
			{conditions, "充足的光照和热量", 10, 10},
			{measures, "发展农业和工业", 10, 10},
			{conditions, "光照差、热量充足", 5, 6},
			{conditions, "热量充足、光照不足", 5, 5},
			{conditions, "没有光照、热量充足", 5, 5},
			{conditions, "光照、热量不充足", 0, 0},
			{measures, "发展农业、限制工业", 5, 5},
		} {
			if got := results(t, markerOf(t, g, prompt, c.reference), c.answer)[0]; got.Score < c.low || got.Score > c.high {
				t.Errorf("%s %s got %v, want %v to %v", prompt, c.answer, got.Score, c.low, c.high)
			}
		}
	}
}
