package parser

import (
	"iter"

	"zhubi/nlp"
)

const none = -1

// word is a node, folded, with what pair extraction has worked out about it.
type word struct {
	Node
	firstChild, nextSibling int
	marker                  string // its preposition
	role                    Relation
	negation, negated       bool // is a negating word; is negated
	passive                 bool // what precedes it is its object
	disposal                bool // has its object before it, after 把
	// own holds a dependent in each role, and borrowed a word elsewhere that fills the role.
	own, borrowed [unrelated]int
}

// sentence is a working copy of a tree.
type sentence []word

func newSentence(t Tree) sentence {
	var empty [unrelated]int
	for i := range empty {
		empty[i] = none
	}
	s := make(sentence, len(t))
	for i, node := range t {
		node.Word = nlp.Fold(node.Word)
		s[i] = word{Node: node, firstChild: none, nextSibling: none, negation: negations()[node.Word], own: empty, borrowed: empty}
	}
	return s
}

// link fills in children and markers, once the heads are final.
func (s sentence) link() {
	for i := len(s) - 1; i >= 0; i-- {
		w := &s[i]
		if w.Head == none {
			continue
		}
		head := &s[w.Head]
		w.nextSibling, head.firstChild = head.firstChild, i
		if w.Relation == "case" && i < w.Head && head.marker == "" && w.Tag != "PART" {
			head.marker = w.Word
		}
	}
}

func (s sentence) children(head int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := s[head].firstChild; i != none && yield(i); i = s[i].nextSibling {
		}
	}
}

// describes reports whether a word has a subject or a copula, which makes a predicate even of a noun.
func (s sentence) describes(i int) bool {
	for c := range s.children(i) {
		if s[c].Relation == "cop" || s[c].Relation == "nsubj" {
			return true
		}
	}
	return false
}

func (w *word) predicate() bool { return w.Tag == "VERB" || w.Tag == "ADJ" }

func (w *word) nominal() bool {
	switch w.Tag {
	case "NOUN", "PROPN", "PRON", "NUM", "X", "SYM":
		return true
	}
	return w.Tag == "PART" && !oneOf(w.Word, "的 之 地 得 了 所")
}

func (w *word) content() bool {
	switch w.Relation {
	case "punct", "mark", "mark:rel", "mark:adv", "cc", "cop", "aux", "aux:pass", "discourse", "det", "clf", "compound:ext":
		return false
	case "case":
		return w.Tag == "PART" && w.nominal() // a prefix, such as the 正 of 正电荷
	}
	if w.negation {
		return w.firstChild != none && w.predicate()
	}
	return w.nominal() || w.predicate() || w.Tag == "ADV"
}

// topicRole is the role of what the clause is about.
func (w *word) topicRole() Relation {
	if w.passive {
		return Object
	}
	return Subject
}

func (w *word) argument(role Relation) int { return max(w.own[role], w.borrowed[role]) }

func (w *word) borrow(role Relation, i int) {
	if w.argument(role) == none {
		w.borrowed[role] = i
	}
}

// attach gives a word a new head. If that head was below the word, it first takes the word's place, so no cycle forms.
func (s sentence) attach(dependent, head int, relation string) {
	if dependent == head {
		return
	}
	for above := s[head].Head; above != none; above = s[above].Head {
		if above == dependent {
			s[head].Head, s[head].Relation = s[dependent].Head, s[dependent].Relation
			break
		}
	}
	s[dependent].Head, s[dependent].Relation = head, relation
}
