package scheme

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// spelledMarker matches the markers that are more than a number and its punctuation.
var spelledMarker = Pattern(`^(?:问题#[:.、]|\( ?([Ⅰ-Ⅵⅰ-ⅵ]|I{1,3}|IV|i{1,3}|iv) ?\)|\(?([a-h])\))`)

// longestMarker is the most characters in a marker.
const longestMarker = 7

func spelledMarkerAt(runes []rune, at int) (Marker, bool) {
	// After a letter, brackets hold an argument or a valence: f(a), Fe(II).
	before, first := runeAt(runes, at-1), runes[at]
	if first != '问' && (first != '(' && runeAt(runes, at+1) != ')' || before == '(' || before < utf8.RuneSelf && unicode.IsLetter(before)) {
		return Marker{}, false
	}
	match := spelledMarker().FindStringSubmatch(string(runes[at:min(len(runes), at+longestMarker)]))
	if match == nil {
		return Marker{}, false
	}
	m := Marker{Style: Query, Number: int(number(match[1])), Start: at, End: at + utf8.RuneCountInString(match[0])}
	if match[2] != "" {
		m.Style, m.Number = Roman, romanNumber(strings.ToUpper(match[2]))
	} else if match[3] != "" {
		m.Style, m.Number = Lettered, int(match[3][0]-'a')+1
	}
	return m, m.Number > 0
}

func romanNumber(numeral string) int {
	if first, _ := utf8.DecodeRuneInString(numeral); first >= 'Ⅰ' {
		return int(first-'Ⅰ') + 1
	}
	return slices.Index([]string{"I", "II", "III", "IV"}, numeral) + 1
}
