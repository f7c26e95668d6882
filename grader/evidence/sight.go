package evidence

import (
	"cmp"
	"slices"

	"zhubi/grader/why"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
)

// sight is a claim aligned with one place in an answer.
type sight struct {
	*view
	claim *claim
	// place is the clauses or items that are looked at, and found the stretch of them from the first hit to the last.
	place, found doc.Span
}

// align gives each slot its own hit in a place.
func (v *view) align(c *claim, place doc.Span) *sight {
	v.pro, v.con, v.inPlace = cleared(v.pro, len(c.slots)), cleared(v.con, len(c.slots)), cleared(v.inPlace, len(c.slots))
	s := &v.sight
	*s = sight{view: v, claim: c, place: place}
	for i := range c.slots {
		v.inPlace[i] = v.hitsIn(c.slots[i].key, place)
		for j := range v.inPlace[i] {
			if h := &v.inPlace[i][j]; !h.relation.opposes() && !v.isTaken(h.First) && s.prefers(i, h) {
				s.pro[i] = h
			}
		}
	}
	s.yieldToExact()
	for i, hits := range v.inPlace {
		for j := 0; j < len(hits) && !s.isFirm(i); j++ {
			if h := &hits[j]; h.relation.opposes() && !v.isTaken(h.First) && !s.uses(h) {
				s.con[i] = h
			}
		}
		if h := cmp.Or(s.con[i], s.pro[i]); h != nil {
			s.found = s.found.Join(h.Span)
		}
	}
	return s
}

// prefers reports whether a hit is better for a slot than the one that it has: a closer form, then the same denial,
// then one that follows the slot before.
func (s *sight) prefers(i int, h *hit) bool {
	old, slot := s.pro[i], &s.claim.slots[i]
	switch {
	case s.usedBefore(i, h):
		return false
	case old == nil:
		return true
	case old.relation != h.relation:
		return h.relation < old.relation
	case old.denial != h.denial:
		return h.denial == slot.denial
	}
	return h.likeness > old.likeness || i > 0 && s.pro[i-1] != nil && old.start < s.pro[i-1].start
}

// usedBefore reports whether another word of the claim has taken the very characters of a hit: 越高…越高 needs two.
func (s *sight) usedBefore(i int, h *hit) bool {
	for j, other := range s.pro[:i] {
		if other != nil && other.relation.firm() && s.claim.slots[j].word != s.claim.slots[i].word && other.start == h.start && other.stop == h.stop &&
			(h.relation != same || other.key == h.key) {
			return true
		}
	}
	return false
}

// yieldToExact takes a word from the slot that has it as a synonym, if a later slot has it as itself.
func (s *sight) yieldToExact() {
	for i, h := range s.pro {
		if h != nil && h.relation != same && slices.ContainsFunc(s.pro[i+1:], func(o *hit) bool { return o != nil && o.relation == same && o.start == h.start && o.stop == h.stop }) {
			s.pro[i] = nil
		}
	}
}

// uses reports whether a firm hit holds all of another.
func (s *sight) uses(h *hit) bool {
	return slices.ContainsFunc(s.pro, func(p *hit) bool { return p != nil && p.relation.firm() && p.start <= h.start && h.stop <= p.stop })
}

func (s *sight) isFirm(i int) bool { return s.pro[i] != nil && s.pro[i].relation.firm() }

// strangers counts the weighty words in a part of the place that are not the claim's, and those of them
// that are the prompt's and have none of the excluded marks.
func (s *sight) strangers(within doc.Span, excluded mark) (all, prompted int) {
	s.covered = cleared(s.covered, s.place.End-s.place.First)
	for _, hits := range s.inPlace {
		for j := range hits {
			for i := hits[j].First; i < min(hits[j].End, s.place.End); i++ {
				s.covered[i-s.place.First] = true
			}
		}
	}
	for i := max(s.place.First, within.First); i < min(s.place.End, within.End); i++ {
		if !s.covered[i-s.place.First] && s.Words[i].Weighty() && !s.isTaken(i) {
			if all++; s.marks[i]&(given|excluded) == given || s.Words[i].Is(lexicon.Former|lexicon.Latter) {
				prompted++
			}
		}
	}
	return all, prompted
}

// observe measures the alignment.
func (s *sight) observe() Observation {
	stance := s.stance()
	if stance.Reason != "" {
		o := Observation{Fault: stance.Fault}
		if o.Signals[Opposed] = stance.addressed; stance.plain {
			o.Signals[Refuted] = 1
		}
		if stance.Reason == why.Swapped {
			s.own(stance.addressed)
		}
		return o
	}
	o := s.measure(stance.converse)
	if !s.fits(s.claim, s.Words[s.place.First].Clause) {
		return s.misattributed(o)
	}
	o.Unattributed = s.claim.subject != 0 && s.about[s.Words[s.place.First].Clause].subjects == 0
	if o.IsStated() {
		s.own(s.claim.grip())
		return o
	}
	s.own(o.Signals[Wording])
	if fault := s.otherKind(o); fault.Reason != "" {
		return Observation{Fault: fault, Signals: Signals{Opposed: o.Signals[Wording]}}
	}
	if slot, instead := s.replacement(o); !instead.Empty() {
		o.Signals[Replaced], o.Lacks, o.Instead = 1, s.question.keys[s.claim.slots[slot].key].text, s.Quote(instead)
	}
	return o
}

// measure adds up the slots that are filled. In a converse, such as 乙比甲慢 for 甲比乙快, an opposite fills its slot.
func (s *sight) measure(converse bool) Observation {
	c, keys, o := s.claim, s.question.keys, Observation{Support: s.found}
	var heaviest, lacking float64
	filled, lacksGiven := 0, false
	for i, slot := range c.slots {
		likeness := 0.0
		switch h := s.pro[i]; {
		case s.isFirm(i) || converse && s.con[i] != nil && s.con[i].relation == opposite:
			likeness, filled = 1, filled+1
			o.Signals[Wording] += slot.weight / c.weight
			o.Signals[Frame] += keys[slot.key].weight / c.frame
			o.Misspelt = o.Misspelt || h != nil && h.relation == misspelt && keys[slot.key].term
		case h != nil:
			likeness = h.likeness
			o.Signals[Related] += likeness * slot.weight / c.weight
		}
		if slot.weight > heaviest {
			heaviest, o.Signals[Telling] = slot.weight, likeness
		}
		if likeness < 1 && c.novel && (slot.given || keys[slot.key].weight == lightVerbWeight || !c.item && !c.Words[slot.word].Weighty()) {
			lacksGiven = true
		} else if likeness < 1 && slot.weight > lacking {
			lacking, o.Lacks = slot.weight, keys[slot.key].text
		}
	}
	strangers, _ := s.strangers(s.place, 0)
	o.Signals[Focus] = o.Signals[Wording] * float64(filled) / float64(max(filled+strangers, 1))
	// A word that may go unsaid must not have another in its place.
	if o.Lacks == "" && lacksGiven {
		o.Lacks = s.displaced()
	}
	if o.Lacks == "" && lacksGiven && !converse {
		o.Lacks = s.otherTopic()
	}
	if o.Lacks == "" && (!lacksGiven || !s.hasStrangers()) && (converse || s.keepsOrder()) {
		o.Signals[Stated] = 1
	}
	return o
}

// hasStrangers reports whether an unknown word stands in the items that hold the claim's.
func (s *sight) hasStrangers() bool {
	if s.found.Empty() {
		return true
	}
	// Where one of the prompt's words is missing, another that the reference uses may have taken its part.
	var excluded mark
	for i, slot := range s.claim.slots {
		if slot.given && !s.isFirm(i) && s.claim.Words[slot.word].Weighty() {
			excluded = expected
		}
	}
	strangers, prompted := s.strangers(s.items[s.Words[s.found.First].Item].Join(s.items[s.Words[s.found.End-1].Item]), excluded)
	return strangers > prompted
}

// displaced returns a word of the claim that has another in its place, or "".
func (s *sight) displaced() string {
	for i, slot := range s.claim.slots {
		if !s.isFirm(i) && !s.standIn(i).Empty() {
			return s.question.keys[slot.key].text
		}
	}
	return ""
}
