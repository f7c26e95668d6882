package grader

import (
	"slices"

	"zhubi/grader/scheme"
)

// sections returns the sub-question that each clause answers, or 0, and whether that is certain. It is nil if nothing tells.
func (e *evidence) sections(parts []*part) (sections []int, certain bool) {
	if len(parts) < 2 {
		return nil, false
	}
	brief := !slices.ContainsFunc(parts, func(p *part) bool { return !p.isBrief() })
	if sections, certain = e.numberedSections(len(parts), brief); sections != nil {
		return sections, certain
	}
	// Without numbers, a sentence answers the prompt whose word it opens with. A value or one word needs only a clause.
	sections = make([]int, len(e.clauses))
	for c, clause := range e.clauses {
		goesOn := c > 0 && !brief && clause.sentence == e.clauses[c-1].sentence
		for i := clause.first; i < clause.end && sections[c] == 0 && (brief || i < clause.first+2); i++ {
			asks := func(p *part) bool { return slices.Contains(p.promptWords, e.words[i].Text) }
			if at := slices.IndexFunc(parts, asks); e.words[i].weighty() && (!brief || !e.expected[i]) && at >= 0 && !slices.ContainsFunc(parts[at+1:], asks) && (!goesOn || parts[at].asksForValue()) {
				sections[c] = parts[at].Number
			}
		}
		if goesOn && sections[c] == 0 {
			sections[c] = sections[c-1]
		}
	}
	if slices.ContainsFunc(sections, func(s int) bool { return s != 0 }) {
		return sections, brief
	}
	// Failing that, one-word answers are in order.
	if !brief || len(e.clauses) != len(parts) {
		return nil, false
	}
	for c := range sections {
		sections[c] = c + 1
	}
	return sections, true
}

func (p *part) asksForValue() bool { return len(p.ways) > 0 && p.ways[0].count(scheme.Result) > 0 }

// isBrief reports whether a part is answered by a word or two.
func (p *part) isBrief() bool {
	return len(p.ways) > 0 && len(p.ways[0].points) == 1 && len(p.ways[0].keys) <= 2
}

// numberedSections follows the answer's outermost numbering, if it can be the sub-questions'.
func (p *passage) numberedSections(parts int, brief bool) (sections []int, certain bool) {
	if p.markers == nil {
		return nil, false
	}
	style := p.markers[0].Style
	markers := slices.DeleteFunc(slices.Clone(p.markers), func(m scheme.Marker) bool { return m.Style != style })
	seen := make([]bool, parts+1)
	for _, m := range markers {
		if m.Number > parts || seen[m.Number] || len(markers) == 1 && style != scheme.Bracketed {
			return nil, false
		}
		seen[m.Number] = true
	}
	// Other numbering may only count the student's own points.
	certain = style == scheme.Bracketed || (style != scheme.Circled || brief) && len(markers) == parts
	sections = make([]int, len(p.clauses))
	current := 0
	for c, clause := range p.clauses {
		for len(markers) > 0 && markers[0].Start < p.words[clause.first].End {
			current, markers = markers[0].Number, markers[1:]
		}
		sections[c] = current
	}
	return sections, certain
}
