package parser

import (
	"slices"
	"strings"
)

// Relation is the part that a pair's dependent plays for its head, whatever the wording.
type Relation uint8

// The relations of pairs.
const (
	// Subject acts, or is described: 甲 in 甲加热乙, 乙被甲加热, 甲是乙 and 甲比乙高.
	Subject Relation = iota
	// Object is acted on or changes: 乙 in 甲把乙加热, 乙由甲组成 and 乙转化为丙.
	Object
	// Standard is what the subject is compared with: 乙 in 甲比乙高 and 甲大于乙.
	Standard
	// Source follows 从 or 自.
	Source
	// Target follows 向, 到, 给, 为 or 成.
	Target
	// Modifier describes or owns a noun: 甲 in 甲的质量.
	Modifier
	// Adverbial is any other circumstance of a predicate.
	Adverbial
	// Complement is a predicate that completes another: 升高 in 使温度升高.
	Complement

	unrelated
)

func (r Relation) String() string {
	return [...]string{"subject", "object", "standard", "source", "target", "modifier", "adverbial", "complement", "none"}[min(r, unrelated)]
}

// Pair is a collocation of two content words.
type Pair struct {
	// Head and Dependent index the tree.
	Head, Dependent int
	Relation        Relation
	// Negated says that the text denies the pair. It is also set where the head is itself a negation, as in 甲没有乙.
	Negated bool
}

// Pairs returns the collocation pairs of a tree that Parse made, ordered by head and then by dependent.
func (t Tree) Pairs() []Pair {
	s := newSentence(t)
	s.repair()
	s.link()
	s.assignRoles()
	s.shareRoles()
	pairs := make([]Pair, 0, len(s))
	for i := range s {
		pairs = s.appendPairs(pairs, i)
	}
	slices.SortStableFunc(pairs, func(a, b Pair) int { return (a.Head-b.Head)*len(s) + a.Dependent - b.Dependent })
	return slices.Compact(pairs)
}

func (s sentence) appendPairs(pairs []Pair, i int) []Pair {
	w := &s[i]
	if !w.content() {
		return pairs
	}
	if w.role != unrelated && s[w.Head].content() {
		negated := s[w.Head].negated
		if w.role == Modifier || w.role == Complement {
			negated = w.negated
		}
		pairs = s.appendConjuncts(pairs, Pair{w.Head, i, w.role, negated})
	}
	for role, dependent := range w.borrowed {
		if dependent != none {
			pairs = s.appendConjuncts(pairs, Pair{i, dependent, Relation(role), w.negated && Relation(role) != Modifier})
		}
	}
	return pairs
}

// appendConjuncts adds a pair, and the same for each word coordinated with its dependent.
func (s sentence) appendConjuncts(pairs []Pair, pair Pair) []Pair {
	first := pair.Dependent
	if first != pair.Head && s[first].content() {
		pairs = append(pairs, pair)
	}
	for c := range s.children(first) {
		if s[c].Relation == "conj" && (s[c].predicate() == s[first].predicate() || !s.describes(c)) {
			pair.Dependent = c
			pairs = s.appendConjuncts(pairs, pair)
		}
	}
	return pairs
}

// assignRoles settles each word's negation and its role for its head.
func (s sentence) assignRoles() {
	for i := range s {
		s[i].role = s.roleOf(i)
		if s[i].negation {
			s.negate(i)
		}
	}
	for i := range s {
		if s[i].role != unrelated {
			s[s[i].Head].own[s[i].role] = i
		}
	}
	// In 甲转化为乙, 甲 is what changes, as it is in 把甲转化为乙.
	for i := range s {
		if w := &s[i]; w.own[Target] > i && w.own[Object] == none && w.own[Subject] != none {
			s[w.own[Subject]].role = Object
			w.own[Subject], w.own[Object], w.passive = none, w.own[Subject], true
		}
	}
}

func (s sentence) roleOf(i int) Relation {
	w := &s[i]
	if w.Head == none || !w.content() {
		return unrelated
	}
	head := &s[w.Head]
	relation, _, _ := strings.Cut(w.Relation, ":")
	if relation == "conj" || relation == "parataxis" {
		return unrelated
	}
	if role := markedRole(w.marker); role != unrelated && head.predicate() && relation != "acl" {
		return role
	}
	switch relation {
	case "nsubj", "csubj", "dislocated":
		if head.passive {
			return Object
		}
		return Subject
	case "obj", "iobj":
		return s.objectRole(w.Head)
	case "ccomp", "xcomp":
		if !s.describes(i) && (!w.predicate() || s.nominalised(i)) {
			return s.objectRole(w.Head)
		}
		return Complement
	case "advcl":
		return unrelated
	case "obl", "advmod":
		return Adverbial
	}
	if head.predicate() && relation != "compound" && head.Relation != "amod" {
		return Adverbial
	}
	return Modifier
}

// nominalised reports whether a bare verb or adjective that completes a verb is its object, as in 发送请求.
func (s sentence) nominalised(i int) bool {
	w, verb := &s[i], &s[s[i].Head]
	stem, _ := splitLast(w.Word)
	return w.firstChild == none && w.Head < i && stem != "" && verb.Tag == "VERB" && !verb.negation &&
		(w.Head == i-1 || isLink(s[i-1].Word)) && !oneOf(verb.Word, "开始 继续 进行 发生 保持 变得")
}

// markedRole gives the role that a preposition imposes.
func markedRole(marker string) Relation {
	switch marker {
	case "把", "将":
		return Object
	case "被":
		return Subject
	case "比":
		return Standard
	case "从", "自":
		return Source
	case "向", "往", "朝", "给":
		return Target
	}
	return unrelated
}

// objectRole gives the role of what follows a verb, which the verb's last character or the next word may change.
func (s sentence) objectRole(verb int) Relation {
	text := s[verb].Word
	if next := verb + 1; next < len(s) && isLink(s[next].Word) {
		text += s[next].Word
	}
	stem, last := splitLast(text)
	switch {
	case isComparison(text):
		return Standard
	case last == "自" && stem != "", text == "来源于", text == "源于":
		return Source
	case last == "成" && isChange(stem), last == "为" && (isChange(stem) || s[verb].disposal || s[verb].passive),
		oneOf(last, "到 给 向 至") && (isMotion(stem) || s[verb].disposal):
		return Target
	}
	return Object
}

// negate flips the predicate that a negating word governs.
func (s sentence) negate(i int) {
	target := i
	if s[i].Head > i && s[i].firstChild == none {
		target = s[i].Head
		if s[target].marker != "" && s[target].Head > target {
			target = s[target].Head // 不把甲加热
		}
	}
	s[target].negated = !s[target].negated
}

// shareRoles lends arguments to the predicates that leave them unsaid, from the root down.
func (s sentence) shareRoles() {
	for i := range s {
		if s[i].Head == none {
			s.shareBelow(i)
		}
	}
}

func (s sentence) shareBelow(head int) {
	h := &s[head]
	for i := range s.children(head) {
		if w := &s[i]; w.Relation == "advcl" && i < head && h.predicate() {
			h.borrow(h.topicRole(), w.own[w.topicRole()]) // 甲吸收乙放出丙, with 甲 under the first verb
		}
	}
	for i := range s.children(head) {
		w := &s[i]
		switch {
		case !w.predicate() && !s.describes(i):
			if modifier := h.own[Modifier]; w.Relation == "conj" && modifier != none && modifier < head && s[modifier+1].Word == "的" {
				w.borrow(Modifier, modifier) // 甲的质量和体积
			}
		case w.role == Modifier && (w.Tag == "VERB" && w.Relation != "compound" || w.own[Standard] != none):
			s.fillGap(i)
		case w.role == Complement && h.own[Object] > head && h.own[Object] < i:
			w.borrow(w.topicRole(), h.own[Object]) // 使温度升高
		case oneOf(w.Relation, "conj xcomp advcl parataxis"):
			if topic := h.argument(h.topicRole()); topic < i {
				w.borrow(w.topicRole(), topic)
			}
			if w.Relation == "conj" && i <= head+2 && h.Tag == "VERB" { // 吸收并转化能量
				h.borrow(Object, w.own[Object])
				w.borrow(Object, h.own[Object])
			}
		}
		if w.role == Complement && h.negated && (h.negation || w.Relation == "xcomp") {
			w.negated = !w.negated
		}
		s.shareBelow(i)
	}
}

// fillGap gives a relative clause its noun, in the role that the clause lacks.
func (s sentence) fillGap(verb int) {
	w := &s[verb]
	role := w.topicRole()
	if w.own[Subject] != none || verb > 0 && s[verb-1].Word == "所" {
		role = Object
	}
	if w.own[role] == none {
		w.borrow(role, w.Head)
		w.role = unrelated
	}
}
