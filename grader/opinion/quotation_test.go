package opinion

import "testing"

func TestLocateForgivesFormAndNoChangeOfSubstance(t *testing.T) {
	const answer = "温度升高，ＡＴＰ 合成加快；速率是 1.5 m/s，电荷为-2。"
	for quotation, want := range map[string]string{
		"温度升高":        "温度升高",
		" 温度升高,atp合成": "温度升高，ＡＴＰ 合成",
		"温度……加快":      "温度升高，ＡＴＰ 合成加快",
		"速率是1.5m/s":   "速率是 1.5 m/s",
		"温度降低":        "",
		"加快……温度":      "",
		"速率是15m/s":    "",
		"电荷为2":        "",
		"……":          "",
		"，":           "",
		"":            "",
	} {
		start, end, found := Locate(answer, quotation)
		if got := string([]rune(answer)[start:end]); got != want || found != (want != "") {
			t.Errorf("%q: got %q, %v, want %q", quotation, got, found, want)
		}
	}
}
