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
	if o.Root.Parts == nil && (o.verbatim || o.Root.Type != Subjective || !strings.Contains(answer, "\n")) {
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
	brief := !slices.ContainsFunc(nodes, func(n *Node) bool { return !n.guide.brief })
	switch {
	case !withoutBoilerplate(lead).empty() || strays > 0:
		return false
	case nodes[0].style == scheme.Blank || brief:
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

// unnumbered places an answer by its separators, or failing that by its words.
func unnumbered(t text, nodes []*Node) *placing {
	p := newPlacing(len(nodes))
	if t = withoutLead(t); t.empty() {
		return p
	}
	brief := !slices.ContainsFunc(nodes, func(n *Node) bool { return !n.guide.brief })
	blanks := nodes[0].style == scheme.Blank
	list := atoms(t)
	texts := bySemicolons(t, len(nodes))
	if spaced := t.pieces(cutAt(list, gapJoint)); len(spaced) == len(nodes) && !slices.ContainsFunc(texts, text.empty) && fitBetweenGaps(spaced, nodes) {
		texts = spaced
	}
	if texts == nil && brief {
		texts = t.pieces(cutInto(list, len(nodes), termCuts, len(t.runes)))
	}
	terse := !slices.ContainsFunc(texts, func(t text) bool { return len(t.runes) > shortTerm })
	sure := texts != nil && (brief || blanks || terse)
	if sure && !blanks {
		texts = byCues(texts, nodes)
	}
	if !sure && list != nil {
		texts = t.pieces(align(t, list, nodes))
		sure = blanks && !slices.ContainsFunc(texts, text.empty)
	}
	copy(p.texts, texts)
	for i, n := range nodes {
		if p.unplaced[i] = !sure; !sure && !blanks && !n.guide.brief && !n.guide.isBlank && (n.Parts == nil || n.Parts[0].style != scheme.Blank) {
			p.texts[i] = t
		}
	}
	return p
}

// fitBetweenGaps reports whether only written answers hold semicolons, so that those need not be what parts the answers.
func fitBetweenGaps(texts []text, nodes []*Node) bool {
	for i, t := range texts {
		if nodes[i].guide.brief && slices.Contains(t.runes, ';') {
			return false
		}
	}
	return true
}

// withoutLead drops an opening 答：, and nothing else, since a separator at the start stands for an empty blank.
func withoutLead(t text) text {
	if found := t.find(boilerplate()); found != nil && t.slice(0, found[0][0]).empty() {
		return t.from(found[0][1])
	}
	return t
}

func (t text) pieces(list []piece) (texts []text) {
	for _, p := range list {
		texts = append(texts, t.slice(p.start, p.end))
	}
	return texts
}

// bySemicolons cuts an answer that has just so many places between semicolons, empty ones included. Otherwise it returns nil.
func bySemicolons(t text, count int) []text {
	for _, marks := range []string{"┋", ";"} {
		var texts []text
		start := 0
		for i := range len(t.runes) + 1 {
			if i == len(t.runes) || strings.ContainsRune(marks, t.runes[i]) {
				texts, start = append(texts, t.slice(start, i)), i+1
			}
		}
		if len(texts) == count || len(texts) == count+1 && texts[count].empty() {
			return texts[:count]
		}
	}
	return nil
}

// byCues puts brief answers in the order of the prompts that they repeat, if each repeats a different one.
func byCues(texts []text, nodes []*Node) []text {
	ordered := make([]text, len(nodes))
	for _, t := range texts {
		at := cued(pairs(t.runes), nodes)
		if at < 0 || ordered[at].runes != nil {
			return texts
		}
		ordered[at] = t
	}
	return ordered
}
