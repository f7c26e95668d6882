package exam

import (
	"fmt"
	"strconv"
	"strings"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/problem"
)

var reasonWordings = map[why.Reason]problem.Wording{
	why.Matched:      {English: "matched", Chinese: "答对"},
	why.Paraphrased:  {English: "matched in other words", Chinese: "意思答对"},
	why.Contradicted: {English: "conflicts with the point", Chinese: "与得分点的意思不符"},
	why.Partial:      {English: "partly matched", Chinese: "部分答到"},
	why.Missing:      {English: "missing", Chinese: "未答到"},
	why.Implied:      {English: "not stated, but credited with the answer as a whole", Chinese: "未明确写出，按整体作答酌情给分"},
	why.Surplus:      {English: "beyond the points that count", Chinese: "计分点数已满，不再计分"},
	why.WrongChoice:  {English: "wrong choice", Chinese: "选错"},
	why.WrongValue:   {English: "wrong value", Chinese: "答错"},
	why.WrongUnit:    {English: "wrong unit", Chinese: "单位有误"},
	why.WrongVerdict: {English: "opposite verdict", Chinese: "判断相反"},
	why.WrongOrder:   {English: "out of order", Chinese: "顺序有误"},
	why.Negated:      {English: "affirmed where the reference denies, or the reverse", Chinese: "肯定与否定相反"},
	why.Reversed:     {English: "opposite meaning", Chinese: "意思相反"},
	why.Swapped:      {English: "roles swapped", Chinese: "对象颠倒"},
	why.Confused:     {English: "terms confused", Chinese: "概念混淆"},
	why.Hedged:       {English: "several competing answers given", Chinese: "给出多个互斥的答案"},
	why.ListedWrong:  {English: "the scheme gives nothing for this answer", Chinese: "评分标准规定这样答不给分"},
	why.Level:        {English: "reaches this level", Chinese: "达到这一档"},
	why.Unjudged:     {English: "for a person to judge", Chinese: "由教师评阅"},
	why.ByTeacher:    {English: "as the teacher judged it", Chinese: "教师判定"},
	why.Withheld:     {English: "not earned", Chinese: "未得分"},
	why.Learnt:       {English: "as the teacher ticked similar answers", Chinese: "参照教师对相近作答的判定"},
	why.Forfeited:    {English: "lost through a fault elsewhere in the answer", Chinese: "因其他错误不得分"},
}

var flagWordings = map[why.Flag]problem.Wording{
	why.HasPicture:       {English: "has a picture, which a person must read", Chinese: "含图片，需人工评阅"},
	why.NoReference:      {English: "the question has no reference and no marks", Chinese: "本题没有参考答案，也没有教师评分"},
	why.Incomplete:       {English: "a part could not be judged, and is not in the score", Chinese: "有小题无法自动评分，未计入得分，需人工评阅"},
	why.Unplaced:         {English: "it is not plain which words answer which part", Chinese: "作答未标明对应的小题或空，需核对"},
	why.TooLong:          {English: fmt.Sprintf("longer than %d characters", grader.MaxAnswerLength), Chinese: fmt.Sprintf("超过 %d 字，需人工评阅", grader.MaxAnswerLength)},
	why.Unreadable:       {English: "not plainly right or wrong", Chinese: "无法确定对错"},
	why.CopiedQuestion:   {English: "copies the question", Chinese: "照抄题目"},
	why.BareKeywords:     {English: "keywords without an explanation", Chinese: "只罗列关键词，没有阐述"},
	why.Hedging:          {English: "hedges between answers", Chinese: "作答模棱两可"},
	why.MisspeltTerm:     {English: "a required term is misspelt", Chinese: "术语有错别字"},
	why.ReplacedWord:     {English: "a key word is replaced by one that may not mean the same", Chinese: "关键词被换成了别的词，意思未必相同"},
	why.UnlistedPoint:    {English: "says something that the open list does not cover", Chinese: "有参考答案之外的要点"},
	why.DoubtfulScheme:   {English: "the marking scheme needs checking", Chinese: "评分标准需要核对"},
	why.OpenEnded:        {English: "an example, code or proof can be right in many ways", Chinese: "举例、代码或证明题，答案不唯一"},
	why.ConflictingMarks: {English: "identical answers have different marks", Chinese: "相同的作答得到了不同的教师评分"},
	why.ByLevels:         {English: "marked by levels, which a person must confirm", Chinese: "按等级评分，需人工确认"},
	why.MarkersDiffer:    {English: "the language model and the local marker differ widely", Chinese: "大模型与本地评分相差较大"},
	why.NoSecondOpinion:  {English: "the language model gave no verdict", Chinese: "大模型没有给出评判"},
	why.AddressesMarker:  {English: "has text addressed to the marker", Chinese: "含有写给阅卷者的话"},
	why.LowConfidence:    {English: "low confidence", Chinese: "把握不大"},
}

// ReasonText puts a point's reason into words, with the two sides of a contradiction.
func ReasonText(point grader.Point, language problem.Language) string {
	text := reasonWordings[point.Reason].In(language)
	switch {
	case point.Apportioned():
		return problem.Wording{English: "its share of the total", Chinese: "按总分折算"}.In(language)
	case point.Remark != "":
		text += problem.Wording{English: " (%s)", Chinese: "（%s）"}.In(language, point.Remark)
	case point.Expected != "" && point.Found != "" && point.Reason != why.Matched:
		text += problem.Wording{English: " (%[2]s for %[1]s)", Chinese: "（应为“%[1]s”，写成“%[2]s”）"}.In(language, point.Expected, point.Found)
	case point.Expected != "" && point.Reason == why.Partial:
		text += problem.Wording{English: " (lacks %s)", Chinese: "（缺少“%s”）"}.In(language, point.Expected)
	}
	if point.Adjustment > 0 && point.Adjustment == point.Earned || point.Adjustment < 0 && point.Earned-point.Adjustment >= point.Marks {
		// Without a word, a missed point would earn something, or a right one lose it.
		text += problem.Wording{English: ", %+g to meet the total", Chinese: "，按总分调整 %+g"}.In(language, point.Adjustment)
	}
	return text
}

// FlagText puts a flag into words.
func FlagText(flag why.Flag, language problem.Language) string {
	return flagWordings[flag].In(language)
}

// FormatMarks writes marks with no trailing zeros.
func FormatMarks(marks float64) string { return strconv.FormatFloat(marks, 'f', -1, 64) }

// Explain says in one line how a score came about. Points are numbered as `zhubi rubric` lists them.
func (s Score) Explain(language problem.Language) string {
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
		parts = append(parts, problem.Wording{English: "including %+.2f from the teacher's marks", Chinese: "已含参照教师评分的 %+.2f"}.In(language, c.Adjustment))
	}
	for _, flag := range s.Flags {
		parts = append(parts, FlagText(flag, language)+secondDetail(s.Second, flag, language))
	}
	return strings.Join(parts, problem.Wording{English: "; ", Chinese: "；"}.In(language))
}
