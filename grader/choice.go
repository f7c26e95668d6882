package grader

import (
	"math/bits"
	"strings"
)

// choosing are the words with which an answer makes its choice.
var choosing = []string{"选", "选择", "选用", "应选", "采用", "用", "使用", "宜", "宜用", "适宜", "适合", "应", "应该", "应当", "更", "最好"}

// isBareChoice reports whether a clause has at most one word besides the question's and the topics', and heads nothing.
func (e *evidence) isBareChoice(c clause, t topics) bool {
	others := 0
	for i := c.first; i < c.end; i++ {
		if named, end := t.namedAt(e.passage, i); named != 0 {
			i = end - 1
		} else if e.words[i].weighty() && !e.given[i] {
			others++
		}
	}
	return others <= 1 && e.runeAt(e.words[c.end-1].End) != ':'
}

// judgeChoice compares the topic that an answer chooses with a conclusion's. It reports false if either is unclear.
func (e *evidence) judgeChoice(p *point, s *scope) (finding, bool) {
	want := p.topic()
	if bits.OnesCount32(uint32(want)) != 1 || p.wordings[0][0].negative || e.grader().without.Vetoes {
		return finding{}, false
	}
	opening := true
	for c, clause := range e.clauses {
		if e.copied[c] || s.excludes(c) || e.has(clause.first, clause.end, "答") && clause.end == clause.first+1 {
			continue
		}
		chooses := opening && e.isBareChoice(clause, s.topics) ||
			e.has(clause.first, clause.end, choosing...) && (opening || e.has(clause.first, clause.first+1, "所以", "因此", "故", "综上", "应", "应该", "应当", "应选", "选"))
		opening = false
		chosen := s.topics.favoured(e.passage, clause)
		if !chooses || bits.OnesCount32(uint32(chosen)) != 1 || e.has(clause.first, clause.end, "若", "如果", "假如", "若是", "因为", "由于") {
			continue
		}
		f := finding{coverage: 1, first: clause.first, end: clause.end}
		if chosen != want {
			f.coverage, f.fault, f.expected, f.found = 0, Confused, s.topics.name(want), s.topics.name(chosen)
		}
		return f, true
	}
	return finding{}, false
}

// favoured returns the topics that a clause speaks for: those that it names, apart from any that it denies or ranks lower.
func (t topics) favoured(p *passage, c clause) (set topicSet) {
	first, end := c.first, c.end
	if at := comparisonIn(p, first, end); at >= 0 && p.has(at, at+1, "不如", "不及") {
		first = at
	} else if at >= 0 {
		end = at
	}
	if c.negators > 0 || p.has(first, end, "差", "慢", "低", "不好") {
		return 0
	}
	for i := first; i < end; i++ {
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
	if bits.OnesCount32(uint32(set)) != 1 {
		return 0
	}
	return set
}
