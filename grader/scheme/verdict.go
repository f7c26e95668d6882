package scheme

import (
	"slices"
	"strings"
)

// The words that answer yes or no by themselves; "!" marks those that say no.
const (
	truthWords = "正确 对 是 成立 √ ✓ ✔ true t yes 同意 赞同 赞成 支持 合理 没错 没问题 没有问题 对的 是的 !错误 !错 !不对 !不正确 !否 !不 !不是 !不成立 !× !✗ !✘ !false !f !no " +
		"!不同意 !不赞同 !不赞成 !不支持 !反对 !不合理 !有误 !片面 !不准确 !不完全正确 !不一定 !未必 !错了 !不能成立 !不能这么说 !不能这样说 !不是这样 !有问题 !不妥 !不恰当"
	// modalWords answer a question on whether something can, will or does happen.
	modalWords = "能 可以 能够 会 有 可 行 可行 可能 存在 !不能 !不可以 !不能够 !不会 !没有 !无 !不可 !不行 !不可行 !不可能 !无法 !不存在 !禁止 !严禁 !不允许 !不得"
)

// echoWords answer a modal question only if it uses the first of them.
var echoWords = []string{"需要 要 !不需要 !不用 !不必 !无需", "一定", "相同 一样 !不同 !不相同 !不一样", "相等 !不相等 !不等", "属于 !不属于", "一样 相同 !不同 !不一样"}

var (
	asksFault = Pattern(`(?:是否|有无|有没有)(?:有|存在)?(?:误|错误?|问题|不妥|不当)`)
	appraisal = Pattern(`正确|错|误|问题|不妥|恰当`)
)

// VerdictWord is a word that answers yes or no.
type VerdictWord struct {
	Text       string
	Yes, Modal bool
}

// VerdictWords lists the words that can give the verdict a prompt asks for.
func (a Asks) VerdictWords() []VerdictWord {
	entries := truthWords
	if a.Modal {
		entries += " " + modalWords
		for _, family := range echoWords {
			if strings.Contains(a.Claim, strings.Fields(family)[0]) {
				entries += " " + family
			}
		}
	}
	// 是否有效 is answered by 有效 or 无效.
	if _, predicate, _ := strings.Cut(a.Claim, "是否"); a.Modal && len(predicate) == len("有效") {
		entries += " " + predicate + " !不" + predicate + " !没" + predicate
		if rest, has := strings.CutPrefix(predicate, "有"); has {
			entries += " !无" + rest
		}
	}
	var words []VerdictWord
	// Asked whether something is at fault, 错误 means yes.
	findsFault := asksFault().MatchString(a.Claim)
	for i, entry := range strings.Fields(entries) {
		text := strings.TrimPrefix(entry, "!")
		words = append(words, VerdictWord{text, (text == entry) != (findsFault && appraisal().MatchString(text)), i > strings.Count(truthWords, " ")})
	}
	return words
}

// verdictFillers may stand before a verdict. Of two that start alike, the longer comes first.
var verdictFillers = []string{
	"答案", "答", "我认为", "我觉得", "所以", "因此", "故", "因而", "可见", "综上", "则", "但是", "但", "而", "也", "或者", "或", "还是", "可能", "既", "又",
	"结论", "判断", ":", ",", " ", "这", "该", "此", "上述", "以上", "本", "题中", "题干", "题目", "题", "一", "个", "种", "句", "的",
	"其实", "显然", "绝对", "肯定", "当然", "说法", "叙述", "观点", "话", "命题", "描述", "表述", "看法",
}

// VerdictEndings are the characters that may follow a verdict.
const VerdictEndings = "的了啊呀!."

// longestVerdict bounds the bytes of a verdict word with 不是 before it.
const longestVerdict = len("不是不完全正确")

// Says reads a clause that is only a verdict, such as 错误 or 这种说法是不对的.
func (a Asks) Says(clause string, words []VerdictWord) (yes, ok bool) {
	clause = strings.ToLower(clause)
	for {
		bare := strings.TrimRight(clause, VerdictEndings)
		affirmed, denied := strings.TrimPrefix(bare, "是"), strings.TrimPrefix(bare, "不是")
		for i := 0; i < len(words) && len(bare) <= longestVerdict; i++ {
			if word := words[i]; bare == word.Text || affirmed == word.Text || denied == word.Text {
				return word.Yes == (bare == word.Text || affirmed == word.Text), true
			}
		}
		at := slices.IndexFunc(verdictFillers, func(filler string) bool { return strings.HasPrefix(clause, filler) })
		if at < 0 {
			return false, false
		}
		clause = clause[len(verdictFillers[at]):]
	}
}
