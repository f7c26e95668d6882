package ontology

import (
	"strings"

	"zhubi/ontology/rdf"
)

// Builder makes a Pack from triples in any order, keeping only what the concept graph needs.
type Builder struct {
	predicates Predicates
	pack       Pack
	ids        map[string]int32
	// Lists and owl:members are kept until the end, when the sets of disjoint classes can be read off.
	first, rest, members map[int32]int32
	disjointSets         []int32
}

// NewBuilder starts an empty pack. Nil predicates mean DefaultPredicates.
func NewBuilder(predicates Predicates) *Builder {
	if predicates == nil {
		predicates = DefaultPredicates()
	}
	return &Builder{predicates: predicates, ids: map[string]int32{},
		first: map[int32]int32{}, rest: map[int32]int32{}, members: map[int32]int32{}}
}

// Add takes in one triple.
func (b *Builder) Add(t rdf.Triple) {
	if t.Object.Kind == rdf.Literal {
		b.addLabel(t.Subject, b.predicates.meaning(t.Predicate.Value), t.Object)
		return
	}
	switch t.Predicate.Value {
	case rdf.RDF + "type":
		b.addType(t.Subject, t.Object)
	case rdf.RDF + "first":
		b.first[b.node(t.Subject, mentioned)] = b.node(t.Object, mentioned)
	case rdf.RDF + "rest":
		b.rest[b.node(t.Subject, mentioned)] = b.node(t.Object, mentioned)
	case rdf.OWL + "members":
		b.members[b.node(t.Subject, mentioned)] = b.node(t.Object, mentioned)
	case rdf.RDFS + "domain", rdf.RDFS + "range", rdf.RDFS + "subPropertyOf":
		b.node(t.Subject, machinery)
	default:
		b.addLink(t.Subject, b.predicates.meaning(t.Predicate.Value), t.Object)
	}
}

// Pack finishes the pack. The builder must not be used afterwards.
func (b *Builder) Pack(info PackInfo) *Pack {
	for _, set := range b.disjointSets {
		var classes []int32
		for cell, ok := b.members[set]; ok; cell, ok = b.rest[cell] {
			class, unread := b.first[cell]
			if !unread {
				break
			}
			delete(b.first, cell) // so that a circular list ends
			b.pack.nodes[class].role = max(b.pack.nodes[class].role, concept)
			classes = append(classes, class)
		}
		b.pack.disjoint = append(b.pack.disjoint, classes)
	}
	pack := b.pack
	pack.PackInfo = info
	return &pack
}

func (b *Builder) node(term rdf.Term, least role) int32 {
	key := term.Value
	if term.Kind == rdf.Blank {
		key = "_:" + key
	}
	id, known := b.ids[key]
	if !known {
		if term.Kind == rdf.Blank || inVocabulary(key) {
			least = machinery
		}
		// A copy lets the document's text be freed.
		id, key = int32(len(b.pack.nodes)), strings.Clone(key)
		b.ids[key] = id
		b.pack.nodes = append(b.pack.nodes, node{iri: key})
	}
	b.pack.nodes[id].role = max(b.pack.nodes[id].role, least)
	return id
}

func (b *Builder) addType(subject, class rdf.Term) {
	switch class.Value {
	case rdf.OWL + "Class", rdf.RDFS + "Class", rdf.SKOS + "Concept", rdf.OWL + "NamedIndividual", rdf.OWL + "Thing":
		b.node(subject, concept)
	case rdf.RDFS + "Resource", rdf.OWL + "DeprecatedClass":
	case rdf.OWL + "AllDisjointClasses":
		b.disjointSets = append(b.disjointSets, b.node(subject, machinery))
	default:
		if inVocabulary(class.Value) {
			b.node(subject, machinery)
		} else {
			b.addLink(subject, KindOf, class)
		}
	}
}

func (b *Builder) addLink(subject rdf.Term, relation Relation, object rdf.Term) {
	switch relation {
	case Ignored, PreferredName, Named:
	case HasKind, HasPart, RequiredBy:
		b.addLink(object, relation.inverse(), subject)
	case Disjoint:
		b.pack.disjoint = append(b.pack.disjoint, []int32{b.node(subject, concept), b.node(object, concept)})
	default:
		b.pack.links = append(b.pack.links, link{b.node(subject, concept), b.node(object, concept), relation})
	}
}

func (b *Builder) addLabel(subject rdf.Term, relation Relation, literal rdf.Term) {
	if relation != PreferredName && relation != Named && relation != Synonym {
		return
	}
	id := b.node(subject, concept)
	if rank, usable := rankLabel(relation, literal); usable {
		b.pack.labels = append(b.pack.labels, label{id, rank, strings.Clone(strings.TrimSpace(literal.Value))})
	}
}
