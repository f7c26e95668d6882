package layout

import (
	"strings"

	"zhubi/internal/paper/typed/source"
)

// Rank orders labels by how surely the text after them is the key.
type Rank int

const (
	Remark Rank = iota
	Knowledge
	Analysis
	// OwnAnswer is what a student chose, in a paper copied from a course's site.
	OwnAnswer
	// Scheme is a note on marking, which belongs to the key before it.
	Scheme
	// Working is an answer worked out, after 解： or 答：.
	Working
	Answer
)

// labels gives the names of each rank: those that need brackets, those for which a colon will do,
// and any that a space may follow.
var labels = [...]struct{ bracketed, plain, spaced string }{
	Remark:    {`分析|导语|专题|命题意图|思路点拨|易错点?|名师点睛|方法点拨|来源|题型|难易度|参考译文`, `点评|点睛|难度(?:系数)?|考点定位`, ``},
	Knowledge: {``, `知识点|考点`, ``},
	Analysis:  {`(?:小问)?\d+题?详解`, `(?:试题|题目)?解析|试题分析|详解|解题思路|(?i:explanation)`, `|解析\s`},
	OwnAnswer: {``, `(?:我的|你的|学生)答案`, ``},
	Scheme:    {``, `评分(?:标准|细则|说明|要点|参考)`, ``},
	Working:   {``, `答案(?:及|与|和)?解析|解答|答|解`, `|解\s\s`},
	Answer:    {``, `(?:参考|标准|正确)?答案(?:要点|示例|提示|是|为)?|答题要点|参考(?:例文|范文|程序|代码|解答)|(?i:(?:correct )?answer|key)`, `|(?:参考|正确|标准)?答案\s`},
}

func labelPattern() string {
	var ranks []string
	for _, names := range labels {
		all := strings.TrimPrefix(names.bracketed+"|"+names.plain, "|")
		ranks = append(ranks, `([【\[〖]\s*(?:`+all+`)\s*:?[】\]〗]\s*:?|(?:`+names.plain+`)\s*(?::|$)`+names.spaced+`)`)
	}
	return `^(?:` + strings.Join(ranks, "|") + `)`
}

func (r Reader) label(s source.Span) (Line, bool) {
	if m := r.Find(lettersKey, s); m != nil {
		return Line{Span: source.Span{Start: s.Start, End: m.First().Start}, Kind: Label, Body: m.First().Start, Rank: Answer}, true
	}
	m := r.Find(leadingLabel, s)
	for i := 1; i < len(m); i++ {
		if !m[i].Empty() {
			return Line{Span: m[0], Kind: Label, Body: m[0].End, Rank: Rank(i - 1)}, true
		}
	}
	return Line{}, false
}
