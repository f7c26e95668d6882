package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"zhubi/grader"
	"zhubi/nlp/quantity"
)

// section is a part of a paper, such as 二、填空题, whose questions may be numbered from 1.
type section struct {
	name string
	// ordinal is 0 when the name has none.
	ordinal int
	// kind is empty for 选择题, which covers both kinds of choice.
	kind grader.Type
}

var (
	sectionName   = regexp.MustCompile(`^(?:([一二三四五六七八九十]+)[、.\s]\s*)?(\p{Han}{2,6}?)(?:\([^()]*分[^()]*\))?([\s.、_:-]*(?:[第q]?\d.*)?)$`)
	sectionOfBook = regexp.MustCompile(`^(?:第.{1,3}(?:部分|卷)|[一二三四五六七八九十]+[、.]\s*\p{Han}{0,6}(?:题|解释)\s*(?:$|[(:]))`)
)

// cutSection takes the section off a header such as 二、填空题 3 or 单选1. The text is folded and in lower case.
func cutSection(text string) (s section, rest string) {
	match := sectionName.FindStringSubmatch(text)
	if match == nil || match[3] == "" {
		return s, text
	}
	kind, known := ParseType(match[2])
	if known = known && Key(strings.Trim(match[2], "第题一二三四五六七八九十")) != ""; !known && (match[1] == "" || !strings.HasSuffix(match[2], "题")) {
		return s, text
	}
	if !known {
		kind = grader.Subjective
	}
	ordinal, _ := quantity.Integer(match[1])
	return section{strings.TrimSuffix(text, match[3]), ordinal, kind}, strings.TrimLeft(match[3], " .、_:-")
}

func isSectionName(text string) bool {
	text = strings.ToLower(fold(trim(text)))
	s, rest := cutSection(text + " 1")
	return s != section{} && rest == "1" || sectionOfBook.MatchString(text)
}

func (s section) holds(kind grader.Type) bool {
	return kind == s.kind || s.kind == "" && isChoice(kind)
}

var lastNumber = regexp.MustCompile(`(\d+)\D*$`)

// printedNumber is the number that a question has within its section: 3 for the id 二-3.
func printedNumber(id string) string {
	if match := lastNumber.FindStringSubmatch(fold(id)); match != nil {
		return plainNumber(match[1])
	}
	return ""
}

// findInSection returns the question that has a number within a section, or -1. The number is the one that the paper
// prints or, if the section has no such number, counts from the section's first question.
func (x QuestionIndex) findInSection(s section, number string) int {
	if i := x.Find(strconv.Itoa(s.ordinal) + "-" + number); i >= 0 && s.ordinal > 0 {
		return i
	}
	var ofKind, numbered []int
	for i, q := range x.printed() {
		if s.holds(q.kind) {
			if ofKind = append(ofKind, i); q.number == number {
				numbered = append(numbered, i)
			}
		}
	}
	switch nth, _ := strconv.Atoi(number); {
	case len(numbered) == 1:
		return numbered[0]
	case numbered == nil && nth >= 1 && nth <= len(ofKind) && slices.Max(ofKind)-ofKind[0] < len(ofKind):
		return ofKind[nth-1]
	}
	return -1
}
