package grader

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"zhubi/nlp"
)

const (
	// MostExemplars is the number of marked answers that stand in for a missing reference.
	MostExemplars = 4
	// goodShare is the least share of full marks that such an answer has.
	goodShare = 0.75
	// idealLength is the number of characters in which a good answer makes its point and little else.
	idealLength = 16
)

// chooseExemplars returns the best of the marked answers, for the meaning model to read others against. Of equal marks
// it prefers answers of a telling length.
func chooseExemplars(given []Mark, full float64) []string {
	distance := func(m Mark) int {
		n := utf8.RuneCountInString(m.Text) - idealLength
		return max(n, -2*n)
	}
	given = slices.Clone(given)
	slices.SortFunc(given, func(a, b Mark) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(distance(a), distance(b)), cmp.Compare(a.Text, b.Text))
	})
	var texts []string
	for _, mark := range given {
		text := nlp.Normalise(mark.Text)
		if some, _ := pictures(text); mark.Score >= goodShare*full && !some && len(text.Runes) <= MaxAnswerLength {
			texts = append(texts, text.String())
		}
	}
	texts = nlp.Distinct(texts)
	return texts[:min(len(texts), MostExemplars)]
}
