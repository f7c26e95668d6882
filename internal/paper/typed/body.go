package typed

import (
	"cmp"
	"slices"
	"strings"

	"zhubi/grader/objective"
	"zhubi/internal/exam"
	"zhubi/internal/paper/reading"
	"zhubi/internal/paper/typed/layout"
	"zhubi/internal/paper/typed/source"
)

// question is a question as it is being read.
type question struct {
	// number is 0 for a section that is a question itself. Running is the number it would have if numbers never
	// started again, and run counts how often they have.
	number, running, run int
	section              *section
	rules                rules
	stem, material       []source.Span
	// passage is the material that it shares with other questions.
	passage *passage
	options []layout.Option
	// slot is the bracket for the answer before the number.
	slot source.Span
	// inPassage marks a numbered blank of a passage, whose stem is a part of its material.
	inPassage bool
	// showsUnderlining says that it asks about what is underlined.
	showsUnderlining bool
	edits            []source.Edit
	key              key
	// marked has the letters of the options that say they are right.
	marked string
	// words and blankNumbers are worked out once, as any number of keys may be compared with them.
	words        string
	blankNumbers []int
	// topics name its knowledge points.
	topics []source.Span
	// marks is 0 until it is known. KeyMarks is what the heading of its key states.
	marks, keyMarks float64
	// atLeast is the sum of the marks of some of its parts or points.
	atLeast   float64
	defaulted bool
	// statements are the places in its stem that state its marks.
	statements []source.Span
	id         string
	doubts     []doubt
}

// key is a question's answer as the paper gives it.
type key struct {
	rank   layout.Rank
	pieces []keyPiece
	// analysis explains the answer, and may be the only place that gives it.
	analysis []source.Span
}

// keyPiece answers one blank or sub-question, or the whole question.
type keyPiece struct {
	// part is the sub-question that it follows, where the paper answers each in turn.
	part  source.Span
	spans []source.Span
}

func (k key) spans() (spans []source.Span) {
	for _, piece := range k.pieces {
		spans = append(spans, piece.spans...)
	}
	return spans
}

// addQuestion reads a question's lines, and returns those at their end that belong to the next question.
func (p *questionnaire) addQuestion(lines []layout.Line, followed bool) (loose []layout.Line) {
	end := p.nextMaterial(lines, followed)
	lines, loose = lines[:end], lines[end:]
	q := &question{number: lines[0].Number, slot: lines[0].Slot}
	p.add(q)
	p.claim(reading.Rule, q, source.Span{Start: lines[0].Start, End: lines[0].Body})
	if shared := p.sharedKeys(lines); shared < len(lines) {
		p.blocks = append(p.blocks, keyBlock{lines: lines[shared:], upTo: len(p.root.questions)})
		lines = lines[:shared]
		defer func() { p.passage = nil }()
	}
	lead, blocks := p.cutAtLabels(lines)
	p.takeKey(q, blocks)
	after := p.readStem(q, lead)
	if len(after) == 1 && blocks == nil && p.Has(wholeChoice, after[0]) {
		p.adoptInline(q, []filled{{answer: after[0]}})
	}
	if followed && blocks == nil && (p.isLong(after) || p.Has(layout.MaterialLead, after...) || len(loose) > 0) {
		loose = slices.Concat(lead[len(lead)-len(after):], loose)
	} else if len(p.numberedBlanks(after)) > 1 && blocks == nil {
		loose = slices.Concat(lead[len(lead)-len(after):], loose)
	} else {
		q.stem = append(q.stem, slices.DeleteFunc(after, func(s source.Span) bool { return !p.isFigure(s) && !p.Has(layout.MarksInStem, s) })...)
	}
	if p.passage != nil && (p.passage.last == 0 || q.number <= p.passage.last) {
		q.passage, p.passage.used = p.passage, true
	}
	return loose
}

// isFigure reports a picture or a row of a table, which may be set below the options of the question that it belongs to.
func (r *reader) isFigure(s source.Span) bool {
	return exam.PictureTag.MatchString(r.Text(s)) || strings.Contains(r.Text(s), "\t")
}

// readStem reads the lines that ask, and returns any that follow the options.
func (r *reader) readStem(q *question, lead []layout.Line) (after []source.Span) {
	spans := layout.SpansOf(lead)
	spans[0].Start = lead[0].Body
	if m := r.Find(layout.TypeTag, spans[0]); m != nil {
		q.rules.form, q.marks = cmp.Or(layout.FormOf(r.Text(m[1])), q.rules.form), r.Number(m[2])
		q.rules.optional = q.rules.optional || strings.Contains(r.Text(m[1]), "选做")
		r.claim(reading.Rule, q, m[0])
		spans[0].Start = m[0].End
	}
	q.stem, q.options, after = r.CutOptions(spans)
	r.readMarkedOptions(q)
	for _, m := range r.FindAll(numberedBlank, q.stem...) {
		q.blankNumbers = append(q.blankNumbers, r.Integer(m.First()))
	}
	q.blankNumbers = q.blankNumbers[:min(len(q.blankNumbers), objective.MaxBlanks)]
	if q.options == nil {
		q.stem, q.material = r.ownMaterial(q.stem)
	}
	return after
}

var rightOption = source.Pattern(`\s*[(\[【](?:正确答案|正确选项|答案|[√✓✔])[)\]】]$|\s*[√✓✔]$`)

// readMarkedOptions takes the options that end in （正确答案） or a tick for the key.
func (r *reader) readMarkedOptions(q *question) {
	for _, o := range q.options {
		if last := len(o.Text) - 1; last >= 0 && r.Has(rightOption, o.Text[last]) && r.Find(rightOption, o.Text[last])[0].Start > o.Text[0].Start {
			mark := r.Find(rightOption, o.Text[last])[0]
			o.Text[last].End, q.marked = mark.Start, q.marked+string(rune(o.Letter))
			r.claim(reading.Key, q, mark)
		}
	}
}

// sharedKeys finds where keys for several questions start among one question's lines, or returns their number.
func (p *questionnaire) sharedKeys(lines []layout.Line) int {
	answered := false
	for i := 1; i < len(lines); i++ {
		l := lines[i]
		switch {
		case l.Kind == layout.Keyed, l.Kind == layout.KeyTitle:
			return i
		case l.Kind == layout.Numbered && l.Rest().Empty() && i+1 < len(lines) && lines[i+1].Kind == layout.Label && l.Number <= lines[0].Number:
			return i
		case l.Kind != layout.Label || l.Rank < layout.Working || i+1 == len(lines) || answered:
		// The numbers after a bare 答： are the points of one answer.
		case (l.Rank != layout.Working || p.Has(longLabel, l.Span) || lines[i+1].Kind == layout.Keyed) && p.answersSeveral(lines[:i], lines[i+1:]):
			return i
		case lines[i+1].Kind == layout.Numbered:
			return len(lines)
		default:
			answered = true
		}
	}
	return len(lines)
}

// answersSeveral reports whether the lines under a label are numbered as the questions above it are.
func (p *questionnaire) answersSeveral(asked, keys []layout.Line) bool {
	own := asked[0].Number
	switch first := keys[0]; {
	case first.Kind == layout.Keyed:
		return true
	case first.Kind == layout.Numbered && first.Doubt < layout.Unclosed:
		return first.Number == own && own > 1 && first.Doubt == 0 || p.answersEarlier(keys, own)
	case !p.Has(layout.SubQuestion, first.Span) || slices.ContainsFunc(asked, func(l layout.Line) bool { return p.Has(layout.SubQuestion, l.Rest()) }):
		return false
	}
	items := p.bracketedKeys(keys)
	return len(items) > 1 && len(p.current.questions) > 1 && p.current.questions[0].key.rank < layout.OwnAnswer &&
		(items[len(items)-1].number == own || p.Has(numberedBlank, layout.SpansOf(asked)...))
}

// answersEarlier reports whether numbered lines start at an earlier question that has no key yet.
func (p *questionnaire) answersEarlier(keys []layout.Line, own int) bool {
	first, questions := keys[0], p.root.questions
	back := len(questions) - 1 - (own - first.Number)
	if first.Number >= own || back >= 0 && questions[back].key.rank >= layout.OwnAnswer {
		return false
	}
	reachesOwn := slices.ContainsFunc(keys, func(l layout.Line) bool {
		return (l.Kind == layout.Numbered || l.Kind == layout.Keyed) && l.Number == own
	})
	return reachesOwn && back >= 0 || !first.Labelled && len(keys) > 2
}
