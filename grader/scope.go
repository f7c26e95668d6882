package grader

import (
	"slices"

	"zhubi/grader/scheme"
)

// scope says which clauses of an answer can speak to the points of one way.
type scope struct {
	style  scheme.Style
	topics topics
	about  []about
	// open and openEnded say that answers outside the reference can be right.
	open, openEnded bool
	// explained holds, for each clause, the largest share of any claim that it rightly states.
	explained []float64
	// owners holds, for each word, the claim that made the best use of it; nil where claims may share words.
	owners  []ownership
	reached map[*claim]attempt
	// results counts the values that the question asks for.
	results int
}

type ownership struct {
	claim    *claim
	coverage float64
}

// attempt is how a claim fared when it was first judged.
type attempt struct {
	coverage float64
	// words are the new ones that it was firmly found in.
	words []int
}

// taken reports whether a word does so much more for another claim that it is no evidence for this one.
// A claim with a word of its own may share the others.
func (s *scope) taken(word int, c *claim) bool {
	if s.owners == nil || s.owners[word].coverage < stated {
		return false
	}
	first, judged := s.reached[c]
	lost := func(word int) bool {
		return s.owners[word].claim != c && s.owners[word].coverage >= max(stated, first.coverage+0.15)
	}
	return judged && first.coverage < 0.8 && lost(word) && (first.coverage < 0.5 || !slices.ContainsFunc(first.words, func(word int) bool { return !lost(word) }))
}

// stated is the coverage from which a claim is plainly in the answer.
const stated = 0.65

// about is what a clause is about.
type about struct {
	// topics is empty when the clause may be about any.
	topics topicSet
	// named is set when the clause's own sentence says so.
	named bool
	// standard is the topic that the clause compares another with.
	standard topicSet
}

type fit int

const (
	fits fit = iota
	// unsure clauses seem to belong to another topic.
	unsure
	// elsewhere clauses name another topic.
	elsewhere
)

// named returns the topics that an answer speaks of.
func (s *scope) named() (set topicSet) {
	for _, a := range s.about {
		set |= a.topics | a.standard
	}
	return set
}

func (s *scope) fit(c *claim, clause int) fit {
	if c.topic == 0 || s.about[clause].topics == 0 || s.about[clause].topics&c.topic != 0 {
		return fits
	}
	if s.about[clause].named {
		return elsewhere
	}
	return unsure
}

// admitsValue is like fit, but lets a value stand in a clause that only inherits another topic, if the claim's own is never named.
func (s *scope) admitsValue(c *claim, clause int) bool {
	if s.fit(c, clause) == fits {
		return true
	}
	inherited := clause > 0 && s.about[clause] == s.about[clause-1]
	return inherited && !slices.ContainsFunc(s.about, func(a about) bool { return a.topics&c.topic != 0 })
}

// trace follows the topics through a passage. A topic that opens a clause holds until the next does; one mentioned in
// passing only widens what the clause may be about.
func (t topics) trace(p *passage, current about) []about {
	if t == nil {
		return nil
	}
	trail := make([]about, len(p.clauses))
	for c, clause := range p.clauses {
		if c > 0 && (clause.sentence != p.clauses[c-1].sentence || p.has(clause.first, clause.first+1, "而", "然而") || p.has(clause.first+1, clause.first+2, "是")) {
			current.named = false
		}
		var opening, passing, loose, standard topicSet
		weighty := 0
		for i := clause.first; i < clause.end; i++ {
			set, end := t.namedAt(p, i)
			if set != 0 && i > clause.first && comparisonIn(p, i-2, i) >= 0 {
				standard = set
			}
			switch {
			case set != 0 && (weighty == 0 || opening != 0 && p.has(i-1, i, "和", "与", "、", "及")):
				opening |= set
			case set != 0:
				passing |= set
			case p.words[i].weighty():
				for j := range t {
					if t[j].initial == p.text.Runes[p.words[i].Start] {
						loose |= 1 << j
					}
				}
			}
			if set != 0 || p.words[i].weighty() {
				weighty++
			}
			i = max(i, end-1)
		}
		switch {
		case opening != 0:
			current = about{topics: opening, named: true}
		case passing != 0 && !current.named:
			// 对于采用指针的链表 names its topic late.
			current = about{topics: passing | loose}
		case !current.named:
			current.topics |= loose
		}
		if trail[c] = current; current.topics != 0 {
			trail[c].topics |= passing | loose
		}
		if trail[c].standard = standard; current.named {
			current.topics |= passing &^ standard
		}
	}
	// Bare answers, one for each topic, are in the topics' order.
	if len(trail) == len(t) && len(p.words) <= 4*len(t) && !slices.ContainsFunc(trail, func(a about) bool { return a.topics != 0 }) && current.topics == 0 && p.isAnswer {
		for c := range trail {
			trail[c] = about{topics: 1 << c, named: true}
		}
	}
	return trail
}

// namedAt returns the topic with the longest name that starts at word i, and the word after the name.
func (t topics) namedAt(p *passage, i int) (set topicSet, end int) {
	rest, longest := p.text.Runes[p.words[i].Start:], 0
	for j := range t {
		for _, name := range t[j].names {
			if len(name) > longest && len(name) <= len(rest) && slices.EqualFunc(name, rest[:len(name)], func(a, b rune) bool { return a == lowerRune(b) }) {
				set, longest = 1<<j, len(name)
			}
		}
	}
	for end = i; end < len(p.words) && p.words[end].Start < p.words[i].Start+longest; {
		end++
	}
	return set, end
}
