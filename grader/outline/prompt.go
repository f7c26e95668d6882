package outline

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/grader/objective"
	"zhubi/grader/scheme"
)

const underline = "____"

var (
	// gap matches a blank that is printed as spaces. Indentation and the end of a finished sentence are no blanks.
	gap = scheme.Pattern(`([^\s\x{3000}(（_])(?: {4,}|\x{3000}[ \x{3000}]+| +\x{3000}[ \x{3000}]*)([^\s\x{3000})）_])`)
	// framedGap is how papers that were saved from the web print one, wherever it stands.
	framedGap = scheme.Pattern(`\x{3000} {2,}\x{3000}`)
	// slimGap matches what is left of a blank whose underline was lost.
	slimGap = scheme.Pattern(`([是为有]|[,，;；]) ([,，。;；．])|([^_\s])\s([(（]填)`)
	// loneSpace is such a remnant too, in a text that has no straySpace.
	loneSpace  = scheme.Pattern(`([\p{Han}、，；]) ([\p{Han}、，。；．（])`)
	straySpace = scheme.Pattern(`\p{Han} [A-Za-z\d“”]| \n|  `)
	// optionOrLabel matches what spaces only set apart.
	optionOrLabel = scheme.Pattern(`^[A-J\d(（①-⑳]`)
	dictation     = scheme.Pattern(`默写|补写出.{0,12}空缺|名篇名句|名句名篇|原文填空|原文补写|(?:填写|写出|补[写全]).{0,8}(?:原句|名句|诗[句文]|[上下]一?句)|(?:课文|古诗[文词]?)填空`)
	// composing matches a task whose blanks take clauses of the student's own.
	composing     = scheme.Pattern(`补写.{0,6}(?:语句|句子)|[填写][写入上]?(?:恰当|合适|适当)的(?:语句|句子)`)
	materialCue   = scheme.Pattern(`(?:材料|资料)[一二三\d]? ?[:\s]|阅读`)
	materialLabel = scheme.Pattern(`^[^,]{0,8}(?:材料|资料)[一二三\d]? ?:.{6}`)
	sentenceEnd   = scheme.Pattern(`[。?!\n]+[")]?|\.(?:\s|$)`)
	totalLead     = scheme.Pattern(`\((?:本小?[题问])?(?:满分|共|分值:?)#分\)`)
	ownNumber     = scheme.Pattern(`^\d{1,3} ?[.、] ?(?:\D|$)`)
	// closingRequest matches a call for reasons that follows the last part and holds for all.
	closingRequest = scheme.Pattern(`。(?:请|并|试)?(?:分别|逐一|简要)?(?:说明|简述|给出|写出)(?:各自的?)?(?:理由|原因)。?$`)
)

// underlineGaps writes each blank of a question's original text as underscores.
func underlineGaps(question string) string {
	if strings.Contains(question, "___") {
		return question
	}
	if framedGap().MatchString(question) {
		return framedGap().ReplaceAllString(question, underline)
	}
	underlined := gap().ReplaceAllStringFunc(question, func(found string) string {
		m := gap().FindStringSubmatch(found)
		if optionOrLabel().MatchString(m[2]) && !strings.ContainsAny(m[1], "是为") || strings.ContainsAny(m[1], "。？?．") && !strings.ContainsAny(m[2], "。，？！；") {
			return found
		}
		return m[1] + underline + m[2]
	})
	if underlined != question {
		return underlined
	}
	underlined = slimGap().ReplaceAllString(question, "$1${3}"+underline+"$2$4")
	// Blanks side by side share the character between them, and so take two rounds.
	for round := 0; round < 2 && underlined != question && !straySpace().MatchString(question); round++ {
		underlined = loneSpace().ReplaceAllString(underlined, "${1}"+underline+"$2")
	}
	return underlined
}

// A stem of more than longestStem characters holds material. No instruction is longer than longestInstruction.
const (
	longestStem        = 150
	longestInstruction = 300
)

// withoutMarks returns a prompt's words, and the marks that it states.
func withoutMarks(prompt text) (words string, marks float64, found bool) {
	words, marks, found = scheme.CutMarks(unwrapped(prompt).String())
	if !found {
		words, marks, found = scheme.CutMarks(totalLead().ReplaceAllString(words, "(${1}分)"))
	}
	return strings.TrimSpace(words), marks, found
}

// cutMaterial parts a stem into what it asks and the passage that it asks about. A short stem is all asked, unless it
// calls itself material or holds one of the key's points.
func cutMaterial(stem string, keys []text) (instruction, material string) {
	if number := ownNumber().FindString(stem); number != "" {
		stem = strings.TrimLeft(stem, "0123456789.、 ")
	}
	sentences := cutAfter(stem, sentenceEnd().FindAllStringIndex(stem, -1))
	first, end := 0, len(sentences)
	for length := 0; end > 0 && instructs(sentences[end-1]) && length < longestInstruction; end-- {
		length += utf8.RuneCountInString(sentences[end-1])
	}
	for end == len(sentences) && first < min(end, 2) && instructs(sentences[first]) {
		first++
	}
	material = strings.Join(sentences[first:end], "")
	instruction = strings.Join(slices.Concat(sentences[:first], sentences[end:]), "")
	short := utf8.RuneCountInString(stem) <= longestStem
	if short && !materialCue().MatchString(stem) && (!holdsPoint(material, keys) || scheme.ReadAsks(stem).Verdict) {
		return stem, ""
	}
	return strings.TrimSpace(instruction), strings.TrimSpace(material)
}

func instructs(sentence string) bool {
	return scheme.Requests(sentence) && !materialLabel().MatchString(sentence)
}

func cutAfter(s string, ends [][]int) (pieces []string) {
	start := 0
	for _, end := range append(ends, []int{0, len(s)}) {
		if end[1] > start {
			pieces, start = append(pieces, s[start:end[1]]), end[1]
		}
	}
	return pieces
}

// shortestPoint is the fewest characters in a point that is not just a name.
const shortestPoint = 4

func holdsPoint(material string, keys []text) bool {
	return slices.ContainsFunc(keys, func(key text) bool {
		return slices.ContainsFunc(strings.FieldsFunc(key.String(), func(r rune) bool { return r == ';' || r == '。' || r >= '①' && r <= '⑳' }), func(point string) bool {
			return utf8.RuneCountInString(point) >= shortestPoint && strings.Contains(material, point)
		})
	})
}

// withoutBlanks writes blanks as an ellipsis, so that a leaf's prompt has none but its own.
func withoutBlanks(prompt string) string {
	var b strings.Builder
	start := 0
	for _, blank := range objective.FindBlanks(prompt) {
		b.WriteString(prompt[start:blank[0]] + "……")
		start = blank[1]
	}
	return b.String() + prompt[start:]
}

// joinPrompt puts the end of what a part shares with others before its own words.
func joinPrompt(stem, own string) string {
	runes := []rune(withoutBlanks(strings.TrimSpace(stem)))
	if len(runes) == 0 {
		return own
	}
	return string(runes[max(len(runes)-longestInstruction, 0):]) + scheme.StemBreak + own
}
