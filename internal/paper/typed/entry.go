package typed

import (
	"slices"
	"strings"

	"zhubi/internal/paper/reading"
)

// readEntry reads what the keys say of one question. They may state its marks, or print the question again, before the answer.
func (r *reader) readEntry(q *question, lines []line, openings map[string]int) {
	if m := r.find(leadingMarks, lines[0].span); m != nil && lines[0].kind != label {
		q.keyMarks, lines[0].start, lines[0].body = r.number(m[1]), m[0].end, m[0].end
		r.claim(reading.Rule, q, m[0])
	}
	lead, blocks := r.cutAtLabels(lines)
	lead, repeated := r.withoutQuestion(q, lead, len(lines) > 1 && openings[r.words(lines[0].span)] > 1, blocks)
	// 答： closes a worked answer, and a note on marking follows one.
	for len(blocks) > 0 && !repeated && !r.trim(spanOver(lead), "").empty() && (blocks[0].rank == scheme || blocks[0].rank == working && q.options == nil) {
		lead, blocks = append(lead, blocks[0].lines...), blocks[1:]
	}
	if !slices.ContainsFunc(blocks, func(b block) bool { return b.rank == answer || repeated && b.rank == working }) {
		blocks = append([]block{{rank: answer, lines: lead}}, blocks...)
	}
	r.takeKey(q, blocks)
}

func spanOver(lines []line) span {
	if len(lines) == 0 {
		return span{}
	}
	return span{lines[0].start, max(lines[0].start, lines[len(lines)-1].end)}
}

// withoutQuestion drops the lines that ask the question again. If they have the answer filled in, it takes that.
// OpensOthers says that other keys start with the same line, which is then an instruction.
func (r *reader) withoutQuestion(q *question, lead []line, opensOthers bool, blocks []block) (rest []line, repeated bool) {
	if len(lead) == 0 {
		return nil, false
	}
	asked, opening := r.askedWords(q), r.words(lead[0].span)
	if len(opening) >= fewestWords && strings.HasPrefix(asked, opening[:fewestWords]) {
		again := &question{rules: q.rules, slot: lead[0].slot}
		again.stem, again.options, _ = r.cutOptions(spansOf(lead))
		if filled := r.inlineKeys(again); len(filled) > 0 {
			r.adoptInline(q, filled)
			return nil, true
		} else if slices.ContainsFunc(blocks, func(b block) bool { return b.rank >= working }) {
			return nil, true
		}
	}
	repeated = len(opening) >= fewestWords && (strings.HasPrefix(asked, opening) || opensOthers) || opening != "" && opening == asked
	if !repeated {
		return lead, false
	}
	rest = lead[1:]
	for len(rest) > 0 && len(asked) < longestComparison && strings.Contains(asked, r.words(rest[0].span)) && (q.options != nil || len(r.words(rest[0].span)) >= fewestWords) {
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
		if len(spans) > 0 && r.has(leadingMarks, spans[0]) {
			spans[0].start = r.find(leadingMarks, spans[0])[0].end
		}
		for _, o := range q.options {
			spans = append(append(spans, o.label), o.text...)
		}
		q.words = r.words(append(spans, q.material...)...)
	}
	return q.words
}
