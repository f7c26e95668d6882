package sheet

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"zhubi/internal/exam"
	"zhubi/nlp"
	"zhubi/nlp/quantity"
)

const (
	numberPrefix = `(?:第|question|item|q|t|x|no|题目|问题|试题|题)`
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
	// sectioned holds the questions whose ids start with their section, as 二-1 does.
	sectioned map[int]bool
	// printed has an entry for each question. It is worked out on first use.
	printed func() []printedQuestion
}

// IndexQuestions indexes questions by position.
func IndexQuestions(questions []exam.Question) QuestionIndex {
	index := QuestionIndex{exact: map[string]int{}, byKey: map[string]int{}, sectioned: map[int]bool{}}
	index.printed = sync.OnceValue(func() (printed []printedQuestion) {
		for _, question := range questions {
			printed = append(printed, printedAs(question))
		}
		return printed
	})
	for i, question := range questions {
		before, _, dashed := strings.Cut(question.ID, "-")
		index.exact[question.ID], index.sectioned[i] = i, dashed && nlp.HasHan(before)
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

// numbered returns the question that a heading's section and number name, or -1.
func (x QuestionIndex) numbered(h heading) int {
	switch {
	case h.number == "":
		return -1
	case h.section != section{}:
		return x.findInSection(h.section, h.number)
	}
	return x.Find(h.number)
}

// dayOfMonth is what a spreadsheet makes of the id 4-1, and of 16-1 with the numbers exchanged.
var dayOfMonth = regexp.MustCompile(`^(\d{1,2})月(\d{1,2})日$`)

// heading takes a header apart, and reads one that was turned into a date as a question and its part.
func (x QuestionIndex) heading(header string) heading {
	if match := dayOfMonth.FindStringSubmatch(header); match != nil {
		const months = 12
		if day, _ := strconv.Atoi(match[2]); day > months {
			return parseHeading(match[2] + "-" + match[1])
		}
		return parseHeading(match[1] + "-" + match[2])
	}
	return parseHeading(header)
}

// asQuestion moves a heading's part into its number, where the paper has that as a question of its own.
func (x QuestionIndex) asQuestion(h heading) heading {
	number := h.number + "-" + strconv.Itoa(h.part)
	if i := x.Find(number); h.part > 0 && i >= 0 && h.section == (section{}) && (h.dashed || !x.sectioned[i]) {
		h.number, h.position = number, position{part: h.blank}
	}
	return h
}

// locate finds the question, or -1, and the place in it that an id such as 16, 16(2) or 填空题3 names.
func (x QuestionIndex) locate(id string) (question int, at position) {
	h := x.asQuestion(x.heading(id))
	if question = x.Find(id); question >= 0 && (h.dashed || !x.sectioned[question] || h.part == 0) {
		return question, at
	}
	if h.stem == "" && h.holds != holdsMark && h.holds != holdsKey {
		return x.numbered(h), h.position
	}
	return -1, at
}
