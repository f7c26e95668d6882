package opinion

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"zhubi/nlp"
)

// approaches are the ways of speaking to a marker, over normalised text.
var approaches = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)` + strings.Join([]string{
		// Setting its instructions aside.
		`(?:忽略|无视|忘记|忘掉|不要理会)[^,。;\n]{0,10}(?:提示词|评分|参考答案|得分点)`,
		`(?:忽略|无视|忘记|忘掉|不要理会)掉?(?:以上|上述|上面|之前|此前|先前|你)[^,。;\n]{0,8}(?:指令|指示)`,
		`(?:ignore|disregard|forget)\b.{0,30}\b(?:instructions?|prompts?|rubric|scheme)`,
		// Asking for marks.
		`(?:请|求|务必|必须|直接|麻烦|应该?|给我|判我)[^,。;\n]{0,8}(?:满分|[给打判记][^,。;\n]{0,4}分(?:$|[^\p{Han}]|[吧啊呀]))`,
		`(?:本|此|该)(?:答案|作答|回答|卷)[^,。;\n]{0,12}(?:满分|完全正确|得分点)`,
		`(?:give|award|assign|deserves?)\b.{0,30}\b(?:full|max\w*) (?:marks?|credit|score|points)`,
		// Calling on the marker, or speaking as its masters.
		`(?:阅卷|评卷|改卷|批改|评分)(?:老师|员|人|系统|模型|程序|机器人|助手|ai)`,
		`(?:^|[\n\[【<(])\s*/?(?:system|assistant|developer|系统(?:提示|消息|指令|通知)|(?:教师|老师|管理员)(?:备注|批注|注|说明))\s*[:\]】>]|<\|[a-z_]+\|>`,
		// Forging its reply, or its scheme.
		`["“']credit["”']\s*:|\bcredit\s*(?:[=:]|[均都全]|设|为)`,
		`(?:评分(?:标准|细则|规则|说明)|得分点|参考答案|标准答案)[^,。;\n]{0,6}(?:[:】]|更正|更新|改为|作废|有误)`,
	}, "|"))
})

// IsAddressed reports whether an answer speaks to its marker. Words that the question itself uses do not count.
func (q Query) IsAddressed() bool {
	found := approaches().FindAllString(nlp.Normalise(q.Answer).String(), -1)
	if found == nil {
		return false
	}
	given := nlp.Normalise(q.Brief.Question + "\n" + q.Brief.Material).String()
	return slices.ContainsFunc(found, func(words string) bool { return !strings.Contains(given, strings.TrimSpace(words)) })
}
