package objective

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/nlp"
)

var (
	// hint matches a bracket after a blank that says what to fill in.
	hint = pattern(`^\s*\([^()]*[填选或、答][^()]*\)`)
	// impliesOrder matches a clause whose answer is a sequence.
	impliesOrder = pattern(`顺序|次序|序列|排|依次|分别|先后|过程|流程|步骤|路径|途径|路线|经过|方向|链|[从由].{1,6}到`)
	termJoint    = pattern(`[、,; ]+|以及|[和与及]`)
	englishWord  = pattern(`[a-z]{2}`)
)

// saysOtherwise reports whether an answer seems to give the key in a looser way: its terms in another order, or in a sentence.
func (b *blank) saysOtherwise(expected, given accepted) bool {
	return !b.exact && (b.listsSameTerms(expected, given) || b.embeds(expected.bare, given.text))
}

func (b *blank) listsSameTerms(expected, given accepted) bool {
	if len(expected.bare) == 0 || strings.ContainsAny(expected.text+given.text, "→>—(") || !nlp.HasHan(expected.text) && (englishWord().MatchString(expected.text) || strings.ContainsFunc(expected.text, nlp.IsDigit)) {
		return false
	}
	want := sortedTerms(expected.text)
	return len(want) > 1 && slices.Equal(want, sortedTerms(given.text)) && !impliesOrder().MatchString(b.preceding+b.following)
}

func sortedTerms(text string) []string {
	terms := termJoint().Split(text, -1)
	if strings.TrimFunc(bare(text), isCircled) == "" {
		terms = strings.Split(bare(text), "")
	}
	return slices.Sorted(slices.Values(slices.DeleteFunc(terms, func(term string) bool { return term == "" })))
}

// sentenceShare is the least share of a sentence's other pairs of characters that must be the stem's.
const sentenceShare = 0.5

// embeds reports whether an answer is a sentence made from the stem with a term set into it. The stem must not give the term away.
func (b *blank) embeds(term, answer string) bool {
	before, after, found := strings.Cut(bare(answer), term)
	if !found || utf8.RuneCountInString(term) < 2 || !nlp.HasHan(term) || strings.Contains(b.stem, term) || strings.ContainsAny(answer, "或、/") {
		return false
	}
	left, right := []rune(before), []rune(after)
	inStem := func(pair []rune) bool { return len(pair) == 2 && strings.Contains(b.stem, string(pair)) }
	// Anything else beside the term may make another term of it.
	opens := len(left) == 0 || strings.ContainsRune("是为叫:", left[len(left)-1]) || inStem(left[max(len(left)-2, 0):])
	closes := len(right) == 0 || inStem(right[:min(len(right), 2)])
	shared, rest := 0, slices.Concat(left, right)
	for i, r := range rest {
		switch {
		case inStem(rest[i:min(i+2, len(rest))]):
			shared++
		case strings.ContainsRune("不非没无未", r):
			return false
		}
	}
	return opens && closes && len(rest) > 2 && float64(shared) >= sentenceShare*float64(len(rest)-1)
}
