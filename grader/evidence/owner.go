package evidence

import (
	"slices"

	"zhubi/grader/scheme"
	"zhubi/nlp/doc"
)

// owner is the point whose claim a word most plainly speaks to.
type owner struct {
	point *point
	// grip is the share of that claim that stands with the word. For a stated claim it is 1, and a little more the longer that is.
	grip float64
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
