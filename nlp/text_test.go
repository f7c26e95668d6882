package nlp

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"zhubi/internal/sharedtest"
)

func TestNormalise(t *testing.T) {
	for original, want := range map[string]string{
		"電壓昇高，為２２０ｋＶ。":                         "电压升高,为220kV。",
		"  甲\u3000\u3000乙 \r\n 丙\u200b丁\n":     "甲 乙\n丙丁",
		"甲<br/>乙<P>丙&nbsp;&lt;丁</p>":           "甲\n乙\n丙 <丁",
		"x<sup>2</sup>与H<sub>2</sub>O":         "x^(2)与H2O",
		"若a<b且c>d，用vector<int>，R&D;":           "若a<b且c>d,用vector<int>,R&D;",
		`见图<img src="a.png" alt="图">`:          "见图\uFFFC",
		"½mv²与-1¾":                             "1/2mv²与-1.75",
		"乾燥著名，⼈⼝":                              "干燥著名,人口",
		"1M\u2126与1m\u03a9，n²，①":               "1MΩ与1mΩ,n²,①",
		`<span style="color: red">裡面</span>著火`: "里面著火",
	} {
		if got := Normalise(original).String(); got != want {
			t.Errorf("Normalise(%q) = %q, want %q", original, got, want)
		}
	}
}

func TestFold(t *testing.T) {
	if got := Fold("ＰＱ節點"); got != "pq节点" {
		t.Errorf("got %q", got)
	}
}

func TestSpanPointsIntoTheOriginal(t *testing.T) {
	text := Normalise("  答：<b>電壓</b>&lt;額定值")
	if from, to, original := text.Span(2, 5); from != 7 || to != 17 || original != "電壓</b>&lt;" {
		t.Errorf("got %d, %d, %q", from, to, original)
	}
}

func TestEverySpanAgreesWithItsOffsets(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"電", "a", " ", "\n", "<br>", "&amp;", "\u200b", "<sup>", "😀", "<", "，"})
	sharedtest.Check(t, func(t *rapid.T) {
		text := Normalise(strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), ""))
		for i := range text.Runes {
			if from, to, original := text.Span(i, len(text.Runes)); string([]rune(text.Original)[from:to]) != original {
				t.Fatalf("span %d:%d of %q is not %q", from, to, text.Original, original)
			}
		}
	})
}
