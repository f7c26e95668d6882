package exam

import (
	"slices"
	"testing"
)

func TestSpellingsOfOneKnowledgePointShareAKey(t *testing.T) {
	for _, spelling := range []string{"rc电路", " RC 电路 ", "ＲＣ　電路"} {
		if got := PointKey(spelling); got != PointKey("RC电路") {
			t.Errorf("%q has the key %q", spelling, got)
		}
	}
	if PointKey("RC电路") == PointKey("RL电路") {
		t.Error("two points share a key")
	}
}

func TestSplitPoints(t *testing.T) {
	if got := SplitPoints(" 电压、电流， ;RC 电路\n功率"); !slices.Equal(got, []string{"电压", "电流", "RC 电路", "功率"}) {
		t.Errorf("got %q", got)
	}
}
