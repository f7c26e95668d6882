package typed

import (
	"slices"
	"strings"
)

// The evidence that a numbered line starts a question. Any number in its place counts for a little.
const (
	inSequence = 0.3
	// asking is a question mark, a word such as 简述, or marks.
	asking = 1.0
	// answerable is options, a blank or a key of its own.
	answerable = 2.0
	// tagged is a type such as 【单选题】.
	tagged = 3.0
	// listed counts against an item of an inner list, and against a number that the keys above it have reached.
	listed = 0.8
)

var questionCosts = costs{skip: 1, repeat: 1.6, restart: 2.5, lateStart: 1, jump: 4}

var (
	notice = pattern(`答题[卡纸卷前]|答卷前|本试?卷|试题卷|考试(?:时间|用时|结束|形式)|准考证|2B|考生|签字笔|交卷|[闭开]卷|草稿纸|密封线|` +
		`(?:填写|写上|写清).{0,8}姓名|相对原子质量`)
	noticeTitle   = pattern(`^[【(]?(?:注意事项|考生须知|考生注意|答题要求|答题须知|温馨提示|说明|注意)[】):\s]*(?:$|1)`)
	optionLine    = pattern(`^[(\[]?A\s*[.、):\]]|(?:\s|\))\(?A\s*[.、)].+B\s*[.、)]`)
	emptyBracket  = pattern(`(?:^|[^A-Za-z_])\(\s*\)|\(\s+\)`)
	blankInText   = pattern(`[^_\s]\s*_{3,}|_{3,}\s*[^_\s]|【\d+】`)
	questionMark  = pattern(`\?\s*(?:\([^()]*\))?$`)
	asksSomething = pattern(`\?|^(?:请|试|求|简|论述|说明|分析|解释|阅读|结合|根据|如图|已知|计算|证明|写出|设|什么|为什么|如何|比较|列举|概括|谈|\(.{0,6}\d\s*分\))|下列|(?i:^(?:what|why|how|which|explain|describe|write)\b)`)
	typeTag       = pattern(`^[(\[【]\s*(\p{Han}{0,3}(?:单选|多选|选择|判断|填空|简答|问答|论述|计算|名词解释|不定项|选做)题?)\s*(?:,\s*(\d+(?:\.\d+)?)\s*分)?\s*[)\]】]\s*`)
	subQuestion   = pattern(`^\( ?(\d{1,2}) ?\)\s*[.、]?\s*`)
)

// starts returns the positions of the lines that start questions.
func (r *reader) starts(lines []line) []int {
	r.numberBracketedQuestions(lines)
	starts := bestChain(r.questionCandidates(lines), questionCosts)
	if unnumbered := r.unnumberedStarts(lines); len(unnumbered) > 2*len(starts) {
		for n, i := range unnumbered {
			lines[i] = line{span: lines[i].span, kind: numbered, number: n + 1, body: lines[i].start}
		}
		return unnumbered
	}
	return starts
}

func (r *reader) questionCandidates(lines []line) (candidates []candidate) {
	var list innerList
	// 1) numbers the parts of a question, unless the questions before it are numbered so too.
	halfBracketed := false
	opens, notices, lastNumber, keyedUpTo := true, 0, 0, 0
	for i, l := range lines {
		switch {
		case l.kind == heading:
			opens, notices, keyedUpTo = true, 0, 0
		case l.kind == label && l.rank >= working, l.kind == keyed:
			list, keyedUpTo = innerList{}, lastNumber
		case l.kind == prose && opens && r.has(noticeTitle, l.span):
			notices = 1 + strings.Count(r.text(r.find(noticeTitle, l.span)[0]), "1")
		case l.kind != numbered, lastNumber > 0 && !halfBracketed && r.has(halfBracket, l.span) && !r.offersOptions(lines[i:]):
		case l.labelled:
			list.continues(l.number, false)
		default:
			gain := r.evidence(lines[i:])
			if opens && r.instructs(l, gain, notices) {
				notices = l.number + 1
				continue
			}
			if list.continues(l.number, opens) || l.number <= keyedUpTo && gain < answerable {
				gain -= listed
			}
			candidates = append(candidates, candidate{line: i, number: l.number, gain: gain - l.doubt - l.placeDoubt(), opens: opens})
			opens, lastNumber, halfBracketed = false, l.number, r.has(halfBracket, l.span)
		}
	}
	return candidates
}

var halfBracket = pattern(`^\d+\s*\)`)

func (r *reader) offersOptions(lines []line) bool {
	return r.has(optionLine, spansOf(lines[:min(len(lines), 2)])...) || r.has(anyBlank, lines[0].span)
}

// instructs reports a numbered line that tells students how to sit the exam. Next is the number that such a list has reached.
func (r *reader) instructs(l line, gain float64, next int) bool {
	return gain < answerable && (l.number == next || gain < asking+inSequence && r.has(notice, l.span))
}

// evidence weighs the first line by what stands between it and the next number.
func (r *reader) evidence(lines []line) float64 {
	first, gain := lines[0], 0.0
	switch {
	case r.has(typeTag, first.rest()):
		return inSequence + answerable + tagged
	case first.rest().empty() && len(lines) > 1 && lines[1].kind == label:
		return -answerable // a number with a key and no question
	case r.isRowOfData(first):
		return -answerable
	case !first.slot.empty(), r.filledIn(first.rest()) != nil && r.has(bracketedText, first.rest()):
		gain = answerable
	case r.has(asksSomething, first.rest()):
		gain = asking
	}
	for i, l := range lines[:min(len(lines), farthestEvidence)] {
		if i > 0 && l.endsQuestion() {
			break
		}
		if r.takesAnswer(l) {
			// What stands on later lines may be that of an earlier, surer number.
			return inSequence + answerable*(1-first.doubt*float64(min(i, 1))/2)
		}
	}
	return inSequence + gain
}

func (r *reader) isRowOfData(l line) bool {
	return l.doubt > 0 && strings.Count(r.text(l.span), "\t") > 1 && !r.has(optionLine, l.rest())
}

func (l line) endsQuestion() bool {
	return l.kind == numbered && l.doubt == 0 || l.kind == heading || l.kind == keyed || l.kind == label && l.rank < ownAnswer
}

// takesAnswer reports a key's label, options or a blank.
func (r *reader) takesAnswer(l line) bool {
	return l.kind == label && l.rank != scheme || r.has(optionLine, l.rest()) || r.has(emptyBracket, l.rest()) || r.has(blankInText, l.rest())
}

// farthestEvidence is the most lines between a question's number and what shows it to be one.
const farthestEvidence = 60

// numberBracketedQuestions takes (1), (2) for questions in a section that has no others, if it gives marks for each,
// holds choices or verdicts, or goes on from the numbers of an earlier section.
func (r *reader) numberBracketedQuestions(lines []line) {
	for start, l := range lines {
		if l.kind != heading {
			continue
		}
		section := lines[start+1:]
		if end := slices.IndexFunc(section, func(l line) bool { return l.kind == heading }); end >= 0 {
			section = section[:end]
		}
		form := r.formOfHeading(l)
		first := slices.IndexFunc(section, func(l line) bool { return r.has(subQuestion, l.span) })
		runsOn := first >= 0 && !r.has(firstPart, r.find(subQuestion, section[first].span)[0])
		if !r.has(marksEach, l.span) && !form.isChoice() && form != verdictForm && !runsOn ||
			slices.ContainsFunc(section, func(l line) bool { return l.kind == numbered && l.doubt == 0 && !l.labelled }) {
			continue
		}
		for i, item := range section {
			if m := r.find(subQuestion, item.span); m != nil && item.kind == prose && !item.labelled {
				section[i].kind, section[i].number, section[i].body = numbered, r.integer(m[1]), m[0].end
			}
		}
	}
}

// unnumberedStarts finds the questions of a paper that has no numbers, such as an Aiken file: each follows the key of the last.
func (r *reader) unnumberedStarts(lines []line) (starts []int) {
	start := -1
	for i, l := range lines {
		switch {
		case l.kind == heading, l.kind == keyTitle:
			start = -1
		case l.kind == label && l.rank >= ownAnswer && start >= 0:
			starts, start = append(starts, r.stemStart(lines[:i], start)), -1
		case l.kind == label, l.kind == keyed, l.labelled, i > 0 && lines[i-1].kind == label:
		case start < 0, r.has(typeTag, l.span):
			start = i
		}
	}
	return starts
}

// stemStart leaves what precedes the last empty line to the answer before it, unless the options stand after that line.
func (r *reader) stemStart(lines []line, start int) int {
	for i := len(lines) - 1; i > start; i-- {
		if lines[i-1].end < lines[i].start && strings.Count(r.text(span{lines[i-1].end, lines[i].start}), "\n") > 1 && !r.has(anyOption, lines[i].span) {
			return i
		}
	}
	return start
}

var anyOption = pattern(`^[(\[]?[A-J]\s*[.、):\]]`)
