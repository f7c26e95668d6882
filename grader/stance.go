package grader

import (
	"cmp"
	"slices"
	"strings"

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
	// replaced is 1 + the slot in whose place the unit has an unknown word, or 0.
	replaced int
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

// survey is what stands in a claim's slots in one unit.
type survey struct {
	// flips are antonyms, and substitutes other terms or values.
	flips, substitutes []opposition
	// addressed is the share of the claim's weight that is filled, rightly or wrongly.
	addressed float64
	// frame and opposed are the full weights of the slots filled rightly and wrongly.
	frame, opposed float64
	// denial is how the unit denies the claim's words, and deniesNovel whether any of those are not the question's.
	denial      denial
	deniesNovel bool
	// deniedFilled and deniedTotal are the weights of the words that the claim denies: those present, and all.
	deniedFilled, deniedTotal float64
	// needsEcho is set when a wrong word may be there for its own reasons.
	needsEcho bool
	// inPlace is set when an antonym has the very characters around it that the claim's word has.
	inPlace bool
	hedge   *opposition
}

func (v *view) survey(unit int) survey {
	var s survey
	c := v.claim
	for i, slot := range c.slots {
		h, k := v.standing(unit, i), &v.vocabulary.keys[slot.key]
		if slot.denial != affirmed {
			s.deniedTotal += slot.weight
		}
		if h == nil || h.relation == similar || h.relation > opposite && h.denial != affirmed {
			continue
		}
		s.addressed += slot.weight / c.weight
		switch {
		case h.relation == opposite:
			s.flips, s.opposed = append(s.flips, opposition{i, h}), s.opposed+k.weight
			s.inPlace = s.inPlace || !c.contrasted && !c.negative && !v.expected[h.first] && v.fitsSetting(h, c.settingOf(i))
		case h.relation.opposes():
			s.substitutes, s.opposed = append(s.substitutes, opposition{i, h}), s.opposed+k.weight
		default:
			s.frame += k.weight
		}
		s.needsEcho = s.needsEcho || h.relation.opposes() && !k.isValue && (v.known[h.first] && len(c.slots) > 3 || k.incidental || k.given)
		if slot.denial != affirmed {
			s.deniedFilled += slot.weight
		}
		if w := &v.words[h.first]; h.denial != affirmed && w.class&lexicon.Preventer == 0 && (w.weighty() || slot.denial != affirmed) && v.isFocus(h) {
			s.denial, s.deniesNovel = h.denial, s.deniesNovel || !slot.given
		}
		if h.firm() && !k.given {
			if other := v.hedge(h); other != nil {
				s.hedge = &opposition{i, other}
			}
		}
	}
	return s
}

func (v *view) stance(unit int) stance {
	c, agreed := v.claim, stance{doubt: 1}
	// Shared characters alone take no side.
	if v.vocabulary.grader.without.Vetoes || !slices.ContainsFunc(v.row(unit), func(c cell) bool { return c.con != nil || c.pro != nil && c.pro.firm() }) {
		return agreed
	}
	if misranked, found := v.misranked(unit); found {
		return misranked
	}
	s := v.survey(unit)
	// A list's other items are not mistakes for the ones left out.
	isOtherItem := func(o opposition) bool { return v.known[o.hit.first] && !v.given[o.hit.first] }
	if c.item && s.frame < 0.5 && (slices.ContainsFunc(s.flips, isOtherItem) || slices.ContainsFunc(s.substitutes, isOtherItem)) {
		return agreed
	}
	if c.item && len(c.slots) > 2 {
		s.substitutes = slices.DeleteFunc(s.substitutes, func(o opposition) bool { return isOtherItem(o) && v.saidElsewhere(c.slots[o.slot].key) })
	}
	var swap *rolePair
	if row := v.row(unit); !v.vocabulary.grader.without.Pairs {
		if swap = v.swapped(unit, row); swap == nil || !swap.comparison {
			swap = cmp.Or(v.exchanged(row), swap, v.turnedAround(unit, s.flips), v.standardLeads(unit))
		}
	}
	if len(s.flips)+len(s.substitutes) == 0 && swap == nil {
		if slot, standIn := v.replacement(unit, &s); standIn != nil {
			if replaced := v.weighReplacement(&s, slot, standIn); replaced.fault != "" {
				return replaced
			} else if !c.slots[slot].given || c.item {
				agreed = replaced
			}
		}
	}
	if swap != nil {
		// Two opposites that changed places are the swap itself: 从低温到高温.
		s.flips = slices.DeleteFunc(s.flips, func(o opposition) bool { return o.slot == swap.a || o.slot == swap.b })
	}
	// In 缺乏水源 for 水源充足, the antonym and the denial are one word.
	negation := v.negationDiffers(unit, &s) && !slices.ContainsFunc(s.flips, func(o opposition) bool { return v.words[o.hit.first].class&lexicon.Preventer != 0 })
	negation = negation != v.invertsRanking(unit, s.flips) && !v.ranksByDenial(unit)
	if s.hedge == nil && len(s.flips)+len(s.substitutes) == 0 && !negation && swap == nil {
		return agreed
	}
	s.needsEcho = s.needsEcho || negation && s.denial != affirmed && !s.deniesNovel && c.novel
	if v.sameSubject(unit, &s) {
		return v.weighDifferences(&s, negation, swap)
	}
	if negation && len(s.flips) == 0 {
		agreed.doubt *= faintDenialCredit
	}
	return agreed
}

// weighDifferences decides whether a unit's differences from a claim contradict it or cancel out, as in 不高 for 低.
func (v *view) weighDifferences(s *survey, negation bool, swap *rolePair) stance {
	c := v.claim
	textOf := func(slot int) string { return v.vocabulary.keys[c.slots[slot].key].text }
	result := stance{doubt: 1, addressed: (s.frame + s.opposed) / c.frame}
	blame := func(fault Reason, o opposition) {
		result.fault, result.expected, result.found = fault, textOf(o.slot), v.textOf(o.hit)
	}
	reversals := len(s.flips)
	if !c.proportion {
		reversals = min(reversals, 1)
	}
	if swap != nil && swap.comparison {
		reversals++
	}
	if negation {
		reversals++
	}
	exchanged := swap != nil && !swap.comparison
	switch {
	case s.hedge != nil:
		blame(Hedged, *s.hedge)
	case len(s.substitutes) > 0:
		blame([...]Reason{rival: Confused, otherValue: WrongValue, otherUnit: WrongUnit}[s.substitutes[0].hit.relation], s.substitutes[0])
	case swap != nil && len(s.flips) == 0 && (exchanged || reversals%2 == 1):
		result.fault, result.expected, result.found = Swapped, textOf(swap.a), textOf(swap.b)
	case exchanged || reversals%2 == 0:
		for _, o := range s.flips {
			result.restated |= 1 << o.slot
		}
	case len(s.flips) > 0:
		blame(Reversed, s.flips[0])
	default:
		result.fault = Negated
	}
	return result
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
		if c.pro != nil && c.pro.firm() && c.pro.first <= h.first && h.end <= c.pro.end && (c.pro.start <= h.start && h.stop <= c.pro.stop || c.pro.relation != same) {
			return true
		}
	}
	return v.expected[h.first] && h.stop-h.start > 2 && strings.Contains(v.claim.text, v.words[h.first].Text)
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

// sameSubject reports whether a unit is about what the claim is about, so that a differing word contradicts it.
// It must address most of the claim, or say little besides; where an echo is needed, both.
func (v *view) sameSubject(unit int, s *survey) bool {
	addressed, rest := s.addressed, v.claim.frame-s.opposed
	frame := s.frame / max(rest, 1e-9)
	own, fromQuestion, strangers := v.wordsOf(unit)
	total := own + strangers
	alone := total == 1 && strangers == 0 && (v.claim.item || fromQuestion == 0) && (v.claim.item || len(v.clauses) <= 2)
	switch {
	case alone, s.inPlace && frame >= 0.5 && rest >= 1:
		return true
	case s.needsEcho:
		return strangers+fromQuestion == 0 && (frame >= 0.8 || rest < 0.5) || strangers == 0 && frame > 0.99 && rest >= 1
	case strangers == 0:
		return addressed >= 0.4 && (frame >= 0.3 || rest < 0.5)
	}
	return addressed >= 0.65 && frame >= 0.55 && rest >= 0.5 && strangers <= 2*own
}

// wordsOf counts a unit's weighty words: those that the claim accounts for, those that only the question does, and the rest.
func (v *view) wordsOf(unit int) (own, fromQuestion, strangers int) {
	first, end := v.bounds(unit)
	// A condition and its consequence may be two claims in the reference.
	joined := v.claim.source.items == 1 && v.has(first, end, ",")
	for i := first; i < end; i++ {
		covers := func(h *hit) bool {
			return h != nil && h.similarity >= 0.5 && (h.first <= i && i < h.end || v.words[h.first].Text == v.words[i].Text)
		}
		switch {
		case !v.words[i].weighty() || v.words[i].class&lexicon.Preventer != 0:
		case slices.ContainsFunc(v.row(unit), func(c cell) bool { return covers(c.pro) || covers(c.con) }):
			own++
		case joined && v.expected[i]:
		case v.given[i] || v.known[i] && v.words[i].Kind == nlp.Term:
			fromQuestion++
		default:
			strangers++
		}
	}
	return own, fromQuestion, strangers
}

func (e *evidence) textOf(h *hit) string { return e.span(h.first, h.end).Text }
