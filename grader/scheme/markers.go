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
	Blank                        // 第1空
	Query                        // 第1问 or 问题1:
	Roman                        // (Ⅰ) or (ii)
	Lettered                     // (a) or a)
	markerStyles
)

// circledNumbers is how many numbers have a character of their own, as ① and ⑴ do. No list of points is longer.
const circledNumbers = 20

// Marker is a number that starts an item, at runes[Start:End].
type Marker struct {
	Style      MarkerStyle
	Number     int
	Start, End int
}

var markerInitials = []rune("第其一二三四五六七八九十")

// Markers finds the numbering in normalised text. A marker must be 1 or follow the last of its style, unless it starts
// a line or a sentence; this tells it from a value in a series or a cross-reference.
func Markers(runes []rune) []Marker {
	var markers []Marker
	var last [markerStyles]int
	for at := 0; at < len(runes); at++ {
		// Most characters are Chinese, and start no number.
		if r := runes[at]; nlp.IsHan(r) && !slices.Contains(markerInitials, r) {
			continue
		}
		marker, ok := MarkerAt(runes, at)
		if !ok || marker.Number > circledNumbers {
			continue
		}
		previous := '\n'
		if at > 0 && (len(markers) == 0 || markers[len(markers)-1].End != at) {
			previous = runes[at-1]
		}
		if before := runeAt(runes, at-2); previous == ' ' && marker.Style == Circled && strings.ContainsRune(sentenceEnds, before) {
			previous = before
		}
		if !marker.names(runes, previous) && marker.starts(runes, previous, last[marker.Style]) {
			markers, last[marker.Style], at = append(markers, marker), marker.Number, marker.End-1
		}
	}
	return markers
}

// sentenceEnds are the characters after which any number may start an item.
const sentenceEnds = "\n。;"

// names reports whether a number names something, or is a value in a series, instead of starting an item.
func (m Marker) names(runes []rune, previous rune) bool {
	if m.Style != Circled {
		return m.Style == Dotted && previous == '、'
	}
	next := runeAt(runes, m.End)
	return next == 0 || isReference(next) && !strings.ContainsRune(sentenceEnds, previous) || nlp.IsHan(previous) && strings.ContainsRune(".(\n", next)
}

// starts reports whether a number can start an item, after the last one of its style.
func (m Marker) starts(runes []rune, previous rune, last int) bool {
	inSequence := m.Number == 1 || m.Number == last+1
	apart := strings.ContainsRune(" ,:?!.、", previous) || previous == ')' && m.Style != Dotted
	switch {
	case strings.ContainsRune(sentenceEnds, previous):
		return true
	case m.Style == Bracketed:
		// The next (n) may touch the unit or letter that ends the last item.
		touches := last > 0 && m.Number == last+1 && !nlp.IsDigit(runes[m.Start]) && !TakesArgument(runes[:m.Start])
		return touches || (inSequence || m.End-m.Start > 2 && last > 0) && (apart || nlp.IsHan(previous))
	case m.Style == Circled || (m.Style == Dotted || m.Style == Roman) && m.Number > 1:
		return inSequence && (apart || nlp.IsHan(previous))
	}
	return inSequence && apart
}

// TakesArgument reports whether text ends in an operator or a function's name.
func TakesArgument(text []rune) bool {
	start := len(text)
	for start > 0 && text[start-1] < unicode.MaxASCII && unicode.IsLetter(text[start-1]) {
		start--
	}
	if start == len(text) {
		// A sign may end an ion, and √ or × be a verdict.
		root := runeAt(text, start-1) == '√' && strings.ContainsRune("0123456789=+-*/", runeAt(text, start-2))
		return root || strings.ContainsRune("*/^=÷(", runeAt(text, start-1))
	}
	isUnit := start > 0 && nlp.IsDigit(text[start-1])
	return !isUnit && slices.Contains(functionNames, string(text[start:]))
}

var functionNames = strings.Fields("f g h F O P sin cos tan ln lg log exp sqrt")

// isReference reports whether the character after a circled number shows that it names something instead of starting an item.
func isReference(next rune) bool {
	return strings.ContainsRune(",;。)的和与是为处表", next) || next >= '①' && next <= '⑳'
}

func runeAt(runes []rune, at int) rune {
	if at < 0 || at >= len(runes) {
		return 0
	}
	return runes[at]
}

// MarkerAt reads what could be a marker at one place in normalised text, whatever stands before it.
func MarkerAt(runes []rune, at int) (Marker, bool) {
	r := runes[at]
	for style, first := range [...]rune{Circled: '①', Bracketed: '⑴', Dotted: '⒈'} {
		if first != 0 && r >= first && r < first+circledNumbers {
			return Marker{MarkerStyle(style), int(r-first) + 1, at, at + 1}, true
		}
	}
	if marker, ok := spelledMarkerAt(runes, at); ok {
		return marker, true
	}
	opening, start := rune(0), at
	if strings.ContainsRune("(第其", r) {
		if opening, start = r, at+1; runeAt(runes, start) == ' ' {
			start++
		}
	}
	end := numeralEnd(runes, start)
	if end == start {
		return Marker{}, false
	}
	marker := Marker{Number: int(number(string(runes[start:end]))), Start: at}
	if opening == '(' && runeAt(runes, end) == ' ' {
		end++
	}
	style, ok := chineseStyle(opening, runeAt(runes, end))
	if nlp.IsDigit(runes[start]) {
		style, ok = arabicStyle(runes, marker, opening, end)
	}
	marker.Style, marker.End = style, end+1
	return marker, ok && marker.Number > 0
}

// numeralEnd returns the end of one Chinese digit, or of up to two Arabic ones.
func numeralEnd(runes []rune, start int) int {
	if strings.ContainsRune("一二三四五六七八九十", runeAt(runes, start)) {
		return start + 1
	}
	end := start
	for end < start+2 && nlp.IsDigit(runeAt(runes, end)) {
		end++
	}
	return end
}

func chineseStyle(opening, closing rune) (MarkerStyle, bool) {
	switch {
	case opening == '第' && closing == '空':
		return Blank, true
	case opening == '第' && closing == '问':
		return Query, true
	case opening == '(':
		return Chapter, closing == ')'
	case opening != 0:
		return Ordinal, strings.ContainsRune(",、:", closing)
	case closing == '是':
		return Ordinal, true
	}
	return Chapter, strings.ContainsRune("、:.", closing)
}

// arabicStyle reads the character at end, which follows the digits.
func arabicStyle(runes []rune, m Marker, opening rune, end int) (MarkerStyle, bool) {
	closing, after, before := runeAt(runes, end), runeAt(runes, end+1), runeAt(runes, m.Start-1)
	switch {
	case opening == '第':
		style, ok := chineseStyle(opening, closing)
		return style, ok && style != Ordinal
	case closing == ')':
		return Bracketed, !strings.ContainsRune("*/^+=", after) || opening == '(' && (before == 0 || before == '\n')
	case closing == ',':
		return Dotted, opening == 0 && m.Number > 1 && nlp.IsHan(after) && strings.ContainsRune(" \n。", before)
	}
	return Dotted, opening == 0 && strings.ContainsRune(".、", closing) && !nlp.IsDigit(after) && after != 0
}

// section is the text after one marker, up to the next of its style.
type section struct {
	number int
	text   string
}

// outermost cuts text at the style of numbering that comes first, among those used at least twice or at the very start.
// It returns the text before the first marker too.
func outermost(text string) (lead string, sections []section) {
	runes := []rune(text)
	markers := Markers(runes)
	for _, first := range markers {
		same := slices.DeleteFunc(slices.Clone(markers), func(m Marker) bool { return m.Style != first.Style })
		// A lone ② after a sentence shows that the ① was left out.
		second := first.Style == Circled && first.Number == 2 && strings.ContainsRune(sentenceEnds, runeAt(runes, first.Start-1))
		if len(same) < 2 && !second && trim(string(runes[:first.Start])) != "" {
			continue
		}
		for i, marker := range same {
			end := len(runes)
			if i+1 < len(same) {
				end = same[i+1].Start
			}
			sections = append(sections, section{marker.Number, strings.TrimLeft(string(runes[marker.End:end]), separators+".")})
		}
		return string(runes[:first.Start]), sections
	}
	return text, nil
}

// counts reports whether sections are numbered 1, 2, 3…
func counts(sections []section) bool {
	for i, s := range sections {
		if s.number != i+1 {
			return false
		}
	}
	return true
}

// StartsItem reports whether a line of normalised text opens with a number, a heading or a tag, and so continues no other.
func StartsItem(line string) bool {
	markers := Markers([]rune(line))
	heading, _ := cutHeading(line)
	return len(markers) > 0 && markers[0].Start == 0 || heading != "" || strings.HasPrefix(line, "【") || AlternativeLabel().MatchString(line)
}
