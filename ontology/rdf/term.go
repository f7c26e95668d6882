package rdf

import (
	"fmt"
	"strings"
)

// Namespaces of the standard vocabularies.
const (
	RDF     = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	RDFS    = "http://www.w3.org/2000/01/rdf-schema#"
	OWL     = "http://www.w3.org/2002/07/owl#"
	SKOS    = "http://www.w3.org/2004/02/skos/core#"
	XSD     = "http://www.w3.org/2001/XMLSchema#"
	DCTerms = "http://purl.org/dc/terms/"
)

// Kind says what a Term is.
type Kind uint8

// The kinds of term.
const (
	IRI Kind = iota
	Blank
	Literal
)

// Term is a node or a predicate. Equal terms compare equal with ==.
type Term struct {
	Kind Kind
	// Value is the IRI, the blank node's label or the literal's text, without escapes.
	Value string
	// Language is in lower case. Datatype is empty for plain and language-tagged strings.
	Language, Datatype string
}

// Triple is one statement.
type Triple struct{ Subject, Predicate, Object Term }

// String writes the triple as a line of N-Triples, without the line ending.
func (t Triple) String() string {
	return t.Subject.String() + " " + t.Predicate.String() + " " + t.Object.String() + " ."
}

// String writes the term as in N-Triples.
func (t Term) String() string {
	switch {
	case t.Kind == IRI:
		return "<" + t.Value + ">"
	case t.Kind == Blank:
		return "_:" + t.Value
	case t.Language != "":
		return quote(t.Value) + "@" + t.Language
	case t.Datatype != "":
		return quote(t.Value) + "^^<" + t.Datatype + ">"
	}
	return quote(t.Value)
}

func quote(text string) string {
	var quoted strings.Builder
	quoted.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteByte('\\')
			quoted.WriteRune(r)
		case r == '\n':
			quoted.WriteString(`\n`)
		case r < ' ' || r == 0x7F:
			fmt.Fprintf(&quoted, `\u%04X`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	quoted.WriteByte('"')
	return quoted.String()
}
