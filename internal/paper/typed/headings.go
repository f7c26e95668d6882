package typed

import (
	"regexp"
	"slices"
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
	bareTypeName = pattern(`^(?:\d{1,2}\s*[.、]\s*)?[【\[]?([\p{Han}A-Za-z+]{0,5}(?:(?:` + typeNames + `|综合|实验|作图|设计|材料|主观|客观)题|名词解释|[单多]项选择|完[形型]填空|阅读理解))[】\]]?\s*(?::?$|[(:,].*\d\s*分)`)
	headingRules = pattern(`^[\s:,.。]*(?:\([^()]*(?:分|题|%|')[^()]*\)[\s:,.。]*)*`)
	// headingEnd finds the first question or key, where it shares the heading's line.
	headingEnd = pattern(`(?:^|[\s:)题])(\d{1,3}\s*[.、]\s*[^\d\s]|1\.\s|\d{1,3}\s*[-~—]+\s*\d{1,3}\s*[.:]?\s*[A-JT` + ticks + `])`)
	sentence   = pattern(`[。?!]|^.{60}`)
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
	l.title.sure = name != nil && (l.rest().empty() || r.has(statesMarks, l.span)) || divides && (r.has(statesMarks, l.span) || !r.has(sentence, l.span))
	return l, true
}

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

// outline follows the headings of a paper, to tell them from the lists in passages and answers.
type outline struct {
	// accepted and rejected hold the last number of each style that was taken for a heading, and that was not.
	accepted, rejected [styles]int
	// inQuestion and inAnswer say what has been met since the last heading.
	inQuestion, inAnswer bool
}

func (o *outline) accepts(l line, statesMarks bool) bool {
	s := l.title.style
	switch {
	case l.title.sure:
		return true
	case l.number == 1:
		return !o.inAnswer && (!o.inQuestion || statesMarks && o.accepted[s] == 0) && s != booklet
	case l.number == o.rejected[s]+1 && o.rejected[s] > 0:
		return l.number == o.accepted[s]+1 && statesMarks && !o.inAnswer
	}
	return l.number == o.accepted[s]+1 || l.number > o.accepted[s] && (l.title.name != "" || statesMarks && !o.inAnswer && s == ordinal)
}

// settleHeadings turns the lines that only look like headings or titles into what they are.
func (r *reader) settleHeadings(lines []line) {
	settleTitles(lines)
	var o outline
	for i := range lines {
		switch l := &lines[i]; {
		case l.kind == keyTitle:
			o = outline{}
		case l.kind == label:
			o.inAnswer = true
		case l.kind == numbered && l.doubt == 0 && !r.has(notice, l.span):
			o.inQuestion, o.inAnswer = true, false
		case l.kind != heading:
		case o.accepts(*l, r.has(statesMarks, l.span)):
			clear(o.accepted[l.title.style:])
			o.accepted[l.title.style] = l.number
			o = outline{accepted: o.accepted}
		default:
			o.rejected[l.title.style] = l.number
			*l = line{span: l.span, body: l.start}
		}
	}
}

// settleTitles decides whether a line with only 参考答案 opens the keys of the whole paper. Unless the first heading
// follows, it is a label: keys under a label find their questions too, and more questions may come after them.
func settleTitles(lines []line) {
	for i := range lines {
		l, next := &lines[i], lines[min(i+1, len(lines)-1)]
		opensList := next.kind == heading && !next.title.sure && !next.rest().empty() && next.title.name == ""
		if l.kind == keyTitle && l.labelled && (next.kind != heading || next.number > 1 || opensList) {
			l.kind = label
		}
	}
}
