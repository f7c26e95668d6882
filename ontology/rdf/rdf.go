// Package rdf reads RDF documents as streams of triples. It never fetches anything that a document refers to.
package rdf

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"zhubi/nlp/plaintext"
)

// Limits on one document, far above real files.
const (
	MaxBytes   = 256 << 20
	MaxNesting = 200
	// MaxExpandedBytes bounds the triples once abbreviations are written out, which a small file could make endless.
	MaxExpandedBytes = 1 << 30
	// MaxEntityBytes bounds the text of all XML entities as declared; their uses count towards MaxBytes.
	MaxEntityBytes = 1 << 20
	// MaxJSONBytes is lower than MaxBytes because JSON-LD is expanded in memory.
	MaxJSONBytes = 64 << 20
)

// Reader is what every syntax provides. It passes each triple of text to emit, in the document's order and
// repeats included, and resolves relative IRIs against base. On an error, discard what was emitted.
// A term's strings may share memory with text.
type Reader func(text, base string, emit func(Triple)) error

// Syntax names a way of writing RDF.
type Syntax string

// The syntaxes that Detect tells apart.
const (
	Turtle   Syntax = "turtle"
	NTriples Syntax = "ntriples"
	RDFXML   Syntax = "rdfxml"
	OWLXML   Syntax = "owlxml"
	JSONLD   Syntax = "jsonld"
)

// Skipped is something that a document refers to and that was not read.
type Skipped struct {
	Kind   SkippedKind `json:"kind"`
	Target string      `json:"target"`
}

// SkippedKind says what was skipped.
type SkippedKind string

// What can be skipped. Parse reports entities and contexts; an import is an ordinary triple.
const (
	Import         SkippedKind = "import"
	ExternalEntity SkippedKind = "entity"
	RemoteContext  SkippedKind = "context"
	OtherFile      SkippedKind = "file"
)

// Parse is a Reader for the syntax that also says what it skipped. An error is a *SyntaxError or an *UnsupportedError.
func (s Syntax) Parse(text, base string, emit func(Triple)) ([]Skipped, error) {
	switch s {
	case Turtle:
		return nil, ReadTurtle(text, base, emit)
	case NTriples:
		return nil, ReadNTriples(text, base, emit)
	case RDFXML:
		return readRDFXML(text, base, emit)
	case OWLXML:
		return readOWLXML(text, base, emit)
	case JSONLD:
		return readJSONLD(text, base, emit)
	}
	return nil, &UnsupportedError{s}
}

// Detect tells the syntax from the start of a document, and reports false for text that is not RDF.
// N-Triples is a subset of Turtle and is reported as Turtle. Other things that ontology editors save get a name
// that Parse refuses.
func Detect(text string) (Syntax, bool) {
	const sample = 16 << 10
	head := skipSpace(text)
	head = head[:min(len(head), sample)]
	for _, sign := range []struct {
		syntax  Syntax
		pattern string
	}{
		{"HTML", `(?i)^<(!doctype\s+)?html[\s>]`},
		{RDFXML, `^<([?!]|[\w:.-]+\s|[\w.-]+:RDF>)`},
		{"OWL Functional Syntax", `^(Prefix|Ontology)\s*\(`},
		{"Manchester Syntax", `^(Prefix|Ontology):\s`},
		{"OBO", `^(format-version:|\[Term\])`},
		{JSONLD, `^(\{|\[\s*\{)`},
		// Any line will do, so that a damaged first line is a syntax error and not a list of terms.
		{Turtle, `(?im)^\s*(@prefix|@base|prefix\s+\S*:|base\s*<|<\S*>\s*<|\S*[:>]\S*\s+(a|\S*[:>]\S*)\s+\S)`},
	} {
		if regexp.MustCompile(sign.pattern).MatchString(head) {
			if sign.syntax == RDFXML && isOWLXML(text) {
				return OWLXML, true
			}
			return sign.syntax, true
		}
	}
	return "", false
}

// UnsupportedError is a syntax without a reader.
type UnsupportedError struct{ Syntax Syntax }

func (e *UnsupportedError) Error() string {
	return fmt.Sprintf("the syntax %q cannot be read; save the file as Turtle, RDF/XML, OWL/XML or JSON-LD", string(e.Syntax))
}

// SyntaxError is a fault in a document. Line and Column count from 1, and Column counts characters.
type SyntaxError struct {
	Line, Column int
	Problem      string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Problem)
}

// ErrorAt describes a problem at a byte offset of text.
func ErrorAt(text string, offset int, problem string) *SyntaxError {
	before := plaintext.UnixLines(text[:min(offset, len(text))])
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return &SyntaxError{strings.Count(before, "\n") + 1, utf8.RuneCountInString(line) + 1, problem}
}
