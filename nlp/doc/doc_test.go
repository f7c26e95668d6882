package doc

import (
	"strings"
	"testing"

	"zhubi/nlp"
)

func TestClausesAndDenials(t *testing.T) {
	segmenter, err := nlp.NewSegmenter()
	if err != nil {
		t.Fatal(err)
	}
	reader := Reader{Segmenter: segmenter, Numbering: func([]rune) []Number { return nil }}
	// Clauses are parted by |, and a denied word is in brackets.
	for text, want := range map[string]string{
		"橡胶不能导电，但是铜能导电": "橡胶不能[导电]|但是铜能导电",
		"如果温度升高，气体就膨胀。": "如果温度升高,气体就膨胀",
		"永动机是不可能的":      "[永动机][是]不[可能][的]",
		"刷漆可以防止生锈":      "刷漆可以防止[生锈]",
		"周期与质量无关":       "周期[与][质量]无关",
		"溫度越高，<br>溶解越快": "温度越高|溶解越快",
	} {
		d := reader.ReadString(text)
		var clauses []string
		for _, c := range d.Clauses {
			clause := ""
			for _, w := range d.In(c.Span) {
				clause += map[bool]string{false: w.Text, true: "[" + w.Text + "]"}[w.Denial != Affirmed]
			}
			clauses = append(clauses, clause)
		}
		if got := strings.Join(clauses, "|"); got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
	d := reader.ReadString("先<b>過濾</b>，再蒸發")
	if start, end, text := d.Original(d.Clauses[1].Span); start != 11 || end != 14 || text != "再蒸發" {
		t.Errorf("got %d, %d, %s", start, end, text)
	}
}
