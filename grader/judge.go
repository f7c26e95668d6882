package grader

import "slices"

// finding is what an answer has to say on one claim.
type finding struct {
	// coverage is the share of the claim that the answer states.
	coverage float64
	// fault is set when the answer contradicts the claim.
	fault           Reason
	expected, found string
	// contradicted is the share of a point's claims that are at fault.
	contradicted float64
	// first and end index the words that decided it; they are equal when there are none.
	first, end int
	unit       int
	// misspelt is set when a required term was matched only by its sound.
	misspelt bool
	// replaced is set when an unknown word, found, stands in the place of the expected one.
	replaced bool
	// sole is set when the point has no other claim.
	sole bool
	// unsure is set when the coverage rests on a guess, as when words with different roles stand in the other order.
	unsure bool
	// verbatim is set when one of a point's claims is there word for word.
	verbatim bool
}

// cell holds the best hit for one slot in one unit of the answer, and the best against it.
type cell struct{ pro, con *hit }

// plainerBy is how much more of a claim a contradiction must address than any agreement does.
const plainerBy = 0.15

// view is one claim's sight of an answer: a row of cells for each unit (clause or list item).
type view struct {
	*evidence
	claim *claim
	scope *scope
	// best is each slot's best hit anywhere in scope.
	best []float64
	// credits is what each slot earned in the unit being assessed.
	credits []float64
}

func (v *view) unitOf(word int) int {
	if v.claim.item {
		return v.words[word].item
	}
	return v.words[word].clause
}

func (v *view) row(unit int) []cell {
	n := len(v.claim.slots)
	if unit < 0 || (unit+1)*n > len(v.cells) {
		return nil
	}
	return v.cells[unit*n : (unit+1)*n]
}

// look fills the cells, and returns the first word of a hit in each unit that has one.
func (v *view) look() (anchors []int) {
	units, n := len(v.clauses), len(v.claim.slots)
	if v.claim.item {
		units = v.items
	}
	v.cells = slices.Grow(v.cells[:0], units*n)[:units*n]
	v.anchored = slices.Grow(v.anchored[:0], units)[:units]
	clear(v.cells)
	clear(v.anchored)
	for s, slot := range v.claim.slots {
		hits := v.hitsOf(slot.key)
		for i := range hits {
			h := &hits[i]
			if v.claim.item && !v.claim.novel && v.inQuotation(h) || v.scope.taken(h.first, v.claim) && !v.clauses[v.words[h.first].clause].distributes {
				continue
			}
			unit := v.unitOf(h.first)
			row := v.row(unit)
			if !v.anchored[unit] {
				anchors, v.anchored[unit] = append(anchors, h.first), true
			}
			switch c := &row[s]; {
			case h.relation.opposes():
				c.con = h
			case c.pro == nil || h.similarity > c.pro.similarity || h.similarity == c.pro.similarity && h.denial == slot.denial:
				c.pro = h
			}
			if !h.relation.opposes() && (h.denial == affirmed) == (slot.denial == affirmed) && v.scope.fit(v.claim, v.words[h.first].clause) == fits {
				v.best[s] = max(v.best[s], h.similarity)
			}
		}
	}
	return anchors
}

// judge finds the place in an answer that best states a claim, unless a contradiction of it is plainer.
// It ignores the unit numbered except.
func (e *evidence) judge(c *claim, s *scope, except int) finding {
	scratch := make([]float64, 2*len(c.slots))
	v := &view{evidence: e, claim: c, scope: s, best: scratch[:len(c.slots)], credits: scratch[len(c.slots):]}
	var support, contradiction, recital finding
	var supportLocal, contradictionLocal, recitalLocal float64
	for _, anchor := range v.look() {
		unit := v.unitOf(anchor)
		if unit == except {
			continue
		}
		fit := s.fit(c, e.words[anchor].clause)
		f, local := v.assess(unit)
		addressed := local
		switch standard := c.topic != 0 && s.about[e.words[anchor].clause].standard == c.topic; {
		// What is said of 甲 in 甲比乙厚 holds of 乙 in reverse.
		case standard && f.fault == Reversed:
			f.fault, f.coverage = "", restatedCredit*local
		case standard && f.fault == "" && c.isPolar(e.vocabulary):
			f.coverage, local = 0, 0
		case fit == elsewhere && c.topicNamed && (f.fault == Confused || f.fault == Swapped) && local > 0.9 && f.expected == s.topics.name(c.topic):
			f.fault, local = Swapped, 0.9*local
		case fit != fits && f.fault != "":
			if f.fault == Negated || f.fault == Reversed && c.isPolar(e.vocabulary) {
				f.coverage = mirrorCredit * local
			}
			f.fault, local = "", 0
		case fit == elsewhere && c.topicNamed && local >= 0.6*(1-c.subjectShare) && f.coverage >= 0.75 && c.novel && !e.vocabulary.grader.without.Vetoes:
			f.fault, f.coverage, local = Swapped, 0, 0.9*local
			f.expected, f.found = s.topics.name(c.topic), s.topics.name(s.about[e.words[anchor].clause].topics)
		case fit != fits:
			f.coverage, local = f.coverage*strayCredit*local, 0
		}
		if clause := e.words[anchor].clause; !c.item && s.explained != nil {
			// A clause that rightly states another claim is not a contradiction of this one.
			if f.fault == "" && (c.novel || c.negative) {
				s.explained[clause] = max(s.explained[clause], local)
			} else if f.fault != Hedged && (c.topic == 0 || !e.clauses[clause].distributes) && !e.clauses[clause].joined && s.explained[clause] >= min(addressed, 0.8) {
				continue
			}
		}
		if f.fault == Hedged || f.fault != "" && local > contradictionLocal && contradiction.fault != Hedged {
			contradiction, contradictionLocal = f, local
		} else if f.fault == "" && f.coverage > 0 {
			if f.coverage > support.coverage || f.coverage == support.coverage && f.unit < support.unit {
				support = f
			}
			if supportLocal = max(supportLocal, local); f.replaced && local > recitalLocal {
				recital, recitalLocal = f, local
			}
		}
	}
	// Words gathered from other clauses do not mend the one that comes closest but has another word in the place.
	if recitalLocal > 0 && recitalLocal >= supportLocal {
		support = recital
	}
	// A claim that runs over two clauses is contradicted by either.
	spanned := !c.item && c.reach > 0 && supportLocal < 0.8 && max(support.unit-contradiction.unit, contradiction.unit-support.unit) <= c.reach
	switch {
	case contradiction.fault == "":
	case contradiction.fault == Hedged, spanned, contradictionLocal > supportLocal+plainerBy:
		return contradiction
	case contradiction.fault != Confused && contradiction.fault != WrongValue && supportLocal >= 0.8 && contradictionLocal >= 0.8 && v.saysBoth(support.unit, contradiction.unit):
		contradiction.fault = Hedged
		return contradiction
	}
	v.own(support)
	return support
}

// own records the words that a claim was found in.
func (v *view) own(support finding) {
	s := v.scope
	if _, judged := s.reached[v.claim]; s.owners == nil || judged {
		return
	}
	first := attempt{coverage: support.coverage}
	for slot, c := range v.row(support.unit) {
		if c.pro != nil && c.pro.firm() && !v.claim.slots[slot].given {
			first.words = append(first.words, c.pro.first)
		}
		for i := 0; c.pro != nil && i < c.pro.end-c.pro.first; i++ {
			if owner := &s.owners[c.pro.first+i]; support.coverage > owner.coverage {
				*owner = ownership{v.claim, support.coverage}
			}
		}
	}
	s.reached[v.claim] = first
}
