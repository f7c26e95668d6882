package headings

import (
	"regexp"
	"strings"

	"zhubi/nlp/quantity"
)

// Position is where in a question an answer belongs. Both count from 1, and are 0 where a header names none.
type Position struct{ Part, Blank int }

const shortNumeral = `(\d{1,2}|[一二三四五六七八九十]{1,3})`

var (
	partLabel = regexp.MustCompile(`^[\s.、_:-]*(?:\(\s*(\d{1,2})\s*\)|([⑴-⒇])|\(?第?` + shortNumeral + `(?:小题|小?问)\)?|\(?(?:小题|小?问|part)\s*(\d{1,2})\)?)` +
		`|^[._-](\d{1,2})($|[\s、:(._①-⑳第空得答作-])`)
	blankLabel = regexp.MustCompile(`^[\s.、_:-]*[(\[]?(?:([①-⑳])|第` + shortNumeral + `个?空|(?:填空|空格?|blank)\s*(\d{1,2}))[)\]]?`)
)

// cutPosition reads the labels that follow a question's number: (2), -2, 第2问, (2)①, -2-1, 第1空.
func cutPosition(text string) (p Position, rest string) {
	if match := partLabel.FindStringSubmatch(text); match != nil {
		p.Part, text = LabelNumber(match[1:6]), text[len(match[0])-len(match[6]):]
		if match := partLabel.FindStringSubmatch(text); match != nil {
			return Position{p.Part, LabelNumber(match[1:6])}, text[len(match[0])-len(match[6]):]
		}
	}
	if match := blankLabel.FindStringSubmatch(text); match != nil {
		p.Blank, text = LabelNumber(match[1:]), text[len(match[0]):]
	}
	return p, text
}

// LabelNumber reads the one group of a label's pattern that matched.
func LabelNumber(groups []string) int {
	text := strings.Join(groups, "")
	for _, one := range "①⑴" {
		if r := []rune(text)[0]; r >= one && r < one+20 {
			return int(r-one) + 1
		}
	}
	number, _ := quantity.Integer(text) // 0, which labels nothing, for 一二
	return number
}
