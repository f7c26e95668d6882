package opinion

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"zhubi/nlp"
)

var omission = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`…+|\.{3,}`) })

// Locate returns the code points of an answer that a quotation stands for. It forgives width, letter case, spacing, the
// punctuation between clauses, and words left out behind an ellipsis, but no change to a word, a sign or a number.
func Locate(answer, quotation string) (start, end int, found bool) {
	quotation = strings.TrimSpace(quotation)
	if wanted, _ := substance(nlp.Normalise(quotation)); wanted == "" {
		return 0, 0, false
	}
	if before, _, exact := strings.Cut(answer, quotation); exact {
		start = utf8.RuneCountInString(before)
		return start, start + utf8.RuneCountInString(quotation), true
	}
	text := nlp.Normalise(answer)
	bare, places := substance(text)
	first, at := -1, 0
	for _, piece := range omission().Split(quotation, -1) {
		wanted, _ := substance(nlp.Normalise(piece))
		if wanted == "" {
			continue
		}
		skipped := strings.Index(bare[at:], wanted)
		if skipped < 0 {
			return 0, 0, false
		}
		if first < 0 {
			first = at + skipped
		}
		at += skipped + len(wanted)
	}
	if first < 0 {
		return 0, 0, false
	}
	start, end, _ = text.Span(places[first], places[at-1]+1)
	return start, end, true
}

// substance returns what a quotation must get right, and for each of its bytes the rune of the text that it came from.
func substance(text nlp.Text) (bare string, places []int) {
	var kept []byte
	for i, r := range text.Runes {
		inNumber := i > 0 && i+1 < len(text.Runes) && nlp.IsDigit(text.Runes[i-1]) && nlp.IsDigit(text.Runes[i+1])
		if unicode.IsSpace(r) || !inNumber && strings.ContainsRune(`,.;:?!。、"'“”‘’「」`, r) {
			continue
		}
		for kept = utf8.AppendRune(kept, nlp.Lower(r)); len(places) < len(kept); {
			places = append(places, i)
		}
	}
	return string(kept), places
}
