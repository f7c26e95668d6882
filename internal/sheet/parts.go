package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"zhubi/nlp/quantity"
)

// position is where in a question an answer belongs. Both count from 1, and are 0 where a header names none.
type position struct{ part, blank int }

const shortNumeral = `(\d{1,2}|[一二三四五六七八九十]{1,3})`

var (
	partLabel = regexp.MustCompile(`^[\s.、_:-]*(?:\(\s*(\d{1,2})\s*\)|([⑴-⒇])|\(?第?` + shortNumeral + `(?:小题|小?问)\)?|\(?(?:小题|小?问|part)\s*(\d{1,2})\)?)` +
		`|^[._-](\d{1,2})($|[\s、:(._①-⑳第空得答作-])`)
	blankLabel = regexp.MustCompile(`^[\s.、_:-]*[(\[]?(?:([①-⑳])|第` + shortNumeral + `个?空|(?:填空|空格?|blank)\s*(\d{1,2}))[)\]]?`)
)

// cutPosition reads the labels that follow a question's number: (2), -2, 第2问, (2)①, -2-1, 第1空.
func cutPosition(text string) (p position, rest string) {
	if match := partLabel.FindStringSubmatch(text); match != nil {
		p.part, text = labelNumber(match[1:6]), text[len(match[0])-len(match[6]):]
		if match := partLabel.FindStringSubmatch(text); match != nil {
			return position{p.part, labelNumber(match[1:6])}, text[len(match[0])-len(match[6]):]
		}
	}
	if match := blankLabel.FindStringSubmatch(text); match != nil {
		p.blank, text = labelNumber(match[1:]), text[len(match[0]):]
	}
	return p, text
}

// labelNumber reads the one group of a label's pattern that matched.
func labelNumber(groups []string) int {
	text := strings.Join(groups, "")
	for _, one := range "①⑴" {
		if r := []rune(text)[0]; r >= one && r < one+20 {
			return int(r-one) + 1
		}
	}
	number, _ := quantity.Integer(text) // 0, which labels nothing, for 一二
	return number
}

// piece is the text at one position of an answer.
type piece struct {
	position
	text string
}

// inOneBlank keeps a student's own separators from being taken for the ends of blanks.
var inOneBlank = strings.NewReplacer("；", "，", ";", "，", "\r\n", " ", "\n", " ")

// joinPieces writes the pieces of one answer as a student would in a single cell: a line for each part, after its
// number, and ； between blanks. A blank that is empty keeps its place.
func joinPieces(pieces []piece) string {
	if !slices.ContainsFunc(pieces, func(p piece) bool { return p.text != "" }) {
		return ""
	}
	if len(pieces) == 1 && pieces[0].position == (position{}) {
		return pieces[0].text
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Or(a.part-b.part, a.blank-b.blank) })
	var lines []string
	for len(pieces) > 0 {
		part := pieces[0].part
		var blanks []string
		for ; len(pieces) > 0 && pieces[0].part == part; pieces = pieces[1:] {
			blanks = append(blanks, make([]string, max(0, pieces[0].blank-1-len(blanks)))...)
			blanks = append(blanks, trim(pieces[0].text))
		}
		lines = append(lines, partLine(part, blanks))
	}
	return strings.Join(lines, "\n")
}

func partLine(part int, blanks []string) string {
	for i := 0; len(blanks) > 1 && i < len(blanks); i++ {
		blanks[i] = inOneBlank.Replace(strings.TrimRight(blanks[i], "；;"))
	}
	text, label := strings.Join(blanks, "；"), fmt.Sprintf("（%d）", part)
	if part == 0 {
		return text
	}
	return label + strings.TrimPrefix(strings.TrimPrefix(text, label), fold(label))
}

// spreadBlanks moves pieces that are numbered straight through a question's blanks, as a survey numbers them, into the
// question's parts. Blanks has the number of blanks in each part.
func spreadBlanks(pieces []piece, blanks []int) {
	var places []position
	for part, count := range blanks {
		for blank := range count {
			places = append(places, position{part + 1, blank + 1})
		}
	}
	last, unparted := 0, true
	for _, p := range pieces {
		if p.part > 0 && p.blank > 0 {
			return
		}
		last, unparted = max(last, p.part+p.blank), unparted && p.part == 0
	}
	if len(blanks) < 2 || last == 0 || last <= len(blanks) && !unparted {
		return
	}
	for i, p := range pieces {
		if n := max(p.part+p.blank, 1); last == len(places) {
			pieces[i].position = places[n-1]
		} else {
			pieces[i].position = position{blank: n}
		}
	}
}
