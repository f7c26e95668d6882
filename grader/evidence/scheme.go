package evidence

import (
	"slices"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/nlp"
	"zhubi/nlp/doc"
)

// longestName is the most words in a name.
const longestName = 4

// SchemeReader returns a reader of references that knows the question's words.
func (q *Question) SchemeReader() scheme.Reader {
	return scheme.Reader{Words: q.Cut, Weight: q.weightOf, Echoes: q.echoes, IsName: q.isName, HasValue: q.hasValue}
}

// Cut cuts normalised text into words that join up to it again.
func (s Sources) Cut(text string) (words []string) {
	runes, start := []rune(text), 0
	offset := len(runes) - len([]rune(strings.TrimLeft(text, " \n")))
	for _, token := range s.Reader.Segmenter.Tokens(nlp.Normalise(text), s.Reader.Terms) {
		words, start = append(words, string(runes[start:offset+token.End])), offset+token.End
	}
	return words
}

func (q *Question) weightOf(text string) (weight float64) {
	for _, w := range q.Reader.ReadString(text).Words {
		if w.Weighty() && !q.isGiven(w) {
			weight += q.weigh(w)
		}
	}
	return weight
}

func (q *Question) echoes(text string) bool {
	return !slices.ContainsFunc(q.Reader.ReadString(text).Words, func(w doc.Word) bool {
		return w.Weighty() && !q.isGiven(w) && !slices.ContainsFunc(q.Core.Synonyms(w.Text), func(other string) bool { return q.keys[q.ids[other]].given })
	})
}

func (q *Question) isName(text string) bool {
	words := q.Reader.ReadString(text).Words
	if len(words) == 0 || len(words) > longestName || slices.ContainsFunc(words, func(w doc.Word) bool { return !w.Content() }) {
		return false
	}
	// One that opens with a verb, or ends in a direction, is a statement.
	return (q.isNominal(words[0]) || words[0].Len() == 1) && len(q.lexicon.Antonyms(words[len(words)-1].Text)) == 0
}

func (q *Question) hasValue(text string) bool {
	// The terms of a series that trails off only illustrate it.
	return !strings.Contains(text, "、...") && !strings.Contains(text, "、…") && slices.ContainsFunc(q.Reader.ReadString(text).Words, func(w doc.Word) bool {
		_, isValue := w.Value()
		return isValue && !q.isGiven(w)
	})
}
