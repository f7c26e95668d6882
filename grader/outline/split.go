package outline

import (
	"slices"
	"strings"

	"zhubi/grader/scheme"
)

// Share is the stretch of an answer that belongs to one leaf.
type Share struct {
	// Text is the original's, from code point Start on, but for line breaks inside sentences, which are zero-width
	// spaces. It is empty if the leaf was not answered.
	Text  string
	Start int
	// Unplaced is set when the answer does not make plain which of its words are meant for the leaf.
	Unplaced bool
}

// Split returns a share of an answer for each of Leaves. Where written parts are answered without their numbers, each
// is given all the text that has no place.
func (o *Outline) Split(answer string) []Share {
	if o.Root.Parts == nil && (o.verbatim || o.Root.Type != Subjective || !strings.Contains(strings.TrimSpace(answer), "\n") || !isPaged(answer)) {
		return []Share{{Text: answer}}
	}
	t := newText(answer)
	s := splitter{original: withoutMargins(t)}
	if o.Root.Parts == nil {
		return []Share{{Text: string(s.original)}}
	}
	// Working may come first, under the same numbers.
	if key, found := afterKeyLead(t); found && numbered(key, o.Root.Parts) != nil && len(labels(key)) >= len(o.Root.Parts) {
		t = key
	}
	if texts := o.leafByLeaf(t); texts != nil {
		for _, share := range texts {
			s.add(share, false)
		}
	} else {
		s.split(o.Root, t, false)
	}
	return s.shares
}

// leafByLeaf reads an answer that runs through all the leaves, heedless of the parts.
func (o *Outline) leafByLeaf(t text) []text {
	count := len(o.Leaves)
	if count == len(o.Root.Parts) {
		return nil
	}
	all := labels(t)
	if all == nil && o.Root.guide.brief {
		return bySemicolons(t, count)
	}
	if len(all) < count {
		return nil
	}
	same := inStyle(all, all[0].Style)
	if run := longestRun(same); len(same) != count || len(run) != count || run[0].Number != 1 {
		return nil
	}
	_, list := sections(t, same)
	var texts []text
	for _, s := range list {
		texts = append(texts, s.body)
	}
	return texts
}

type splitter struct {
	original []rune
	shares   []Share
}

func (s *splitter) add(t text, unplaced bool) {
	share := Share{}
	if t = t.trim(); len(t.runes) > 0 {
		start, end, _ := t.source.Span(t.at[0], t.at[len(t.at)-1]+1)
		share = Share{string(s.original[start:end]), start, unplaced}
	}
	s.shares = append(s.shares, share)
}

func (s *splitter) split(n *Node, t text, unplaced bool) {
	if n.Parts == nil {
		s.add(t, unplaced)
		return
	}
	p := numbered(t, n.Parts)
	if p == nil {
		p = unnumbered(t, n.Parts)
	}
	n.reorder(p.texts)
	for i, part := range n.Parts {
		s.split(part, p.texts[i], unplaced || p.unplaced[i])
	}
}

// placing gives each of some nodes its text.
type placing struct {
	texts    []text
	unplaced []bool
}

func newPlacing(count int) *placing { return &placing{make([]text, count), make([]bool, count)} }

// numbered follows an answer's numbering, if it is the nodes' own. Otherwise it returns nil.
func numbered(t text, nodes []*Node) *placing {
	all := labels(t)
	own := nodes[0].style
	used := slices.DeleteFunc(styles(all), func(style scheme.MarkerStyle) bool { return style == own })
	// Numbers other than 1, 2, 3… cannot be the student's own points, in whatever style.
	for _, first := range slices.Compact([]int{nodes[0].number, 1}) {
		for _, style := range append([]scheme.MarkerStyle{own}, used...) {
			same := inStyle(all, style)
			picked, strays := outer(t, same, first, first+len(nodes)-1)
			lead, list := sections(t, picked)
			complete := len(list) == len(nodes) && strays == 0
			if saySomething(list) && (first > 1 || style == own && nodes[0].number == 1 || canNumber(style, nodes, lead, complete, strays)) {
				return place(lead, list, first, nodes)
			}
		}
	}
	return nil
}

// canNumber reports whether labels that are not the paper's own number its parts, and not the student's points.
func canNumber(style scheme.MarkerStyle, nodes []*Node, lead text, complete bool, strays int) bool {
	switch {
	case !withoutBoilerplate(lead).empty() || strays > 0:
		return false
	case nodes[0].style == scheme.Blank || areBrief(nodes):
		return complete || style != scheme.Circled || !nodes[0].parent.guide.circled
	}
	return complete && style != scheme.Circled
}

// place gives each node its section. What stands before the first number answers the nodes before it.
func place(lead text, list []section, first int, nodes []*Node) *placing {
	p := newPlacing(len(nodes))
	answered := len(nodes)
	for _, s := range list {
		p.texts[s.number-first], answered = s.body, min(answered, s.number-first)
	}
	if lead = withoutBoilerplate(lead); answered == 1 {
		p.texts[0] = lead
	} else if answered > 1 {
		before := unnumbered(lead, nodes[:answered])
		copy(p.texts, before.texts)
		copy(p.unplaced, before.unplaced)
	}
	// A part whose number is missing may have been run into the one before.
	for i := answered + 1; i < len(nodes); i++ {
		skipped := !slices.ContainsFunc(list, func(s section) bool { return s.number-first == i })
		if skipped && p.texts[i-1].holdsKeyOf(nodes[i], nodes[i-1]) {
			p.unplaced[i-1] = true
		}
	}
	return p
}

// holdsKeyOf reports whether an answer to one node has half of what only another's key says.
func (t text) holdsKeyOf(other, own *Node) bool {
	words, only, found := pairs(t.runes), 0, 0
	for p := range other.guide.expected {
		if !own.guide.expected[p] && !other.guide.asked[p] {
			if only++; words[p] {
				found++
			}
		}
	}
	return found > 0 && 2*found >= only
}
