package grader

import "slices"

// judgeResult looks for the number or formula that a point gives as its result.
func judgeResult(e *evidence, c *claim, s *scope) finding {
	keys := e.vocabulary.keys
	target := -1
	for _, slot := range c.slots {
		if k := &keys[slot.key]; k.isValue && !k.given {
			target = slot.key
		}
	}
	if target < 0 {
		return e.judge(c, s, -1)
	}
	v := &view{evidence: e, claim: c, scope: s}
	var right, wrong, rival *hit
	candidates := 0
	hits := e.hitsOf(target)
	for i := range hits {
		switch h := &hits[i]; {
		case s.fit(c, e.words[h.first].clause) != fits || h.denial == denied:
		case h.firm():
			if right == nil || h.similarity >= right.similarity {
				right = h
			}
			if other := v.hedge(h); other != nil {
				rival = other
			}
		case e.given[h.first]:
		default:
			if wrong == nil || e.attemptRank(h, c) >= e.attemptRank(wrong, c) {
				wrong = h
			}
			if !e.known[h.first] && e.standsAlone(h) {
				candidates++
			}
		}
	}
	vetoes := !e.vocabulary.grader.without.Vetoes
	f := finding{expected: keys[target].text}
	switch {
	case right != nil && vetoes && (rival != nil || candidates >= s.results && e.standsAlone(right) && s.sections == nil):
		if rival == nil {
			rival = wrong
		}
		f.fault, f.found, f.first, f.end = Hedged, e.textOf(rival), min(right.first, rival.first), max(right.end, rival.end)
	case right != nil && vetoes && wrong != nil && wrong.first > right.first && !e.known[wrong.first] && s.results == 1 && e.concludes(wrong):
		f.fault, f.found, f.first, f.end = WrongValue, e.textOf(wrong), wrong.first, wrong.end
	case right != nil:
		f = finding{coverage: right.similarity, first: right.first, end: right.end}
	case wrong != nil && (!e.known[wrong.first] || c.topic != 0 || s.sections != nil):
		f.fault, f.found, f.first, f.end = WrongValue, e.textOf(wrong), wrong.first, wrong.end
		if wrong.relation == otherUnit {
			f.fault = WrongUnit
		}
	}
	return f
}

// attemptRank orders wrong values by how likely each is to be the attempt at a claim's result: one that no other point
// accounts for, in a clause with the claim's words.
func (e *evidence) attemptRank(h *hit, c *claim) (rank int) {
	if !e.known[h.first] {
		rank += 2
	}
	for _, s := range c.slots {
		hits := e.hitsOf(s.key)
		at, _ := slices.BinarySearchFunc(hits, e.clauses[e.words[h.first].clause].first, func(h hit, first int) int { return h.first - first })
		if at < len(hits) && hits[at].firm() && hits[at].first < h.first {
			return rank + 1
		}
	}
	return rank
}

// standsAlone reports whether a value is offered with no words or working around it.
func (e *evidence) standsAlone(h *hit) bool {
	for i := h.first - 1; i >= max(h.first-4, 0) && e.words[i].item == e.words[h.first].item; i-- {
		if e.words[i].content() {
			return false
		}
	}
	return !slices.Contains(e.runes(h.first, h.end), '=') && (h.end == len(e.words) || e.words[h.end].item != e.words[h.first].item)
}

// concludes reports whether a value ends the answer as its conclusion.
func (e *evidence) concludes(h *hit) bool {
	c := e.words[h.first].clause
	return c == len(e.clauses)-1 && e.has(max(e.clauses[c].first-1, 0), h.first, "所以", "因此", "故", "答", "答案", "最终", "结果")
}
