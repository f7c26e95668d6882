package doc

import (
	"slices"
	"strings"

	"zhubi/nlp"
	"zhubi/nlp/lexicon"
)

// Number is one that starts an item, at runes[Start:End].
type Number struct{ Value, Start, End int }

// Reader reads texts with one set of dictionaries. It is safe for concurrent use.
type Reader struct {
	Segmenter *nlp.Segmenter
	// Terms may be nil.
	Terms *nlp.Terms
	// Numbering finds the numbers that start items.
	Numbering func(runes []rune) []Number
}

// ReadString normalises a text and reads it.
func (r Reader) ReadString(text string) *Doc { return r.Read(nlp.Normalise(text)) }

// Read cuts normalised text into words and clauses, and finds what is denied.
func (r Reader) Read(text nlp.Text) *Doc {
	tokens, numbers, lists := r.Segmenter.Tokens(text, r.Terms), r.Numbering(text.Runes), lexicon.Default()
	d := &Doc{Text: text, Words: make([]Word, 0, len(tokens)), Clauses: make([]Clause, 0, len(tokens)/6+1)}
	for _, number := range numbers {
		d.Numbers = append(d.Numbers, number.Value)
	}
	equation := slices.ContainsFunc(tokens, func(t nlp.Token) bool { return t.Text == "=" && nlp.IsHan(d.RuneAt(t.Start-1)) })
	pending := sentenceBreak
	for i, token := range tokens {
		for len(numbers) > 0 && numbers[0].End <= token.Start {
			numbers = numbers[1:]
		}
		if len(numbers) > 0 && token.Start >= numbers[0].Start && token.End <= numbers[0].End {
			pending = sentenceBreak
			continue
		}
		w := d.classify(token, lists, equation)
		strength, keep := d.breakAt(&w, tokens[i+1:])
		if pending = max(pending, strength); keep {
			d.add(w, pending)
			pending = noBreak
		}
	}
	for i := range d.Clauses {
		d.markDenials(&d.Clauses[i])
	}
	return d
}

// classify makes a word. A circled number that is not numbering names something, and the signs of an equation in
// words are words.
func (d *Doc) classify(token nlp.Token, lists *lexicon.Lexicon, equation bool) Word {
	w := Word{Token: token}
	switch token.Kind {
	case nlp.Word:
		w.Class = lists.Class(token.Text)
	case nlp.Punctuation:
		w.Class = lists.Class(token.Text) & lexicon.Cues
	}
	r := d.Text.Runes[token.Start]
	if r >= '①' && r <= '⑳' || equation && token.Kind == nlp.Punctuation && strings.ContainsRune("=+-×÷*", r) && nlp.IsHan(d.RuneAt(token.End)) {
		w.Kind = nlp.Latin
	}
	return w
}

func (d *Doc) add(w Word, after breakStrength) {
	if after >= clauseBreak {
		sentence := 0
		if len(d.Clauses) > 0 {
			sentence = d.Clauses[len(d.Clauses)-1].Sentence
			// What follows a colon belongs to its heading.
			if after == sentenceBreak && d.RuneAt(d.Words[len(d.Words)-1].End) != ':' {
				sentence++
			}
		}
		d.Clauses = append(d.Clauses, Clause{Span: Span{First: len(d.Words)}, Sentence: sentence})
	}
	if after >= itemBreak {
		d.Items++
	}
	w.Clause, w.Item = len(d.Clauses)-1, d.Items-1
	d.Words = append(d.Words, w)
	c := &d.Clauses[w.Clause]
	c.End, c.Cues = len(d.Words), c.Cues|w.Class
}

type breakStrength int

const (
	noBreak breakStrength = iota
	itemBreak
	clauseBreak
	sentenceBreak
)

// breakAt says what boundary a token marks, and whether it is a word as well.
func (d *Doc) breakAt(w *Word, rest []nlp.Token) (strength breakStrength, keep bool) {
	if w.Kind == nlp.Punctuation && !w.Is(lexicon.Item) {
		if strength := d.punctuationBreak(w, rest); strength != noBreak {
			return strength, strength == itemBreak
		}
	}
	switch spaced := d.RuneAt(w.Start-1) == ' '; {
	case w.Is(lexicon.Turn):
		return clauseBreak, true
	case w.Is(lexicon.Item):
		return itemBreak, true
	case spaced && d.RuneAt(w.End) == ':' && w.Kind != nlp.Quantity:
		return sentenceBreak, true // a label starts a new entry
	case spaced && nlp.IsHan(d.RuneAt(w.Start)) && nlp.IsHan(d.RuneAt(w.Start-2)):
		return clauseBreak, true
	}
	return noBreak, true
}

func (d *Doc) punctuationBreak(w *Word, rest []nlp.Token) breakStrength {
	switch w.Text {
	case "。", ";", "!", "?", "\n":
		return sentenceBreak
	case ".":
		if nlp.IsHan(d.RuneAt(w.Start - 1)) {
			return sentenceBreak
		}
		return clauseBreak
	case ",":
		if len(d.Clauses) > 0 && (d.endsCondition() || d.continuesProportion(rest)) {
			return itemBreak
		}
		return clauseBreak
	case ":", "—":
		return clauseBreak
	}
	return noBreak
}

// endsCondition reports whether the open clause is a condition, which makes one claim with its consequence.
func (d *Doc) endsCondition() bool {
	open := d.Clauses[len(d.Clauses)-1]
	return open.Cues&(lexicon.If|lexicon.When) != 0 && !slices.ContainsFunc(d.In(open.Span), func(w Word) bool { return w.Text == "," }) &&
		(d.Has(Span{open.First, open.First + 2}, lexicon.If) || d.Words[open.End-1].Is(lexicon.When))
}

// The most words in the first half of 越…，越…, and before the second 越.
const longestProportion, longestProportionLead = 12, 8

// continuesProportion reports whether a comma stands inside 越…，越…, which is one claim.
func (d *Doc) continuesProportion(rest []nlp.Token) bool {
	open := d.Clauses[len(d.Clauses)-1]
	if open.End-open.First > longestProportion {
		return false
	}
	runes := d.Runes(open.Span)
	if at := slices.Index(runes, '越'); at < 0 || slices.Contains(runes[at+1:], '越') {
		return false
	}
	for _, token := range rest[:min(len(rest), longestProportionLead)] {
		if token.Kind == nlp.Punctuation {
			break
		}
		if strings.Contains(token.Text, "越") {
			return true
		}
	}
	return false
}
