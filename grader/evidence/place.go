package evidence

import (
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

// cell is what one clause or list item holds of a claim.
type cell struct {
	letters uint64
	// keyed is the share of the claim whose words have any hit there, for or against.
	keyed float64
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
			o = v.observeUnit(c, cells, u)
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

// observeUnit reads a claim in one unit, or with the words that it shares with a neighbour if it leaves the claim open.
func (v *view) observeUnit(c *claim, cells []cell, unit int) Observation {
	o := v.observeFrom(c, cells[unit:], v.unitsOf(c)[unit:])
	if o.Fault.Reason == "" && !o.IsStated() {
		if shared, stated := v.observeShared(c, cells, unit); stated {
			return shared
		}
	}
	return o
}

// observeFrom aligns a claim with the units that start a list. A stray space or line break may have cut the claim in
// two, so it may also be completed in the next.
func (v *view) observeFrom(c *claim, cells []cell, units []doc.Span) Observation {
	s := v.align(c, units[0].Join(units[min(c.reach, len(units)-1)]))
	if first, last, straddles := s.straddled(); straddles {
		return v.observeApart(c, first, last)
	}
	o := s.observe()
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
