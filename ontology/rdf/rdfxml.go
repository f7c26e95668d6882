package rdf

import (
	"cmp"
	"encoding/xml"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

func readRDFXML(text, base string, emit func(Triple)) ([]Skipped, error) {
	p := &rdfXML{xmlReader: newXMLReader(text, emit), ids: map[string]bool{}}
	return p.document(base, func(root element) {
		if root.name == RDF+"RDF" {
			p.content(root, func(e element) { p.node(e) }, p.noText)
		} else {
			p.node(root)
		}
	})
}

type rdfXML struct {
	*xmlReader
	// ids holds the IRIs made by rdf:ID, each of which may be made once.
	ids map[string]bool
}

// attributes are those of one element. A nil pointer is an attribute that is absent.
type attributes struct {
	about, id, nodeID, resource, datatype, parseType *string
	properties                                       []property
}

type property struct{ iri, value string }

func (p *rdfXML) attributes(e element) (a attributes) {
	for i := range e.tag.Attr {
		name, value := e.tag.Attr[i].Name, &e.tag.Attr[i].Value
		if first := cmp.Or(name.Space, name.Local); len(first) >= 3 && strings.EqualFold(first[:3], "xml") {
			continue
		}
		// The first edition of RDF/XML let its own attributes go without a prefix.
		iri := RDF + name.Local
		if name.Space != "" {
			iri = p.iriOf(name)
		} else if !slices.Contains([]string{"about", "ID", "resource", "parseType", "type"}, name.Local) {
			p.fail("the attribute %.40q has no namespace", name.Local)
		}
		switch iri {
		case RDF + "about":
			a.about = value
		case RDF + "ID":
			a.id = value
		case RDF + "nodeID":
			a.nodeID = value
		case RDF + "resource":
			a.resource = value
		case RDF + "datatype":
			a.datatype = value
		case RDF + "parseType":
			a.parseType = value
		default:
			p.checkName(iri, "an attribute", "li", "Description")
			a.properties = append(a.properties, property{iri, *value})
		}
	}
	return a
}

// checkName refuses a name without a namespace, the names of the syntax itself, and some more.
func (p *rdfXML) checkName(iri, role string, forbidden ...string) {
	name, inRDF := strings.CutPrefix(iri, RDF)
	switch name {
	case "RDF", "ID", "about", "parseType", "resource", "nodeID", "datatype", "aboutEach", "aboutEachPrefix", "bagID":
		forbidden = []string{name}
	}
	if inRDF && slices.Contains(forbidden, name) {
		p.fail("rdf:%s cannot be %s", name, role)
	} else if schemeLength(iri) == 0 {
		p.fail("%.40q has no namespace, so this is not RDF/XML", iri)
	}
}

func (p *rdfXML) checkIdentifier(attribute, value string) {
	s := scanner{text: value}
	s.skipNameCharacters()
	if first, _ := utf8.DecodeRuneInString(value); value == "" || !s.done() || !isNameLetter(first) && first != '_' {
		p.fail("%s %.40q is not an XML name; use rdf:about", attribute, value)
	}
}

func (p *rdfXML) identified(e element, id string) Term {
	p.checkIdentifier("rdf:ID", id)
	iri := p.resolve(e.base, "#"+id)
	if p.ids[iri] {
		p.fail("rdf:ID %.40q is used twice", id)
	}
	p.ids[iri] = true
	return Term{Value: iri}
}

func count(attributes ...*string) (present int) {
	for _, a := range attributes {
		if a != nil {
			present++
		}
	}
	return present
}

// resource is the node that an IRI or a label names, or else a new one.
func (p *rdfXML) resource(e element, iri, label *string) Term {
	switch {
	case iri != nil:
		return Term{Value: p.resolve(e.base, *iri)}
	case label != nil:
		p.checkIdentifier("rdf:nodeID", *label)
		return labelledBlank(*label)
	}
	return p.newBlank()
}

func (p *rdfXML) node(e element) (subject Term) {
	p.checkName(e.name, "a node", "li")
	a := p.attributes(e)
	if count(a.about, a.id, a.nodeID) > 1 || count(a.resource, a.datatype, a.parseType) > 0 {
		p.fail("a node takes one of rdf:about, rdf:ID and rdf:nodeID, and no rdf:resource, rdf:datatype or rdf:parseType")
	}
	if a.id != nil {
		subject = p.identified(e, *a.id)
	} else {
		subject = p.resource(e, a.about, a.nodeID)
	}
	if e.name != RDF+"Description" {
		p.emit(subject, RDF+"type", Term{Value: e.name})
	}
	p.attributeProperties(e, subject, a.properties)
	p.properties(e, subject)
	return subject
}

func (p *rdfXML) attributeProperties(e element, subject Term, properties []property) {
	for _, a := range properties {
		if a.iri == RDF+"type" {
			p.emit(subject, a.iri, Term{Value: p.resolve(e.base, a.value)})
		} else {
			p.emit(subject, a.iri, literal(a.value, e.language, ""))
		}
	}
}

func (p *rdfXML) properties(parent element, subject Term) {
	items := 0
	p.content(parent, func(e element) {
		predicate := e.name
		if p.checkName(predicate, "a property", "Description"); predicate == RDF+"li" {
			items++
			predicate = RDF + "_" + strconv.Itoa(items)
		}
		a := p.attributes(e)
		object := p.object(e, a)
		p.emit(subject, predicate, object)
		if a.id != nil {
			statement := p.identified(e, *a.id)
			p.emit(statement, RDF+"type", Term{Value: RDF + "Statement"})
			p.emit(statement, RDF+"subject", subject)
			p.emit(statement, RDF+"predicate", Term{Value: predicate})
			p.emit(statement, RDF+"object", object)
		}
	}, p.noText)
}

func (p *rdfXML) object(e element, a attributes) (object Term) {
	if a.about != nil || count(a.resource, a.nodeID, a.datatype, a.parseType) > 1 || len(a.properties) > 0 && count(a.datatype, a.parseType) > 0 {
		p.fail("a property takes one of rdf:resource, rdf:nodeID, rdf:datatype and rdf:parseType, and no rdf:about")
	}
	switch {
	case a.parseType == nil && count(a.resource, a.nodeID)+len(a.properties) == 0:
		return p.nodeOrText(e, a.datatype)
	case a.parseType == nil:
		object = p.resource(e, a.resource, a.nodeID)
		p.attributeProperties(e, object, a.properties)
		p.content(e, func(element) { p.fail("a property that names its object must be empty") }, p.noText)
	case *a.parseType == "Resource":
		object = p.newBlank()
		p.properties(e, object)
	case *a.parseType == "Collection":
		var items []Term
		p.content(e, func(item element) { items = append(items, p.node(item)) }, p.noText)
		object = p.list(items)
	default:
		var markup strings.Builder
		p.writeMarkup(&markup, e, map[string]string{})
		object = literal(markup.String(), "", RDF+"XMLLiteral")
	}
	return object
}

func (p *rdfXML) nodeOrText(e element, datatype *string) (object Term) {
	var text strings.Builder
	nodes := 0
	p.content(e, func(child element) {
		if nodes++; nodes > 1 || datatype != nil {
			p.fail("a property holds one node or text; repeat the property for each node")
		}
		object = p.node(child)
	}, func(piece []byte) { text.Write(piece) })
	switch {
	case nodes > 0:
		p.noText([]byte(text.String()))
		return object
	case datatype != nil:
		return literal(text.String(), e.language, p.resolve(e.base, *datatype))
	}
	return literal(text.String(), e.language, "")
}

// writeMarkup writes an element's content as exclusive canonical XML, given the namespaces written around it.
func (p *rdfXML) writeMarkup(out *strings.Builder, parent element, written map[string]string) {
	p.content(parent, func(e element) {
		start, outer := out.Len(), map[string]string{}
		use := func(prefix string) {
			if namespace := p.namespace(prefix); prefix != "xml" && written[prefix] != namespace {
				outer[prefix], written[prefix] = written[prefix], namespace
			}
		}
		use(e.tag.Name.Space)
		var own []xml.Attr
		for _, a := range e.tag.Attr {
			if _, declares := declaredPrefix(a.Name); !declares {
				if own = append(own, a); a.Name.Space != "" {
					use(a.Name.Space)
				}
			}
		}
		slices.SortFunc(own, func(a, b xml.Attr) int {
			return cmp.Or(strings.Compare(a.Name.Space, b.Name.Space), strings.Compare(a.Name.Local, b.Name.Local))
		})
		out.WriteString("<" + qualified(e.tag.Name))
		for _, prefix := range slices.Sorted(maps.Keys(outer)) {
			out.WriteString(" " + strings.TrimSuffix("xmlns:"+prefix, ":") + `="` + escapeMarkup(written[prefix], `"`, "&quot;") + `"`)
		}
		for _, a := range own {
			out.WriteString(" " + qualified(a.Name) + `="` + escapeMarkup(a.Value, `"`, "&quot;") + `"`)
		}
		out.WriteString(">")
		p.expand(out.Len() - start)
		p.writeMarkup(out, e, written)
		out.WriteString("</" + qualified(e.tag.Name) + ">")
		maps.Copy(written, outer)
	}, func(text []byte) { out.WriteString(escapeMarkup(string(text), ">", "&gt;")) })
}

func escapeMarkup(text, also, as string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(text, "&", "&amp;"), "<", "&lt;"), also, as)
}
