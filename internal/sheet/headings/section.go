package headings

import (
	"regexp"
	"strings"

	"zhubi/grader"
	"zhubi/internal/sheet/celltext"
	"zhubi/nlp/quantity"
)

// Section is a part of a paper, such as 二、填空题, whose questions may be numbered from 1.
type Section struct {
	Name string
	// Ordinal is 0 when the name has none.
	Ordinal int
	// kind is empty for 选择题, which covers both kinds of choice.
	kind grader.Type
}

var (
	sectionName   = regexp.MustCompile(`^(?:([一二三四五六七八九十]+)[、.\s]\s*)?(\p{Han}{2,6}?)(?:\([^()]*分[^()]*\))?([\s.、_:-]*(?:[第q]?\d.*)?)$`)
	sectionOfBook = regexp.MustCompile(`^(?:第.{1,3}(?:部分|卷)|[一二三四五六七八九十]+[、.]\s*\p{Han}{0,6}(?:题|解释)\s*(?:$|[(:]))`)
)

// cutSection takes the section off a header such as 二、填空题 3 or 单选1. The text is folded and in lower case.
func cutSection(text string) (s Section, rest string) {
	match := sectionName.FindStringSubmatch(text)
	if match == nil || match[3] == "" {
		return s, text
	}
	kind, known := ParseType(match[2])
	if known = known && celltext.Key(strings.Trim(match[2], "第题一二三四五六七八九十")) != ""; !known && (match[1] == "" || !strings.HasSuffix(match[2], "题")) {
		return s, text
	}
	if !known {
		kind = grader.Subjective
	}
	ordinal, _ := quantity.Integer(match[1])
	return Section{strings.TrimSuffix(text, match[3]), ordinal, kind}, strings.TrimLeft(match[3], " .、_:-")
}

func IsSectionName(text string) bool {
	text = strings.ToLower(celltext.Fold(celltext.Trim(text)))
	s, rest := cutSection(text + " 1")
	return s != Section{} && rest == "1" || sectionOfBook.MatchString(text)
}

func (s Section) Holds(kind grader.Type) bool {
	return kind == s.kind || s.kind == "" && IsChoice(kind)
}
