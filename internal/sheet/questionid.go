package sheet

import (
	"regexp"
	"strconv"
	"strings"

	"zhubi/internal/exam"
	"zhubi/nlp/quantity"
)

const (
	numberPrefix = `(?:第|question|item|q|t|no|题目|问题|试题|题)`
	numeral      = `(\d+|[一二三四五六七八九十]+)`
)

var questionNumber = regexp.MustCompile(`^` + numberPrefix + `?[\s._#]*` + numeral + `\s*题?(?:[\s.、_-]*\(?(\d+)\)?)?[.、]?$`)

// questionKey is equal for the spellings of one question number: 001, １, 1.0, Q1 and 第一题; or 4(1), 4-1 and 4.1.
func questionKey(id string) string {
	id = strings.ToLower(Identifier(id))
	match := questionNumber.FindStringSubmatch(id)
	if match == nil {
		return squeeze(id)
	}
	key := plainNumber(match[1])
	if part := strings.TrimLeft(match[2], "0"); part != "" {
		key += "-" + part
	}
	return key
}

// plainNumber drops leading zeros, and turns Chinese numerals into digits.
func plainNumber(number string) string {
	if allDigits(number) {
		return strings.TrimLeft(number[:len(number)-1], "0") + number[len(number)-1:]
	}
	value, _ := quantity.Integer(number) // 0, which numbers nothing, for 一二
	return strconv.Itoa(value)
}

// QuestionIndex finds a question by its id, however another file spells it.
type QuestionIndex struct {
	exact, byKey map[string]int
}

// IndexQuestions indexes questions by position.
func IndexQuestions(questions []exam.Question) QuestionIndex {
	index := QuestionIndex{exact: map[string]int{}, byKey: map[string]int{}}
	for i, question := range questions {
		index.exact[question.ID] = i
		key := questionKey(question.ID)
		if _, taken := index.byKey[key]; taken {
			index.byKey[key] = -1
		} else {
			index.byKey[key] = i
		}
	}
	return index
}

// Find returns the position of the question with exactly this id, or else of the only one with this number, or -1.
func (x QuestionIndex) Find(id string) int {
	if i, found := x.exact[id]; found {
		return i
	}
	if i, found := x.byKey[questionKey(id)]; found {
		return i
	}
	return -1
}
