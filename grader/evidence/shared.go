package evidence

import (
	"slices"

	"zhubi/nlp/doc"
)

// observeShared reads an item that leaves the rest of a claim to a neighbour, as 光照 does in 光照、热量充足 and 工业 in
// 发展农业和工业. It reports whether the two together state the claim.
func (v *view) observeShared(c *claim, cells []cell, item int) (Observation, bool) {
	if !c.item || c.reach > 0 || v.settled {
		return Observation{}, false
	}
	for _, step := range [2]int{1, -1} {
		lender := v.lenderTo(cells, item, step)
		if lender < 0 {
			continue
		}
		s := v.align(c, v.items[item].Join(v.items[lender]))
		// An item that says something of its own needs no loan, and one that has only the lent words is a second keyword.
		if s.saysMoreIn(v.items[item]) || !s.saysMoreIn(v.items[lender]) || !s.borrows(v.items[item], v.items[lender]) {
			continue
		}
		if o := s.observe(); o.IsStated() {
			return o, true
		}
	}
	return Observation{}, false
}

// lenderTo returns the nearest item on one side that has words of the claim, or -1. It is in the same clause, and only
// items of one word lie between.
func (v *view) lenderTo(cells []cell, item, step int) int {
	clauseOf := func(item int) int { return v.Words[v.items[item].First].Clause }
	for at := item + step; at >= 0 && at < len(cells) && clauseOf(at) == clauseOf(item) && max(at-item, item-at) <= mostSharers; at += step {
		if cells[at].keyed > 0 {
			return at
		}
		if v.weightyIn(v.items[at]) != 1 {
			break
		}
	}
	return -1
}

// mostSharers is the most items that borrow from one.
const mostSharers = 5

func (v *view) weightyIn(s doc.Span) (count int) {
	for i := s.First; i < s.End; i++ {
		if v.Words[i].Weighty() {
			count++
		}
	}
	return count
}

// saysMoreIn reports whether a span has a weighty word that fills no slot.
func (s *sight) saysMoreIn(span doc.Span) bool {
	for i := span.First; i < span.End; i++ {
		if s.Words[i].Weighty() && !slices.ContainsFunc(s.pro, func(h *hit) bool { return h != nil && h.First <= i && i < h.End }) {
			return true
		}
	}
	return false
}

// borrows reports whether the claim is found partly in an item, and partly at the lender's far end, which is all that
// a series can share.
func (s *sight) borrows(item, lender doc.Span) bool {
	if !s.found.Overlaps(item) {
		return false
	}
	if lender.First > item.First {
		return s.found.End > lender.First && s.weightyIn(doc.Span{First: s.found.End, End: lender.End}) == 0
	}
	return s.found.First < lender.End && s.weightyIn(doc.Span{First: lender.First, End: s.found.First}) == 0
}

// longestPhrase is the most words in a statement that students part from the next with 、 and not a comma.
const longestPhrase = 3

// straddled returns two items that hold a short claim between them, yet share nothing, since each is a statement of
// its own: 光照充足 is not in 光照差、热量充足.
func (s *sight) straddled() (first, last doc.Span, straddles bool) {
	if c := s.claim; c.Items > 1 || len(c.Words) > longestPhrase || s.found.Empty() {
		return first, last, false
	}
	first, last = s.items[s.Words[s.found.First].Item], s.items[s.Words[s.found.End-1].Item]
	isStatement := func(item doc.Span) bool {
		return s.weightyIn(item) <= longestPhrase && s.saysMoreIn(item) && !slices.Contains(s.Runes(item), '的')
	}
	return first, last, first != last && s.Words[last.First].Text == "、" && isStatement(first) && isStatement(last)
}

// observeApart reads a claim in each of two items, and returns a fault in either, or else the closer one.
func (v *view) observeApart(c *claim, first, last doc.Span) Observation {
	a, b := v.align(c, first).observe(), v.align(c, last).observe()
	if a.Fault.Reason != "" || b.Fault.Reason == "" && a.closeness() >= b.closeness() {
		return a
	}
	return b
}
