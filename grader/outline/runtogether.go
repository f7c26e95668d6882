package outline

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/grader/scheme"
	"zhubi/nlp"
)

// cutRunTogether cuts a text that has lost its spaces, if it is just one whole word for each blank. Otherwise it returns nil.
func cutRunTogether(t text, count int, words func(string) []string) (pieces []piece) {
	if words == nil || len(t.runes) > count*longestTerm || slices.ContainsFunc(t.runes, func(r rune) bool { return !nlp.IsHan(r) }) {
		return nil
	}
	start := 0
	for _, word := range words(t.String()) {
		end := start + utf8.RuneCountInString(word)
		if end-start < 2 {
			return nil
		}
		pieces, start = append(pieces, piece{start: start, end: end}), end
	}
	if len(pieces) != count {
		return nil
	}
	return pieces
}

// byWords cuts an answer whose terms are run together, if that gives a blank its key while the whole is no blank's. Otherwise it returns nil.
func byWords(t text, nodes []*Node) []text {
	t = t.trim()
	texts := t.pieces(cutRunTogether(t, len(nodes), nodes[0].parent.guide.words))
	for i, word := range texts {
		if slices.Contains(nodes[i].References, word.String()) && !slices.ContainsFunc(nodes, func(n *Node) bool { return slices.Contains(n.References, t.String()) }) {
			return texts
		}
	}
	return nil
}

// onlySigns matches letters or verdicts with at most their numbers between them: ACD, 1-3 ACD, 7A 8C.
var onlySigns = scheme.Pattern(`^(?:[\d\s~—至,、;.:。-]|[A-Ja-jTXt√×✓✗对错])+$`)

// signs cuts such a text into so many answers of one character, or returns nil.
func signs(t text, count int) (pieces []piece) {
	if !onlySigns().MatchString(t.String()) {
		return nil
	}
	for i, r := range t.runes {
		if !nlp.IsDigit(r) && !isSeparator(r) && !strings.ContainsRune("~—至.-", r) {
			pieces = append(pieces, piece{start: i, end: i + 1})
		}
	}
	if len(pieces) != count {
		return nil
	}
	return pieces
}
