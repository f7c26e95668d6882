// Package headings says what a column's header means, in the many ways that people write it.
package headings

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"zhubi/internal/sheet/celltext"
)

// The headers of an answer sheet.
var (
	GradeOutOf  = regexp.MustCompile(`^(?:成绩|评分|分数|grade)\s*/`)
	askIdentity = regexp.MustCompile(`^(?:请问|请?(?:输入|填写|选择|写下))?(?:[你您]的?)?(.+?)(?:是什么|是多少|是|为)?$`)
	// A header such as 第4题, Q4, 4、stem or 回答4, in lower case.
	numberedHeader = regexp.MustCompile(`(?s)^\[?(` + numberPrefix + `|回答|答案|作答|response|answer|标准答案|正确答案|参考答案|right answer|得分|score)?` +
		`[\s._#]*` + numeral + `\s*(题)?(.*)$`)
	MarkSuffix   = regexp.MustCompile(`^(.*?)[\s_:(-]*(?:得分|评分|教师评分|分数|成绩|teacher[\s_]?score|score|mark)\)?\s*(?:\([^()]*\))?$`)
	answerSuffix = regexp.MustCompile(`^(?:学生)?(?:答案|作答|回答|answer|response)?$`)
	typeTag      = regexp.MustCompile(`[(\[【](?:单选|多选|判断|填空|简答|问答|论述)题?[)\]】]`)
)

// holding is what a numbered column holds.
type holding int

const (
	HoldsAnswer holding = iota
	HoldsMark
	HoldsKey
	// HoldsStemOrAnswer is 题目1, which is the stem only when a 回答1 stands beside it.
	HoldsStemOrAnswer
)

// Heading is a header taken apart. Number is empty when the header has none.
type Heading struct {
	Section Section
	Number  string
	Position
	// Dashed says that the number and part could as well be a section and a number: 2-1 or 二(1), but not 2(1).
	Dashed bool
	// Stem is the text after the number, as stemKey reduces it.
	Stem  string
	Holds holding
}

// Label writes the heading's section, number and part again.
func (h Heading) Label() string {
	label := strings.TrimSpace(h.Section.Name + " 第" + h.Number + "题")
	if h.Part > 0 {
		label += fmt.Sprintf("(%d)", h.Part)
	}
	return label
}

func Parse(header string) (h Heading) {
	text := strings.ToLower(celltext.Fold(celltext.Trim(header)))
	h.Section, text = cutSection(text)
	match := numberedHeader.FindStringSubmatch(text)
	// 第2空 and 第2问 are not question 2.
	if at, rest := cutPosition(text); match == nil || at != (Position{}) {
		return Heading{Position: at, Stem: StemKey(rest), Holds: holdingOf("", rest)}
	}
	prefix, rest := match[1], match[4]
	h.Dashed = !celltext.AllDigits(match[2]) || strings.IndexAny(rest, "._-") == 0
	h.Position, rest = cutPosition(rest)
	// 2024年 and 一般 start with a numeral but are not numbered.
	if prefix+match[3] == "" && h.Position == (Position{}) && !endsNumber(rest) {
		return Heading{Stem: StemKey(header)}
	}
	h.Number, h.Holds = PlainNumber(match[2]), holdingOf(prefix, rest)
	if h.Stem = StemKey(rest); h.Holds == HoldsMark || answerSuffix.MatchString(h.Stem) {
		h.Stem = ""
	}
	return h
}

// holdingOf goes by the words before and after a header's number.
func holdingOf(prefix, rest string) holding {
	mark, stem := MarkSuffix.FindStringSubmatch(rest), StemKey(rest)
	switch {
	case slices.Contains(celltext.List("标准答案 正确答案 参考答案 rightanswer"), celltext.Key(prefix)):
		return HoldsKey
	case prefix == "得分" || prefix == "score" || mark != nil && StemKey(mark[1]) == "":
		return HoldsMark
	case !answerSuffix.MatchString(stem) && (ReferenceNames.Has(stem) || MaxScoreNames.Has(stem)):
		return HoldsKey
	case slices.Contains(celltext.List("题目 问题 试题 question"), prefix):
		return HoldsStemOrAnswer
	}
	return HoldsAnswer
}

// endsNumber reports whether the text after a bare number leaves it a question number.
func endsNumber(rest string) bool {
	return rest == "" || strings.IndexAny(rest, " \t\n.、,:_-()[]【") == 0 || LooseMarkNames.Has(rest) || AnswerNames.Has(rest)
}

// StemKey reduces a stem to its words, without the marks and type tags that platforms add or drop.
func StemKey(stem string) string {
	return celltext.Key(typeTag.ReplaceAllString(MarksInStem.ReplaceAllString(celltext.Fold(stem), ""), ""))
}

// IdentityText is the part of a header that could name the student: 学号 in “2、请输入您的学号：”.
func IdentityText(header string) string {
	text := strings.ToLower(celltext.Fold(header))
	if match := numberedHeader.FindStringSubmatch(text); match != nil {
		text = match[4]
	}
	if note := strings.IndexAny(text, "([【"); note > 0 {
		text = text[:note]
	}
	if match := askIdentity.FindStringSubmatch(celltext.Key(text)); match != nil {
		return match[1]
	}
	return ""
}

func IsMetadata(header string) bool {
	return answerMetadata.Has(header) || GradeOutOf.MatchString(celltext.Marker(header)) || strings.HasPrefix(header, "地理位置")
}
