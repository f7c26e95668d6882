package identity

import (
	"regexp"
	"strings"

	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
)

// class is equal for 高一(1)班, 高一1班 and 高1-01.
type class struct {
	// key has a space before each word and number.
	key string
	// number is the last number in it, if any.
	number string
}

var (
	classFiller = strings.NewReplacer("年级", " ", "年級", " ", "班级", " ", "班級", " ", "班", " ", "级", " ", "級", " ", "年", " ", "class", " ", "grade", " ")
	// A year is one numeral, so that 高一二班 is the second class.
	classPart = regexp.MustCompile(`([高初大])([一二三四])|(\d+|[二三四五六七八九]?十[一二三四五六七八九]?|[一二三四五六七八九])|(\pL)`)
)

func classOf(text string) (c class) {
	for _, part := range classPart.FindAllStringSubmatch(classFiller.Replace(strings.ToLower(celltext.Fold(text))), -1) {
		if word := part[1] + part[4]; word != "" {
			c.key += " " + word
		}
		if numeral := part[2] + part[3]; numeral != "" {
			c.number = headings.PlainNumber(numeral)
			c.key += " " + c.number
		}
	}
	return c
}

func (c class) compare(other class) agreement {
	switch {
	case c.key == other.key && c.key != "":
		return agrees
	// 1班 may be short for 高一1班, and so may no class at all.
	case strings.HasSuffix(c.key, other.key) || strings.HasSuffix(other.key, c.key):
		return unknown
	case compare(c.number, other.number) == differs:
		return differs
	}
	return unlike
}
