package grader

import (
	"slices"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/nlp"
	"zhubi/nlp/lexicon"
)

// passage is a text cut into words and clauses: an answer, a question or a part of a reference.
type passage struct {
	text    nlp.Text
	words   []word
	clauses []clause
	// items counts the stretches between clause ends, 、 and conjunctions, in which list items are looked for.
	items   int
	markers []scheme.Marker
	// isAnswer tells a student's text from a part of the question or a reference.
	isAnswer bool
}

type word struct {
	nlp.Token
	class        lexicon.Class
	clause, item int
	denial       denial
}

// content reports whether a word can carry marks.
func (w *word) content() bool {
	return w.Kind != nlp.Punctuation && w.class&(lexicon.Stop|lexicon.Negator) == 0
}

// weighty reports whether a word says something by itself.
func (w *word) weighty() bool { return w.content() && w.class&lexicon.Light == 0 }

type clause struct {
	// first and end index the passage's words.
	first, end int
	sentence   int
	negators   int
	// distributes is set when the clause says one thing of several (都), and joined when it spans a comma.
	distributes, joined bool
}

// read analyses normalised text. Punctuation that ends a clause, and numbering, make no words.
func (g *Grader) read(text nlp.Text) *passage {
	tokens := g.segmenter.Tokens(text, g.terms)
	p := &passage{text: text, words: make([]word, 0, len(tokens)), markers: scheme.Markers(text.Runes)}
	markers := p.markers
	sentence, pending := 0, sentenceBreak
	equation := slices.ContainsFunc(tokens, func(t nlp.Token) bool { return t.Text == "=" && nlp.IsHan(p.runeAt(t.Start-1)) })
	for i, token := range tokens {
		for len(markers) > 0 && markers[0].End <= token.Start {
			markers = markers[1:]
		}
		if len(markers) > 0 && token.Start >= markers[0].Start && token.End <= markers[0].End {
			pending = sentenceBreak
			continue
		}
		strength, keep := p.breakAt(tokens, i)
		if pending = max(pending, strength); !keep {
			continue
		}
		if pending >= sentenceBreak && !p.afterHeading() {
			sentence++
		}
		if pending >= clauseBreak {
			p.clauses = append(p.clauses, clause{first: len(p.words), sentence: sentence})
		}
		if pending >= itemBreak {
			p.items++
		}
		w := word{Token: token, clause: len(p.clauses) - 1, item: p.items - 1}
		// A circled number that is not numbering names something, and the signs of an equation in words are words.
		if r := text.Runes[token.Start]; r >= '①' && r <= '⑳' || equation && token.Kind == nlp.Punctuation && isOperator(r) && nlp.IsHan(p.runeAt(token.End)) {
			w.Kind = nlp.Latin
		} else if token.Kind == nlp.Word {
			w.class = g.lexicon.Class(token.Text)
		}
		p.words, pending = append(p.words, w), noBreak
		c := &p.clauses[w.clause]
		c.end, c.joined, c.distributes = len(p.words), c.joined || w.Text == ",", c.distributes || w.Text == "都" || w.Text == "均" || w.Text == "都是"
	}
	for i := range p.clauses {
		p.markDenials(&p.clauses[i])
	}
	return p
}

func isOperator(r rune) bool { return strings.ContainsRune("=+-×÷*", r) }

func (g *Grader) readString(text string) *passage { return g.read(nlp.Normalise(text)) }

type breakStrength int

const (
	noBreak breakStrength = iota
	itemBreak
	clauseBreak
	sentenceBreak
)

// breakAt says what boundary a token marks, and whether it is a word as well.
func (p *passage) breakAt(tokens []nlp.Token, i int) (strength breakStrength, keep bool) {
	token, runes := tokens[i], p.text.Runes
	switch token.Text {
	case "。", ";", "!", "?", "\n":
		return sentenceBreak, false
	case ".":
		if token.Start > 0 && nlp.IsHan(runes[token.Start-1]) {
			return sentenceBreak, false
		}
		return clauseBreak, false
	case ",":
		if p.endsCondition() || p.continuesProportion(tokens[i+1:]) {
			return itemBreak, true
		}
		return clauseBreak, false
	case ":", "—":
		return clauseBreak, false
	case "但", "但是", "而是", "然而", "所以", "因此", "因为":
		return clauseBreak, true
	case "、", "/", "和", "与", "及", "及其", "以及", "还有", "或", "或者", "→", "+":
		return itemBreak, true
	}
	// A label after a space starts a new entry.
	if p.runeAt(token.Start-1) == ' ' && p.runeAt(token.End) == ':' && token.Kind != nlp.Quantity {
		return sentenceBreak, true
	}
	if at := token.Start; at > 1 && runes[at-1] == ' ' && nlp.IsHan(runes[at]) && nlp.IsHan(runes[at-2]) {
		return clauseBreak, true
	}
	return noBreak, true
}

// endsCondition reports whether the open clause is a condition, which makes one claim with its consequence.
func (p *passage) endsCondition() bool {
	if len(p.clauses) == 0 {
		return false
	}
	open := p.clauses[len(p.clauses)-1]
	last := len(p.words) - 1
	return !p.has(open.first, open.end, ",") && (p.has(open.first, open.first+2, "若", "如果", "假如", "一旦", "只要", "只有", "当", "每当") || p.has(last, last+1, "时", "时候"))
}

// continuesProportion reports whether a comma stands inside 越…，越…, which is one claim.
func (p *passage) continuesProportion(rest []nlp.Token) bool {
	if len(p.clauses) == 0 || len(rest) == 0 {
		return false
	}
	open := p.clauses[len(p.clauses)-1]
	if open.end-open.first > 12 || strings.Count(string(p.runes(open.first, open.end)), "越") != 1 {
		return false
	}
	for _, token := range rest[:min(len(rest), 8)] {
		if token.Kind == nlp.Punctuation {
			break
		}
		if strings.Contains(token.Text, "越") {
			return true
		}
	}
	return false
}

// afterHeading reports whether the last clause ended in a colon, so that what follows belongs to it.
func (p *passage) afterHeading() bool {
	return len(p.words) > 0 && p.runeAt(p.words[len(p.words)-1].End) == ':'
}

// runeAt returns 0 outside the text.
func (p *passage) runeAt(at int) rune {
	if at < 0 || at >= len(p.text.Runes) {
		return 0
	}
	return p.text.Runes[at]
}

// runes returns the normalised text of words[first:end].
func (p *passage) runes(first, end int) []rune {
	return p.text.Runes[p.words[first].Start:p.words[end-1].End]
}

// span returns the original text of words[first:end].
func (p *passage) span(first, end int) *Span {
	start, stop, text := p.text.Span(p.words[first].Start, p.words[end-1].End)
	return &Span{start, stop, text}
}

func (p *passage) clauseWords(c int) []word { return p.words[p.clauses[c].first:p.clauses[c].end] }

// has reports whether words[first:end] hold any of the given ones.
func (p *passage) has(first, end int, texts ...string) bool {
	for i := max(first, 0); i < min(end, len(p.words)); i++ {
		if slices.Contains(texts, p.words[i].Text) {
			return true
		}
	}
	return false
}
