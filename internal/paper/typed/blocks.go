package typed

import (
	"slices"
	"strings"
)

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
		case r.labelsOnePart(lines[:i+1]):
		case l.kind == label && current >= 0 && r.continuesBlock(l, blocks[current].rank):
			if l.rank == scheme {
				blocks[current].lines = append(blocks[current].lines, l)
			}
		case l.kind == label:
			current, blocks = len(blocks), append(blocks, block{rank: l.rank, part: part})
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
func (r *reader) optionsFollowKey(lead []line, key block, l line) bool {
	return key.rank == answer && len(key.lines) == 1 && r.has(wholeChoice, key.lines[0].span) && r.has(optionLine, l.span) &&
		len(lead) > 0 && lead[0].kind == numbered && lead[0].start < lead[0].body && !r.has(optionLine, spansOf(lead)...) &&
		!strings.Contains(r.text(span{lead[len(lead)-1].end, key.lines[0].start}), "\n")
}

var barePart = pattern(`^\( ?\d{1,2} ?\)$`)

// labelsOnePart reports whether the last line is a label right after a part's number, as in （2）答案：, inside a key.
func (r *reader) labelsOnePart(lines []line) bool {
	last := len(lines) - 1
	return last > 0 && lines[last].kind == label && lines[last].rank >= working && r.has(barePart, lines[last-1].rest())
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

// wordInKey tells a key from an empty answer card, which has only numbers, marks and blanks.
var wordInKey = pattern(`(?:^|[^(\d])\d|[^\s\d_().,;:。、分①-⑳]`)

var longLabel = pattern(`\p{Han}{2}`)
