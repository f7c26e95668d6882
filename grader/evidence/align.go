package evidence

import (
	"cmp"
	"slices"
	"unicode"

	"zhubi/grader/scheme"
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
	// owned is set once some claim owns words, and settled once every claim has had its turn.
	owned, settled bool
	// grip is what another point needs to take a word from this one.
	grip     float64
	verdicts []verdict
	// sight is the latest alignment.
	sight sight
}

// owner is the point whose claim a word most plainly speaks to.
type owner struct {
	point *point
	// grip is the share of that claim that stands with the word. For a stated claim it is 1, and a little more the longer that is.
	grip float64
}

// cell is what one clause or list item holds of a claim.
type cell struct {
	letters uint64
	// keyed is the share of the claim whose words have any hit there, for or against.
	keyed float64
}

// sight is a claim aligned with one place in an answer.
type sight struct {
	*view
	claim *claim
	// place is the clauses or items that are looked at, and found the stretch of them from the first hit to the last.
	place, found doc.Span
}

const (
	// ownedShare is the least of a claim that makes its words its own.
	ownedShare = 0.55
	// firmerBy is how much firmer another point's grip must be to take a word.
	firmerBy = 0.1
)

// isTaken reports whether a word belongs to another point. A comparison says something of both its sides.
func (v *view) isTaken(word int) bool {
	if !v.settled {
		return false
	}
	o := &v.owners[word]
	return o.grip > v.grip && o.point != v.point && (v.about == nil || v.about[v.Words[word].Clause].standard == 0)
}

// touchesTaken reports whether any evidence on a point lies in another's words.
func (v *view) touchesTaken(p *point) bool {
	v.point = p
	taken := func(key int) bool {
		return slices.ContainsFunc(v.hitsOf(key), func(h hit) bool { return v.isTaken(h.First) })
	}
	return slices.ContainsFunc(p.claims, func(c *claim) bool {
		return slices.ContainsFunc(c.letters, func(l letter) bool { return taken(l.key) }) || slices.ContainsFunc(c.slots, func(s slot) bool { return taken(s.key) })
	})
}

// outweighed reports whether all that states a point is part of a longer one, as 分裂 is of 减数分裂.
func (v *view) outweighed(p *point, support doc.Span) bool {
	owners := v.owners[support.First:support.End]
	return !slices.ContainsFunc(owners, func(o owner) bool { return o.point == p || o.point != nil && o.grip <= p.wordings[0][0].grip() })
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
			// A small word shares a character with a divided point only by chance.
			if word := hits[i].First; !v.isTaken(word) && (v.way.Style == scheme.Prose || v.Words[word].Weighty()) {
				cellOf(&hits[i]).letters |= 1 << bit
			}
		}
	}
	for _, s := range c.slots {
		var last *cell
		hits := v.hitsOf(s.key)
		for i := range hits {
			if h := &hits[i]; !v.isTaken(h.First) {
				cell := cellOf(h)
				if cell != last {
					cell.keyed, last = cell.keyed+s.weight/c.weight, cell
				}
				if h.relation.firm() {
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

// alignedShare is the least of a claim's words for which a place is aligned with it, unless it is the closest.
const alignedShare = 0.35

// observeClaim finds the place in an answer that best states a claim, and the plainest contradiction of it.
func (v *view) observeClaim(c *claim) Observation {
	cells, units := v.fill(c), v.unitsOf(c)
	closest := v.closest(c, cells)
	var best, worst Observation
	at := -1
	for u := range cells {
		if u != closest && (cells[u].keyed == 0 || keyedIn(cells, u, u+c.reach+1) < alignedShare && !v.runsOn(c, cells[u:], units[u:], 1)) {
			continue
		}
		o := Observation{Support: units[u]}
		if cells[u].keyed > 0 {
			o = v.observeFrom(c, cells[u:], units[u:])
		}
		if o.Fault.Reason != "" {
			if cells[u].letters = 0; o.Signals[Opposed]+o.Signals[Refuted] > worst.Signals[Opposed]+worst.Signals[Refuted] {
				worst = o
			}
			continue
		}
		o.Signals[Characters] = c.share(lettersIn(cells, u, u+c.reach+1))
		if o.closeness() > best.closeness() && (cells[u].letters != 0 || o.Signals[Wording] >= addressedShare) && v.fits(c, v.Words[units[u].First].Clause) {
			best, at = o, u
		}
	}
	if at >= 0 {
		best.Signals[Fresh] = c.freshShare(lettersIn(cells, at, at+c.reach+1))
		best.Signals[Nearby] = c.share(lettersIn(cells, at-1, at+c.reach+2))
	}
	best.Signals[Scattered] = c.share(lettersIn(cells, 0, len(cells)))
	best.Signals[Strewn] = max(best.Signals[Scattered]-best.Signals[Characters], 0)
	return weigh(best, worst)
}

// closest returns the unit on the claim's subject that has most of it, or -1. It first empties the units that hold
// nothing but the prompt's own words, which show nothing by themselves.
func (v *view) closest(c *claim, cells []cell) int {
	at, most, units := -1, 0.0, v.unitsOf(c)
	for u, cell := range cells {
		if cell.letters == 0 && cell.keyed == 0 {
			continue
		}
		if cell.letters&c.fresh == 0 && c.fresh != 0 && cell.keyed < addressedShare && v.Unknown(units[u]) == 0 {
			cells[u].letters = 0
		} else if share := cell.keyed + c.share(cell.letters); share > most && v.fits(c, v.Words[units[u].First].Clause) {
			at, most = u, share
		}
	}
	return at
}

func keyedIn(cells []cell, from, to int) (share float64) {
	for _, c := range cells[from:min(to, len(cells))] {
		share += c.keyed
	}
	return share
}

// observeFrom aligns a claim with the units that start a list. A stray space or line break may have cut the claim in
// two, so it may also be completed in the next.
func (v *view) observeFrom(c *claim, cells []cell, units []doc.Span) Observation {
	o := v.align(c, units[0].Join(units[min(c.reach, len(units)-1)])).observe()
	for more := 1; more <= mostBreaks && !o.IsStated(); more++ {
		if !v.runsOn(c, cells, units, more) {
			continue
		}
		if longer := v.align(c, units[0].Join(units[c.reach+more])).observe(); longer.IsStated() {
			o = longer
		}
	}
	return o
}

const (
	// mostBreaks is the most stray spaces and line breaks that one claim is followed across.
	mostBreaks = 3
	// completeShare is the least of a claim's words that can state it.
	completeShare = 0.75
)

// runsOn reports whether a claim could be complete in so many more units than its own wording takes, with as many of
// them ending in nothing but a space or a line break.
func (a *Answer) runsOn(c *claim, cells []cell, units []doc.Span, more int) bool {
	last := c.reach + more
	if last >= len(units) || cells[last].keyed == 0 || keyedIn(cells, 0, last+1) < completeShare {
		return false
	}
	for _, unit := range units[1 : last+1] {
		if end := a.Words[unit.First-1].End; a.Words[unit.First].Start == end+1 && unicode.IsSpace(a.Text.Runes[end]) {
			more--
		}
	}
	return more <= 0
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

// strangers counts the weighty words in a part of the place that are not the claim's, and those of them that the prompt gives.
func (s *sight) strangers(within doc.Span) (all, prompted int) {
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
			if all++; s.marks[i]&given != 0 || s.Words[i].Is(lexicon.Former|lexicon.Latter) {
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
	strangers, _ := s.strangers(s.place)
	o.Signals[Focus] = o.Signals[Wording] * float64(filled) / float64(max(filled+strangers, 1))
	// A word that may go unsaid must not have another in its place.
	if o.Lacks == "" && lacksGiven {
		o.Lacks = s.displaced()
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
	strangers, prompted := s.strangers(s.items[s.Words[s.found.First].Item].Join(s.items[s.Words[s.found.End-1].Item]))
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

// grip returns how firmly a stated claim holds its words.
func (c *claim) grip() float64 { return 1 + float64(len(c.letters))/maxLetters }

// own claims the words that are aligned, until every claim has had its turn.
func (s *sight) own(grip float64) {
	// The pieces of an explanation share their words freely.
	if s.settled || grip < ownedShare || grip < 1 && s.way.Style == scheme.Prose {
		return
	}
	s.owned = true
	for i, h := range s.pro {
		for word := 0; s.isFirm(i) && word < h.End-h.First; word++ {
			if o := &s.owners[h.First+word]; grip > o.grip {
				*o = owner{s.point, grip}
			}
		}
	}
}
