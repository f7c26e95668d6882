package nlp

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Picture stands in normalised text for an embedded image.
const Picture = '\uFFFC'

// Text is normalised text that can point back into its original.
type Text struct {
	Original string
	// Runes has width and script folded, markup removed, and each run of white space reduced to one ' ' or '\n',
	// with none at either end. Letter case is kept, since MΩ is not mΩ.
	Runes   []rune
	origins []origin
	// folded is Runes as a string.
	folded string
}

// origin is where one normalised rune came from.
type origin struct{ start, end, byteStart, byteEnd int32 }

// Normalise folds a text of up to 2 GiB.
func Normalise(original string) Text {
	count := utf8.RuneCountInString(original)
	text := Text{Original: original, Runes: make([]rune, 0, count), origins: make([]origin, 0, count)}
	table := foldTable()
	var position int32
	for at := 0; at < len(original); {
		r, size := utf8.DecodeRuneInString(original[at:])
		replacement, markupSize := "", 0
		if r == '<' || r == '&' {
			replacement, markupSize = markup(original[at:])
		}
		from := origin{position, position + 1, int32(at), int32(at + size)}
		switch {
		case markupSize > 0:
			from.end, from.byteEnd = position+int32(utf8.RuneCountInString(original[at:at+markupSize])), int32(at+markupSize)
		case r >= '¼' && r <= '¾' || r >= '⅓' && r <= '⅞':
			replacement = text.fraction(r)
		default:
			text.add(table, r, from)
		}
		for _, r := range replacement {
			text.add(table, r, from)
		}
		position, at = from.end, int(from.byteEnd)
	}
	if last := len(text.Runes) - 1; last >= 0 && isSpace(text.Runes[last]) {
		text.Runes = text.Runes[:last]
	}
	text.folded = string(text.Runes)
	return text
}

func (t *Text) add(table *[1 << 16]uint16, r rune, from origin) {
	if r <= 0xFFFF {
		r = rune(table[r])
	}
	last := len(t.Runes) - 1
	switch {
	case r == dropped, isSpace(r) && last < 0:
	case isSpace(r) && isSpace(t.Runes[last]):
		if r == '\n' {
			t.Runes[last] = r
		}
	default:
		t.Runes, t.origins = append(t.Runes, r), append(t.origins, from)
	}
}

// fraction spells out one such as ½. After a whole number it becomes decimals, or stays as it is if they would not end.
func (t *Text) fraction(r rune) string {
	spelt := strings.Replace(norm.NFKC.String(string(r)), "⁄", "/", 1)
	if last := len(t.Runes) - 1; last < 0 || !IsDigit(t.Runes[last]) {
		return spelt
	}
	if (spelt[2]-'0')%3 == 0 {
		return string(r)
	}
	return strconv.FormatFloat(float64(spelt[0]-'0')/float64(spelt[2]-'0'), 'f', -1, 64)[1:]
}

func isSpace(r rune) bool { return r == ' ' || r == '\n' }

func (t Text) String() string { return t.folded }

// Span returns the stretch of the original behind Runes[start:end], which must not be empty:
// its offsets in code points, and its text.
func (t Text) Span(start, end int) (from, to int, original string) {
	first, last := t.origins[start], t.origins[end-1]
	return int(first.start), int(last.end), t.Original[first.byteStart:last.byteEnd]
}
