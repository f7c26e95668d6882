package ontology

import "zhubi/nlp/cilin"

// WordSimilarity is the term similarity of two words if the ontology has both, and otherwise their
// similarity in the thesaurus. Either may be nil.
func WordSimilarity(o *Ontology, thesaurus *cilin.Thesaurus, a, b string) float64 {
	if similarity, bothTerms := o.Similarity(a, b); bothTerms {
		return similarity
	}
	return thesaurus.Similarity(a, b)
}

// Word is a word prepared for comparison with many others. It is safe for concurrent use.
type Word struct {
	text      string
	term      *Source
	thesaurus *cilin.Thesaurus
}

// NewWord prepares a word. The ontology and the thesaurus may be nil.
func NewWord(o *Ontology, thesaurus *cilin.Thesaurus, word string) Word {
	return Word{word, o.From(word), thesaurus}
}

// Similarity is WordSimilarity of this word and the other.
func (w Word) Similarity(other string) float64 {
	if similarity, bothTerms := w.term.Similarity(other); bothTerms {
		return similarity
	}
	return w.thesaurus.Similarity(w.text, other)
}
