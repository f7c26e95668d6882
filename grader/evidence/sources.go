package evidence

import (
	"zhubi/grader/scheme"
	"zhubi/nlp/cilin"
	"zhubi/nlp/doc"
	"zhubi/nlp/parser"
	"zhubi/ontology"
)

// Sources are the dictionaries that evidence is drawn from. All but the reader may be nil, and are then not consulted.
type Sources struct {
	Reader doc.Reader
	// Core's groups were written to be interchangeable in an answer. Thesaurus's are only taken to be related.
	Core, Thesaurus *cilin.Thesaurus
	Ontology        *ontology.Ontology
	Parser          *parser.Parser
}

// Numbering finds the numbers that start a text's items, for a [doc.Reader].
func Numbering(runes []rune) (numbers []doc.Number) {
	for _, marker := range scheme.Markers(runes) {
		numbers = append(numbers, doc.Number{Value: marker.Number, Start: marker.Start, End: marker.End})
	}
	return numbers
}
