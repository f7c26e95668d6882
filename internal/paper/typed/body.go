package typed

import (
	"cmp"
	"slices"
	"strings"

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

// block is a label with the lines under it.
type block struct {
	rank  rank
	part  span
	lines []line
}

// cutAtLabels parts a question's lines into those that ask and those under each label.
func (r *reader) cutAtLabels(lines []line) (lead []line, blocks []block) {
	var part span
	current := -1
	for i, l := range lines {
		if m := r.find(subQuestion, l.rest()); m != nil && l.kind != label && (current < 0 || r.asksNextPart(lines[i:], r.integer(m[1]), part)) {
			current, part = -1, m[1]
		}
		switch {
		case l.kind == label && current >= 0 && r.continuesBlock(l, blocks[current].rank):
			if l.rank == scheme {
				blocks[current].lines = append(blocks[current].lines, l)
			}
		case l.kind == label:
			current, blocks = len(blocks), append(blocks, block{rank: l.rank, part: part})
		case current >= 0:
			blocks[current].lines = append(blocks[current].lines, l)
		default:
			lead = append(lead, l)
		}
	}
	return lead, blocks
}

// continuesBlock reports a label such as 答： that is a part of the answer or the explanation above it.
func (r *reader) continuesBlock(l line, open rank) bool {
	return l.rank == scheme && open >= ownAnswer || l.rank == working && open >= analysis && !r.has(longLabel, l.span)
}

// asksNextPart reports whether a line under an answer is the next sub-question, with an answer of its own below it.
func (r *reader) asksNextPart(lines []line, number int, last span) bool {
	if last.empty() || number != r.integer(last)+1 || lines[0].labelled {
		return false
	}
	for _, l := range lines[1:min(len(lines), farthestEvidence)] {
		if l.kind == label || r.has(subQuestion, l.span) {
			return l.kind == label && l.rank >= working
		}
	}
	return false
}

// takeKey gives a question the best of the blocks, unless it has as good a key already.
func (r *reader) takeKey(q *question, blocks []block) {
	var best key
	for _, b := range blocks {
		spans := slices.DeleteFunc(spansOf(b.lines), func(s span) bool { return r.trim(s, "_。.").empty() })
		switch {
		case len(spans) == 0, b.rank == remark, r.has(underscores, spans...) && !r.has(wordInKey, spans...):
		case b.rank == knowledge:
			q.topics = spans[:1]
		case b.rank == analysis:
			q.key.analysis = append(q.key.analysis, spans...)
		case b.rank > best.rank:
			best = key{rank: b.rank, pieces: []keyPiece{{b.part, spans}}}
		case b.rank == best.rank:
			best.pieces = append(best.pieces, keyPiece{b.part, spans})
		}
		if b.rank == working && len(q.key.analysis) == 0 {
			q.key.analysis = spans
		}
	}
	if had, got := r.choiceIn(q.key.spans()), r.choiceIn(best.spans()); q.key.rank == best.rank && q.options != nil && !had.empty() && !got.empty() && r.words(had) != r.words(got) {
		q.doubt(twoKeys, r.words(had), r.words(got))
	}
	if best.rank > q.key.rank {
		q.key.rank, q.key.pieces = best.rank, best.pieces
	}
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
	if q.options == nil {
		q.stem, q.material = r.ownMaterial(q.stem)
	}
	return after
}

// sharedKeys finds where keys for several questions start among one question's lines, or returns their number.
func (p *questionnaire) sharedKeys(lines []line) int {
	for i := 1; i < len(lines); i++ {
		l := lines[i]
		switch {
		case l.kind == keyed, l.kind == keyTitle:
			return i
		case l.kind == numbered && l.rest().empty() && i+1 < len(lines) && lines[i+1].kind == label && l.number <= lines[0].number:
			return i
		case l.kind == label && l.rank >= working && i+1 < len(lines) && p.answersSeveral(lines[:i], lines[i+1:]):
			return i
		case l.kind == label && l.rank >= working && i+1 < len(lines) && lines[i+1].kind == numbered:
			return len(lines)
		}
	}
	return len(lines)
}

// answersSeveral reports whether the lines under a label are numbered as the questions above it are.
func (p *questionnaire) answersSeveral(asked, keys []line) bool {
	questions, own := p.root.questions, asked[0].number
	waiting := func(number int) bool {
		back := len(questions) - 1 - (own - number)
		return number < own && (back < 0 || questions[back].key.rank < ownAnswer)
	}
	first := keys[0]
	switch {
	case first.kind == keyed:
		return true
	case first.kind == numbered && first.doubt < unclosed:
		reachesOwn := slices.ContainsFunc(keys, func(l line) bool { return (l.kind == numbered || l.kind == keyed) && l.number == own })
		return waiting(first.number) && (reachesOwn && own-first.number < len(questions) || !first.labelled && len(keys) > 2) || first.number == own && own > 1 && first.doubt == 0
	case !p.has(subQuestion, first.span) || slices.ContainsFunc(asked, func(l line) bool { return p.has(subQuestion, l.rest()) }):
		return false
	}
	items := p.bracketedKeys(keys)
	return len(items) > 1 && len(p.current.questions) > 1 && p.current.questions[0].key.rank < ownAnswer &&
		(items[len(items)-1].number == own || p.has(numberedBlank, spansOf(asked)...))
}

// wordInKey tells a key from an empty answer card, which has only numbers, marks and blanks.
var wordInKey = pattern(`(?:^|[^(\d])\d|[^\s\d_().,;:。、分①-⑳]`)

var longLabel = pattern(`\p{Han}{2}`)
