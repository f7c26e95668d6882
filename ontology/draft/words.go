package draft

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"zhubi/nlp"
	"zhubi/nlp/lexicon"
)

// word is a token with the parts that it can play in a term.
type word struct {
	nlp.Token
	nlp.Entry
	// written keeps the case of Latin letters.
	written string
	// role is its universal part of speech in this sentence, where the dictionary has one tag for all its uses.
	role  string
	class lexicon.Class
	// spaced says that a space comes before it.
	spaced bool
}

func (p *Paper) words(written string) []word {
	text := nlp.Normalise(unwrap(written))
	tokens, isCode := p.segmenter.Tokens(text, p.terms), code.MatchString(written)
	words, spelt := make([]word, len(tokens)), make([]string, len(tokens))
	for i, token := range tokens {
		spelt[i] = token.Text
	}
	for i, node := range p.parser.Parse(spelt) {
		token := tokens[i]
		w := word{token, p.segmenter.Lookup(token.Text), token.Text, node.Tag, lexicon.Default().Class(token.Text), i > 0 && tokens[i-1].End < token.Start}
		switch {
		case token.Kind == nlp.Latin:
			if w.written = string(text.Runes[token.Start:token.End]); isCode || !isName(w.written) {
				w.class |= lexicon.Stop
			}
		case token.Kind == nlp.Term:
			w.class, w.role = 0, "NOUN"
		case p.vocabulary.terms[w.Text] && w.Frequency < rare && w.length() > 1:
			w.role = "NOUN"
		case isLinkWord(w.Text) || isComparison(p.segmenter, w.Text) || strings.Trim(w.Text, ordinals) == "":
			w.class |= lexicon.Stop
		}
		words[i] = w
	}
	return words
}

// code is a sign of a program, whose names are its writer's own: a statement that ends in a call, or a block.
var code = regexp.MustCompile(`\w\([^()\p{Han}]*\)\s*[;{]|;\s*}`)

// wrappedLine is a line that runs to the margin and ends in mid-sentence, as in text that was copied from a page.
var wrappedLine = regexp.MustCompile(`(\S{16}\p{Han})\r?\n`)

func unwrap(text string) string { return wrappedLine.ReplaceAllString(text, "$1") }

// ordinals name the things in a question, as letters do: 甲组, 植株乙.
const ordinals = "甲乙丙丁戊己庚辛壬癸"

func (w word) length() int { return w.End - w.Start }

// isContent reports whether the word could be anywhere in a term.
func (w word) isContent() bool {
	return !isSeparator(w) && w.class&lexicon.Stop == 0 && (w.class&lexicon.Negator == 0 || w.class&lexicon.NarrowNegator != 0)
}

// isNoun includes affixes, such as 率 and 逆, and the verbs that name a process in this sentence.
func (w word) isNoun() bool {
	if w.Kind == nlp.Latin {
		return w.isContent()
	}
	// The dictionary knows times, numbers, positions and pronouns better than the tagger does.
	return w.isContent() && slices.Contains([]string{"NOUN", "PROPN", "PART"}, w.role) && !slices.Contains([]string{"t", "m", "mq", "f", "r"}, w.Tag)
}

// modifies reports whether a word that is no noun belongs to the term that goes on with next. A common verb takes what
// follows as its object, as in 提高效率, unless that is a suffix, as in 继承制.
func (w word) modifies(next word) bool {
	switch {
	case !w.isContent() || !next.isNoun():
		return false
	case w.role == "VERB":
		return (next.role == "PART" || w.Tag == "vn" && w.Frequency < rare) && w.length() > 1 && w.class&lexicon.Light == 0
	}
	return w.role == "ADJ" && (w.Tag == "b" || w.length() == 1) && w.class&lexicon.Light == 0
}

// isComparison finds the likes of 越大 and 较低, which the dictionary has as words.
func isComparison(segmenter *nlp.Segmenter, text string) bool {
	runes := []rune(text)
	if len(runes) != 2 || lexicon.Default().Class(string(runes[0]))&lexicon.Degree == 0 {
		return false
	}
	scale := string(runes[1])
	return segmenter.Lookup(scale).Tag == "a" || lexicon.Default().Class(scale)&(lexicon.Much|lexicon.Little) != 0
}

// isName tells a word or an abbreviation from a symbol, which is short, has a digit or doubles its letters: Xa, T4, AaBb.
func isName(latin string) bool {
	letters := []rune(strings.ToLower(latin))
	length := len(letters)
	slices.Sort(letters)
	return length > 2 && 2*len(slices.Compact(letters)) > length && !strings.ContainsFunc(latin, func(r rune) bool { return r > unicode.MaxLatin1 || !unicode.IsLetter(r) })
}

// continues reports whether a word can follow another within one term. A space parts Chinese terms, as the keys of blanks.
func (w word) continues(before word) bool {
	latin := w.Kind == nlp.Latin
	return latin == (before.Kind == nlp.Latin) && (latin || !w.spaced)
}

func spell(words []word, form func(word) string) string {
	var text strings.Builder
	for i, w := range words {
		if i > 0 && w.Kind == nlp.Latin {
			text.WriteByte(' ')
		}
		text.WriteString(form(w))
	}
	return text.String()
}
