package drafts

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/grader"
	"zhubi/nlp"
	"zhubi/ontology"
)

// mostConcepts bounds the prompt, whatever the ontology's size.
const mostConcepts = 200

// Concepts returns the names of the concepts that a question may test: those with most of a label's characters in its text.
// The ontology may be nil.
func Concepts(known *ontology.Ontology, q grader.Question) []string {
	written := map[rune]bool{}
	for _, r := range nlp.Normalise(q.Text + strings.Join(q.References, "")).Runes {
		written[nlp.Lower(r)] = true
	}
	shares := map[string]float64{}
	for _, label := range known.Labels() {
		shared := 0.0
		for _, r := range label {
			if written[nlp.Lower(r)] {
				shared++
			}
		}
		for _, concept := range known.Lookup(label) {
			shares[known.Name(concept)] = max(shares[known.Name(concept)], shared/float64(utf8.RuneCountInString(label)+1))
		}
	}
	names := make([]string, 0, len(shares))
	for name := range shares {
		names = append(names, name)
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(cmp.Compare(shares[b], shares[a]), cmp.Compare(a, b)) })
	return names[:min(len(names), mostConcepts)]
}
