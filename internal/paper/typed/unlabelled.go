package typed

import "slices"

var (
	// wholeAsk is a line that asks a question in full.
	wholeAsk = pattern(`(?:\?|^(?:\([^()]*\)\s*)?(?:简述|试述|论述|简要|什么是).{2,40})\s*(?:\([^()]*分\))?$`)
	// moreAsking is what a stem's later lines have and an answer's do not.
	moreAsking = pattern(`\?|_{2,}|<img |\t|[{}]|^\(?(?:要求|提示|注|已知|请|试|求|材料|说明:)`)
	definition = pattern(`^[^:,。]{1,30}(:\s*)\S.{5}`)
)

// readUnlabelled finds an answer that follows its question with no label, as in notes for revision.
func (r *reader) readUnlabelled(q *question) {
	if q.rules.form != writtenForm || q.key.rank > remark || q.key.analysis != nil || q.options != nil || len(q.stem) == 0 {
		return
	}
	first, answer := q.stem[0], q.stem[1:]
	if m := r.find(definition, first); m != nil && r.has(definesTerms, q.sectionHeading()) {
		first, answer = span{first.start, m[1].start}, slices.Concat([]span{{m[1].end, first.end}}, answer)
	} else if !r.has(wholeAsk, first) || r.has(asksSomething, r.withoutLeads(answer)...) {
		return
	}
	if len(answer) > 0 && !r.has(moreAsking, answer...) {
		q.stem, q.key.rank, q.key.pieces = []span{first}, working, []keyPiece{{spans: answer}}
		q.doubt(unlabelledKey)
	}
}

var definesTerms = pattern(`[词语念]解释`)

// withoutLeads takes the numbers of sub-questions off lines.
func (r *reader) withoutLeads(lines []span) []span {
	lines = slices.Clone(lines)
	for i, s := range lines {
		if m := r.find(subQuestion, s); m != nil {
			lines[i].start = m[0].end
		}
	}
	return lines
}
