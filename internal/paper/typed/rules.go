package typed

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"zhubi/internal/paper/typed/layout"
	"zhubi/internal/paper/typed/source"
	"zhubi/nlp/quantity"
)

// rules are what a heading, and the instructions under it, say about its questions. Zero is "not stated".
type rules struct {
	form                   layout.Form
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
	form     layout.Form
}

const (
	// mostRanges bounds the ranges of one section, each of which every question consults.
	mostRanges = 50
)

var (
	marksBlank  = source.Pattern(`每个?一?[空格处]格?\s*各?\s*` + layout.Figure + `\s*分|` + layout.Figure + `\s*分\s*/\s*空`)
	marksTimes  = source.Pattern(layout.Figure + `\s*([分'′]?)题?\s*[×xX*]\s*` + layout.Figure + `\s*([分'′]?)题?\s*(?:=\s*` + layout.Figure + `)?`)
	marksTotal  = source.Pattern(`(?:共计?|满分|总分|总计|合计|[,(]计|本大?题)\s*[为:]?\s*` + layout.Figure + `\s*分(?:[^钟]|$)|[(,=]\s*` + layout.Figure + `\s*(?:分|%|(?i:points|marks))\s*\)|\(\s*` + layout.Figure + `\s*分\s*[,;]|[题\s]` + layout.Figure + `\s*分$`)
	marksRanged = source.Pattern(`([共有题]\s*)?` + layout.NumberRange + `\s*,?\s*(?:每小?题|各)?\s*` + layout.Figure + `\s*分`)
	formRanged  = source.Pattern(layout.NumberRange + `[^,;。\d]{0,8}?(只有一|单选|单项|多项|多选|多个)`)
	marksPartly = source.Pattern(`(?:[少漏]选|不全|部分选对|选对一个)[^,;。\d不]{0,8}?[得给计]\s*` + layout.Figure + `\s*分`)
	marksWholly = source.Pattern(`全部?(?:选对|对)的?[得给计]\s*` + layout.Figure + `\s*分`)
	nonePartly  = source.Pattern(`[少漏]选[^;。\d]{0,12}(?:不[得给计]分|无分|[得给计]\s*[0零]\s*分)`)
	optionalOne = source.Pattern(`选做题|选考题|任[选做答](?:其中)?([一二两三四五\d])道?小?题`)
)

// readRules adds what one line states.
func (r *reader) readRules(to *rules, s source.Span) {
	stated := func(field *float64, p func() *regexp.Regexp, s source.Span) {
		if m := r.Find(p, s); m != nil {
			*field = r.Number(m.First())
		}
	}
	general := r.readRanges(to, s)
	stated(&to.each, layout.MarksEach, general)
	stated(&to.eachBlank, marksBlank, s)
	if m := r.Find(marksTotal, s); m != nil && to.total == 0 && !r.Has(forEach, source.Span{Start: s.Start, End: m.First().Start}) {
		to.total = r.Number(m.First())
	}
	if m := r.Find(marksTimes, s); m != nil && r.Text(m[2])+r.Text(m[4])+r.Text(m[5]) != "" && r.Has(inBrackets, source.Span{Start: s.Start, End: m[0].Start}) {
		to.total = r.Number(m[1]) * r.Number(m[3])
		if !m[2].Empty() {
			to.each = r.Number(m[1])
		} else if !m[4].Empty() {
			to.each = r.Number(m[3])
		}
	}
	if m := r.Find(marksPartly, s); m != nil {
		to.partial = new(r.Number(m[1]))
	} else if r.Has(nonePartly, s) {
		to.partial = new(0.0)
	}
	for _, m := range r.FindAll(optionalOne, s) {
		count, _ := quantity.Integer(r.Text(m.First())) // 0 where it does not say
		to.optional, to.chosen = true, cmp.Or(count, to.chosen)
	}
}

var (
	inBrackets = source.Pattern(`\([^()]*$`)
	forEach    = source.Pattern(`(?:每|第\d+)[^,;(]{0,3}$`)
)

// readRanges reads the rules for some of the questions, and returns the text after the last of them.
func (r *reader) readRanges(to *rules, s source.Span) source.Span {
	rest := s
	for _, m := range r.FindAll(marksRanged, s) {
		// “共5题，每题2分” counts the questions; “第5题2分” names one.
		if !m[3].Empty() || strings.Contains(r.Text(m[0]), "第") || m[1].Empty() && !r.Has(layout.MarksEach, m[0]) && !strings.Contains(r.Text(m[0]), "小题") {
			to.ranges, rest.Start = append(to.ranges, ranged{r.Integer(m[2]), max(r.Integer(m[2]), r.Integer(m[3])), r.Number(m[4]), layout.Unnamed}), m[0].End
		}
	}
	wholly := 0.0
	if m := r.Find(marksWholly, s); m != nil {
		wholly = r.Number(m[1])
	}
	for _, m := range r.FindAll(formRanged, s) {
		form, marks := layout.MultipleForm, wholly
		if slices.Contains([]string{"只有一", "单选", "单项"}, r.Text(m[3])) {
			form, marks = layout.SingleForm, 0
		}
		to.ranges = append(to.ranges, ranged{r.Integer(m[1]), max(r.Integer(m[1]), r.Integer(m[2])), marks, form})
	}
	to.ranges = to.ranges[:min(len(to.ranges), mostRanges)]
	return rest
}

// section is a heading with the questions under it. The paper itself is the outermost.
type section struct {
	heading layout.Line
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
