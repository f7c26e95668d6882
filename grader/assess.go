package grader

import (
	"slices"
	"strings"
)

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
		v.credits[s], f.unsure = credit, f.unsure || slot.shared && credit < 0.5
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
	f.coverage, f.unsure = f.coverage*stance.doubt, f.coverage >= stated && (f.unsure || v.isReordered(unit))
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
