package ontology

import (
	"strings"

	"zhubi/ontology/rdf"
)

// fact is one part of a list, a class expression or a property's description.
type fact struct {
	node int32
	kind factKind
}

type factKind uint8

const (
	first factKind = iota
	rest
	members
	onProperty
	filler
	// optional marks a restriction that holds with no link at all, as "at most 2" does.
	optional
	intersectionOf
	unionOf
	disjointUnionOf
	complementOf
	inverseOf
	subPropertyOf
)

func factKindOf(predicate string) (factKind, bool) {
	switch predicate {
	case rdf.RDF + "first":
		return first, true
	case rdf.RDF + "rest":
		return rest, true
	case rdf.OWL + "members":
		return members, true
	case rdf.OWL + "onProperty":
		return onProperty, true
	case rdf.OWL + "someValuesFrom", rdf.OWL + "allValuesFrom", rdf.OWL + "hasValue", rdf.OWL + "onClass":
		return filler, true
	case rdf.OWL + "intersectionOf":
		return intersectionOf, true
	case rdf.OWL + "unionOf", rdf.OWL + "oneOf":
		return unionOf, true
	case rdf.OWL + "disjointUnionOf":
		return disjointUnionOf, true
	case rdf.OWL + "complementOf":
		return complementOf, true
	case rdf.OWL + "inverseOf":
		return inverseOf, true
	case rdf.RDFS + "subPropertyOf", rdf.OWL + "equivalentProperty":
		return subPropertyOf, true
	}
	return 0, false
}

// addStructure takes in a triple that builds the ontology's own structure, and reports false for any other.
func (b *Builder) addStructure(t rdf.Triple) bool {
	isLiteral := t.Object.Kind == rdf.Literal
	switch t.Predicate.Value {
	case rdf.RDF + "type":
		if !isLiteral {
			b.addType(t.Subject, t.Object)
		}
	case rdf.RDFS + "domain", rdf.RDFS + "range":
		b.node(t.Subject, machinery)
	case rdf.OWL + "imports":
		b.imports = append(b.imports, strings.Clone(t.Object.Value))
	case rdf.OWL + "versionIRI":
		b.headers[strings.TrimRight(t.Object.Value, "#/")] = true
	case skosXL + "literalForm":
		b.literalForms[b.node(t.Subject, machinery)] = t.Object
	case rdf.OWL + "maxQualifiedCardinality", rdf.OWL + "minQualifiedCardinality", rdf.OWL + "qualifiedCardinality":
		if t.Object.Value == "0" || t.Predicate.Value == rdf.OWL+"maxQualifiedCardinality" {
			b.facts[fact{b.node(t.Subject, machinery), optional}] = noNode
		}
	default:
		kind, isFact := factKindOf(t.Predicate.Value)
		if isFact && !isLiteral {
			b.addFact(t.Subject, kind, t.Object)
		}
		return isFact
	}
	return true
}

func (b *Builder) addFact(subjectTerm rdf.Term, kind factKind, objectTerm rdf.Term) {
	subject, object := b.node(subjectTerm, mentioned), b.node(objectTerm, mentioned)
	switch kind {
	case onProperty:
		b.raise(object, machinery)
	case inverseOf, subPropertyOf:
		b.raise(subject, machinery)
		b.raise(object, machinery)
		if inVocabulary(objectTerm.Value) && strings.Contains(objectTerm.Value, "#top") {
			return
		}
		if kind == inverseOf {
			b.facts[fact{object, kind}] = subject
		}
	case intersectionOf, unionOf, disjointUnionOf, complementOf:
		if subjectTerm.Kind == rdf.IRI {
			b.expressions = append(b.expressions, link{subject, subject, Equivalent})
		}
	}
	b.facts[fact{subject, kind}] = object
}

func (b *Builder) addType(subject, class rdf.Term) {
	switch class.Value {
	case rdf.OWL + "Class", rdf.RDFS + "Class", rdf.SKOS + "Concept":
		if id := b.node(subject, concept); subject.Kind == rdf.IRI && !inVocabulary(subject.Value) {
			b.classes = append(b.classes, id)
		}
	case rdf.OWL + "NamedIndividual", rdf.OWL + "Thing":
		b.node(subject, concept)
	case rdf.RDFS + "Resource", rdf.OWL + "DeprecatedClass":
	case rdf.OWL + "AllDisjointClasses":
		b.disjointSets = append(b.disjointSets, b.node(subject, machinery))
	case rdf.OWL + "Ontology":
		b.node(subject, machinery)
		b.headers[strings.TrimRight(subject.Value, "#/")] = true
	default:
		if inVocabulary(class.Value) {
			b.node(subject, machinery)
		} else {
			b.addLink(b.node(subject, concept), KindOf, b.node(class, concept))
		}
	}
}

// takeList returns the list that a node has as a fact, and forgets it, so that circular lists and expressions end.
func (b *Builder) takeList(owner int32, kind factKind) (items []int32) {
	for cell, ok := b.facts[fact{owner, kind}]; ok; cell, ok = b.facts[fact{cell, rest}] {
		item, unread := b.facts[fact{cell, first}]
		if !unread {
			break
		}
		delete(b.facts, fact{cell, first})
		items = append(items, item)
	}
	return items
}

// unfoldExpressions turns each link to a class expression into links between concepts. Doing so may add more.
func (b *Builder) unfoldExpressions() {
	for i := 0; i < len(b.expressions); i++ {
		subject, expression, relation := b.expressions[i].from, b.expressions[i].to, b.expressions[i].relation
		if b.pack.nodes[subject].isBlank() {
			continue
		}
		if relation == Equivalent || relation == Synonym {
			alternatives := b.takeList(expression, disjointUnionOf)
			if len(alternatives) > 1 {
				b.addDisjoint(alternatives...)
			}
			for _, kind := range append(b.takeList(expression, unionOf), alternatives...) {
				b.addLink(kind, KindOf, subject)
			}
			relation = KindOf
		}
		for _, class := range b.takeList(expression, intersectionOf) {
			b.addLink(subject, relation, class)
		}
		if relation != KindOf {
			continue
		}
		if other, ok := b.facts[fact{expression, complementOf}]; ok {
			b.addDisjoint(subject, other)
		}
		b.unfoldRestriction(subject, expression)
	}
}

// unfoldRestriction reads "subject is a kind of (property some object)" as "subject property object".
func (b *Builder) unfoldRestriction(subject, restriction int32) {
	property, hasProperty := b.facts[fact{restriction, onProperty}]
	object, hasObject := b.facts[fact{restriction, filler}]
	_, isOptional := b.facts[fact{restriction, optional}]
	_, nested := b.facts[fact{object, onProperty}]
	if hasProperty && hasObject && !isOptional && !nested {
		b.apply(statement{predicate: b.predicate(property), subject: subject, object: object})
	}
}
