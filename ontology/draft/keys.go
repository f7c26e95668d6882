package draft

import (
	"zhubi/nlp"
	"zhubi/nlp/lexicon"
)

// longestKey is in characters. A longer answer is a statement.
const longestKey = 9

// keysIn finds what a sentence of an answer gives whole: a title, or each name if it holds nothing but names. These are
// terms whatever their parts of speech, which no tagger can tell without a context. It maps each one's start to its end.
func keysIn(words []word, inProse bool) map[int]int {
	titles, names, onlyNames := map[int]int{}, map[int]int{}, true
	for start, end := 0, 0; start < len(words); start = end {
		if end++; isSeparator(words[start]) {
			onlyNames = onlyNames && words[start].Text != ","
			continue
		}
		for end < len(words) && !isSeparator(words[end]) && (!words[end].spaced || words[end].continues(words[end-1])) {
			end++
		}
		switch {
		case start > 0 && words[start-1].Text == "《" && end < len(words) && words[end].Text == "》":
			titles[start], names[start] = end, end
		case isKey(words[start:end], inProse):
			names[start] = end
		}
	}
	if onlyNames {
		return names
	}
	return titles
}

// isSeparator takes in numbers, since ① and (2) set the keys of blanks apart.
func isSeparator(w word) bool { return w.Kind == nlp.Punctuation || w.Kind == nlp.Quantity }

// isKey tells a name from a short statement. A blank's key or an option may hold a common verb, as 昼夜交替 does, but
// not start with one. In prose, such a verb makes a clause wherever it is.
func isKey(words []word, inProse bool) bool {
	first, last := words[0], words[len(words)-1]
	if len(words) > longestTerm+1 || first.Kind != nlp.Latin && last.End-first.Start > longestKey {
		return false
	}
	for i, w := range words {
		predicate := !w.isNoun() && w.Frequency > rare
		opensClause := i == 0 && len(words) > 1 && w.role == "VERB" && last.role != "PART"
		if !w.isContent() || predicate && (inProse || opensClause || w.class&lexicon.Light != 0) {
			return false
		}
	}
	return true
}
