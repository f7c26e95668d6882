package parser

import "strings"

// longestClause bounds how far a repair looks, which keeps the work linear.
const longestClause = 40

// clause is the stretch s[start:end] between punctuation marks.
type clause struct {
	sentence
	start, end int
}

// repair rebuilds the constructions that a function word announces. Word order settles those more reliably than the
// parser does, and the treebank itself annotates them in several ways.
func (s sentence) repair() {
	start := 0
	for end := 0; end <= len(s); end++ {
		if end == len(s) || end-start == longestClause || isPause(s[end].Word) {
			clause{s, start, end}.repair()
			start = end + 1
		}
	}
}

func (c clause) repair() {
	s := c.sentence
	for i := c.start; i < c.end-1; i++ {
		switch w := &s[i]; {
		case w.Word == "比" && (w.Tag == "ADP" || i > c.start && s[i-1].Word != "的"):
			c.rebuild(i, c.quality(i), "比")
		case oneOf(w.Word, "没有 不如") && s[i+1].nominal() && s[c.lastWord()].Tag == "ADJ":
			if quality := c.lastWord(); c.rebuild(i, quality, "比") {
				w.Tag, w.negation = "ADV", true // 甲没有乙高
			}
		case w.Word == "把" && w.Tag != "NOUN", w.Word == "将" && c.startsPhrase(i+1):
			if verb := c.verbAfter(i + 1); c.rebuild(i, verb, "把") {
				s[verb].disposal = true
			}
		case w.Word == "被":
			verb := c.verbAfter(i)
			s[verb].passive = c.rebuild(i, verb, "被")
		case oneOf(w.Word, "受 受到") && oneOf(s[c.lastWord()].Word, "影响 控制 限制 制约 支配 调节"):
			s[c.lastWord()].passive = c.rebuild(i, c.lastWord(), "被")
		case w.negation && s[i+1].Tag == "VERB" && (i+2 == c.end || s[i+2].Word != "的"):
			c.replace(i, i+1)
		case w.Word == "由":
			c.rebuildFrom(i)
		case oneOf(w.Word, "从 向") && (i == c.start || s[i-1].Tag != "VERB"):
			if verb := c.verbAfter(i + 1); s[verb].Tag == "VERB" {
				c.rebuild(i, verb, w.Word)
			}
		case w.Tag == "VERB" && oneOf(w.Word, "绕 围绕 沿 沿着 随 随着 用 以 对 通过 按 与"):
			if verb := c.verbAfter(i + 1); s[verb].Head == i && s[verb].Relation == "ccomp" {
				c.rebuild(i, verb, w.Word) // the phrase is not the second verb's subject
			}
		case isComparison(w.Word), s[i+1].Word == "于" && isComparison(w.Word+"于"):
			c.rebuildComparison(i)
		case isCopula(w.Word) && w.Tag == "VERB" && w.Relation != "mark":
			c.demoteCopula(i)
		case w.Relation == "cop" && w.Head > i && w.Head < c.end:
			c.attachSubject(w.Head, i)
		case w.Tag == "VERB" && w.Relation == "compound":
			c.promoteVerb(i)
		}
	}
}

// startsPhrase reports whether a noun phrase begins at i.
func (c clause) startsPhrase(i int) bool {
	w := &c.sentence[i]
	return w.nominal() || oneOf(w.Relation, "amod det acl:relcl") || c.sentence[i-1].Tag == "ADP"
}

// verbAfter finds the first verb after i that is not inside a noun phrase, or failing that the clause's last word.
func (c clause) verbAfter(i int) int {
	s := c.sentence
	for j := i + 1; j < c.end-1; j++ {
		inPhrase := s[j+1].Word == "的" && j+2 < c.end && s[i].Word != "被" || s[j].Relation == "compound" || s[j].Relation == "amod"
		if s[j].Tag == "VERB" && !inPhrase && !isLink(s[j].Word) || isLink(s[j+1].Word) && s[j+1].Word != "向" && !s[j].nominal() {
			return j
		}
	}
	return c.lastWord()
}

func (c clause) lastWord() int {
	last := c.end - 1
	for last > c.start && (oneOf(c.sentence[last].Word, "的 了") || c.sentence[last].Tag == "PUNCT") {
		last--
	}
	return last
}

// quality finds the predicate of a 比 at i: an adjective if there is one, or else a verb.
func (c clause) quality(i int) int {
	s := c.sentence
	for j := i + 2; j < c.end; j++ {
		if s[j].Tag == "ADJ" && (j >= c.lastWord() || s[j+1].Word != "的" && s[j+1].Tag != "NOUN") {
			return j
		}
	}
	verb := c.verbAfter(i + 1)
	for j := i + 2; j < verb; j++ {
		if s[j].Tag == "ADJ" && s[j-1].nominal() && s[j+1].Word == "的" {
			return j // 比甲高的物体
		}
	}
	return verb
}

// rebuild makes "SUBJECT preposition PHRASE … predicate" depend on the predicate, and marks the phrase.
func (c clause) rebuild(preposition, predicate int, marker string) bool {
	s := c.sentence
	if predicate <= preposition {
		return false
	}
	end := preposition + 1
	for end < predicate && !oneOf(s[end].Word, "从 向 往 在 与 对 用 通过 先 更") {
		end++
	}
	phrase := c.phraseHead(preposition+1, end)
	if phrase == none && marker != "被" {
		return false
	}
	c.replace(preposition, predicate)
	if phrase != none {
		s.attach(phrase, predicate, "obl")
		s[phrase].marker = marker
	}
	c.makePredicate(predicate, preposition)
	return true
}

// rebuildFrom tells the 由 of 由甲变为乙 from that of 由甲组成.
func (c clause) rebuildFrom(i int) {
	s := c.sentence
	verb := c.verbAfter(i + 1)
	directed := verb < c.lastWord() && s.objectRole(verb) == Target
	for _, w := range s[i:max(verb, i)] {
		directed = directed || w.Word == "向" || w.Word == "往"
	}
	if directed {
		c.rebuild(i, verb, "从")
	} else if c.rebuild(i, verb, "被") {
		s[verb].passive = true
	}
}

func (c clause) rebuildComparison(verb int) {
	s := c.sentence
	end := verb + 1
	for end < c.end && s[end].Tag != "SCONJ" && !oneOf(s[end].Word, "且 并且 而 时") && !isComparison(s[end].Word) &&
		(s[end].Word != "的" || s[end].Head != verb) {
		end++
	}
	if standard := c.phraseHead(verb+1, end); standard != none {
		s.attach(standard, verb, "obj")
		c.makePredicate(verb, verb)
		s[verb].negated = strings.HasPrefix(s[verb].Word, "不") // as in 不小|于
	}
}

// promoteVerb reads "NOUN VERB NOUN" as a statement where the parser made one long compound of a whole clause.
func (c clause) promoteVerb(verb int) {
	s := c.sentence
	for i := c.start; i < c.end; i++ {
		if i != verb && (s[i].predicate() || s[i].Tag == "AUX") {
			return
		}
	}
	if object := c.phraseHead(verb+1, c.end); object != none && verb > c.start && s[verb-1].nominal() && s[verb+1].nominal() {
		s.attach(object, verb, "obj")
		c.attachSubject(verb, verb)
	}
}

func (c clause) makePredicate(predicate, edge int) {
	s := c.sentence
	if !s[predicate].predicate() {
		s[predicate].Tag = "VERB"
	}
	if !s[predicate].content() {
		s[predicate].Relation = "xcomp"
	}
	c.attachSubject(predicate, edge)
}

// attachSubject gives a predicate the adverbs and the subject that stand just before s[edge].
func (c clause) attachSubject(predicate, edge int) {
	s := c.sentence
	for ; edge > c.start && (s[edge-1].negation || oneOf(s[edge-1].Tag, "ADV AUX SCONJ")) && s[edge-1].Word != "的"; edge-- {
		s.attach(edge-1, predicate, "mark")
	}
	if edge == c.start || !s[edge-1].nominal() && s[edge-1].Word != "的" {
		return
	}
	subject := c.phraseHead(c.start, edge)
	if subject == none {
		return
	}
	w := &s[subject]
	if w.marker == "" && !strings.HasSuffix(w.Relation, "tmod") && (w.Head == none || w.Head >= edge || w.Head < c.start) && !c.followsPreposition(subject) {
		s.attach(subject, predicate, "nsubj")
	}
}

func (c clause) followsPreposition(head int) bool {
	for _, w := range c.sentence[c.start:head] {
		if w.Head == head && w.Tag == "ADP" {
			return true
		}
	}
	return false
}

// phraseHead finds the head of the noun phrase that ends s[start:end]: its last noun, or the first conjunct.
// A phrase with no noun, as when a term is mistaken for a verb, is headed by its last content word.
func (c clause) phraseHead(start, end int) int {
	s := c.sentence
	head := none
	for i := end - 1; i >= start; i-- {
		if s[i].nominal() {
			head = i
			break
		}
		if head == none && s[i].predicate() {
			head = i
		}
	}
	for head != none && s[head].Relation == "conj" && s[head].Head >= start && s[head].Head < head {
		head = s[head].Head
	}
	return head
}

// replace hands a word's place, and its dependents in this clause, to another.
func (c clause) replace(old, heir int) {
	s := c.sentence
	s.attach(old, heir, "mark")
	for i := c.start; i < c.end; i++ {
		if s[i].Head == old {
			s.attach(i, heir, s[i].Relation)
		}
	}
}

// demoteCopula makes the complement the head where the treebank has 是 as a verb.
func (c clause) demoteCopula(copula int) {
	s := c.sentence
	for i := copula + 1; i < c.end; i++ {
		if s[i].Head == copula && oneOf(s[i].Relation, "obj xcomp ccomp") {
			c.replace(copula, i)
			s[copula].Relation = "cop"
			return
		}
	}
}
