package evidence

import (
	"slices"

	"zhubi/nlp"
	"zhubi/nlp/doc"
)

// relativeLikeness is the most of a term that a broader or narrower one stands for.
const relativeLikeness = 0.7

// fromOntology proposes a term's other names, the terms that are wrong in its place, and its broader and narrower ones.
func (q *Question) fromOntology(text string) (proposals []proposal) {
	o := q.Ontology
	concepts := o.Lookup(text)
	for _, concept := range concepts {
		proposals = append(proposals, proposal{words: o.LabelsOf(concept), relation: alias})
	}
	for _, concept := range concepts {
		for _, other := range o.Rivals(concept) {
			proposals = append(proposals, proposal{words: o.LabelsOf(other), relation: rival})
		}
	}
	for _, concept := range concepts {
		source := o.FromConcepts(concept)
		for _, other := range slices.Concat(o.Children(concept), o.Parents(concept), o.Wholes(concept)) {
			proposals = append(proposals, proposal{o.LabelsOf(other), near, relativeLikeness * source.To(other)})
		}
	}
	return proposals
}

// preferredName returns the reference's own name for a term that the answer calls by another, or "".
func (q *Question) preferredName(w *doc.Word) string {
	if w.Kind != nlp.Term || q.keys[q.ids[w.Text]].expected {
		return ""
	}
	for _, concept := range q.Ontology.Lookup(w.Text) {
		for _, label := range q.Ontology.LabelsOf(concept) {
			if q.keys[q.ids[label]].expected {
				return label
			}
		}
	}
	return ""
}
