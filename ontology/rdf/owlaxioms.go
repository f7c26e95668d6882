package rdf

import "strings"

// axiom reads one child of <Ontology>.
func (p *owlXML) axiom(header Term, e element) {
	kind, start := e.tag.Name.Local, p.at
	if kind == "DLSafeRule" || kind == "DescriptionGraphRule" {
		p.skip(e)
		return
	}
	operands, text := p.operands(e)
	p.at = start
	switch kind {
	case "Prefix":
		p.prefixes[attribute(e, "name")] = attribute(e, "IRI")
	case "Import":
		p.emit(header, OWL+"imports", Term{Value: p.resolve(e.base, strings.TrimSpace(text))})
	case "Annotation":
		if p.has(kind, operands, 2) {
			p.state(header, operands[0].Term, operands[1].Term)
		}
	case "AnnotationAssertion", "ObjectPropertyAssertion", "DataPropertyAssertion":
		if p.has(kind, operands, 3) {
			p.assertion(operands[0], operands[1].Term, operands[2].Term)
		}
	case "NegativeObjectPropertyAssertion", "NegativeDataPropertyAssertion":
		if p.has(kind, operands, 3) {
			p.negativeAssertion(operands[0].Term, operands[1].Term, operands[2].Term)
		}
	default:
		// Protégé writes a set of one as it stands, though it says nothing.
		if p.has(kind, operands, 1) && !p.typeAxiom(kind, operands[0]) && (len(operands) > 1 || !isSetAxiom(kind)) && p.has(kind, operands, 2) {
			p.linkAxiom(kind, operands)
		}
	}
}

func isSetAxiom(kind string) bool {
	return strings.HasSuffix(kind, "Classes") || strings.HasSuffix(kind, "Individuals") || strings.HasSuffix(kind, "Properties")
}

func (p *owlXML) assertion(property operand, subject, object Term) {
	if property.kind == "ObjectInverseOf" {
		property.Term, subject, object = p.inverted, object, subject
	}
	p.state(subject, property.Term, object)
}

func (p *owlXML) negativeAssertion(property, subject, object Term) {
	node, target := p.newBlank(), "targetIndividual"
	if object.Kind == Literal {
		target = "targetValue"
	}
	p.emit(node, RDF+"type", owl("NegativePropertyAssertion"))
	p.emit(node, OWL+"sourceIndividual", subject)
	p.emit(node, OWL+"assertionProperty", property)
	p.emit(node, OWL+target, object)
}

// typeAxiom writes a declaration or a property's characteristic, and reports false for other axioms.
func (p *owlXML) typeAxiom(kind string, entity operand) bool {
	class := owl(entity.kind)
	switch kind {
	case "Declaration":
		switch entity.kind {
		case "DataProperty":
			class = owl("DatatypeProperty")
		case "Datatype":
			class = Term{Value: RDFS + "Datatype"}
		}
	case "FunctionalDataProperty":
		class = owl("FunctionalProperty")
	case "FunctionalObjectProperty", "InverseFunctionalObjectProperty", "ReflexiveObjectProperty", "IrreflexiveObjectProperty",
		"SymmetricObjectProperty", "AsymmetricObjectProperty", "TransitiveObjectProperty":
		class = owl(strings.Replace(kind, "Object", "", 1))
	default:
		return false
	}
	p.state(entity.Term, Term{Value: RDF + "type"}, class)
	return true
}

// linkAxiom writes an axiom of two operands or more.
func (p *owlXML) linkAxiom(kind string, operands []operand) {
	a, b := operands[0].Term, operands[1].Term
	chain := func(predicate string) {
		for i, o := range operands[1:] {
			p.state(operands[i].Term, Term{Value: predicate}, o.Term)
		}
	}
	apart := func(predicate, class string) {
		if len(operands) == 2 {
			chain(OWL + predicate)
			return
		}
		set := p.newBlank()
		p.emit(set, RDF+"type", owl(class))
		p.emit(set, OWL+"members", p.listOf(operands))
	}
	switch kind {
	case "SubClassOf":
		chain(RDFS + "subClassOf")
	case "EquivalentClasses", "DatatypeDefinition":
		chain(OWL + "equivalentClass")
	case "SameIndividual":
		chain(OWL + "sameAs")
	case "EquivalentObjectProperties", "EquivalentDataProperties":
		chain(OWL + "equivalentProperty")
	case "InverseObjectProperties":
		chain(OWL + "inverseOf")
	case "SubObjectPropertyOf", "SubDataPropertyOf", "SubAnnotationPropertyOf":
		if operands[0].kind == "ObjectPropertyChain" {
			p.state(b, owl("propertyChainAxiom"), a)
		} else {
			chain(RDFS + "subPropertyOf")
		}
	case "ObjectPropertyDomain", "DataPropertyDomain", "AnnotationPropertyDomain":
		chain(RDFS + "domain")
	case "ObjectPropertyRange", "DataPropertyRange", "AnnotationPropertyRange":
		chain(RDFS + "range")
	case "DisjointClasses":
		apart("disjointWith", "AllDisjointClasses")
	case "DisjointObjectProperties", "DisjointDataProperties":
		apart("propertyDisjointWith", "AllDisjointProperties")
	case "DifferentIndividuals":
		apart("differentFrom", "AllDifferent")
	case "DisjointUnion":
		p.emit(a, OWL+"disjointUnionOf", p.listOf(operands[1:]))
	case "HasKey":
		p.emit(a, OWL+"hasKey", p.listOf(operands[1:]))
	case "ClassAssertion":
		p.state(b, Term{Value: RDF + "type"}, a)
	default:
		p.fail("<%.40s> is not part of OWL/XML", kind)
	}
}
