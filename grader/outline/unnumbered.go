package outline

import (
	"slices"
	"strings"

	"zhubi/grader/objective"
	"zhubi/grader/scheme"
)

// unnumbered places an answer by its separators, or failing that by its words.
func unnumbered(t text, nodes []*Node) *placing {
	p := newPlacing(len(nodes))
	if t = withoutLead(t); t.empty() {
		return p
	}
	blanks, list := nodes[0].style == scheme.Blank, atoms(t)
	texts := bySeparators(t, list, nodes)
	terse := !slices.ContainsFunc(texts, func(t text) bool { return len(t.runes) > shortTerm })
	sure := texts != nil && (blanks || terse || areBrief(nodes))
	if sure && !blanks {
		texts = byCues(texts, nodes)
	} else if !sure && list != nil {
		texts = t.pieces(align(t, list, nodes))
		sure = blanks && !slices.ContainsFunc(texts, text.empty)
	}
	copy(p.texts, texts)
	for i, n := range nodes {
		if p.unplaced[i] = !sure; !sure && n.isProse() {
			p.texts[i] = t
		}
	}
	return p
}

// isProse reports whether a node is a part that is written out, and so can be marked on more text than is meant for it.
func (n *Node) isProse() bool {
	return n.style != scheme.Blank && !n.guide.brief && !n.guide.isBlank && (n.Parts == nil || n.Parts[0].style != scheme.Blank)
}

// takesOneSign reports whether one character answers a node, so that such answers may be run together.
func (n *Node) takesOneSign() bool {
	return n.Type == objective.SingleChoice || n.Type == objective.TrueFalse
}

// bySeparators cuts an answer into just one text for each node, or returns nil.
func bySeparators(t text, list []piece, nodes []*Node) []text {
	texts := bySemicolons(t, len(nodes))
	if each := signs(t, len(nodes)); texts == nil && each != nil && !slices.ContainsFunc(nodes, func(n *Node) bool { return !n.takesOneSign() }) {
		return t.pieces(each)
	}
	if words := byWords(t, nodes); words != nil {
		return words
	}
	gaps := []joint{gapJoint}
	if nodes[0].style == scheme.Blank {
		gaps = append(gaps, gapJoint|spaceJoint)
	}
	for _, joints := range gaps {
		if spaced := t.pieces(cutAt(list, joints)); len(spaced) == len(nodes) && !slices.ContainsFunc(texts, text.empty) && fitBetweenGaps(spaced, nodes) {
			return spaced
		}
	}
	if texts == nil && areBrief(nodes) {
		return t.pieces(cutInto(list, len(nodes), termCuts, len(t.runes)))
	}
	return texts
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
