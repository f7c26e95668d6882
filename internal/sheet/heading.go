package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The headers of an answer sheet.
var (
	studentNumberNames = names("studentid 学号 學號 学生学号 学号工号 学工号 学生编号 学生id studentno studentnumber idnumber " +
		"考号 准考证号 考生号 学籍号 座号 座位号 sid userid 用户名 username 账号")
	studentIDNames = slices.Concat(studentNumberNames, names("student id"))
	nameNames      = names("name 姓名 学生姓名 考生姓名 真实姓名 studentname fullname 名字 学生")
	studentNames   = slices.Concat(studentIDNames, nameNames)
	surnameNames   = names("姓 姓氏 lastname surname")
	givenNames     = names("名 firstname")
	classNames     = names("class 班级 班級 班级名称 行政班 行政班级 所在班级 专业班级 班别 班号 班 classname 教学班")
	answerNames    = names("answer 学生答案 学生作答 考生答案 作答 作答内容 回答 答题内容 studentanswer response answertext 答案")
	markNames      = names("teacherscore 教师评分 教师打分 老师评分 老师打分 人工评分 教师给分 teachermark")
	// These could also be full marks or a platform's own score.
	looseMarkNames = names("得分 评分 score mark 分数 成绩 grade")

	answerMetadata = slices.Concat(rowNumberNames, stemNames, maxScoreNames, referenceNames, typeNames, looseMarkNames, names(
		"提交答卷时间 所用时间 来源 来源详情 来自ip ip ip地址 开始答题时间 结束答题时间 答题时长 提交时间 开始时间 完成时间 用时 完成 状态 提交状态 完成状态 作答状态 "+
			"电子邮件 电子邮件地址 邮箱 手机 手机号 性别 学校 院系 学院 专业 年级 机构 部门 总成绩 总得分 排名 备注 地理位置 自定义字段 "+
			"emailaddress email institution department state status started startedon completed timetaken duration total"))

	gradeOutOf  = regexp.MustCompile(`^(?:成绩|评分|分数|grade)\s*/`)
	askIdentity = regexp.MustCompile(`^(?:请问|请?(?:输入|填写|选择|写下))?(?:[你您]的?)?(.+?)(?:是什么|是多少|是|为)?$`)
	// A header such as 第4题, Q4, 4、stem or 回答4, in lower case.
	numberedHeader = regexp.MustCompile(`(?s)^\[?(` + numberPrefix + `|回答|答案|作答|response|answer|标准答案|正确答案|参考答案|right answer|得分|score)?` +
		`[\s._#]*` + numeral + `\s*(题)?(.*)$`)
	markSuffix   = regexp.MustCompile(`^(.*?)[\s_:(-]*(?:得分|评分|教师评分|分数|成绩|teacher[\s_]?score|score|mark)\)?\s*(?:\([^()]*\))?$`)
	answerSuffix = regexp.MustCompile(`^(?:学生)?(?:答案|作答|回答|answer|response)?$`)
	typeTag      = regexp.MustCompile(`[(\[【](?:单选|多选|判断|填空|简答|问答|论述)题?[)\]】]`)
)

// holding is what a numbered column holds.
type holding int

const (
	holdsAnswer holding = iota
	holdsMark
	holdsKey
	// holdsStemOrAnswer is 题目1, which is the stem only when a 回答1 stands beside it.
	holdsStemOrAnswer
)

// heading is a header taken apart. Number is empty when the header has none.
type heading struct {
	section section
	number  string
	position
	// dashed says that the number and part could as well be a section and a number: 2-1 or 二(1), but not 2(1).
	dashed bool
	// stem is the text after the number, as stemKey reduces it.
	stem  string
	holds holding
}

// label writes the heading's section, number and part again.
func (h heading) label() string {
	label := strings.TrimSpace(h.section.name + " 第" + h.number + "题")
	if h.part > 0 {
		label += fmt.Sprintf("(%d)", h.part)
	}
	return label
}

func parseHeading(header string) (h heading) {
	text := strings.ToLower(fold(trim(header)))
	h.section, text = cutSection(text)
	match := numberedHeader.FindStringSubmatch(text)
	// 第2空 and 第2问 are not question 2.
	if at, rest := cutPosition(text); match == nil || at != (position{}) {
		return heading{position: at, stem: stemKey(rest), holds: holdingOf("", rest)}
	}
	prefix, rest := match[1], match[4]
	h.dashed = !allDigits(match[2]) || strings.IndexAny(rest, "._-") == 0
	h.position, rest = cutPosition(rest)
	// 2024年 and 一般 start with a numeral but are not numbered.
	if prefix+match[3] == "" && h.position == (position{}) && !endsNumber(rest) {
		return heading{stem: stemKey(header)}
	}
	h.number, h.holds = plainNumber(match[2]), holdingOf(prefix, rest)
	if h.stem = stemKey(rest); h.holds == holdsMark || answerSuffix.MatchString(h.stem) {
		h.stem = ""
	}
	return h
}

// holdingOf goes by the words before and after a header's number.
func holdingOf(prefix, rest string) holding {
	mark, stem := markSuffix.FindStringSubmatch(rest), stemKey(rest)
	switch {
	case slices.Contains(names("标准答案 正确答案 参考答案 rightanswer"), Key(prefix)):
		return holdsKey
	case prefix == "得分" || prefix == "score" || mark != nil && stemKey(mark[1]) == "":
		return holdsMark
	case !answerSuffix.MatchString(stem) && (referenceNames.Has(stem) || maxScoreNames.Has(stem)):
		return holdsKey
	case slices.Contains(names("题目 问题 试题 question"), prefix):
		return holdsStemOrAnswer
	}
	return holdsAnswer
}

// endsNumber reports whether the text after a bare number leaves it a question number.
func endsNumber(rest string) bool {
	return rest == "" || strings.IndexAny(rest, " \t\n.、,:_-()[]【") == 0 || looseMarkNames.Has(rest) || answerNames.Has(rest)
}

// stemKey reduces a stem to its words, without the marks and type tags that platforms add or drop.
func stemKey(stem string) string {
	return Key(typeTag.ReplaceAllString(marksInStem.ReplaceAllString(fold(stem), ""), ""))
}

// identityText is the part of a header that could name the student: 学号 in “2、请输入您的学号：”.
func identityText(header string) string {
	text := strings.ToLower(fold(header))
	if match := numberedHeader.FindStringSubmatch(text); match != nil {
		text = match[4]
	}
	if note := strings.IndexAny(text, "([【"); note > 0 {
		text = text[:note]
	}
	if match := askIdentity.FindStringSubmatch(Key(text)); match != nil {
		return match[1]
	}
	return ""
}

func isMetadata(header string) bool {
	return answerMetadata.Has(header) || gradeOutOf.MatchString(marker(header)) || strings.HasPrefix(header, "地理位置")
}
