package grader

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
		case wrong == nil || !e.known[h.first]:
			wrong = h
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

// standsAlone reports whether a value is offered with no words or working around it.
func (e *evidence) standsAlone(h *hit) bool {
	for i := h.first - 1; i >= max(h.first-4, 0) && e.words[i].item == e.words[h.first].item; i-- {
		if e.words[i].content() {
			return false
		}
	}
	return !e.hasRune(h, '=') && (h.end == len(e.words) || e.words[h.end].item != e.words[h.first].item)
}

func (e *evidence) hasRune(h *hit, want rune) bool {
	for _, r := range e.runes(h.first, h.end) {
		if r == want {
			return true
		}
	}
	return false
}

// concludes reports whether a value ends the answer as its conclusion.
func (e *evidence) concludes(h *hit) bool {
	c := e.words[h.first].clause
	return c == len(e.clauses)-1 && e.has(max(e.clauses[c].first-1, 0), h.first, "所以", "因此", "故", "答", "答案", "最终", "结果")
}
