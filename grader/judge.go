package grader

import (
	"slices"
	"strings"
)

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
	// reordered is set when words with different roles stand in the other order, and it is not clear what that means.
	reordered bool
	// misplaced is set when the right value stands in another sub-question's answer, and its own has none.
	misplaced bool
	// verbatim is set when one of a point's claims is there word for word.
	verbatim bool
}

// cell holds the best hit for one slot in one unit of the answer, and the best against it.
type cell struct{ pro, con *hit }

// How much a word counts when it is not in the clause that a claim is found in.
const (
	neighbourCredit = 0.85
	distantCredit   = 0.7
	// nextItemCredit is for a list item's word in the item beside it, as in 公路、铁路运输.
	nextItemCredit = 0.4
	// strayCredit is for a clause that seems to be about another topic or sub-question.
	strayCredit = 0.6
	// restatedCredit is for saying a word through its opposite: 不高 for 低.
	restatedCredit = 0.85
	// contractionCredit is for a word shortened along with its neighbours.
	contractionCredit = 0.85
	// replacedCredit is the most for a claim with an unknown word in it, which is as likely an error as a synonym.
	replacedCredit = 0.5
	// mirrorCredit is for denying of the other topic what the reference affirms of this one.
	mirrorCredit = 0.5
)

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
	clear(v.cells)
	for s, slot := range v.claim.slots {
		hits := v.hitsOf(slot.key)
		for i := range hits {
			h := &hits[i]
			if v.claim.item && !v.claim.novel && v.inQuotation(h) || v.scope.taken(h.first, v.claim) && !v.distributes(v.words[h.first].clause) || v.scope.excludes(v.words[h.first].clause) {
				continue
			}
			row := v.row(v.unitOf(h.first))
			if !slices.ContainsFunc(row, func(c cell) bool { return c != cell{} }) {
				anchors = append(anchors, h.first)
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
			} else if f.fault != Hedged && (c.topic == 0 || !e.distributes(clause)) && !e.has(e.clauses[clause].first, e.clauses[clause].end, ",") && s.explained[clause] >= min(addressed, 0.8) {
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

// distributes reports whether a clause says one thing of several, so that it bears on the claims about each.
func (p *passage) distributes(clause int) bool {
	return p.has(p.clauses[clause].first, p.clauses[clause].end, "都", "均", "都是")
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

// assess judges a claim as if it stood in one unit. It also returns the share of the claim that the unit itself
// addresses, rightly or wrongly.
func (v *view) assess(unit int) (f finding, local float64) {
	c, row, keys := v.claim, v.row(unit), v.vocabulary.keys
	f = finding{unit: unit, first: len(v.words)}
	stance := v.stance(unit)
	contracted := v.isContraction(unit)
	var novel, novelWeight, lacking float64
	// Words from elsewhere complete a claim only as far as the unit itself makes it.
	coherence := 0.5
	for s, cell := range row {
		if cell.pro != nil && !c.item {
			coherence += keys[c.slots[s].key].weight * cell.pro.similarity / c.frame
		}
	}
	if coherence = min(coherence, 1); c.item || c.reach > 0 {
		coherence = 1
	}
	for s, slot := range c.slots {
		here, h, k := 0.0, row[s].pro, &keys[slot.key]
		if con := row[s].con; con != nil && stance.restates(s) {
			h, here = con, restatedCredit
		} else if h != nil && (con == nil || h.firm()) {
			if here = h.similarity; h.relation == similar && contracted {
				here = max(here, contractionCredit)
			}
		}
		if h != nil && here >= 0.5 {
			f.first, f.end = min(f.first, h.first), max(f.end, h.end)
			f.misspelt = f.misspelt || h.relation == misspelt && (k.term || c.item && !k.given)
		}
		credit := here
		if stance.replaced == s+1 {
			f.replaced, f.found = true, stance.found
		} else if here < 1 && (row[s].con == nil || here > 0 || v.fillsOtherSlot(row, row[s].con)) {
			credit = max(here, v.borrowed(unit, s)*coherence)
		}
		// 大 says nothing without the thing that is 大.
		if slot.owner >= 0 && !c.slots[slot.owner].given && (c.item || k.isDirection() || len(k.runes) == 1) {
			credit *= min(1, 0.1+slices.Max(v.credits[max(slot.owner-1, 0):slot.owner+1]))
		}
		v.credits[s] = credit
		local += k.weight * here / c.frame
		f.coverage += slot.weight * credit / c.weight
		if !slot.given {
			novel, novelWeight = novel+slot.weight*credit, novelWeight+slot.weight
		}
		if miss := slot.weight * (1 - credit); credit < 0.5 && miss > lacking {
			lacking, f.expected = miss, k.text
		}
	}
	if c.novel {
		// The question's words count only in proportion to the new ones that come with them, and may go unsaid
		// unless something else is said in their place.
		f.coverage = min(f.coverage, 2*novel/c.weight)
		if novel/novelWeight > max(f.coverage, 0.5) {
			if _, _, strangers := v.wordsOf(unit); strangers == 0 {
				f.coverage = novel / novelWeight
			}
		}
	}
	if f.first >= f.end || stance.fault != "" {
		f.first, f.end = v.bounds(unit)
	}
	if stance.fault != "" {
		f.coverage, f.fault, f.expected, f.found = 0, stance.fault, stance.expected, stance.found
		return f, stance.addressed
	}
	if f.replaced {
		f.expected, f.coverage = stance.expected, min(f.coverage, replacedCredit)
	}
	// A claim about a direction is not made without it.
	if c.direction >= 0 && v.credits[c.direction] < 0.3 {
		f.coverage = min(f.coverage, 0.4)
	}
	f.coverage, f.reordered = f.coverage*stance.doubt, f.coverage >= stated && v.isReordered(unit)
	return f, local * stance.doubt
}

// borrowed returns what a slot earns from outside a unit.
func (v *view) borrowed(unit, s int) float64 {
	c, credit := v.claim, 0.0
	if !c.item {
		credit = distantCredit * v.best[s]
	}
	for distance := 1; distance <= c.reach+1; distance++ {
		share := 1.0
		if distance > c.reach {
			if share = neighbourCredit; c.item {
				share = nextItemCredit
			}
		}
		for _, other := range [2]int{unit - distance, unit + distance} {
			if row := v.row(other); row != nil && row[s].pro != nil && (distance <= c.reach || (row[s].pro.denial == affirmed) == (c.slots[s].denial == affirmed)) && v.scope.fit(c, v.words[row[s].pro.first].clause) == fits {
				credit = max(credit, share*row[s].pro.similarity)
			}
		}
	}
	return credit
}

// bounds returns the words of a unit.
func (v *view) bounds(unit int) (first, end int) {
	if !v.claim.item {
		return v.clauses[unit].first, v.clauses[unit].end
	}
	byItem := func(w word, item int) int { return w.item - item }
	first, _ = slices.BinarySearchFunc(v.words, unit, byItem)
	end, _ = slices.BinarySearchFunc(v.words, unit+1, byItem)
	return first, end
}

// isContraction reports whether a unit shortens two or more of a claim's words and has nothing else: 土肥 for 土壤肥沃.
func (v *view) isContraction(unit int) bool {
	touched, shortened := 0, false
	for i, c := range v.row(unit) {
		if c.pro != nil && !v.claim.slots[i].given {
			touched, shortened = touched+1, shortened || c.pro.relation == similar
		}
	}
	if touched < 2 || !shortened {
		return false
	}
	first, end := v.bounds(unit)
	return !slices.ContainsFunc(v.words[first:end], func(w word) bool {
		return w.content() && strings.ContainsFunc(w.Text, func(r rune) bool { return !strings.ContainsRune(v.claim.text, r) })
	})
}
