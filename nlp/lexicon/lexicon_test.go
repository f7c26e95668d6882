package lexicon

import (
	"slices"
	"testing"
)

func TestClasses(t *testing.T) {
	for word, want := range map[string]Class{"的": Stop, "方面": Light, "没有": Negator, "避免": Preventer, "非常": Stop | Lookalike, "电压": 0} {
		if got := Default().Class(word) &^ Cues; got != want {
			t.Errorf("Class(%s) = %b, want %b", word, got, want)
		}
	}
}

func TestAntonymsRunBothWays(t *testing.T) {
	if l := Default(); !slices.Contains(l.Antonyms("升高"), "降低") || !slices.Contains(l.Antonyms("降低"), "升高") {
		t.Error("升高 and 降低 are not opposed")
	}
}

func TestSoundAlike(t *testing.T) {
	for pair, want := range map[string]bool{"在再": true, "长常": true, "长涨": true, "有无": false, "ab": false} {
		if r := []rune(pair); Default().SoundAlike(r[0], r[1]) != want {
			t.Errorf("SoundAlike(%s) is not %v", pair, want)
		}
	}
}
