package grader

import (
	"slices"

	"zhubi/nlp"
	"zhubi/nlp/lexicon"
)

// stance is whether one unit of an answer agrees with a claim whose words it uses. Similarity proposes a match, and
// this is where negation, antonyms, sibling terms, values and roles veto it.
type stance struct {
	fault           Reason
	expected, found string
	// addressed is the share of the claim that the unit speaks to, counting the wrong words too.
	addressed float64
	// doubt scales the credit of a unit that disagrees too faintly for a veto.
	doubt float64
	// restated has a bit for each slot whose opposite says the same thing here, as 不高 does for 低.
	restated uint64
}

func (s *stance) restates(slot int) bool { return slot < 64 && s.restated&(1<<slot) != 0 }

// faintDenialCredit is kept by a unit that shares a claim's words but not its denial, and seems to be about something else.
const faintDenialCredit = 0.7

// opposition is a wrong word in a slot's place.
type opposition struct {
	slot int
	hit  *hit
}

func (v *view) stance(unit int) stance {
	c, row, keys := v.claim, v.row(unit), v.vocabulary.keys
	s := stance{doubt: 1}
	if v.vocabulary.grader.without.Vetoes {
		return s
	}
	var flips, substitutes []opposition
	var addressed, frame, opposed, negatedStated, negatedTotal float64
	answerDenial, needsEcho, onlyGiven := affirmed, false, true
	for i, slot := range c.slots {
		h, k := v.standing(unit, i), &keys[slot.key]
		if slot.denial != affirmed {
			negatedTotal += slot.weight
		}
		if h == nil || h.relation == similar || h.relation > opposite && h.denial != affirmed {
			continue
		}
		addressed += slot.weight / c.weight
		switch {
		case h.relation == opposite:
			flips, opposed = append(flips, opposition{i, h}), opposed+k.weight
		case h.relation.opposes():
			substitutes, opposed = append(substitutes, opposition{i, h}), opposed+k.weight
		default:
			frame += k.weight
		}
		// A word that the reference uses elsewhere, or a little word of place, is often there for its own reasons.
		needsEcho = needsEcho || h.relation.opposes() && !k.isValue && (v.known[h.first] && len(c.slots) > 3 || k.incidental || k.given)
		if slot.denial != affirmed {
			negatedStated += slot.weight
		}
		if h.denial != affirmed && v.words[h.first].class&lexicon.Preventer == 0 && (v.words[h.first].weighty() || slot.denial != affirmed) && v.isFocus(h) {
			answerDenial = h.denial
			onlyGiven = onlyGiven && slot.given
		}
		if h.firm() && !k.given {
			if other := v.hedge(h); other != nil {
				s.fault, s.expected, s.found = Hedged, k.text, v.textOf(other)
			}
		}
	}
	// A list's other items are not mistakes for the ones left out.
	if c.item && frame < 0.5 && slices.ContainsFunc(slices.Concat(flips, substitutes), func(o opposition) bool { return v.known[o.hit.first] && !v.given[o.hit.first] }) {
		return stance{doubt: 1}
	}
	s.addressed = (frame + opposed) / c.frame
	swap := v.swapped(unit, row)
	if swap != nil {
		// Two opposites that changed places are the swap itself: 从低温到高温.
		flips = slices.DeleteFunc(flips, func(o opposition) bool { return o.slot == swap.a || o.slot == swap.b })
	}
	negation := v.negationDiffers(unit, answerDenial, negatedStated, negatedTotal)
	if s.fault == "" && len(flips)+len(substitutes) == 0 && !negation && swap == nil {
		return s
	}
	needsEcho = needsEcho || negation && answerDenial != affirmed && onlyGiven && c.novel
	if rest := c.frame - opposed; !v.sameSubject(unit, addressed, frame/max(rest, 1e-9), rest, needsEcho) {
		s.fault = ""
		if negation && len(flips) == 0 {
			s.doubt = faintDenialCredit
		}
		return s
	}

	reversals := len(flips)
	if reversals > 1 && !c.proportion {
		reversals = 1
	}
	if swap != nil && swap.comparison {
		reversals++
	}
	if negation {
		reversals++
	}
	switch {
	case s.fault != "":
	case len(substitutes) > 0:
		o := substitutes[0]
		s.fault = map[relation]Reason{rival: Confused, otherValue: WrongValue, otherUnit: WrongUnit}[o.hit.relation]
		s.expected, s.found = keys[c.slots[o.slot].key].text, v.textOf(o.hit)
	case swap != nil && (reversals%2 == 1 && len(flips) == 0 || !swap.comparison && len(flips) == 0):
		s.fault, s.expected, s.found = Swapped, keys[c.slots[swap.a].key].text, keys[c.slots[swap.b].key].text
	case reversals%2 == 0 || swap != nil && !swap.comparison:
		for _, o := range flips {
			s.restated |= 1 << o.slot
		}
	case len(flips) > 0:
		s.fault, s.expected, s.found = Reversed, keys[c.slots[flips[0].slot].key].text, v.textOf(flips[0].hit)
	default:
		s.fault = Negated
	}
	return s
}

// standing returns the hit that stands in a slot's place in a unit, for it or against it.
func (v *view) standing(unit, s int) *hit {
	c, row := v.claim, v.row(unit)
	pro, con := row[s].pro, row[s].con
	if con == nil {
		return pro
	}
	unopposed := pro != nil && pro.firm()
	if !unopposed && !v.fillsOtherSlot(row, con) && (con.relation < otherValue || !v.isIncidentalValue(con)) {
		return con
	}
	// Both directions are here, so the one beside the thing described counts: 电阻越大电流越小.
	owner := c.slots[s].owner
	if owner < 0 || row[owner].pro == nil || con.relation != opposite || v.vocabulary.keys[con.key].incidental {
		return pro
	}
	var nearest *hit
	hits := v.hitsOf(c.slots[s].key)
	for i := range hits {
		if h := &hits[i]; (h.firm() || h.relation == opposite) && h.first >= row[owner].pro.end && h.first <= row[owner].pro.end+2 && v.unitOf(h.first) == unit && (nearest == nil || h.first < nearest.first) {
			nearest = h
		}
	}
	if nearest == nil {
		return pro
	}
	return nearest
}

// fillsOtherSlot reports whether a word that opposes one slot is rightly there for another.
func (v *view) fillsOtherSlot(row []cell, h *hit) bool {
	for _, c := range row {
		if c.pro != nil && c.pro.firm() && c.pro.first < h.end && h.first < c.pro.end {
			return true
		}
	}
	return false
}

// isIncidentalValue reports whether a differing value is one of the question's, or the claim is a worked example in
// which any numbers would do.
func (v *view) isIncidentalValue(h *hit) bool {
	values := 0
	for _, s := range v.claim.slots {
		if v.vocabulary.keys[s.key].isValue {
			values++
		}
	}
	return v.given[h.first] || v.vocabulary.keys[h.key].given || values > 2 || v.scope.openEnded
}

// isFocus reports whether a denied hit is what its negation is about: no more than one other word comes between.
func (v *view) isFocus(h *hit) bool {
	between := 0
	for i := h.first - 1; i >= 0 && v.words[i].denial != affirmed && v.words[i].clause == v.words[h.first].clause; i-- {
		if v.words[i].weighty() && !v.known[i] {
			between++
		}
	}
	return between < 2
}

// negationDiffers reports whether exactly one of the claim and the unit denies what they share.
func (v *view) negationDiffers(unit int, answerDenial denial, negatedStated, negatedTotal float64) bool {
	c := v.claim
	if c.mixed {
		return false
	}
	if !c.negative {
		return answerDenial == denied || answerDenial == prevented && !lessens(c.source, 0, len(c.source.words))
	}
	if answerDenial != affirmed || negatedStated < 0.6*negatedTotal {
		return false
	}
	first, end := v.bounds(unit)
	for i := first; i < end; i++ {
		// A denial of other words may be the same denial in a paraphrase.
		if w := &v.words[i]; w.content() && (w.denial != affirmed) != (w.class&lexicon.Preventer != 0 || isNegatingPrefix(v.text.Runes[w.Start])) {
			return false
		}
	}
	for i, slot := range c.slots {
		if h := v.row(unit)[i].pro; h != nil && h.denial == affirmed && h.similarity >= nearCredit && c.source.words[slot.word].class&lexicon.Preventer != 0 {
			return false
		}
	}
	return !lessens(v.passage, first, end)
}

func lessens(p *passage, first, end int) bool {
	return p.has(first, end, "减少", "降低", "减小", "减轻", "节省", "节约", "少", "较少", "很少", "缓解", "解决")
}

// sameSubject reports whether a unit is about what the claim is about, so that a differing word contradicts it.
// It must address most of the claim, or say little besides. frame is the share that it has of the claim's other words,
// which weigh rest; with needsEcho, it must have nearly all of them.
func (v *view) sameSubject(unit int, addressed, frame, rest float64, needsEcho bool) bool {
	own, fromQuestion, strangers := v.wordsOf(unit)
	total := own + strangers
	alone := total == 1 && strangers == 0 && (v.claim.item || fromQuestion == 0) && (v.claim.item || len(v.clauses) <= 2)
	switch {
	case alone:
		return true
	case needsEcho:
		return strangers+fromQuestion == 0 && (frame >= 0.8 || rest < 0.5) || strangers == 0 && frame > 0.99 && rest >= 1
	case strangers == 0:
		return addressed >= 0.4 && (frame >= 0.3 || rest < 0.5)
	}
	return addressed >= 0.65 && frame >= 0.55 && rest >= 0.5 && strangers <= 2*own
}

// wordsOf counts a unit's weighty words: those that the claim accounts for, those that only the question does, and the rest.
func (v *view) wordsOf(unit int) (own, fromQuestion, strangers int) {
	first, end := v.bounds(unit)
	for i := first; i < end; i++ {
		covers := func(h *hit) bool {
			return h != nil && h.similarity >= 0.5 && (h.first <= i && i < h.end || v.words[h.first].Text == v.words[i].Text)
		}
		switch {
		case !v.words[i].weighty():
		case slices.ContainsFunc(v.row(unit), func(c cell) bool { return covers(c.pro) || covers(c.con) }):
			own++
		case v.given[i] || v.known[i] && v.words[i].Kind == nlp.Term:
			fromQuestion++
		default:
			strangers++
		}
	}
	return own, fromQuestion, strangers
}

func (e *evidence) textOf(h *hit) string { return e.span(h.first, h.end).Text }
