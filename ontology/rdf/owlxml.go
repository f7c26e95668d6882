package rdf

import (
	"encoding/xml"
	"slices"
	"strings"
)

// isOWLXML looks at the root element. RDF/XML may have the same root, but names it with rdf:about.
func isOWLXML(text string) bool {
	x := newXMLReader(text, nil)
	for token := x.token(); token != nil; token = x.token() {
		if root, ok := token.(xml.StartElement); ok {
			return root.Name.Local == "Ontology" && !slices.ContainsFunc(root.Attr, func(a xml.Attr) bool { return a.Name.Local == "about" })
		}
	}
	return false
}

// readOWLXML follows the OWL 2 mapping to RDF graphs. Annotations of axioms and SWRL rules are left out.
func readOWLXML(text, base string, emit func(Triple)) ([]Skipped, error) {
	p := &owlXML{xmlReader: newXMLReader(text, emit), prefixes: map[string]string{"rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD}}
	return p.document(base, func(root element) {
		if root.tag.Name.Local != "Ontology" {
			p.fail("expected <Ontology>, found <%.40s>", root.tag.Name.Local)
		}
		header := Term{Value: p.resolve(root.base, attribute(root, "ontologyIRI"))}
		if attribute(root, "ontologyIRI") == "" {
			header = p.newBlank()
		}
		p.emit(header, RDF+"type", owl("Ontology"))
		if version := attribute(root, "versionIRI"); version != "" {
			p.emit(header, OWL+"versionIRI", Term{Value: p.resolve(root.base, version)})
		}
		p.content(root, func(e element) { p.axiom(header, e) }, p.noText)
	})
}

type owlXML struct {
	*xmlReader
	prefixes map[string]string
	// inverted is the property inside the latest <ObjectInverseOf>.
	inverted Term
}

// operand is an entity, a literal or an expression, as a node, with the name of its element.
type operand struct {
	Term
	kind string
}

func owl(name string) Term { return Term{Value: OWL + name} }

func attribute(e element, name string) string {
	for _, a := range e.tag.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// operands reads an element to its end.
func (p *owlXML) operands(e element) (operands []operand, text string) {
	var all strings.Builder
	p.content(e, func(child element) {
		if kind := child.tag.Name.Local; kind == "Annotation" {
			p.skip(child)
		} else {
			operands = append(operands, operand{p.expression(child), kind})
		}
	}, func(piece []byte) { all.Write(piece) })
	return operands, all.String()
}

func (p *owlXML) skip(e element) { p.content(e, p.skip, func([]byte) {}) }

// has requires so many operands, of which all but the last are nodes.
func (p *owlXML) has(kind string, operands []operand, least int) bool {
	if len(operands) < least || slices.ContainsFunc(operands[:least-1], func(o operand) bool { return o.Kind == Literal }) {
		p.fail("<%.40s> lacks one of its %d parts", kind, least)
	}
	return p.err == nil
}

// state emits a triple whose terms the document chose.
func (p *owlXML) state(subject Term, predicate Term, object Term) {
	if subject.Kind == Literal || predicate.Kind != IRI {
		p.fail("expected an entity, found a literal or an expression")
	}
	p.emit(subject, predicate.Value, object)
}

func (p *owlXML) listOf(operands []operand) Term {
	items := make([]Term, len(operands))
	for i, o := range operands {
		items[i] = o.Term
	}
	return p.list(items)
}

func (p *owlXML) iri(e element, full, abbreviated string) Term {
	if abbreviated != "" {
		prefix, name, _ := strings.Cut(abbreviated, ":")
		if !strings.Contains(abbreviated, ":") {
			prefix, name = "", abbreviated
		}
		namespace, declared := p.prefixes[prefix]
		if !declared {
			p.fail("the prefix %.40q has no <Prefix> above it", prefix)
		}
		full = namespace + name
	}
	// Protégé shortens an IRI by cutting the base off its front, wherever that ends.
	if schemeLength(full) == 0 && !strings.HasPrefix(full, "#") {
		full = e.base + full
	}
	return Term{Value: p.resolve(e.base, full)}
}

func (p *owlXML) expression(e element) Term {
	operands, text := p.operands(e)
	switch kind := e.tag.Name.Local; kind {
	case "Class", "Datatype", "ObjectProperty", "DataProperty", "AnnotationProperty", "NamedIndividual":
		return p.iri(e, attribute(e, "IRI"), attribute(e, "abbreviatedIRI"))
	case "IRI":
		return p.iri(e, strings.TrimSpace(text), "")
	case "AbbreviatedIRI":
		return p.iri(e, "", strings.TrimSpace(text))
	case "AnonymousIndividual":
		return labelledBlank(attribute(e, "nodeID"))
	case "Literal":
		if datatype := attribute(e, "datatypeIRI"); datatype != "" {
			return literal(text, e.language, p.resolve(e.base, datatype))
		}
		return literal(text, e.language, "")
	case "ObjectPropertyChain":
		return p.listOf(operands)
	default:
		if p.has(kind, operands, 1) {
			return p.construct(e, operands)
		}
	}
	return Term{}
}

// construct writes a class expression, a data range or an inverse property.
func (p *owlXML) construct(e element, operands []operand) Term {
	node, kind := p.newBlank(), e.tag.Name.Local
	name, isData := strings.CutPrefix(strings.TrimPrefix(kind, "Object"), "Data")
	class, qualifier := owl("Class"), "onClass"
	if isData {
		class, qualifier = Term{Value: RDFS + "Datatype"}, "onDataRange"
	}
	last := operands[len(operands)-1].Term
	restrict := func(predicate string, value Term) {
		p.emit(node, RDF+"type", owl("Restriction"))
		p.emit(node, OWL+"onProperty", operands[0].Term)
		p.emit(node, OWL+predicate, value)
	}
	switch name {
	case "IntersectionOf", "UnionOf", "OneOf":
		p.emit(node, RDF+"type", class)
		p.emit(node, OWL+lowerFirst(name), p.listOf(operands))
	case "ComplementOf":
		p.emit(node, RDF+"type", class)
		p.emit(node, OWL+"complementOf", last)
	case "InverseOf":
		p.inverted = last
		p.emit(node, OWL+"inverseOf", last)
	case "SomeValuesFrom", "AllValuesFrom", "HasValue":
		if p.has(kind, operands, 2) {
			restrict(lowerFirst(name), last)
		}
	case "HasSelf":
		restrict("hasSelf", literal("true", "", XSD+"boolean"))
	case "MinCardinality", "MaxCardinality", "ExactCardinality":
		if len(operands) > 1 {
			name = strings.Replace(name, "Cardinality", "QualifiedCardinality", 1)
			p.emit(node, OWL+qualifier, last)
		}
		restrict(lowerFirst(strings.TrimPrefix(name, "Exact")), literal(attribute(e, "cardinality"), "", XSD+"nonNegativeInteger"))
	case "typeRestriction":
		p.emit(node, RDF+"type", class)
		p.emit(node, OWL+"onDatatype", operands[0].Term)
		p.emit(node, OWL+"withRestrictions", p.listOf(operands[1:]))
	case "FacetRestriction":
		p.emit(node, p.resolve(e.base, attribute(e, "facet")), last)
	default:
		p.fail("<%.40s> is not part of OWL/XML", kind)
	}
	return node
}

func lowerFirst(name string) string { return strings.ToLower(name[:1]) + name[1:] }
