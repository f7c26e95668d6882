// Package doc reads a text once into words, clauses, negation and values, with offsets into the original.
package doc

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/nlp"
	"zhubi/nlp/lexicon"
	"zhubi/nlp/quantity"
)

// Doc is a text cut into words and clauses. Punctuation that ends a clause, and numbering, make no words.
type Doc struct {
	Text    nlp.Text
	Words   []Word
	Clauses []Clause
	// Items counts the stretches between clause ends, 、 and conjunctions.
	Items int
	// Numbers are those with which the text numbers its items, in order.
	Numbers []int
}

// Word is a token with its place in the sentence.
type Word struct {
	nlp.Token
	Class        lexicon.Class
	Clause, Item int
	Denial       Denial
}

// Is reports whether the word is on any of the lists.
func (w *Word) Is(lists lexicon.Class) bool { return w.Class&lists != 0 }

// Content reports whether a word can carry marks.
func (w *Word) Content() bool {
	return w.Kind != nlp.Punctuation && !w.Is(lexicon.Stop|lexicon.Negator)
}

// Weighty reports whether a word says something by itself.
func (w *Word) Weighty() bool { return w.Content() && !w.Is(lexicon.Light) }

// Len counts the word's characters.
func (w *Word) Len() int { return w.End - w.Start }

// MayBeValue is a quick test that every value passes. 一 opens too many ordinary words to be taken for a count.
func (w *Word) MayBeValue() bool {
	if w.Kind != nlp.Word {
		return w.Kind == nlp.Quantity || w.Kind == nlp.Latin && strings.Contains(w.Text, "log")
	}
	switch first, _ := utf8.DecodeRuneInString(w.Text); first {
	case '零', '二', '两', '三', '四', '五', '六', '七', '八', '九', '十':
		return true
	}
	return false
}

// Value reads the word as a number or formula, or as a count in Chinese such as 三个.
func (w *Word) Value() (quantity.Value, bool) {
	if !w.MayBeValue() {
		return quantity.Value{}, false
	}
	if value, ok := quantity.Parse(w.Text); ok || w.Kind != nlp.Word {
		return value, ok
	}
	return quantity.Parse(strings.TrimRightFunc(w.Text, func(r rune) bool { return lexicon.Default().Class(string(r))&lexicon.Counter != 0 }))
}

// Span is Words[First:End].
type Span struct{ First, End int }

// Empty reports whether the span has no words.
func (s Span) Empty() bool { return s.First >= s.End }

// Overlaps reports whether each span starts before the other ends.
func (s Span) Overlaps(other Span) bool { return s.First < other.End && other.First < s.End }

// Join returns the shortest span that holds both.
func (s Span) Join(other Span) Span {
	if s.Empty() {
		return other
	}
	if other.Empty() {
		return s
	}
	return Span{min(s.First, other.First), max(s.End, other.End)}
}

// Clause is a run of words that makes one statement.
type Clause struct {
	Span
	Sentence int
	Negators int
	// Cues holds the lists that any of its words is on.
	Cues lexicon.Class
}

// All returns the span of every word.
func (d *Doc) All() Span { return Span{0, len(d.Words)} }

// In returns the words of a span, which may reach past either end.
func (d *Doc) In(s Span) []Word {
	end := min(max(s.End, 0), len(d.Words))
	return d.Words[min(max(s.First, 0), end):end]
}

// Find returns the first word of a span that is on any of the lists, or -1.
func (d *Doc) Find(s Span, lists lexicon.Class) int {
	for i := max(s.First, 0); i < min(s.End, len(d.Words)); i++ {
		if d.Words[i].Is(lists) {
			return i
		}
	}
	return -1
}

// Has reports whether a word of the span is on any of the lists.
func (d *Doc) Has(s Span, lists lexicon.Class) bool { return d.Find(s, lists) >= 0 }

// RuneAt returns 0 outside the text.
func (d *Doc) RuneAt(at int) rune {
	if at < 0 || at >= len(d.Text.Runes) {
		return 0
	}
	return d.Text.Runes[at]
}

// Runes returns the normalised text of a span that is not empty.
func (d *Doc) Runes(s Span) []rune { return d.Text.Runes[d.Words[s.First].Start:d.Words[s.End-1].End] }

// Original returns the code points of the original text behind a span that is not empty, and that text.
func (d *Doc) Original(s Span) (start, end int, text string) {
	return d.Text.Span(d.Words[s.First].Start, d.Words[s.End-1].End)
}

// Quote returns the original text behind a span that is not empty.
func (d *Doc) Quote(s Span) string {
	_, _, text := d.Original(s)
	return text
}

// IsEmpty reports whether the text has nothing but punctuation.
func (d *Doc) IsEmpty() bool {
	return !slices.ContainsFunc(d.Words, func(w Word) bool { return w.Kind != nlp.Punctuation })
}
