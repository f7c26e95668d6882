package rdf

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"
)

const xmlNamespace = "http://www.w3.org/XML/1998/namespace"

// xmlReader walks the elements of an XML document for RDF/XML and OWL/XML. Its first error sticks and ends the walk.
type xmlReader struct {
	output
	text    string
	decoder *xml.Decoder
	// at is the offset of the latest token.
	at         int
	depth      int
	namespaces map[string][]string
	names      map[xml.Name]string
	skipped    []Skipped
}

// element is an open XML element, with the base and language that hold inside it.
type element struct {
	tag            xml.StartElement
	name           string // as an IRI
	base, language string
}

func newXMLReader(text string, emit func(Triple)) *xmlReader {
	x := &xmlReader{text: text, decoder: xml.NewDecoder(strings.NewReader(text)),
		namespaces: map[string][]string{"xml": {xmlNamespace}}, names: map[xml.Name]string{}}
	x.output = output{out: emit, place: func(problem string) error { return ErrorAt(text, x.at, problem) }}
	// The text is decoded already, whatever its declaration says.
	x.decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return x
}

// token returns the next start tag, end tag or text, and nil at the end or after an error.
func (x *xmlReader) token() xml.Token {
	for x.err == nil {
		x.at = int(x.decoder.InputOffset())
		token, err := x.decoder.RawToken()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			x.at = int(x.decoder.InputOffset())
			if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
				err = errors.New(syntax.Msg)
			}
			x.fail("the XML is not well formed: %.200v", err)
		}
		switch token := token.(type) {
		case xml.Directive:
			x.declareEntities(string(token))
		case xml.StartElement, xml.EndElement, xml.CharData:
			return token
		}
	}
	return nil
}

// document passes the root element to read.
func (x *xmlReader) document(base string, read func(element)) ([]Skipped, error) {
	roots := 0
	for token := x.token(); token != nil; token = x.token() {
		if tag, ok := token.(xml.StartElement); ok && roots == 0 {
			roots++
			read(x.open(tag, element{base: base}))
		} else if text, ok := token.(xml.CharData); !ok || !isSpace(string(text)) {
			x.fail("expected nothing outside the root element")
		}
	}
	if roots == 0 {
		x.fail("expected an XML element")
	}
	return x.skipped, x.err
}

// content reads up to the end of an element. Child must read each child to its end, and text must not keep its argument.
func (x *xmlReader) content(e element, child func(element), text func([]byte)) {
	for {
		switch token := x.token().(type) {
		case xml.StartElement:
			child(x.open(token, e))
		case xml.CharData:
			text(token)
		case xml.EndElement:
			if token.Name != e.tag.Name {
				x.fail("expected </%.60s>, found </%.60s>", qualified(e.tag.Name), qualified(token.Name))
			}
			x.close(e)
			return
		default:
			x.fail("expected </%.60s>, found the end of the file", qualified(e.tag.Name))
			return
		}
	}
}

func (x *xmlReader) noText(text []byte) {
	if !isSpace(string(text)) {
		x.fail("expected an element, found the text %.20q", strings.TrimSpace(string(text)))
	}
}

func (x *xmlReader) open(tag xml.StartElement, parent element) element {
	if x.depth++; x.depth > MaxNesting {
		x.fail("elements are nested deeper than the limit of %d", MaxNesting)
	}
	e := element{tag: tag, base: parent.base, language: parent.language}
	for _, a := range tag.Attr {
		if prefix, declares := declaredPrefix(a.Name); declares {
			x.namespaces[prefix] = append(x.namespaces[prefix], a.Value)
			x.forgetNames()
		} else if a.Name == (xml.Name{Space: "xml", Local: "base"}) {
			e.base = x.resolve(parent.base, a.Value)
		} else if a.Name == (xml.Name{Space: "xml", Local: "lang"}) {
			e.language = languageTag(a.Value)
		}
	}
	e.name = x.iriOf(tag.Name)
	return e
}

func (x *xmlReader) close(e element) {
	x.depth--
	for _, a := range e.tag.Attr {
		if prefix, declares := declaredPrefix(a.Name); declares {
			x.namespaces[prefix] = x.namespaces[prefix][:len(x.namespaces[prefix])-1]
			x.forgetNames()
		}
	}
}

func (x *xmlReader) forgetNames() {
	if len(x.names) > 0 {
		x.names = map[xml.Name]string{}
	}
}

func declaredPrefix(attribute xml.Name) (prefix string, declares bool) {
	if attribute.Space == "xmlns" {
		return attribute.Local, true
	}
	return "", attribute == xml.Name{Local: "xmlns"}
}

func (x *xmlReader) namespace(prefix string) string {
	if declared := x.namespaces[prefix]; len(declared) > 0 {
		return declared[len(declared)-1]
	}
	if prefix != "" {
		x.fail("the prefix %.40q has no xmlns declaration", prefix)
	}
	return ""
}

func (x *xmlReader) iriOf(name xml.Name) string {
	iri, known := x.names[name]
	if !known {
		iri = x.resolve("", x.namespace(name.Space)+name.Local)
		x.names[name] = iri
	}
	return iri
}

func qualified(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}

func isSpace(text string) bool { return strings.Trim(text, " \t\r\n") == "" }
