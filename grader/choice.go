package grader

import (
	"slices"
	"strings"
)

// choosing are the words with which an answer makes its choice.
var choosing = []string{"选", "选择", "选用", "应选", "采用", "宜", "宜用", "适宜", "适合", "应", "应该", "应当"}

// judgeChoice compares the topic that an answer chooses with a conclusion's. It reports false if either is unclear.
// The choice is the last that is made in so many words, or else a bare name that opens the answer.
func (e *evidence) judgeChoice(p *point, s *scope) (f finding, made bool) {
	want := p.topic()
	if want.count() != 1 || p.wordings[0][0].negative || e.grader().without.Vetoes {
		return f, false
	}
	var choice topicSet
	opening := true
	for c, clause := range e.clauses {
		if e.copied[c] || e.has(clause.first, clause.end, "答") && clause.end == clause.first+1 {
			continue
		}
		others := e.otherWords(clause, s.topics)
		bare := opening && others == 0 && e.runeAt(e.words[clause.end-1].End) != ':' && !e.has(clause.first, clause.end, "与", "对于", "相比", "比", "虽然", "更")
		// A second bare name is a hedge, which the rules for any claim deal with.
		if named, end := s.topics.namedAt(e.passage, clause.first); choice != 0 && named&^choice != 0 && end == clause.end && e.runeAt(e.words[end-1].End) != ':' {
			return finding{}, false
		}
		opening = false
		if !bare && (others > 2 || !e.has(clause.first, clause.end, choosing...)) || e.has(clause.first, clause.end, "若", "如果", "假如", "若是", "因为", "由于", "虽然", "时", "的话") {
			continue
		}
		if chosen := s.topics.favoured(e.passage, clause); chosen.count() == 1 {
			f = finding{coverage: 1, first: clause.first, end: clause.end, unsure: f.unsure || choice != 0 && choice != chosen}
			choice = chosen
		}
	}
	if choice != 0 && choice != want {
		f.coverage, f.fault, f.expected, f.found = 0, Confused, s.topics.name(want), s.topics.name(choice)
	}
	return f, choice != 0
}

// otherWords counts the weighty words of a clause that are neither the question's nor a topic's.
func (e *evidence) otherWords(c clause, t topics) (count int) {
	for i := c.first; i < c.end; i++ {
		if named, end := t.namedAt(e.passage, i); named != 0 {
			i = end - 1
		} else if e.words[i].weighty() && !e.given[i] && t.abbreviatedBy(e.words[i].Text) == 0 {
			count++
		}
	}
	return count
}

// favoured returns the topics that a clause names, unless it denies or compares them.
func (t topics) favoured(p *passage, c clause) (set topicSet) {
	if comparisonIn(p, c.first, c.end) >= 0 || slices.ContainsFunc(p.words[c.first:c.end], func(w word) bool { return w.denial != affirmed }) || c.negators > 0 {
		return 0
	}
	for i := c.first; i < c.end; i++ {
		named, stop := t.namedAt(p, i)
		if named == 0 {
			named = t.abbreviatedBy(p.words[i].Text)
		}
		set, i = set|named, max(i, stop-1)
	}
	return set
}

// abbreviatedBy returns the one topic whose name holds a word, if only one does.
func (t topics) abbreviatedBy(text string) (set topicSet) {
	for j := range t {
		if len(text) > len("一") && strings.Contains(string(t[j].names[0]), text) {
			set |= 1 << j
		}
	}
	if set.count() != 1 {
		return 0
	}
	return set
}
