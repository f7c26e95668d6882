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
	if sections, certain = e.numberedSections(len(parts)); sections != nil || slices.ContainsFunc(parts, func(p *part) bool { return !p.isBrief() }) {
		return sections, certain
	}
	// One-word answers are told apart by the prompt that they echo, or else by their order.
	sections = make([]int, len(e.clauses))
	for i, w := range e.words {
		if !w.weighty() || !e.given[i] || e.expected[i] || sections[w.clause] != 0 {
			continue
		}
		asks := func(p *part) bool { return slices.Contains(p.promptWords, w.Text) }
		if at := slices.IndexFunc(parts, asks); at >= 0 && !slices.ContainsFunc(parts[at+1:], asks) {
			sections[w.clause], certain = parts[at].Number, true
		}
	}
	if certain {
		return sections, true
	}
	if len(e.clauses) != len(parts) {
		return nil, false
	}
	for c := range sections {
		sections[c] = c + 1
	}
	return sections, true
}

// isBrief reports whether a part is answered by a word or two.
func (p *part) isBrief() bool {
	return len(p.ways) > 0 && len(p.ways[0].points) == 1 && len(p.ways[0].keys) <= 2
}

// numberedSections follows the answer's outermost numbering, if it can be the sub-questions'.
func (p *passage) numberedSections(parts int) (sections []int, certain bool) {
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
	certain = style == scheme.Bracketed || style != scheme.Circled && len(markers) == parts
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
