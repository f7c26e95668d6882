package editing

import (
	"testing"

	"zhubi/grader/scheme"
)

func TestAPointsVariantsComeBackAsTheyWereTyped(t *testing.T) {
	for _, want := range [][2]string{{"制造有机物", "合成淀粉、合成糖类"}, {"释放氧气", ""}, {"ATP", "三磷酸腺苷"}} {
		if text, variants := PointWording(scheme.Point{Text: PointText(want[0], want[1])}); [2]string{text, variants} != want {
			t.Errorf("got %q and %q, want %q", text, variants, want)
		}
	}
}
