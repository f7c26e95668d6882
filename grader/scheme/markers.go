package scheme

import (
	"slices"
	"strings"
	"unicode"

	"zhubi/nlp"
)

// MarkerStyle is a way of numbering.
type MarkerStyle int

// The styles, from the one that usually numbers the largest units.
const (
	Chapter   MarkerStyle = iota // 一、 or (一)
	Bracketed                    // (1), ⑴ or 1)
	Dotted                       // 1. or 1、
	Circled                      // ①
	Ordinal                      // 第一, or 一是
	markerStyles
)

// Marker is a number that starts an item, at runes[Start:End].
type Marker struct {
	Style      MarkerStyle
	Number     int
	Start, End int
}

// Markers finds the numbering in normalised text. A marker must be 1 or follow the last of its style, unless it starts
// a line or a sentence; this tells it from a value (为3、6、9) or a cross-reference (甲对应②).
func Markers(runes []rune) []Marker {
	var markers []Marker
	var last [markerStyles]int
	for at := 0; at < len(runes); at++ {
		if r := runes[at]; nlp.IsHan(r) && r != '第' && r != '其' && chineseDigit(r) == 0 {
			continue
		}
		marker, ok := markerAt(runes, at)
		if !ok {
			continue
		}
		previous := '\n'
		if at > 0 && (len(markers) == 0 || markers[len(markers)-1].End != at) {
			previous = runes[at-1]
		}
		inSequence := marker.Number == 1 || marker.Number == last[marker.Style]+1 || marker.Style == Bracketed && marker.End-marker.Start > 2 && last[Bracketed] > 0
		free := strings.ContainsRune("\n。;", previous)
		apart := free || strings.ContainsRune(" ,:?!.、", previous) || previous == ')' && marker.Style != Dotted
		if marker.Style == Dotted && previous == '、' || marker.Style == Circled && (marker.End == len(runes) || isReference(runes[marker.End]) && !free || nlp.IsHan(previous) && strings.ContainsRune(".(\n", runes[marker.End])) {
			continue
		}
		// The next (n) may touch the unit or letter that ends the last part, but f(2) is a function's value.
		nextPart := marker.Style == Bracketed && !nlp.IsDigit(runes[at]) && marker.Number > 1 && marker.Number == last[Bracketed]+1 && !takesArgument(runes[:at])
		if free || nextPart || inSequence && (apart || nlp.IsHan(previous) && (marker.Style != Dotted || marker.Number > 1) && marker.Style != Chapter && marker.Style != Ordinal) {
			markers, last[marker.Style], at = append(markers, marker), marker.Number, marker.End-1
		}
	}
	return markers
}

// takesArgument reports whether text ends in an operator or a function's name.
func takesArgument(text []rune) bool {
	start := len(text)
	for start > 0 && text[start-1] < unicode.MaxASCII && unicode.IsLetter(text[start-1]) {
		start--
	}
	if start == len(text) {
		return start > 0 && strings.ContainsRune("+-*/^=×÷√(", text[start-1])
	}
	isUnit := start > 0 && nlp.IsDigit(text[start-1])
	return !isUnit && slices.Contains(functionNames, string(text[start:]))
}

var functionNames = strings.Fields("f g h F O P sin cos tan ln lg log exp sqrt")

// isReference reports whether the character after a circled number shows that it names something instead of starting an item.
func isReference(next rune) bool {
	return strings.ContainsRune(",;。)的和与是为处表", next) || next >= '①' && next <= '⑳'
}

func markerAt(runes []rune, at int) (Marker, bool) {
	peek := func(i int) rune {
		if i < len(runes) {
			return runes[i]
		}
		return 0
	}
	r := runes[at]
	switch {
	case r >= '①' && r <= '⑳':
		return Marker{Circled, int(r-'①') + 1, at, at + 1}, true
	case r >= '⑴' && r <= '⒇':
		return Marker{Bracketed, int(r-'⑴') + 1, at, at + 1}, true
	case r >= '⒈' && r <= '⒛':
		return Marker{Dotted, int(r-'⒈') + 1, at, at + 1}, true
	case (r == '第' || r == '其') && chineseDigit(peek(at+1)) > 0 && strings.ContainsRune(",、:", peek(at+2)):
		return Marker{Ordinal, chineseDigit(peek(at + 1)), at, at + 3}, true
	case chineseDigit(r) > 0 && peek(at+1) == '是':
		return Marker{Ordinal, chineseDigit(r), at, at + 2}, true
	case chineseDigit(r) > 0 && strings.ContainsRune("、:.", peek(at+1)):
		return Marker{Chapter, chineseDigit(r), at, at + 2}, true
	case r == '(' && chineseDigit(peek(at+1)) > 0 && peek(at+2) == ')':
		return Marker{Chapter, chineseDigit(peek(at + 1)), at, at + 3}, true
	}
	start := at
	if r == '(' {
		start++
	}
	end, value := start, 0
	for ; nlp.IsDigit(peek(end)) && end < start+2; end++ {
		value = 10*value + int(peek(end)-'0')
	}
	switch after := peek(end + 1); {
	case value == 0 || value > 20:
	case peek(end) == ')' && !strings.ContainsRune("*/^+=", after):
		return Marker{Bracketed, value, at, end + 1}, true
	case r != '(' && peek(end) == ',' && value > 1 && nlp.IsHan(after) && at > 0 && strings.ContainsRune(" \n。", runes[at-1]):
		return Marker{Dotted, value, at, end + 1}, true
	case r != '(' && strings.ContainsRune(".、", peek(end)) && !nlp.IsDigit(after) && after != 0:
		return Marker{Dotted, value, at, end + 1}, true
	}
	return Marker{}, false
}

func chineseDigit(r rune) int { return slices.Index([]rune("一二三四五六七八九十"), r) + 1 }

// section is the text after one marker, up to the next of its style.
type section struct {
	number int
	text   string
}

// outermost cuts text at the style of numbering that comes first, among those used at least twice or at the very start.
// It returns the text before the first marker too.
func outermost(text string) (lead string, sections []section, style MarkerStyle) {
	runes := []rune(text)
	markers := Markers(runes)
	for _, first := range markers {
		same := slices.DeleteFunc(slices.Clone(markers), func(m Marker) bool { return m.Style != first.Style })
		if len(same) < 2 && trim(string(runes[:first.Start])) != "" {
			continue
		}
		for i, marker := range same {
			end := len(runes)
			if i+1 < len(same) {
				end = same[i+1].Start
			}
			sections = append(sections, section{marker.Number, strings.TrimLeft(string(runes[marker.End:end]), separators+".")})
		}
		return string(runes[:first.Start]), sections, first.Style
	}
	return text, nil, 0
}
