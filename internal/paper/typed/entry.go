package typed

import (
	"slices"
	"strings"

	"zhubi/internal/paper/reading"
	"zhubi/internal/paper/typed/layout"
	"zhubi/internal/paper/typed/source"
)

// readEntry reads what the keys say of one question. They may state its marks, or print the question again, before the answer.
func (r *reader) readEntry(q *question, lines []layout.Line, openings map[string]int) {
	if m := r.Find(leadingMarks, lines[0].Span); m != nil && lines[0].Kind != layout.Label {
		q.keyMarks, lines[0].Start, lines[0].Body = r.Number(m[1]), m[0].End, m[0].End
		r.claim(reading.Rule, q, m[0])
	}
	lead, blocks := r.cutAtLabels(lines)
	lead, repeated := r.withoutQuestion(q, lead, len(lines) > 1 && openings[r.Words(lines[0].Span)] > 1, blocks)
	// 答： closes a worked answer, and a note on marking follows one.
	for len(blocks) > 0 && !repeated && !r.Trim(spanOver(lead), "").Empty() && (blocks[0].rank == layout.Scheme || blocks[0].rank == layout.Working && q.options == nil) {
		lead, blocks = append(lead, blocks[0].lines...), blocks[1:]
	}
	if !slices.ContainsFunc(blocks, func(b block) bool { return b.rank == layout.Answer || repeated && b.rank == layout.Working }) {
		blocks = append([]block{{rank: layout.Answer, lines: lead}}, blocks...)
	}
	r.takeKey(q, blocks)
}

func spanOver(lines []layout.Line) source.Span {
	if len(lines) == 0 {
		return source.Span{}
	}
	return source.Span{Start: lines[0].Start, End: max(lines[0].Start, lines[len(lines)-1].End)}
}

// withoutQuestion drops the lines that ask the question again. If they have the answer filled in, it takes that.
// OpensOthers says that other keys start with the same line, which is then an instruction.
func (r *reader) withoutQuestion(q *question, lead []layout.Line, opensOthers bool, blocks []block) (rest []layout.Line, repeated bool) {
	if len(lead) == 0 {
		return nil, false
	}
	asked, opening := r.askedWords(q), r.Words(lead[0].Span)
	if len(opening) >= layout.FewestWords && strings.HasPrefix(asked, opening[:layout.FewestWords]) {
		again := &question{rules: q.rules, slot: lead[0].Slot}
		again.stem, again.options, _ = r.CutOptions(layout.SpansOf(lead))
		if filled := r.inlineKeys(again); len(filled) > 0 {
			r.adoptInline(q, filled)
			return nil, true
		} else if slices.ContainsFunc(blocks, func(b block) bool { return b.rank >= layout.Working }) {
			return nil, true
		}
	}
	repeated = len(opening) >= layout.FewestWords && (strings.HasPrefix(asked, opening) || opensOthers) || opening != "" && opening == asked
	if !repeated {
		return lead, false
	}
	rest = lead[1:]
	for len(rest) > 0 && len(asked) < longestComparison && strings.Contains(asked, r.Words(rest[0].Span)) && (q.options != nil || len(r.Words(rest[0].Span)) >= layout.FewestWords) {
		rest = rest[1:]
	}
	return rest, true
}

// longestComparison is the most bytes of a question in which each line of its key is looked for.
const longestComparison = 20_000

// askedWords returns the words of all of a question, without the marks before it.
func (r *reader) askedWords(q *question) string {
	if q.words == "" {
		spans := slices.Clone(q.stem)
		if len(spans) > 0 && r.Has(leadingMarks, spans[0]) {
			spans[0].Start = r.Find(leadingMarks, spans[0])[0].End
		}
		for _, o := range q.options {
			spans = append(append(spans, o.Label), o.Text...)
		}
		q.words = r.Words(append(spans, q.material...)...)
	}
	return q.words
}
