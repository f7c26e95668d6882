package objective

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/nlp"
	"zhubi/nlp/yesno"
)

// longestInferredBlank is the most Chinese characters that are surely a term and not an explanation.
const longestInferredBlank = 12

var (
	asksSeveral     = pattern(`多选|多项选择|不定项`)
	asksOrder       = pattern(`顺序|次序|序列|排序|排列|遍历|路径`)
	asksExplanation = pattern(`理由|为什么|简述|试述|论述|解释|证明|改正|(?:原因|依据|目的)[是为]`)
	asksTerm        = pattern(`[是为] ?\(\s?\)`)
)

// Infer returns the kind of question that the stem and references certainly make, or None.
// Compile accepts whatever Infer names.
func Infer(stem string, references []string) Kind {
	s, kind := readStem(stem), None
	for _, reference := range references {
		if utf8.RuneCountInString(reference) > MaxLength {
			return None
		}
		key := newPiece(reference).withoutLead().trim()
		if key.empty() {
			continue
		}
		switch next := inferOne(s, key); {
		case next == None:
			return None
		case kind == None || kind == SingleChoice && next == MultipleChoice:
			kind = next
		case next != kind && (kind != MultipleChoice || next != SingleChoice):
			return None
		}
	}
	if _, err := compile(kind, s, references, Options{}); err != nil {
		return None
	}
	return kind
}

func inferOne(s stem, key piece) Kind {
	if kind := inferFromOptions(s, key); kind != None {
		return kind
	}
	_, isVerdict := verdictOf(key.text)
	if isVerdict && !asksExplanation().MatchString(s.text) {
		// A letter or a word such as 是 may be what a blank wants: 力的单位是( ) N.
		if plain := strings.Contains("对 错 正确 错误 √ ×", key.text) && key.text != "正"; plain || !s.underlined && !asksTerm().MatchString(s.text) {
			return TrueFalse
		}
	}
	if s.following != nil && !asksExplanation().MatchString(s.text) && isShortKey(s, key) {
		return FillBlank
	}
	return None
}

func inferFromOptions(s stem, key piece) Kind {
	if compileGraded(key.text, s) != nil {
		return MultipleChoice
	}
	c, ok := readChoice(afterReasoning(key, s), s.options)
	if !ok || c.doubtful || c.explained {
		return None
	}
	several := len(c.letters) > 1 && !c.hedged
	switch {
	case several && len(s.following) == len(c.letters) && len(key.splitInto(len(c.letters))) == len(c.letters):
		return FillBlank // one letter for each blank
	case several && asksOrder().MatchString(s.text) && !asksSeveral().MatchString(s.text) && (s.options == nil || !slices.IsSorted(c.letters)):
		return None
	case s.options == nil && (s.underlined || !c.couldBeKey() || strings.EqualFold(key.text, "F")):
		return None
	case several || asksSeveral().MatchString(s.text):
		return MultipleChoice
	case len(s.options) == 2 && isVerdictWord(s.options[0]) && isVerdictWord(s.options[1]):
		return TrueFalse
	}
	return SingleChoice
}

// couldBeKey tells ABD from DNA, CAD and BB where there are no options to go by.
func (c choice) couldBeKey() bool {
	return slices.IsSorted(c.letters) && len(c.set()) == len(c.letters) && c.letters[0] <= 'F' && c.letters[len(c.letters)-1] <= 'H'
}

func isShortKey(s stem, key piece) bool {
	if _, rest, ok := leadingVerdict(yesno.Plain(), key.text); ok && rest != "" && len(s.following) == 1 {
		return false // 错误。因为…
	}
	m, cause := compileBlanks(key, s, Options{})
	return cause == "" && !slices.ContainsFunc(m.blanks, func(b blank) bool {
		return slices.ContainsFunc(b.accepted, func(a accepted) bool {
			return strings.Contains(a.text, "。") || nlp.HasHan(a.text) && utf8.RuneCountInString(a.bare) > longestInferredBlank
		})
	})
}
