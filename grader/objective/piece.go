package objective

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"zhubi/nlp"
	"zhubi/nlp/quantity"
)

// A piece is a stretch of normalised text that can find itself in the original.
type piece struct {
	source *nlp.Text
	text   string
	start  int // in source.Runes
}

func newPiece(original string) piece {
	source := nlp.Normalise(original)
	return piece{source: &source, text: source.String()}
}

func (p piece) empty() bool { return p.text == "" }

// slice takes byte offsets into p.text.
func (p piece) slice(from, to int) piece {
	return piece{p.source, p.text[from:to], p.start + utf8.RuneCountInString(p.text[:from])}
}

func (p piece) from(at int) piece { return p.slice(at, len(p.text)) }

func (p piece) span() (start, end int, original string) {
	return p.source.Span(p.start, p.start+utf8.RuneCountInString(p.text))
}

// trim drops the spaces and punctuation round an answer.
func (p piece) trim() piece {
	const padding = " \n;,、。┋"
	p = p.from(len(p.text) - len(strings.TrimLeft(p.text, padding)))
	if trimmed := strings.TrimRight(p.text, padding+"."); trimmed != "" {
		p.text = trimmed
	}
	return p
}

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var lead = pattern(`^(?:[【\[](?:参考|正确|标准)?答案[】\]]:?|(?:参考|正确|标准|我的)?答案 ?(?:[是为]:?|:)|[答解] ?:)\s*`)

// withoutLead drops an opening such as 答案:.
func (p piece) withoutLead() piece { return p.from(len(lead().FindString(p.text))) }

var commentary = pattern(`(?s)(\S)\s*(?:【(?:解析|分析|详解)】|\n解析:).*`)

// withoutCommentary drops an explanation that follows an answer under a label of its own.
func (p piece) withoutCommentary() piece {
	if at := commentary().FindStringSubmatchIndex(p.text); at != nil {
		return p.slice(0, at[3])
	}
	return p
}

// split cuts at each separator and keeps empty pieces, except at the end. If careful, it leaves
// brackets, numbers and formulas whole: (1,2), 1,000 and 220 kV.
func (p piece) split(separators string, careful bool) []piece {
	var pieces []piece
	runes := []rune(p.text)
	cut := func(from, to int) piece { return piece{p.source, string(runes[from:to]), p.start + from}.trim() }
	start, depth := 0, 0
	for i := 0; i < len(runes); i++ {
		r := runes[i]
		if careful {
			if end := quantity.Scan(runes, i); end > i {
				i = end - 1
				continue
			}
			if strings.ContainsRune("([{《", r) {
				depth++
			} else if strings.ContainsRune(")]}》", r) {
				depth = max(depth-1, 0)
			}
		}
		if depth > 0 || !strings.ContainsRune(separators, r) {
			continue
		}
		// White space beside another separator adds no blank.
		if next := cut(start, i); !next.empty() || r != ' ' && r != '\n' && (start == 0 || runes[start-1] != ' ') {
			pieces = append(pieces, next)
		}
		start = i + 1
	}
	pieces = append(pieces, cut(start, len(runes)))
	for len(pieces) > 0 && pieces[len(pieces)-1].empty() {
		pieces = pieces[:len(pieces)-1]
	}
	return pieces
}

// splitInto tries separators from the surest to the loosest until one gives count pieces. If none does,
// it returns the split that comes nearest.
func (p piece) splitInto(count int) []piece {
	var nearest []piece
	distance := func(pieces []piece) int { return max(len(pieces)-count, count-len(pieces)) }
	for _, careful := range []bool{true, false} {
		for _, separators := range []string{"┋", "┋;", "┋;\n", "┋;\n,。", "┋;\n,。、", "┋;\n,。、→", "┋;\n,。、 ", "┋;\n,。、 和与"} {
			pieces := p.split(separators, careful)
			if len(pieces) > count && !slices.ContainsFunc(pieces[count:], piece.empty) {
				if filled := slices.DeleteFunc(slices.Clone(pieces), piece.empty); len(filled) == count {
					pieces = filled // a doubled separator
				}
			}
			// 和 and 与 also stand inside words: 饱和, 与门.
			inWord := strings.HasSuffix(separators, "与")
			if len(pieces) == count && (!inWord || !slices.ContainsFunc(pieces, piece.empty)) {
				return pieces
			}
			if nearest == nil || careful && !inWord && distance(pieces) <= distance(nearest) {
				nearest = pieces
			}
		}
	}
	return nearest
}

var numberings = [...]func() *regexp.Regexp{
	pattern(`\((\d\d?)\)[.、:]?`), pattern(`([①-⑳])[.、:]?`), pattern(`([⑴-⒇])`), pattern(`第([\d一二三四五六七八九十]+)空:?`),
	pattern(`(?:^|[\s;,。┋])(\d\d?)(?:[):]|\.)`), pattern(`(?:^|[\s;,。┋])(\d\d?)、`),
}

// numbered reads (1)… (2)…, ①… ②… and the like. Piece i is the one numbered i+1, empty if that number was skipped.
// It returns nil unless the text starts with a number and something is written after one.
func (p piece) numbered(most int) []piece {
	for style, numbering := range numberings {
		var pieces []piece
		start := 0
		for _, m := range numbering().FindAllStringSubmatchIndex(p.text, -1) {
			n := ordinal(p.text[m[2]:m[3]])
			decimal := style >= 4 && m[1] < len(p.text) && nlp.IsDigit(rune(p.text[m[1]])) // 1.5, or the list 1、2
			call := style == 0 && m[0] > 0 && strings.Contains("Of", p.text[m[0]-1:m[0]])  // f(2)
			if pieces == nil && (m[0] > 0 || decimal) {
				break
			}
			if n <= len(pieces) || n > most || call || decimal {
				continue
			}
			if pieces != nil {
				pieces[len(pieces)-1] = p.slice(start, m[0]).trim()
			}
			pieces, start = append(pieces, make([]piece, n-len(pieces))...), m[1]
		}
		if pieces != nil {
			pieces[len(pieces)-1] = p.from(start).trim()
		}
		if slices.ContainsFunc(pieces, func(p piece) bool { return strings.TrimFunc(p.text, isCircled) != "" }) {
			return pieces
		}
	}
	return nil
}

func ordinal(number string) int {
	first, _ := utf8.DecodeRuneInString(number)
	switch {
	case isCircled(first):
		return int(first-'①') + 1
	case '⑴' <= first && first <= '⒇':
		return int(first-'⑴') + 1
	}
	n, _ := quantity.Integer(number) // 0, which numbers nothing, if the numerals are mixed
	return n
}

func isCircled(r rune) bool { return '①' <= r && r <= '⑳' }
func isLatin(r rune) bool   { return 'A' <= r && r <= 'Z' || 'a' <= r && r <= 'z' }

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

// blankOut replaces each match with spaces, which keeps every offset.
func (p piece) blankOut(note *regexp.Regexp) piece {
	p.text = note.ReplaceAllStringFunc(p.text, func(match string) string {
		return strings.Repeat(" ", utf8.RuneCountInString(match))
	})
	return p
}
