package ontology

import (
	"net/url"
	"strings"

	"zhubi/ontology/rdf"
)

// Relation is what a predicate says of its subject, given the object.
type Relation uint8

// The relations. The zero value means nothing, so mapping a predicate to it turns the predicate off.
const (
	Ignored       Relation = iota
	PreferredName          // the object is the subject's name, ahead of any Named
	Named                  // the object is a name of the subject
	Synonym                // the object is another name, or an equivalent concept
	KindOf                 // the subject is a kind or an instance of the object
	HasKind
	PartOf
	HasPart
	Requires // the object is learnt before the subject
	RequiredBy
	Related
	Disjoint
)

// String words the relation as it stands between its subject and object.
func (r Relation) String() string {
	return [...]string{"ignored", "is named", "is named", "is the same as", "is a", "has the kind", "is part of", "has the part",
		"requires", "is required by", "is related to", "is disjoint with"}[r]
}

// inverse is the same link read from the object.
func (r Relation) inverse() Relation {
	switch r {
	case KindOf, PartOf, Requires:
		return r + 1
	case HasKind, HasPart, RequiredBy:
		return r - 1
	}
	return r
}

// Predicates maps a predicate's IRI, or its local name in any namespace, to its meaning.
type Predicates map[string]Relation

// DefaultPredicates returns a new table of the standard vocabularies, to use or extend.
// rdf:type and owl:AllDisjointClasses are always understood.
func DefaultPredicates() Predicates {
	return Predicates{
		rdf.SKOS + "prefLabel":       PreferredName,
		rdf.RDFS + "label":           Named,
		rdf.SKOS + "altLabel":        Synonym,
		rdf.SKOS + "hiddenLabel":     Synonym,
		rdf.SKOS + "exactMatch":      Synonym,
		rdf.OWL + "equivalentClass":  Synonym,
		rdf.OWL + "sameAs":           Synonym,
		rdf.RDFS + "subClassOf":      KindOf,
		rdf.SKOS + "broader":         KindOf,
		rdf.SKOS + "narrower":        HasKind,
		rdf.DCTerms + "isPartOf":     PartOf,
		rdf.DCTerms + "hasPart":      HasPart,
		rdf.DCTerms + "requires":     Requires,
		rdf.DCTerms + "isRequiredBy": RequiredBy,
		rdf.SKOS + "related":         Related,
		rdf.OWL + "disjointWith":     Disjoint,
	}
}

func (p Predicates) meaning(iri string) Relation {
	if relation, ok := p[iri]; ok {
		return relation
	}
	return p[localName(iri)]
}

// localName is the last part of an IRI, with percent escapes decoded.
func localName(iri string) string {
	name := iri[strings.LastIndexAny(iri, "#/:")+1:]
	if decoded, err := url.PathUnescape(name); err == nil {
		return decoded
	}
	return name
}

// inVocabulary reports whether an IRI belongs to RDF's own machinery, as owl:Thing does, and so to no subject.
func inVocabulary(iri string) bool {
	switch iri[:strings.IndexByte(iri, '#')+1] {
	case rdf.RDF, rdf.RDFS, rdf.OWL, rdf.SKOS, rdf.XSD:
		return true
	}
	return false
}
