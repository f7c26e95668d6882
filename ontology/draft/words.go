package draft

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhubi/nlp"
	"zhubi/nlp/lexicon"
)

// word is a token with the parts that it can play in a term.
type word struct {
	nlp.Token
	nlp.Entry
	// written keeps the case of Latin letters.
	written        string
	inTerm, canEnd bool
	// opens and closes say that punctuation, a space or the text's edge is on that side.
	opens, closes bool
}

func readWords(segmenter *nlp.Segmenter, terms *nlp.Terms, written string) []word {
	text := nlp.Normalise(written)
	tokens := segmenter.Tokens(text, terms)
	words := make([]word, len(tokens))
	for i, token := range tokens {
		w := word{Token: token, Entry: segmenter.Lookup(token.Text), written: token.Text, opens: true, closes: true}
		if token.Kind == nlp.Latin {
			w.written = string(text.Runes[token.Start:token.End])
		}
		if i > 0 {
			before := tokens[i-1]
			w.opens = before.Kind == nlp.Punctuation || token.Kind == nlp.Punctuation || before.End < token.Start
			words[i-1].closes = w.opens
		}
		w.inTerm, w.canEnd = w.parts(segmenter)
		words[i] = w
	}
	return words
}

// ordinals name the things in a question, as letters do: 甲组, 植株乙.
const ordinals = "甲乙丙丁戊己庚辛壬癸"

func (w word) parts(segmenter *nlp.Segmenter) (inTerm, canEnd bool) {
	switch w.Kind {
	case nlp.Term:
		return true, true
	case nlp.Latin:
		return isName(w.written), isName(w.written)
	case nlp.Word:
		if lexicon.Default().Class(w.Text)&(lexicon.Stop|lexicon.Light|lexicon.Negator) != 0 || isLinkWord(w.Text) ||
			isComparison(segmenter, w.Text) || strings.Trim(w.Text, ordinals) == "" {
			return false, false
		}
		// Subject words that were added to the dictionary have no tag, and long ones are often tagged as modifiers.
		length := utf8.RuneCountInString(w.Text)
		isNoun := w.Tag == "n" || length > 1 && (strings.HasPrefix(w.Tag, "n") || slices.Contains([]string{"", "vn", "j", "l"}, w.Tag)) ||
			length > 2 && w.Tag == "b" || length > 1 && w.Tag == "v" && w.Frequency < rare/10
		return isNoun || w.Tag == "b", isNoun
	}
	return false, false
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
	return w.inTerm && latin == (before.Kind == nlp.Latin) && (latin || !w.opens)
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
