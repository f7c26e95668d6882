package typed

import (
	"slices"

	"zhubi/internal/paper/typed/layout"
	"zhubi/internal/paper/typed/source"
)

var (
	// wholeAsk is a line that asks a question in full.
	wholeAsk = source.Pattern(`(?:\?|^(?:\([^()]*\)\s*)?(?:简述|试述|论述|简要|什么是).{2,40})\s*(?:\([^()]*分\))?$`)
	// moreAsking is what a stem's later lines have and an answer's do not.
	moreAsking = source.Pattern(`\?|_{2,}|<img |\t|[{}]|^\(?(?:要求|提示|注|已知|请|试|求|材料|说明:)`)
	definition = source.Pattern(`^[^:,。]{1,30}(:\s*)\S.{5}`)
)

// readUnlabelled finds an answer that follows its question with no label, as in notes for revision.
func (r *reader) readUnlabelled(q *question) {
	if q.rules.form != layout.WrittenForm || q.key.rank > layout.Remark || q.key.analysis != nil || q.options != nil || len(q.stem) == 0 {
		return
	}
	first, answer := q.stem[0], q.stem[1:]
	if m := r.Find(definition, first); m != nil && r.Has(definesTerms, q.sectionHeading()) {
		first, answer = source.Span{Start: first.Start, End: m[1].Start}, slices.Concat([]source.Span{{Start: m[1].End, End: first.End}}, answer)
	} else if !r.Has(wholeAsk, first) || r.Has(layout.AsksSomething, r.withoutLeads(answer)...) {
		return
	}
	if len(answer) > 0 && !r.Has(moreAsking, answer...) {
		q.stem, q.key.rank, q.key.pieces = []source.Span{first}, layout.Working, []keyPiece{{spans: answer}}
		q.doubt(unlabelledKey)
	}
}

var definesTerms = source.Pattern(`[词语念]解释`)

// withoutLeads takes the numbers of sub-questions off lines.
func (r *reader) withoutLeads(lines []source.Span) []source.Span {
	lines = slices.Clone(lines)
	for i, s := range lines {
		if m := r.Find(layout.SubQuestion, s); m != nil {
			lines[i].Start = m[0].End
		}
	}
	return lines
}
