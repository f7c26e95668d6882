package editing

import (
	"reflect"
	"testing"

	"zhubi/grader/scheme"
)

func TestAPointsVariantsComeBackAsTheyWereTyped(t *testing.T) {
	for _, want := range [][2]string{{"制造有机物", "合成淀粉、合成糖类"}, {"释放氧气", ""}, {"ATP", "三磷酸腺苷"}} {
		if text, variants := PointWording(Reworded(scheme.Point{}, want[0], want[1])); [2]string{text, variants} != want {
			t.Errorf("got %q and %q, want %q", text, variants, want)
		}
	}
}

func TestAPointsWrongAnswersAreShownAndCanBeDeleted(t *testing.T) {
	point := scheme.Point{Text: "熔化(或熔融)", Wrong: []scheme.WrongAnswer{{Text: "融化"}}}
	text, variants := PointWording(point)
	if text != "熔化（答“融化”不给分）" || !reflect.DeepEqual(Reworded(point, text, variants), point) || Reworded(point, "熔化", variants).Wrong != nil {
		t.Errorf("got %q and %q", text, variants)
	}
}
