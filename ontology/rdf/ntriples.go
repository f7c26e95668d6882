package rdf

// ReadNTriples is the Reader for RDF 1.1 N-Triples, which has no relative IRIs and so no use for a base.
func ReadNTriples(text, _ string, emit func(Triple)) error {
	s := &ntriples{scanner{text: text}}
	for s.space(); !s.done(); s.space() {
		triple := Triple{Subject: s.node(), Predicate: Term{Value: s.absoluteIRI()}, Object: s.object()}
		s.blanks()
		if !s.take(".") {
			s.expected(`"."`)
		}
		s.blanks()
		if c := s.peek(0); !s.done() && c != '\n' && c != '\r' && c != '#' {
			s.expected("the end of the line")
		}
		if s.err == nil {
			emit(triple)
		}
	}
	return s.err
}

type ntriples struct{ scanner }

func (s *ntriples) blanks() { s.skip(func(c byte) bool { return c == ' ' || c == '\t' }) }

func (s *ntriples) absoluteIRI() string {
	s.blanks()
	if s.peek(0) != '<' {
		s.expected("an IRI in <>")
		return ""
	}
	start := s.at
	iri := s.iriReference()
	if schemeLength(iri) == 0 {
		s.failAt(start, "N-Triples allows only absolute IRIs")
	}
	return iri
}

func (s *ntriples) node() Term {
	if s.peek(0) == '_' {
		return s.labelledBlank()
	}
	return Term{Value: s.absoluteIRI()}
}

func (s *ntriples) object() Term {
	s.blanks()
	if s.peek(0) != '"' {
		return s.node()
	}
	value := s.quoted(`"`)
	s.blanks()
	return s.annotated(value, s.absoluteIRI)
}
