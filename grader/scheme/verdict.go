package scheme

import "strings"

// verdictWords are the words that answer yes or no by themselves. A leading "~" marks those that only answer a modal
// question (能否, 有没有), and a "!" those that say no.
const verdictWords = "正确 对 是 成立 √ ✓ ✔ true t yes 同意 赞同 合理 没错 对的 是的 " +
	"!错误 !错 !不对 !不正确 !否 !不是 !不成立 !× !✗ !✘ !false !f !no !不同意 !不赞同 !不合理 !有误 !片面 !不准确 !不完全正确 !不一定 !未必 !错了 " +
	"~能 ~可以 ~能够 ~会 ~有 ~可 ~行 ~可行 ~可能 ~需要 ~要 ~存在 ~一定 ~相同 ~相等 ~一样 ~属于 " +
	"~!不能 ~!不可以 ~!不能够 ~!不会 ~!没有 ~!无 ~!不可 ~!不行 ~!不可行 ~!不可能 ~!无法 ~!不需要 ~!不用 ~!不必 ~!不存在 ~!不 ~!不同 ~!不相同 ~!不相等 ~!不一样 ~!不属于"

// VerdictWord is a word that answers yes or no.
type VerdictWord struct {
	Text       string
	Yes, Modal bool
}

// VerdictWords lists the words that can give the verdict a prompt asks for.
func (a Asks) VerdictWords() []VerdictWord {
	var words []VerdictWord
	for entry := range strings.FieldsSeq(verdictWords) {
		word := VerdictWord{strings.TrimLeft(entry, "~!"), !strings.Contains(entry, "!"), entry[0] == '~'}
		if a.Modal || !word.Modal {
			words = append(words, word)
		}
	}
	return words
}

var verdictFiller = pattern(`^(?:答|我认为|我觉得|所以|因此|故|因而|可见|综上|则|但是?|而|也|或者?|还是|可能|既|又|结论|判断|[:, ]|` +
	`(?:这|该|此|上述|以上|本|题中|题干|题目)(?:一|个|种|句)?(?:说法|叙述|观点|话|命题|描述|表述|结论|题|看法)?|说法|叙述|观点|命题|描述|表述)`)

// Says reads a clause that is only a verdict, such as 错误 or 这种说法是不对的.
func (a Asks) Says(clause string, words []VerdictWord) (yes, ok bool) {
	clause = strings.ToLower(clause)
	for {
		bare := strings.TrimRight(clause, "的了啊呀!.")
		for _, word := range words {
			if bare == word.Text || strings.HasPrefix(bare, "是") && bare[len("是"):] == word.Text {
				return word.Yes, true
			}
			if rest, found := strings.CutPrefix(bare, "不是"); found && rest == word.Text {
				return !word.Yes, true
			}
		}
		filler := verdictFiller().FindString(clause)
		if filler == "" {
			return false, false
		}
		clause = clause[len(filler):]
	}
}
