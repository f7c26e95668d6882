package evidence

import (
	"slices"
	"unicode"

	"zhubi/grader/why"
	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
)

// view is an answer as one way's points see it.
type view struct {
	*Answer
	way   *Way
	point *point
	// about holds the subjects of each clause. It is nil for a way that compares none.
	about []about
	// owned is set once some claim is stated, and settled once every claim has had its turn.
	owned, settled bool
	verdicts       []verdict
}

// owner is the weightiest claim that a word helps to state.
type owner struct {
	point *point
	size  int
}

// cell is what one clause or list item holds of a claim.
type cell struct {
	letters uint64
	keyed   bool
}

// sight is a claim aligned with one place in an answer.
type sight struct {
	*view
	claim *claim
	// place is the clauses or items that are looked at, and found the stretch of them from the first hit to the last.
	place, found doc.Span
	// pro holds each slot's best hit, and con a hit against each slot that has no firm one.
	pro, con []*hit
}

// isTaken reports whether a word belongs to another point.
func (v *view) isTaken(word int) bool {
	// A comparison says something of both its sides.
	return v.settled && v.owners[word].point != nil && v.owners[word].point != v.point && (v.about == nil || v.about[v.Words[word].Clause].standard == 0)
}

// outweighed reports whether all that states a point is part of a longer one, as 直线 is of 直线职能.
func (v *view) outweighed(p *point, support doc.Span) bool {
	owners := v.owners[support.First:support.End]
	return !slices.ContainsFunc(owners, func(o owner) bool { return o.point == p }) &&
		!slices.ContainsFunc(owners, func(o owner) bool { return o.point != nil && o.size <= len(p.wordings[0][0].letters) })
}

func (v *view) unitsOf(c *claim) []doc.Span {
	if c.item {
		return v.items
	}
	return v.clauses
}

// fill notes which of a claim's characters each clause or item has. A synonym counts for the characters of its word.
func (v *view) fill(c *claim) []cell {
	v.cells = cleared(v.cells, len(v.unitsOf(c)))
	cellOf := func(h *hit) *cell {
		if c.item {
			return &v.cells[v.Words[h.First].Item]
		}
		return &v.cells[v.Words[h.First].Clause]
	}
	for bit, l := range c.letters {
		hits := v.hitsOf(l.key)
		for i := range hits {
			if !v.isTaken(hits[i].First) {
				cellOf(&hits[i]).letters |= 1 << bit
			}
		}
	}
	for _, s := range c.slots {
		hits := v.hitsOf(s.key)
		for i := range hits {
			if h := &hits[i]; !v.isTaken(h.First) {
				cell := cellOf(h)
				if cell.keyed = true; h.relation.firm() {
					cell.letters |= s.letters
				}
				if v.Clauses[v.Words[h.First].Clause].Cues&(lexicon.Negator|lexicon.Preventer) != 0 {
					cell.letters |= c.denial
				}
			}
		}
	}
	return v.cells
}

func lettersIn(cells []cell, from, to int) (letters uint64) {
	for _, c := range cells[max(from, 0):min(to, len(cells))] {
		letters |= c.letters
	}
	return letters
}

// plainerBy is how much more of a claim a contradiction must address than any agreement does.
const plainerBy = 0.15

// observeClaim finds the place in an answer that best states a claim, and the plainest contradiction of it.
func (v *view) observeClaim(c *claim) Observation {
	cells, units := v.fill(c), v.unitsOf(c)
	var best, worst Observation
	at := -1
	for u := range cells {
		if cells[u] == (cell{}) {
			continue
		}
		o := Observation{Support: doc.Span{First: units[u].First, End: units[min(u+c.reach, len(units)-1)].End}}
		if cells[u].keyed {
			o = v.observeFrom(c, units[u:])
		}
		if o.Fault.Reason != "" {
			if cells[u].letters = 0; o.Signals[Opposed]+o.Signals[Refuted] > worst.Signals[Opposed]+worst.Signals[Refuted] {
				worst = o
			}
			continue
		}
		// The prompt's own words show nothing by themselves.
		if cells[u].letters&c.fresh == 0 && c.fresh != 0 && o.Signals[Wording] < addressedShare && v.Unknown(units[u]) == 0 {
			cells[u].letters = 0
			continue
		}
		if !v.fits(c, v.Words[units[u].First].Clause) {
			continue
		}
		if o.Signals[Characters] = c.share(lettersIn(cells, u, u+c.reach+1)); o.closeness() > best.closeness() {
			best, at = o, u
		}
	}
	if at >= 0 {
		best.Signals[Fresh] = c.freshShare(lettersIn(cells, at, at+c.reach+1))
		best.Signals[Nearby] = c.share(lettersIn(cells, at-1, at+c.reach+2))
	}
	best.Signals[Scattered] = c.share(lettersIn(cells, 0, len(cells)))
	return weigh(best, worst)
}

// observeFrom aligns a claim with the units that start a list. If the last of them ends in no punctuation, only in a
// space or a line break, the claim may be completed in the next.
func (v *view) observeFrom(c *claim, units []doc.Span) Observation {
	last := min(c.reach, len(units)-1)
	o := v.align(c, units[0].Join(units[last])).observe()
	for more := 0; more < mostBreaks && !o.IsStated() && o.Signals[Wording]+o.Signals[Opposed] > 0 && v.breaksSoftly(units[:min(last+2, len(units))], more) && last+1 < len(units); more++ {
		last++
		if longer := v.align(c, units[0].Join(units[last])).observe(); longer.IsStated() {
			o = longer
		}
	}
	return o
}

// mostBreaks is the most stray spaces and line breaks that one claim is followed across.
const mostBreaks = 3

// breaksSoftly reports whether more than so many of some units end in nothing but a space or a line break.
func (a *Answer) breaksSoftly(units []doc.Span, than int) bool {
	for _, unit := range units[1:] {
		if end := a.Words[unit.First-1].End; a.Words[unit.First].Start == end+1 && unicode.IsSpace(a.Text.Runes[end]) {
			than--
		}
	}
	return than < 0
}

// weigh sets the best support for a claim against the plainest contradiction.
func weigh(support, contradiction Observation) Observation {
	opposed := contradiction.Signals[Opposed]
	switch {
	case opposed == 0:
	case contradiction.Fault.Reason == why.Hedged:
		return contradiction
	case !support.IsStated() && opposed > (support.Signals[Wording]+support.Signals[Frame])/2+plainerBy:
		support.Fault, support.Signals[Opposed], support.Signals[Refuted] = contradiction.Fault, opposed, contradiction.Signals[Refuted]
	default:
		support.Signals[Disputed] = opposed
	}
	return support
}

// align gives each slot its own hit in a place.
func (v *view) align(c *claim, place doc.Span) *sight {
	v.pro, v.con = cleared(v.pro, len(c.slots)), cleared(v.con, len(c.slots))
	s := &sight{view: v, claim: c, place: place, pro: v.pro, con: v.con}
	for i, slot := range c.slots {
		hits := v.hitsIn(slot.key, place)
		for j := range hits {
			if h := &hits[j]; !h.relation.opposes() && !v.isTaken(h.First) && s.prefers(i, h) {
				s.pro[i] = h
			}
		}
	}
	s.yieldToExact()
	for i, slot := range c.slots {
		hits := v.hitsIn(slot.key, place)
		for j := 0; j < len(hits) && !s.isFirm(i); j++ {
			if h := &hits[j]; h.relation.opposes() && !v.isTaken(h.First) && !s.uses(h) {
				s.con[i] = h
			}
		}
	}
	for i := range c.slots {
		for _, h := range [2]*hit{s.pro[i], s.con[i]} {
			if h != nil {
				s.found = s.found.Join(h.Span)
			}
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

// uses reports whether a firm hit overlaps another.
func (s *sight) uses(h *hit) bool {
	return slices.ContainsFunc(s.pro, func(p *hit) bool { return p != nil && p.relation.firm() && p.start < h.stop && h.start < p.stop })
}

func (s *sight) isFirm(i int) bool { return s.pro[i] != nil && s.pro[i].relation.firm() }

// covers reports whether a word of the answer is a hit on the claim, for it or against it.
func (s *sight) covers(word int) bool {
	holds := func(h *hit) bool { return h != nil && h.First <= word && word < h.End }
	return slices.ContainsFunc(s.pro, holds) || slices.ContainsFunc(s.con, holds)
}

// strangers counts the weighty words of the place that are not the claim's, and those of them that the prompt gives.
func (s *sight) strangers() (all, prompted int) {
	for i := s.place.First; i < s.place.End; i++ {
		if s.Words[i].Weighty() && !s.covers(i) && !s.isTaken(i) {
			if all++; s.marks[i]&given != 0 {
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
		return o
	}
	o := s.measure(stance.converse)
	if !s.fits(s.claim, s.Words[s.place.First].Clause) {
		return s.misattributed(o)
	}
	if o.IsStated() && !s.settled {
		s.own()
	} else if slot, instead := s.replacement(o); !instead.Empty() {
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
		if likeness < 1 && c.novel && (slot.given || !c.item && !c.Words[slot.word].Weighty() || slot.weight <= lightVerbWeight) {
			lacksGiven = true
		} else if likeness < 1 && slot.weight > lacking {
			lacking, o.Lacks = slot.weight, keys[slot.key].text
		}
	}
	strangers, prompted := s.strangers()
	o.Signals[Focus] = o.Signals[Wording] * float64(filled) / float64(max(filled+strangers, 1))
	// A word that may go unsaid must not have another in its place.
	if o.Lacks == "" && (!lacksGiven || strangers == prompted && !s.displacesGiven()) && (converse || s.keepsOrder()) {
		o.Signals[Stated] = 1
	}
	return o
}

// displacesGiven reports whether a stranger stands where the claim has a word that may go unsaid.
func (s *sight) displacesGiven() bool {
	for i := range s.claim.slots {
		if !s.isFirm(i) && !s.standIn(i).Empty() {
			return true
		}
	}
	return false
}

func (s *sight) own() {
	s.owned = true
	for i, h := range s.pro {
		for word := 0; s.isFirm(i) && word < h.End-h.First; word++ {
			if o := &s.owners[h.First+word]; len(s.claim.letters) > o.size {
				*o = owner{s.point, len(s.claim.letters)}
			}
		}
	}
}
