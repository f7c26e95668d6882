package exam

import (
	"fmt"
	"strconv"
	"strings"

	"zhubi/grader"
	"zhubi/grader/why"
)

var reasonWordings = map[why.Reason]Wording{
	why.Matched:      {"matched", "答对"},
	why.Paraphrased:  {"matched in other words", "意思答对"},
	why.Contradicted: {"conflicts with the point", "与得分点的意思不符"},
	why.Partial:      {"partly matched", "部分答到"},
	why.Missing:      {"missing", "未答到"},
	why.Implied:      {"not stated, but credited with the answer as a whole", "未明确写出，按整体作答酌情给分"},
	why.Surplus:      {"beyond the points that count", "计分点数已满，不再计分"},
	why.WrongChoice:  {"wrong choice", "选错"},
	why.WrongValue:   {"wrong value", "数值或式子有误"},
	why.WrongUnit:    {"wrong unit", "单位有误"},
	why.WrongVerdict: {"opposite verdict", "判断相反"},
	why.WrongOrder:   {"out of order", "顺序有误"},
	why.Negated:      {"affirmed where the reference denies, or the reverse", "肯定与否定相反"},
	why.Reversed:     {"opposite meaning", "意思相反"},
	why.Swapped:      {"roles swapped", "对象颠倒"},
	why.Confused:     {"terms confused", "概念混淆"},
	why.Hedged:       {"several competing answers given", "给出多个互斥的答案"},
	why.Forfeited:    {"lost through a fault elsewhere in the answer", "因其他错误不得分"},
}

var flagWordings = map[why.Flag]Wording{
	why.HasPicture:       {"has a picture, which a person must read", "含图片，需人工评阅"},
	why.NoReference:      {"the question has no reference and no marks", "本题没有参考答案，也没有教师评分"},
	why.Incomplete:       {"a part could not be judged, and is not in the score", "有小题无法自动评分，未计入得分，需人工评阅"},
	why.Unplaced:         {"it is not plain which words answer which part", "作答未标明对应的小题或空，需核对"},
	why.TooLong:          {fmt.Sprintf("longer than %d characters", grader.MaxAnswerLength), fmt.Sprintf("超过 %d 字，需人工评阅", grader.MaxAnswerLength)},
	why.Unreadable:       {"not plainly right or wrong", "无法确定对错"},
	why.CopiedQuestion:   {"copies the question", "照抄题目"},
	why.BareKeywords:     {"keywords without an explanation", "只罗列关键词，没有阐述"},
	why.Hedging:          {"hedges between answers", "作答模棱两可"},
	why.MisspeltTerm:     {"a required term is misspelt", "术语有错别字"},
	why.ReplacedWord:     {"a key word is replaced by one that may not mean the same", "关键词被换成了别的词，意思未必相同"},
	why.UnlistedPoint:    {"says something that the open list does not cover", "有参考答案之外的要点"},
	why.DoubtfulScheme:   {"the marking scheme needs checking", "评分标准需要核对"},
	why.OpenEnded:        {"an example, code or proof can be right in many ways", "举例、代码或证明题，答案不唯一"},
	why.ConflictingMarks: {"identical answers have different marks", "相同的作答得到了不同的教师评分"},
	why.LowConfidence:    {"low confidence", "把握不大"},
}

// ReasonText puts a point's reason into words, with the two sides of a contradiction.
func ReasonText(point grader.Point, language Language) string {
	text := reasonWordings[point.Reason].In(language)
	switch {
	case point.Expected != "" && point.Found != "" && point.Reason != why.Matched:
		text += Wording{" (%[2]s for %[1]s)", "（应为“%[1]s”，写成“%[2]s”）"}.In(language, point.Expected, point.Found)
	case point.Expected != "" && point.Reason == why.Partial:
		text += Wording{" (lacks %s)", "（缺少“%s”）"}.In(language, point.Expected)
	}
	return text
}

// FlagText puts a flag into words.
func FlagText(flag why.Flag, language Language) string { return flagWordings[flag].In(language) }

// FormatMarks writes marks with no trailing zeros.
func FormatMarks(marks float64) string { return strconv.FormatFloat(marks, 'f', -1, 64) }

// Explain says in one line how a score came about. Points are numbered as `zhubi rubric` lists them.
func (s Score) Explain(language Language) string {
	var parts []string
	for _, part := range s.Parts {
		score := "?"
		if part.Scored {
			score = FormatMarks(part.Score)
		}
		parts = append(parts, "("+part.Label+") "+score+"/"+FormatMarks(part.MaxScore))
	}
	for i, point := range s.Points {
		parts = append(parts, "["+strconv.Itoa(i+1)+"] "+FormatMarks(point.Earned)+"/"+FormatMarks(point.Marks)+" "+ReasonText(point, language))
	}
	if c := s.Calibration; c != nil {
		parts = append(parts, Wording{"%+.2f from the teacher's marks", "参照教师评分 %+.2f"}.In(language, c.Adjustment))
	}
	for _, flag := range s.Flags {
		parts = append(parts, FlagText(flag, language))
	}
	return strings.Join(parts, Wording{"; ", "；"}.In(language))
}
