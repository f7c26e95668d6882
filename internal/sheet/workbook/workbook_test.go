package workbook

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestCellsReadBackInAnotherReader(t *testing.T) {
	cases := []struct {
		cell any
		want string
	}{
		{`<a href="x">&amp;]]></a>`, `<a href="x">&amp;]]></a>`},
		{" 甲\r\n\t乙😀 ", " 甲\r\n\t乙😀 "},
		{"a\x00b\xffc\uffffd\ufffde", "a\ufffdb\ufffdc\ufffdd\ufffde"},
		{"_x0041_x0042_ _x005F_ a_x1", "_x0041_x0042_ _x005F_ a_x1"},
		{strings.Repeat("长", 32766) + "😀", strings.Repeat("长", 32766)},
		{true, "TRUE"}, {false, "FALSE"}, {-7, "-7"}, {2.5, "2.5"}, {math.NaN(), "NaN"}, {nil, ""}, {Cell{Style: 1}, ""},
	}
	var rows [][]any
	for _, c := range cases {
		rows = append(rows, []any{c.cell, "end"})
	}
	var file bytes.Buffer
	if err := WriteTable(&file, []string{"cell", "next"}, rows); err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(&file)
	if err != nil {
		t.Fatal(err)
	}
	got, err := book.GetRows("结果")
	if err != nil || len(got) != len(cases)+1 {
		t.Fatalf("got %d rows, and %v", len(got), err)
	}
	for i, c := range cases {
		if row := got[i+1]; row[0] != c.want || row[1] != "end" {
			t.Errorf("got %.40q, want %.40q", row, c.want)
		}
	}
	if panes, err := book.GetPanes("结果"); err != nil || !panes.Freeze || panes.YSplit != 1 {
		t.Errorf("the header does not stay in view: %+v, %v", panes, err)
	}
}
