package layout

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/internal/paper/typed/source"
	"zhubi/nlp/quantity"
)

// style is how a heading is numbered. Headings of one style are siblings.
type style int

const (
	// Booklet is 第Ⅰ卷, 第一章 or the like.
	Booklet style = iota
	division
	roman
	// Ordinal is 一、, or no number at all.
	Ordinal
	subdivision
	Bracketed
	styles
)

// title is what a heading says of itself.
type title struct {
	Style style
	// Name is the type of question that it names, such as 填空题, or empty.
	Name string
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
	HeadingNumbers = [styles]func() *regexp.Regexp{
		Booklet:     source.Pattern(`^(?:第\s*` + anyNumber + `\s*(?:卷|章|单元|套)|卷` + anyNumber + `)[\s:、.]*`),
		division:    source.Pattern(`^(?:第\s*` + anyNumber + `\s*部分|(?i:part)\s+(?:` + anyNumber + `|([A-H]))(?:\b|\s|$))[\s:、.]*`),
		roman:       source.Pattern(`^(?:([Ⅰ-Ⅻ])\s*[.、]?|([IVX]{1,4})\s*[.、])\s*`),
		Ordinal:     source.Pattern(`^(?:(` + chineseNumber + `)(?:\s*[、.:,]|\s|$)|第(` + chineseNumber + `)大?题[、.:]?)\s*`),
		subdivision: source.Pattern(`^(?:第\s*` + anyNumber + `\s*节|(?i:section)\s+(?:` + anyNumber + `|([A-H]))(?:\b|\s|$))[\s:、.]*`),
		Bracketed:   source.Pattern(`^\((` + chineseNumber + `)\)[、.]?\s*`),
	}
	typeName = source.Pattern(`^([\p{Han}A-Za-z+、 ]{0,10}?(?:(?:` + typeNames + `) ?题?|[^\s问主标话课难审点小各本下命专答]\s?题)|` +
		`(?i:multiple[ -]choices?|true or false|cloze|reading|writing|translation|vocabulary|listening)[A-Za-z ]{0,24})(?:$|[\s(:,.。;\[【])`)
	bareTypeName = source.Pattern(`^(?:\d{1,2}\s*[.、]\s*)?[【\[]?([\p{Han}A-Za-z+]{0,5}(?:(?:` + typeNames + `|综合|实验|作图|设计|材料|主观|客观)题|名词解释|[单多]项选择|完[形型]填空|阅读理解|书面表达))[】\]]?\s*(?::?$|[:(]\s*略|[(:,].*\d\s*分)`)
	headingRules = source.Pattern(`^[\s:,.。]*(?:\([^()]*(?:分|题|%|')[^()]*\)[\s:,.。]*|共?\d+分(?:$|[\s,.。]+))*`)
	// headingEnd finds the first question or key, where it shares the heading's line.
	headingEnd = source.Pattern(`(?:^|[\s:)题])(\d{1,3}\s*[.、]\s*[^\d\s]|1\.\s|\d{1,3}\s*[-~—]+\s*\d{1,3}\s*[.:]?\s*[A-JT` + Ticks + `])`)
	sentence   = source.Pattern(`[。?!,]|^.{60}`)
)

// heading reads a line that may be a heading.
func (r Reader) heading(s source.Span) (Line, bool) {
	l := Line{Span: s, Kind: Heading, Body: s.Start, Title: title{Style: Ordinal}}
	for i, number := range HeadingNumbers {
		if m := r.Find(number, s); m != nil {
			l.Title.Style, l.Number, l.Body = style(i), ordinalOf(r.Text(m.First())), m[0].End
			break
		}
	}
	name := r.Find(typeName, l.Rest())
	if l.Number == 0 {
		if name = r.Find(bareTypeName, s); name == nil || !r.mayNameSection(s, name) {
			return Line{}, false
		}
	}
	if name != nil {
		l.Title.Name, l.Body = r.Words(name[1]), name[1].End
	}
	l.Body = r.Find(headingRules, l.Rest())[0].End
	if m := r.Find(headingEnd, l.Rest()); m != nil && !r.Has(StatesRule, source.Span{Start: m[1].Start, End: l.End}) {
		l.End = m[1].Start
	}
	divides := l.Title.Style == Booklet || l.Title.Style == division || l.Title.Style == subdivision
	namesType := l.Number == 0 || strings.HasSuffix(l.Title.Name, "题") && l.Rest().Empty()
	l.Title.sure = namesType || (divides || name != nil) && r.Has(StatesMarks, l.Span) || divides && !r.Has(sentence, l.Span)
	return l, true
}

func (l Line) isHeading(s style) bool { return l.Kind == Heading && l.Title.Style == s }

// mayNameSection tells “1. 选择题（每题2分）”, a heading, from “1. 计算题（5分）”, a question.
func (r Reader) mayNameSection(s source.Span, name source.Match) bool {
	return r.numberedLine(s).Kind != Numbered || r.Has(MarksEach, source.Span{Start: name[1].End, End: s.End})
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
func (o *headingCount) accepts(l Line, statesMarks, known bool) bool {
	s := l.Title.Style
	switch {
	case !known && o.isPartOfQuestion(l):
		return false
	case l.Title.sure, known:
		return true
	case l.Number == 1:
		return o.acceptsFirst(l, statesMarks)
	case l.Number == o.rejected[s]+1 && o.rejected[s] > 0:
		return l.Number == o.accepted[s]+1 && (statesMarks && !o.inAnswer || l.Title.Name != "")
	}
	return l.Number == o.accepted[s]+1 || l.Number > o.accepted[s] && (l.Title.Name != "" || l.Rest().Empty() && s != Bracketed || statesMarks && !o.inAnswer && s == Ordinal)
}

// isPartOfQuestion reports the Ⅰ and Ⅱ into which a long question is divided.
func (o *headingCount) isPartOfQuestion(l Line) bool {
	return l.isHeading(roman) && o.inQuestion && o.accepted[roman] == 0 && o.accepted[Ordinal] > 0 && !strings.HasSuffix(l.Title.Name, "题")
}

func (o *headingCount) acceptsFirst(l Line, statesMarks bool) bool {
	s := l.Title.Style
	switch {
	case o.inAnswer, s == Booklet:
		return false
	case o.accepted[s] > 0:
		return l.Rest().Empty()
	}
	return !o.inQuestion || statesMarks && s == Ordinal
}

// SettleHeadings turns the lines that only look like headings or titles into what they are, and counts the rest.
func (r Reader) SettleHeadings(lines []Line) (count int) {
	r.settleTitles(lines)
	var o headingCount
	known := map[string]bool{}
	for i := range lines {
		switch l := &lines[i]; {
		case l.Kind == KeyTitle:
			o, count = headingCount{}, count+1
		case l.Kind == Label:
			o.inAnswer = true
		case l.Kind == Numbered && l.Doubt == 0 && !r.Has(Notice, l.Span):
			o.inQuestion, o.inAnswer = true, false
		case l.Kind != Heading:
		case !r.isNotice(*l) && o.accepts(*l, r.Has(StatesMarks, l.Span), known[r.Words(l.Span)]):
			clear(o.accepted[l.Title.Style:])
			o.accepted[l.Title.Style], known[r.Words(l.Span)] = l.Number, true
			o, count = headingCount{accepted: o.accepted}, count+1
		default:
			o.rejected[l.Title.Style] = l.Number
			*l = Line{Span: l.Span, Body: l.Start}
		}
	}
	return count
}

func (r Reader) isNotice(h Line) bool {
	return !h.Title.sure && h.Title.Name == "" && r.Has(Notice, h.Span) && !r.Has(MarksInStem, h.Span)
}

// settleTitles decides whether a line with only 参考答案 opens the keys of the whole paper, or is the label of the questions
// just above. It opens them if the first section follows, or if it is the first label and little is asked after it.
func (r Reader) settleTitles(lines []Line) {
	answered := false
	for i := range lines {
		l, next := &lines[i], lines[min(i+1, len(lines)-1)]
		opensSections := next.Kind == Heading && next.Number <= 1 && (next.Title.sure || lines[min(i+2, len(lines)-1)].Kind == Keyed)
		if l.Kind == KeyTitle && l.Labelled && !opensSections {
			opensList := next.Kind == Heading || next.Kind == Keyed || next.Kind == Numbered && !strings.HasSuffix(r.Text(l.Span), ":")
			if answered || !opensList || r.countAsks(lines[i:])*keysAskLess > r.countAsks(lines[:i]) || slices.ContainsFunc(lines[i+1:], isKeyTitle) {
				l.Kind = Label
			}
			answered = true
		}
		answered = answered || l.Kind == Label && l.Rank == Answer
	}
}

func isKeyTitle(l Line) bool { return l.Kind == KeyTitle && l.Labelled }
