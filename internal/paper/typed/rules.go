package typed

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"zhubi/nlp/quantity"
)

// form is the type of question that a heading or a tag names.
type form int

const (
	unnamed form = iota
	// choiceForm leaves open whether one option is right, or several.
	choiceForm
	singleForm
	multipleForm
	verdictForm
	blankForm
	writtenForm
)

func (f form) isChoice() bool { return f == choiceForm || f == singleForm || f == multipleForm }

// formWords is in order: the first that matches decides.
var formWords = []struct {
	words func() *regexp.Regexp
	form  form
}{
	{pattern(`非选择|判断.*(?:理由|改正|改错)|辨析|选择.{0,4}(?:作答|回答)`), writtenForm},
	{pattern(`单选|单项`), singleForm},
	{pattern(`多选题|^[^,。(]*多选|多项|不定项|双选|双项|至少有[两二一]|有多个`), multipleForm},
	{pattern(`只有一[个项]`), singleForm},
	{pattern(`判断|是非|(?i:trueorfalse)`), verdictForm},
	{pattern(`选择|完[形型]填空|(?i:choice)`), choiceForm},
	{pattern(`填空|默写|填一填|填词`), blankForm},
	{pattern(`简答|问答|论述|解答|计算|证明|解释|作文|写作|编程|分析|应用|程序|翻译`), writtenForm},
}

func formOf(text string) form {
	text = strings.ReplaceAll(text, " ", "")
	for _, f := range formWords {
		if f.words().MatchString(text) {
			return f.form
		}
	}
	return unnamed
}

// formOfHeading trusts a heading's name, and reads the instructions after it only where they can say more.
func (r *reader) formOfHeading(h line) form {
	named, whole := formOf(h.title.name), formOf(r.text(h.span))
	if named == unnamed || named == choiceForm && whole.isChoice() || named == verdictForm && whole == writtenForm {
		return whole
	}
	return named
}

// rules are what a heading, and the instructions under it, say about its questions. Zero is "not stated".
type rules struct {
	form                   form
	each, eachBlank, total float64
	// partial is what a choice with some of the right options earns.
	partial *float64
	// ranges have the marks or forms stated for some of the questions only.
	ranges   []ranged
	optional bool
	// chosen is how many of the questions a student answers.
	chosen int
}

type ranged struct {
	from, to int
	marks    float64
	form     form
}

const (
	figure = `(\d{1,3}(?:\.\d{1,2})?)`
	// numberRange captures the first and last numbers of 第3~5题, 第3、4题 or 第3题.
	numberRange = `第?\s*(\d{1,3})\s*题?(?:\s*(?:[-~—―至到、和]+)\s*第?\s*(\d{1,3}))*\s*小?题`
	// mostRanges bounds the ranges of one section, each of which every question consults.
	mostRanges = 50
)

var (
	statesMarks = pattern(`\d\s*(?:分(?:[^钟之]|$)|(?i:points?|marks?))`)
	statesRule  = pattern(`每(?:小?题|空|个)|共\s*\d+\s*[小分题]|[少漏]选|不全`)
	marksEach   = pattern(`每道?个?小?[题个词句]\s*各?[为计是]?\s*` + figure + `\s*分|` + figure + `\s*分\s*/\s*小?题|` + figure + `\s*(?i:(?:points?|marks?) (?:for )?each)`)
	marksBlank  = pattern(`每个?一?[空格处]格?\s*各?\s*` + figure + `\s*分|` + figure + `\s*分\s*/\s*空`)
	marksTimes  = pattern(figure + `\s*([分'′]?)题?\s*[×xX*]\s*` + figure + `\s*([分'′]?)题?\s*(?:=\s*` + figure + `)?`)
	marksTotal  = pattern(`(?:共计?|满分|总分|总计|合计|[,(]计|本大?题)\s*[为:]?\s*` + figure + `\s*分(?:[^钟]|$)|[(,=]\s*` + figure + `\s*(?:分|%|(?i:points|marks))\s*\)|\(\s*` + figure + `\s*分\s*[,;]|[题\s]` + figure + `\s*分$`)
	marksRanged = pattern(`([共有题]\s*)?` + numberRange + `\s*,?\s*(?:每小?题|各)?\s*` + figure + `\s*分`)
	formRanged  = pattern(numberRange + `[^,;。\d]{0,8}?(只有一|单选|单项|多项|多选|多个)`)
	marksPartly = pattern(`(?:[少漏]选|不全|部分选对|选对一个)[^,;。\d不]{0,8}?[得给计]\s*` + figure + `\s*分`)
	marksWholly = pattern(`全部?(?:选对|对)的?[得给计]\s*` + figure + `\s*分`)
	nonePartly  = pattern(`[少漏]选[^;。\d]{0,12}(?:不[得给计]分|无分|[得给计]\s*[0零]\s*分)`)
	optionalOne = pattern(`选做题|选考题|任[选做答](?:其中)?([一二两三四五\d])道?小?题`)
)

// readRules adds what one line states.
func (r *reader) readRules(to *rules, s span) {
	stated := func(field *float64, p func() *regexp.Regexp, s span) {
		if m := r.find(p, s); m != nil {
			*field = r.number(m.first())
		}
	}
	general := r.readRanges(to, s)
	stated(&to.each, marksEach, general)
	stated(&to.eachBlank, marksBlank, s)
	if m := r.find(marksTotal, s); m != nil && to.total == 0 && !r.has(forEach, span{s.start, m.first().start}) {
		to.total = r.number(m.first())
	}
	if m := r.find(marksTimes, s); m != nil && r.text(m[2])+r.text(m[4])+r.text(m[5]) != "" && r.has(inBrackets, span{s.start, m[0].start}) {
		to.total = r.number(m[1]) * r.number(m[3])
		if !m[2].empty() {
			to.each = r.number(m[1])
		} else if !m[4].empty() {
			to.each = r.number(m[3])
		}
	}
	if m := r.find(marksPartly, s); m != nil {
		to.partial = new(r.number(m[1]))
	} else if r.has(nonePartly, s) {
		to.partial = new(0.0)
	}
	for _, m := range r.findAll(optionalOne, s) {
		count, _ := quantity.Integer(r.text(m.first())) // 0 where it does not say
		to.optional, to.chosen = true, cmp.Or(count, to.chosen)
	}
}

var (
	inBrackets = pattern(`\([^()]*$`)
	forEach    = pattern(`(?:每|第\d+)[^,;(]{0,3}$`)
)

// readRanges reads the rules for some of the questions, and returns the text after the last of them.
func (r *reader) readRanges(to *rules, s span) span {
	rest := s
	for _, m := range r.findAll(marksRanged, s) {
		// “共5题，每题2分” counts the questions; “第5题2分” names one.
		if !m[3].empty() || strings.Contains(r.text(m[0]), "第") || m[1].empty() && !r.has(marksEach, m[0]) && !strings.Contains(r.text(m[0]), "小题") {
			to.ranges, rest.start = append(to.ranges, ranged{r.integer(m[2]), max(r.integer(m[2]), r.integer(m[3])), r.number(m[4]), unnamed}), m[0].end
		}
	}
	wholly := 0.0
	if m := r.find(marksWholly, s); m != nil {
		wholly = r.number(m[1])
	}
	for _, m := range r.findAll(formRanged, s) {
		form, marks := multipleForm, wholly
		if slices.Contains([]string{"只有一", "单选", "单项"}, r.text(m[3])) {
			form, marks = singleForm, 0
		}
		to.ranges = append(to.ranges, ranged{r.integer(m[1]), max(r.integer(m[1]), r.integer(m[2])), marks, form})
	}
	to.ranges = to.ranges[:min(len(to.ranges), mostRanges)]
	return rest
}

// section is a heading with the questions under it. The paper itself is the outermost.
type section struct {
	heading line
	parent  *section
	// place counts the sections up to this one, for a heading that has no number.
	place int
	rules
	// questions includes those of the sections inside it.
	questions []*question
	// typedOnRules says, once it is known, whether its answers are typed between underscores.
	typedOnRules *bool
}

// rulesFor returns the rules for one question: those of its own section, and where that is silent, of the ones around it.
func (s *section) rulesFor(number int) (own rules) {
	for ; s != nil; s = s.parent {
		for _, part := range s.ranges {
			if part.from <= number && number <= part.to {
				own.form, own.each = cmp.Or(own.form, part.form), cmp.Or(own.each, part.marks)
			}
		}
		if own.each == 0 && own.eachBlank == 0 {
			own.each, own.eachBlank = s.each, s.eachBlank
		}
		own.form, own.partial, own.optional = cmp.Or(own.form, s.form), cmp.Or(own.partial, s.partial), own.optional || s.optional
	}
	return own
}
