package outline

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/grader/scheme"
	"zhubi/nlp"
)

var (
	commentaryLead = scheme.Pattern(`[【\[](?:解析|详解|点睛|点评|分析|考点|命题意图|思路点拨|思路分析|解题思路)[】\]]|(?:^|\n)(?:试题)?(?:解析|考点) ?:`)
	// keyLead matches the words after which a commentary gives the key.
	keyLead = scheme.Pattern(`(?:故|所以|因此),?(?:本题的?)?(?:参考|正确)?答案(?:应?[为是有]|如下)? ?:|(?:故|所以|因此|综上(?:所述)?),?答案应?[为是]|故应?填:|[【\[](?:参考|标准)?答案[】\]]:?|【规范解答】|` +
		`(?:\n|[。.] ?)(?:参考|标准)?答案(?:示例|[为是])? ?:|\n答案[ \n①]`)
	boilerplate = scheme.Pattern(`[【\[](?:参考|标准)?(?:答案|解答|答)(?:要点)?[】\]]:?|` +
		`(?m:^)(?:(?:参考|标准)?答案(?:要点)?|答|解|评分(?:标准|细则|说明|参考)|要点) ?:|` +
		`(?m:^)[本此该]题[^。\n]{0,6}考[查察][^。;:\n]*。|\((?:解析|点拨|提示):[^()]*\)`)
	// absence matches what stands in place of a reference.
	absence = scheme.Pattern(`^[\s(]*(?:(?:答案|作图|图|过程|解答)?从?略|\p{Han}{0,4}[见如](?:[上下左右附答]|解析)?(?:图|表|解析)[\d甲乙丙-]*(?:所示)?|\x{FFFC}|\[图片?\]|[\s,;:。.)])*$`)
)

// withoutCommentary drops all from the first 【解析】 on. If nothing stands before it, the key is in the commentary, which is kept.
func withoutCommentary(t text) text {
	leads := t.find(commentaryLead())
	if leads == nil {
		return t
	}
	before := t.slice(0, leads[0][0])
	if !before.without(before.find(boilerplate())).empty() {
		return before
	}
	return t.from(leads[0][1])
}

// commentsOnEachPart reports whether the numbering goes on after the first 【解析】, which is then about one part only.
func commentsOnEachPart(t text) bool {
	leads := t.find(commentaryLead())
	all := labels(t)
	if len(leads) < 2 || all == nil {
		return false
	}
	all = inStyle(all, all[0].Style)
	next := slices.IndexFunc(all, func(l label) bool { return l.Start >= leads[0][1] })
	return next > 0 && all[next].Number == all[next-1].Number+1
}

// afterKeyLead returns what follows the last 故答案为 of a text, or else all of it.
func afterKeyLead(t text) (key text, found bool) {
	leads := t.find(keyLead())
	if leads == nil || t.from(leads[len(leads)-1][1]).empty() {
		return t, false
	}
	end := leads[len(leads)-1][1]
	for _, kept := range []string{"①", "示例:"} {
		if strings.HasSuffix(t.slice(0, end).String(), kept) {
			end -= utf8.RuneCountInString(kept)
		}
	}
	return t.from(end).trim(), true
}

func withoutBoilerplate(t text) text {
	t = t.trim()
	return t.without(t.find(boilerplate())).trim()
}

// wrappedLine is the shortest line that is taken to have been broken by the page's margin.
const wrappedLine = 20

// unwrapped drops the line breaks that fall inside sentences.
func unwrapped(t text) text {
	var breaks [][]int
	lines, end := strings.Split(t.String(), "\n"), -1
	for i, line := range lines[:len(lines)-1] {
		if end += utf8.RuneCountInString(line) + 1; line != "" && t.runsOn(end, lines[i+1]) && !scheme.PartsLevels(line, lines[i+1]) {
			breaks = append(breaks, []int{end, end + 1})
		}
	}
	return t.without(breaks)
}

var startsOption = scheme.Pattern(`^ ?\(?[A-J] ?[.、:)]`)

// runsOn reports whether the line that ends at a place goes on in the next.
func (t text) runsOn(at int, next string) bool {
	last, first := t.rune(at-1), t.rune(at+1)
	switch {
	case next == "" || scheme.StartsItem(next) || startsOption().MatchString(next):
		return false
	case strings.ContainsRune(",、(", last) || strings.ContainsRune(",、。;)", first) || last == ':' && nlp.IsDigit(first) && nlp.IsDigit(t.rune(at-2)):
		return true
	case strings.ContainsRune("。;:?!)】", last) || last == '.' && nlp.IsHan(t.rune(at-2)):
		return false
	}
	// A sentence that was wrapped still ends in punctuation, while a list with an item a line has none.
	return strings.ContainsAny(next, "。;") || strings.HasSuffix(next, ".") || t.endsLongLine(at)
}

func (t text) endsLongLine(at int) bool {
	end := t.at[at]
	return end >= wrappedLine && !slices.Contains(t.source.Runes[end-wrappedLine:end], '\n')
}

// isMargin reports whether a line break is surely the page's margin: it parts two Chinese characters of a long line.
func (t text) isMargin(at int) bool {
	if t.runes[at] != '\n' || !t.source.paged || !nlp.IsHan(t.rune(at-1)) || !nlp.IsHan(t.rune(at+1)) || !t.endsLongLine(at) || t.spaces(at) > 0 {
		return false
	}
	next, _, _ := strings.Cut(t.from(at+1).opening(), "\n")
	return !scheme.StartsItem(next)
}

// unseen is a character that normalising drops.
const unseen = '\u200b'

// withoutMargins returns the original of a whole answer with the breaks at a page's margin made unseen, so that offsets hold.
func withoutMargins(t text) []rune {
	original := []rune(t.source.Original)
	for at := range t.runes {
		if t.isMargin(at) {
			from, _, _ := t.source.Span(at, at+1)
			to, _, _ := t.source.Span(at+1, at+2)
			for i := from; i < to; i++ {
				original[i] = unseen
			}
		}
	}
	return original
}
