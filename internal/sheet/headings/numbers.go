package headings

import (
	"regexp"
	"strconv"
	"strings"

	"zhubi/internal/sheet/celltext"
	"zhubi/nlp/quantity"
)

const (
	numberPrefix = `(?:第|question|item|q|t|x|no|题目|问题|试题|题)`
	numeral      = `(\d+|[一二三四五六七八九十]+)`
)

var questionNumber = regexp.MustCompile(`^` + numberPrefix + `?[\s._#]*` + numeral + `\s*题?(?:[\s.、_-]*\(?(\d+)\)?)?[.、]?$`)

// QuestionKey is equal for the spellings of one question number: 001, １, 1.0, Q1 and 第一题; or 4(1), 4-1 and 4.1.
func QuestionKey(id string) string {
	id = strings.ToLower(celltext.Identifier(id))
	match := questionNumber.FindStringSubmatch(id)
	if match == nil {
		return celltext.Squeeze(id)
	}
	key := PlainNumber(match[1])
	if part := strings.TrimLeft(match[2], "0"); part != "" {
		key += "-" + part
	}
	return key
}

// PlainNumber drops leading zeros, and turns Chinese numerals into digits.
func PlainNumber(number string) string {
	if celltext.AllDigits(number) {
		return strings.TrimLeft(number[:len(number)-1], "0") + number[len(number)-1:]
	}
	value, _ := quantity.Integer(number) // 0, which numbers nothing, for 一二
	return strconv.Itoa(value)
}

var MarksInStem = regexp.MustCompile(`\(\s*(本小?题|满分|共|本小?题满分|本小?题共)?\s*(\d+(?:\.\d+)?)\s*分\s*\)`)
