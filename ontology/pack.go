package ontology

import (
	"errors"
	"io"
	"strings"

	"zhubi/ontology/rdf"
)

// PackInfo identifies a pack in reports. Version is a digest of its text and mapping.
type PackInfo struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// Pack is what one file or folder says. It is immutable, and may go into any number of ontologies.
type Pack struct {
	PackInfo
	nodes    []node
	labels   []label
	links    []link
	disjoint [][]int32 // sets of mutually disjoint nodes
	// mapping is the expert's, by predicateKey.
	mapping Predicates

	// The rest is for the report.
	mapped, unmapped []PredicateUse
	unused           []string
	skipped          []rdf.Skipped
}

// node is a thing that the file mentions. A term of a word list has no IRI.
type node struct {
	iri string
	role
}

func (n node) isBlank() bool { return strings.HasPrefix(n.iri, "_:") }

type role uint8

// A node takes the highest role that any statement gives it.
const (
	mentioned role = iota
	concept
	machinery // a property, a blank node, the ontology's header and the like
)

type label struct {
	node int32
	rank rank
	text string
}

type link struct {
	from, to int32
	relation Relation
}

// ErrNoConcepts is returned for a pack that would add nothing to an ontology.
var ErrNoConcepts = errors.New("it has no concepts: expected classes, SKOS concepts or individuals, or one term a line")

// Read reads an RDF document or a list of one term a line, told apart by content.
// The mapping may be nil. For spreadsheets and several files, use a Builder.
func Read(r io.Reader, name string, mapping Predicates) (*Pack, error) {
	text, err := rdf.ReadText(r)
	if err != nil {
		return nil, err
	}
	builder := NewBuilder(mapping)
	if err := builder.AddText(text, name); err != nil {
		return nil, err
	}
	return builder.Pack(name), nil
}

// Skipped lists what the pack refers to but was not read.
func (p *Pack) Skipped() []rdf.Skipped { return p.skipped }

// Validate returns ErrNoConcepts if the pack has none.
func (p *Pack) Validate() error {
	for _, n := range p.nodes {
		if n.role == concept {
			return nil
		}
	}
	return ErrNoConcepts
}
