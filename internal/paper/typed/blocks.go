package typed

import (
	"slices"
	"strings"

	"zhubi/internal/paper/typed/layout"
	"zhubi/internal/paper/typed/source"
)

// block is a label with the lines under it.
type block struct {
	rank  layout.Rank
	part  source.Span
	lines []layout.Line
}

// cutAtLabels parts a question's lines into those that ask and those under each label.
func (r *reader) cutAtLabels(lines []layout.Line) (lead []layout.Line, blocks []block) {
	var part source.Span
	current := -1
	for i, l := range lines {
		if m := r.Find(layout.SubQuestion, l.Rest()); m != nil && l.Kind != layout.Label && (current < 0 || r.asksNextPart(lines[i:], r.Integer(m[1]), part)) {
			current, part = -1, m[1]
		}
		switch {
		case r.labelsOnePart(lines[:i+1]):
		case l.Kind == layout.Label && current >= 0 && r.continuesBlock(l, blocks[current].rank):
			if l.Rank == layout.Scheme {
				blocks[current].lines = append(blocks[current].lines, l)
			}
		case l.Kind == layout.Label:
			current, blocks = len(blocks), append(blocks, block{rank: l.Rank, part: part})
		case current >= 0 && r.optionsFollowKey(lead, blocks[current], l):
			current, lead = -1, append(lead, l)
		case current >= 0:
			blocks[current].lines = append(blocks[current].lines, l)
		default:
			lead = append(lead, l)
		}
	}
	return lead, blocks
}

// optionsFollowKey reports the first option of a question whose key stands at the end of its stem.
func (r *reader) optionsFollowKey(lead []layout.Line, key block, l layout.Line) bool {
	return key.rank == layout.Answer && len(key.lines) == 1 && r.Has(wholeChoice, key.lines[0].Span) && r.Has(layout.OptionLine, l.Span) &&
		len(lead) > 0 && lead[0].Kind == layout.Numbered && lead[0].Start < lead[0].Body && !r.Has(layout.OptionLine, layout.SpansOf(lead)...) &&
		!strings.Contains(r.Text(source.Span{Start: lead[len(lead)-1].End, End: key.lines[0].Start}), "\n")
}

var barePart = source.Pattern(`^\( ?\d{1,2} ?\)$`)

// labelsOnePart reports whether the last line is a label right after a part's number, as in （2）答案：, inside a key.
func (r *reader) labelsOnePart(lines []layout.Line) bool {
	last := len(lines) - 1
	return last > 0 && lines[last].Kind == layout.Label && lines[last].Rank >= layout.Working && r.Has(barePart, lines[last-1].Rest())
}

// continuesBlock reports a label such as 答： that is a part of the answer or the explanation above it.
func (r *reader) continuesBlock(l layout.Line, open layout.Rank) bool {
	return l.Rank == layout.Scheme && open >= layout.OwnAnswer || l.Rank == layout.Working && open >= layout.Analysis && !r.Has(longLabel, l.Span)
}

// asksNextPart reports whether a line under an answer is the next sub-question, with an answer of its own below it.
func (r *reader) asksNextPart(lines []layout.Line, number int, last source.Span) bool {
	if last.Empty() || number != r.Integer(last)+1 || lines[0].Labelled {
		return false
	}
	for _, l := range lines[1:min(len(lines), layout.FarthestEvidence)] {
		if l.Kind == layout.Label || r.Has(layout.SubQuestion, l.Span) {
			return l.Kind == layout.Label && l.Rank >= layout.Working
		}
	}
	return false
}

// takeKey gives a question the best of the blocks, unless it has as good a key already.
func (r *reader) takeKey(q *question, blocks []block) {
	var best key
	for _, b := range blocks {
		spans := slices.DeleteFunc(layout.SpansOf(b.lines), func(s source.Span) bool { return r.Trim(s, "_。.").Empty() })
		switch {
		case len(spans) == 0, b.rank == layout.Remark, r.Has(underscores, spans...) && !r.Has(wordInKey, spans...):
		case b.rank == layout.Knowledge:
			q.topics = spans[:1]
		case b.rank == layout.Analysis:
			q.key.analysis = append(q.key.analysis, spans...)
		case b.rank > best.rank:
			best = key{rank: b.rank, pieces: []keyPiece{{b.part, spans}}}
		case b.rank == best.rank:
			best.pieces = append(best.pieces, keyPiece{b.part, spans})
		}
		if b.rank == layout.Working && len(q.key.analysis) == 0 {
			q.key.analysis = spans
		}
	}
	if had, got := r.choiceIn(q.key.spans()), r.choiceIn(best.spans()); q.key.rank == best.rank && q.options != nil && !had.Empty() && !got.Empty() && r.Words(had) != r.Words(got) {
		q.doubt(twoKeys, r.Words(had), r.Words(got))
	}
	if best.rank > q.key.rank {
		q.key.rank, q.key.pieces = best.rank, best.pieces
	}
}

// wordInKey tells a key from an empty answer card, which has only numbers, marks and blanks.
var wordInKey = source.Pattern(`(?:^|[^(\d])\d|[^\s\d_().,;:。、分①-⑳]`)

var longLabel = source.Pattern(`\p{Han}{2}`)
