package typed

import (
	"cmp"
	"slices"
	"strings"

	"zhubi/grader/objective"
	"zhubi/internal/exam"
	"zhubi/internal/paper/reading"
)

// question is a question as it is being read.
type question struct {
	// number is 0 for a section that is a question itself. Running is the number it would have if numbers never
	// started again, and run counts how often they have.
	number, running, run int
	section              *section
	rules                rules
	stem, material       []span
	// passage is the material that it shares with other questions.
	passage *passage
	options []option
	// slot is the bracket for the answer before the number.
	slot span
	// inPassage marks a numbered blank of a passage, whose stem is a part of its material.
	inPassage bool
	// showsUnderlining says that it asks about what is underlined.
	showsUnderlining bool
	edits            []edit
	key              key
	// marked has the letters of the options that say they are right.
	marked string
	// words and blankNumbers are worked out once, as any number of keys may be compared with them.
	words        string
	blankNumbers []int
	// topics name its knowledge points.
	topics []span
	// marks is 0 until it is known. KeyMarks is what the heading of its key states.
	marks, keyMarks float64
	// atLeast is the sum of the marks of some of its parts or points.
	atLeast   float64
	defaulted bool
	// statements are the places in its stem that state its marks.
	statements []span
	id         string
	doubts     []doubt
}

// key is a question's answer as the paper gives it.
type key struct {
	rank   rank
	pieces []keyPiece
	// analysis explains the answer, and may be the only place that gives it.
	analysis []span
}

// keyPiece answers one blank or sub-question, or the whole question.
type keyPiece struct {
	// part is the sub-question that it follows, where the paper answers each in turn.
	part  span
	spans []span
}

func (k key) spans() (spans []span) {
	for _, piece := range k.pieces {
		spans = append(spans, piece.spans...)
	}
	return spans
}

// addQuestion reads a question's lines, and returns those at their end that belong to the next question.
func (p *questionnaire) addQuestion(lines []line, followed bool) (loose []line) {
	end := p.nextMaterial(lines, followed)
	lines, loose = lines[:end], lines[end:]
	q := &question{number: lines[0].number, slot: lines[0].slot}
	p.add(q)
	p.claim(reading.Rule, q, span{lines[0].start, lines[0].body})
	if shared := p.sharedKeys(lines); shared < len(lines) {
		p.blocks = append(p.blocks, keyBlock{lines: lines[shared:], upTo: len(p.root.questions)})
		lines = lines[:shared]
		defer func() { p.passage = nil }()
	}
	lead, blocks := p.cutAtLabels(lines)
	p.takeKey(q, blocks)
	after := p.readStem(q, lead)
	if len(after) == 1 && blocks == nil && p.has(wholeChoice, after[0]) {
		p.adoptInline(q, []filled{{answer: after[0]}})
	}
	if followed && blocks == nil && (p.isLong(after) || p.has(materialLead, after...) || len(loose) > 0) {
		loose = slices.Concat(lead[len(lead)-len(after):], loose)
	} else if len(p.numberedBlanks(after)) > 1 && blocks == nil {
		loose = slices.Concat(lead[len(lead)-len(after):], loose)
	} else {
		q.stem = append(q.stem, slices.DeleteFunc(after, func(s span) bool { return !p.isFigure(s) && !p.has(marksInStem, s) })...)
	}
	if p.passage != nil && (p.passage.last == 0 || q.number <= p.passage.last) {
		q.passage, p.passage.used = p.passage, true
	}
	return loose
}

// isFigure reports a picture or a row of a table, which may be set below the options of the question that it belongs to.
func (r *reader) isFigure(s span) bool {
	return exam.PictureTag.MatchString(r.text(s)) || strings.Contains(r.text(s), "\t")
}

// readStem reads the lines that ask, and returns any that follow the options.
func (r *reader) readStem(q *question, lead []line) (after []span) {
	spans := spansOf(lead)
	spans[0].start = lead[0].body
	if m := r.find(typeTag, spans[0]); m != nil {
		q.rules.form, q.marks = cmp.Or(formOf(r.text(m[1])), q.rules.form), r.number(m[2])
		q.rules.optional = q.rules.optional || strings.Contains(r.text(m[1]), "选做")
		r.claim(reading.Rule, q, m[0])
		spans[0].start = m[0].end
	}
	q.stem, q.options, after = r.cutOptions(spans)
	r.readMarkedOptions(q)
	for _, m := range r.findAll(numberedBlank, q.stem...) {
		q.blankNumbers = append(q.blankNumbers, r.integer(m.first()))
	}
	q.blankNumbers = q.blankNumbers[:min(len(q.blankNumbers), objective.MaxBlanks)]
	if q.options == nil {
		q.stem, q.material = r.ownMaterial(q.stem)
	}
	return after
}

var rightOption = pattern(`\s*[(\[【](?:正确答案|正确选项|答案|[√✓✔])[)\]】]$|\s*[√✓✔]$`)

// readMarkedOptions takes the options that end in （正确答案） or a tick for the key.
func (r *reader) readMarkedOptions(q *question) {
	for _, o := range q.options {
		if last := len(o.text) - 1; last >= 0 && r.has(rightOption, o.text[last]) && r.find(rightOption, o.text[last])[0].start > o.text[0].start {
			mark := r.find(rightOption, o.text[last])[0]
			o.text[last].end, q.marked = mark.start, q.marked+string(rune(o.letter))
			r.claim(reading.Key, q, mark)
		}
	}
}

// sharedKeys finds where keys for several questions start among one question's lines, or returns their number.
func (p *questionnaire) sharedKeys(lines []line) int {
	answered := false
	for i := 1; i < len(lines); i++ {
		l := lines[i]
		switch {
		case l.kind == keyed, l.kind == keyTitle:
			return i
		case l.kind == numbered && l.rest().empty() && i+1 < len(lines) && lines[i+1].kind == label && l.number <= lines[0].number:
			return i
		case l.kind != label || l.rank < working || i+1 == len(lines) || answered:
		// The numbers after a bare 答： are the points of one answer.
		case (l.rank != working || p.has(longLabel, l.span) || lines[i+1].kind == keyed) && p.answersSeveral(lines[:i], lines[i+1:]):
			return i
		case lines[i+1].kind == numbered:
			return len(lines)
		default:
			answered = true
		}
	}
	return len(lines)
}

// answersSeveral reports whether the lines under a label are numbered as the questions above it are.
func (p *questionnaire) answersSeveral(asked, keys []line) bool {
	own := asked[0].number
	switch first := keys[0]; {
	case first.kind == keyed:
		return true
	case first.kind == numbered && first.doubt < unclosed:
		return first.number == own && own > 1 && first.doubt == 0 || p.answersEarlier(keys, own)
	case !p.has(subQuestion, first.span) || slices.ContainsFunc(asked, func(l line) bool { return p.has(subQuestion, l.rest()) }):
		return false
	}
	items := p.bracketedKeys(keys)
	return len(items) > 1 && len(p.current.questions) > 1 && p.current.questions[0].key.rank < ownAnswer &&
		(items[len(items)-1].number == own || p.has(numberedBlank, spansOf(asked)...))
}

// answersEarlier reports whether numbered lines start at an earlier question that has no key yet.
func (p *questionnaire) answersEarlier(keys []line, own int) bool {
	first, questions := keys[0], p.root.questions
	back := len(questions) - 1 - (own - first.number)
	if first.number >= own || back >= 0 && questions[back].key.rank >= ownAnswer {
		return false
	}
	reachesOwn := slices.ContainsFunc(keys, func(l line) bool { return (l.kind == numbered || l.kind == keyed) && l.number == own })
	return reachesOwn && back >= 0 || !first.labelled && len(keys) > 2
}
