package quantity

import "testing"

func TestInteger(t *testing.T) {
	for text, want := range map[string]int{"012": 12, "零": 0, "两": 2, "十": 10, "十二": 12, "二十": 20, "一百零五": 105} {
		if got, ok := Integer(text); !ok || got != want {
			t.Errorf("%s: got %d, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "-1", "1.5", "一二", "1十", "十个", "百"} {
		if got, ok := Integer(text); ok {
			t.Errorf("%s: got %d", text, got)
		}
	}
}
