package typed

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/nlp/quantity"
)

// style is how a heading is numbered. Headings of one style are siblings.
type style int

const (
	// booklet is 第Ⅰ卷, 第一章 or the like.
	booklet style = iota
	division
	roman
	// ordinal is 一、, or no number at all.
	ordinal
	subdivision
	bracketed
	styles
)

// title is what a heading says of itself.
type title struct {
	style style
	// name is the type of question that it names, such as 填空题, or empty.
	name string
	// sure says that the line is a heading wherever it stands.
	sure bool
}

const (
	chineseNumber = `[一二三四五六七八九十]{1,3}`
	anyNumber     = `(` + chineseNumber + `|[Ⅰ-Ⅻ]|[IVX]{1,4}|\d{1,2})`
	// typeNames are the names of sections that need no 题 after them.
	typeNames = `选择|单选|多选|判断|是非|填空|简答|问答|论述|计算|解答|证明|[词语念]解释|作文|习作|写作|表达|阅读|理解|翻译|默写|改错|分析|辨析|编程|应用|听力|填词`
)

var (
	headingNumbers = [styles]func() *regexp.Regexp{
		booklet:     pattern(`^(?:第\s*` + anyNumber + `\s*(?:卷|章|单元|套)|卷` + anyNumber + `)[\s:、.]*`),
		division:    pattern(`^(?:第\s*` + anyNumber + `\s*部分|(?i:part)\s+(?:` + anyNumber + `|([A-H]))(?:\b|\s|$))[\s:、.]*`),
		roman:       pattern(`^(?:([Ⅰ-Ⅻ])\s*[.、]?|([IVX]{1,4})\s*[.、])\s*`),
		ordinal:     pattern(`^(?:(` + chineseNumber + `)(?:\s*[、.:,]|\s|$)|第(` + chineseNumber + `)大?题[、.:]?)\s*`),
		subdivision: pattern(`^(?:第\s*` + anyNumber + `\s*节|(?i:section)\s+(?:` + anyNumber + `|([A-H]))(?:\b|\s|$))[\s:、.]*`),
		bracketed:   pattern(`^\((` + chineseNumber + `)\)[、.]?\s*`),
	}
	typeName = pattern(`^([\p{Han}A-Za-z+、 ]{0,10}?(?:(?:` + typeNames + `) ?题?|[^\s问主标话课难审点小各本下命专答]\s?题)|` +
		`(?i:multiple[ -]choices?|true or false|cloze|reading|writing|translation|vocabulary|listening)[A-Za-z ]{0,24})(?:$|[\s(:,.。;\[【])`)
	bareTypeName = pattern(`^(?:\d{1,2}\s*[.、]\s*)?[【\[]?([\p{Han}A-Za-z+]{0,5}(?:(?:` + typeNames + `|综合|实验|作图|设计|材料|主观|客观)题|名词解释|[单多]项选择|完[形型]填空|阅读理解|书面表达))[】\]]?\s*(?::?$|[:(]\s*略|[(:,].*\d\s*分)`)
	headingRules = pattern(`^[\s:,.。]*(?:\([^()]*(?:分|题|%|')[^()]*\)[\s:,.。]*|共?\d+分(?:$|[\s,.。]+))*`)
	// headingEnd finds the first question or key, where it shares the heading's line.
	headingEnd = pattern(`(?:^|[\s:)题])(\d{1,3}\s*[.、]\s*[^\d\s]|1\.\s|\d{1,3}\s*[-~—]+\s*\d{1,3}\s*[.:]?\s*[A-JT` + ticks + `])`)
	sentence   = pattern(`[。?!,]|^.{60}`)
)

// heading reads a line that may be a heading.
func (r *reader) heading(s span) (line, bool) {
	l := line{span: s, kind: heading, body: s.start, title: title{style: ordinal}}
	for i, number := range headingNumbers {
		if m := r.find(number, s); m != nil {
			l.title.style, l.number, l.body = style(i), ordinalOf(r.text(m.first())), m[0].end
			break
		}
	}
	name := r.find(typeName, l.rest())
	if l.number == 0 {
		if name = r.find(bareTypeName, s); name == nil || !r.mayNameSection(s, name) {
			return line{}, false
		}
	}
	if name != nil {
		l.title.name, l.body = r.words(name[1]), name[1].end
	}
	l.body = r.find(headingRules, l.rest())[0].end
	if m := r.find(headingEnd, l.rest()); m != nil && !r.has(statesRule, span{m[1].start, l.end}) {
		l.end = m[1].start
	}
	divides := l.title.style == booklet || l.title.style == division || l.title.style == subdivision
	namesType := l.number == 0 || strings.HasSuffix(l.title.name, "题") && l.rest().empty()
	l.title.sure = namesType || (divides || name != nil) && r.has(statesMarks, l.span) || divides && !r.has(sentence, l.span)
	return l, true
}

func (l line) isHeading(s style) bool { return l.kind == heading && l.title.style == s }

// mayNameSection tells “1. 选择题（每题2分）”, a heading, from “1. 计算题（5分）”, a question.
func (r *reader) mayNameSection(s span, name match) bool {
	return r.numberedLine(s).kind != numbered || r.has(marksEach, span{name[1].end, s.end})
}

func ordinalOf(numeral string) int {
	first, _ := utf8.DecodeRuneInString(numeral)
	if i := slices.Index([]string{"I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"}, numeral); i >= 0 {
		return i + 1
	}
	switch {
	case first >= 'Ⅰ' && first <= 'Ⅻ':
		return int(first-'Ⅰ') + 1
	case first >= 'A' && first <= 'H':
		return int(first-'A') + 1
	}
	n, _ := quantity.Integer(numeral) // 0, which numbers nothing, for 一二
	return n
}

// headingCount follows the headings of a paper, to tell them from the lists in passages and answers.
type headingCount struct {
	// accepted and rejected hold the last number of each style that was taken for a heading, and that was not.
	accepted, rejected [styles]int
	// inQuestion and inAnswer say what has been met since the last heading.
	inQuestion, inAnswer bool
}

// accepts decides on a heading by its place. Known says that an earlier heading has the same words.
func (o *headingCount) accepts(l line, statesMarks, known bool) bool {
	s := l.title.style
	switch {
	case !known && o.isPartOfQuestion(l):
		return false
	case l.title.sure, known:
		return true
	case l.number == 1:
		return o.acceptsFirst(l, statesMarks)
	case l.number == o.rejected[s]+1 && o.rejected[s] > 0:
		return l.number == o.accepted[s]+1 && (statesMarks && !o.inAnswer || l.title.name != "")
	}
	return l.number == o.accepted[s]+1 || l.number > o.accepted[s] && (l.title.name != "" || l.rest().empty() && s != bracketed || statesMarks && !o.inAnswer && s == ordinal)
}

// isPartOfQuestion reports the Ⅰ and Ⅱ into which a long question is divided.
func (o *headingCount) isPartOfQuestion(l line) bool {
	return l.isHeading(roman) && o.inQuestion && o.accepted[roman] == 0 && o.accepted[ordinal] > 0 && !strings.HasSuffix(l.title.name, "题")
}

func (o *headingCount) acceptsFirst(l line, statesMarks bool) bool {
	s := l.title.style
	switch {
	case o.inAnswer, s == booklet:
		return false
	case o.accepted[s] > 0:
		return l.rest().empty()
	}
	return !o.inQuestion || statesMarks && s == ordinal
}

// settleHeadings turns the lines that only look like headings or titles into what they are, and counts the rest.
func (r *reader) settleHeadings(lines []line) (count int) {
	r.settleTitles(lines)
	var o headingCount
	known := map[string]bool{}
	for i := range lines {
		switch l := &lines[i]; {
		case l.kind == keyTitle:
			o, count = headingCount{}, count+1
		case l.kind == label:
			o.inAnswer = true
		case l.kind == numbered && l.doubt == 0 && !r.has(notice, l.span):
			o.inQuestion, o.inAnswer = true, false
		case l.kind != heading:
		case !r.isNotice(*l) && o.accepts(*l, r.has(statesMarks, l.span), known[r.words(l.span)]):
			clear(o.accepted[l.title.style:])
			o.accepted[l.title.style], known[r.words(l.span)] = l.number, true
			o, count = headingCount{accepted: o.accepted}, count+1
		default:
			o.rejected[l.title.style] = l.number
			*l = line{span: l.span, body: l.start}
		}
	}
	return count
}

func (r *reader) isNotice(h line) bool {
	return !h.title.sure && h.title.name == "" && r.has(notice, h.span) && !r.has(marksInStem, h.span)
}

// settleTitles decides whether a line with only 参考答案 opens the keys of the whole paper, or is the label of the questions
// just above. It opens them if the first section follows, or if it is the first label and little is asked after it.
func (r *reader) settleTitles(lines []line) {
	answered := false
	for i := range lines {
		l, next := &lines[i], lines[min(i+1, len(lines)-1)]
		opensSections := next.kind == heading && next.number <= 1 && (next.title.sure || lines[min(i+2, len(lines)-1)].kind == keyed)
		if l.kind == keyTitle && l.labelled && !opensSections {
			opensList := next.kind == heading || next.kind == keyed || next.kind == numbered && !strings.HasSuffix(r.text(l.span), ":")
			if answered || !opensList || r.countAsks(lines[i:])*keysAskLess > r.countAsks(lines[:i]) || slices.ContainsFunc(lines[i+1:], isKeyTitle) {
				l.kind = label
			}
			answered = true
		}
		answered = answered || l.kind == label && l.rank == answer
	}
}

func isKeyTitle(l line) bool { return l.kind == keyTitle && l.labelled }
