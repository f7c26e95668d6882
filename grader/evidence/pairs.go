package evidence

import (
	"slices"

	"zhubi/nlp/doc"
	"zhubi/nlp/lexicon"
	"zhubi/nlp/parser"
)

// role is the part that a word, or the phrase it belongs to, plays for a predicate.
type role struct {
	// predicate is a word's place, or -1.
	predicate int
	relation  parser.Relation
}

// longestParsed is the longest clause, in words, whose roles are compared.
const longestParsed = 60

// rolesOf returns the role of each of a claim's words, or nil where roles cannot be exchanged.
func (q *Question) rolesOf(c *claim) []role {
	if q.Parser == nil || len(c.slots) < 3 || len(c.Words) > longestParsed {
		return nil
	}
	return q.parse(c.Doc, c.All())
}

// parse returns the roles of a span's words, from its dependency pairs. Predicates index the whole text.
func (q *Question) parse(d *doc.Doc, s doc.Span) []role {
	texts, roles := make([]string, s.End-s.First), make([]role, s.End-s.First)
	for i, w := range d.In(s) {
		texts[i], roles[i].predicate = string(d.Text.Runes[w.Start:w.End]), -1
	}
	pairs := q.Parser.Parse(texts).Pairs()
	for _, pair := range pairs {
		if pair.Relation <= parser.Target {
			roles[pair.Dependent] = role{s.First + pair.Head, pair.Relation}
		}
	}
	// Modifiers come before their heads, so going backwards passes a role down a chain of them.
	for _, pair := range slices.Backward(pairs) {
		if pair.Relation == parser.Modifier && roles[pair.Dependent].predicate < 0 {
			roles[pair.Dependent] = roles[pair.Head]
		}
	}
	return roles
}

// isOrdered reports whether it may matter which of two slots comes first. It does not where they are coordinated,
// joined by a word such as 等于, or two changes that are tied together.
func (s *sight) isOrdered(a, b int) bool {
	c := s.claim
	x, y := &c.slots[a], &c.slots[b]
	first, second := &c.Words[x.word], &c.Words[y.word]
	if !s.isFirm(a) || !s.isFirm(b) || x.repeated || y.repeated || s.pro[a].First == s.pro[b].First || !first.Weighty() || !second.Weighty() {
		return false
	}
	tied := c.cues&lexicon.Varying != 0 && s.question.keys[x.key].polar && s.question.keys[y.key].polar
	return first.Item == second.Item && !tied && !c.Has(doc.Span{First: x.word, End: len(c.Words)}, lexicon.Mutual)
}

// exchanged returns two slots whose words have changed roles, or -1: they stand in each other's settings, as in
// 把梨花比作雪花, or the parser gives each the other's relation to their predicate. The place is parsed only when its order
// or voice differs from the claim's.
func (s *sight) exchanged() (int, int) {
	c := s.claim
	if s.question.Parser == nil || s.place.End-s.place.First > longestParsed {
		return -1, -1
	}
	passive := s.Has(s.place, lexicon.Passive) != (c.cues&lexicon.Passive != 0)
	var roles []role
	for b := range c.slots {
		for a := range b {
			x, y := s.pro[a], s.pro[b]
			if x == nil || y == nil || y.start > x.start && !passive || !s.isOrdered(a, b) {
				continue
			}
			if c.settingOf(a) != c.settingOf(b) && settingOf(s.Doc, x.start, x.stop) == c.settingOf(b) && settingOf(s.Doc, y.start, y.stop) == c.settingOf(a) {
				return a, b
			}
			predicate := s.predicateOf(a, b)
			if predicate < 0 {
				continue
			}
			if roles == nil {
				roles = s.question.parse(s.Doc, s.place)
			}
			roleOf := func(h *hit) role { return roles[min(h.End, s.place.End)-1-s.place.First] }
			if roleOf(x) == (role{predicate, c.roles[c.slots[b].word].relation}) && roleOf(y) == (role{predicate, c.roles[c.slots[a].word].relation}) {
				return a, b
			}
		}
	}
	return -1, -1
}

// predicateOf returns the answer's word for the predicate that gives two slots different roles, or -1.
func (s *sight) predicateOf(a, b int) int {
	c := s.claim
	if c.roles == nil {
		return -1
	}
	x, y := c.roles[c.slots[a].word], c.roles[c.slots[b].word]
	at := slices.IndexFunc(c.slots, func(s slot) bool { return s.word == x.predicate })
	if at < 0 || x.predicate != y.predicate || x.relation == y.relation || !s.isFirm(at) {
		return -1
	}
	return s.pro[at].First
}

// keepsOrder reports whether no two participants of one predicate come in the other order without a passive to
// account for it. An item in the prompt's own words must also stand together, since the answer may be quoting those.
func (s *sight) keepsOrder() bool {
	if s.claim.item && !s.claim.novel {
		return s.found.End-s.found.First <= len(s.claim.Words)
	}
	if s.Has(s.place, lexicon.Passive) != (s.claim.cues&lexicon.Passive != 0) {
		return true
	}
	for b := range s.claim.slots {
		for a := range b {
			if s.isFirm(a) && s.isFirm(b) && s.pro[b].start < s.pro[a].start && s.isOrdered(a, b) && s.predicateOf(a, b) >= 0 {
				return false
			}
		}
	}
	return true
}
