package exam

import (
	"fmt"
	"strconv"
	"strings"

	"zhubi/grader"
)

var reasonWordings = map[grader.Reason]Wording{
	grader.Matched:      {"matched", "答对"},
	grader.Partial:      {"partly matched", "部分答到"},
	grader.Missing:      {"missing", "未答到"},
	grader.Implied:      {"not stated, but credited with the answer as a whole", "未明确写出，按整体作答酌情给分"},
	grader.Surplus:      {"beyond the points that count", "计分点数已满，不再计分"},
	grader.WrongChoice:  {"wrong choice", "选错"},
	grader.WrongValue:   {"wrong value", "数值或式子有误"},
	grader.WrongUnit:    {"wrong unit", "单位有误"},
	grader.WrongVerdict: {"opposite verdict", "判断相反"},
	grader.WrongOrder:   {"out of order", "顺序有误"},
	grader.Negated:      {"affirmed where the reference denies, or the reverse", "肯定与否定相反"},
	grader.Reversed:     {"opposite meaning", "意思相反"},
	grader.Swapped:      {"roles swapped", "对象颠倒"},
	grader.Confused:     {"terms confused", "概念混淆"},
	grader.Hedged:       {"several competing answers given", "给出多个互斥的答案"},
	grader.Forfeited:    {"lost through a fault elsewhere in the answer", "因其他错误不得分"},
}

var flagWordings = map[grader.Flag]Wording{
	grader.HasPicture:       {"has a picture, which a person must read", "含图片，需人工评阅"},
	grader.NoReference:      {"the question has no reference and no marks", "本题没有参考答案，也没有教师评分"},
	grader.Incomplete:       {"a part could not be judged, and is not in the score", "有小题无法自动评分，未计入得分，需人工评阅"},
	grader.Unplaced:         {"it is not plain which words answer which part", "作答未标明对应的小题或空，需核对"},
	grader.TooLong:          {fmt.Sprintf("longer than %d characters", grader.MaxAnswerLength), fmt.Sprintf("超过 %d 字，需人工评阅", grader.MaxAnswerLength)},
	grader.Unreadable:       {"not plainly right or wrong", "无法确定对错"},
	grader.CopiedQuestion:   {"copies the question", "照抄题目"},
	grader.BareKeywords:     {"keywords without an explanation", "只罗列关键词，没有阐述"},
	grader.Hedging:          {"hedges between answers", "作答模棱两可"},
	grader.MisspeltTerm:     {"a required term is misspelt", "术语有错别字"},
	grader.ReplacedWord:     {"a key word is replaced by one that may not mean the same", "关键词被换成了别的词，意思未必相同"},
	grader.UnlistedPoint:    {"says something that the open list does not cover", "有参考答案之外的要点"},
	grader.DoubtfulScheme:   {"the marking scheme needs checking", "评分标准需要核对"},
	grader.OpenEnded:        {"an example, code or proof can be right in many ways", "举例、代码或证明题，答案不唯一"},
	grader.ConflictingMarks: {"identical answers have different marks", "相同的作答得到了不同的教师评分"},
	grader.LowConfidence:    {"low confidence", "把握不大"},
}

// ReasonText puts a point's reason into words, with the two sides of a contradiction.
func ReasonText(point grader.Point, language Language) string {
	text := reasonWordings[point.Reason].In(language)
	switch {
	case point.Expected != "" && point.Found != "" && point.Reason != grader.Matched:
		text += Wording{" (%[2]s for %[1]s)", "（应为“%[1]s”，写成“%[2]s”）"}.In(language, point.Expected, point.Found)
	case point.Expected != "" && point.Reason == grader.Partial:
		text += Wording{" (lacks %s)", "（缺少“%s”）"}.In(language, point.Expected)
	}
	return text
}

// FlagText puts a flag into words.
func FlagText(flag grader.Flag, language Language) string { return flagWordings[flag].In(language) }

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
