package rdf

import (
	"strings"
	"unicode/utf8"
)

// ReadTurtle is the Reader for RDF 1.1 Turtle. With an empty base, relative IRIs stay as written.
func ReadTurtle(text, base string, emit func(Triple)) error {
	p := &turtle{scanner: scanner{text: text}, base: base, prefixes: map[string]string{}}
	p.output = output{out: emit, place: func(problem string) error {
		p.failAt(p.at, "%s", problem)
		return p.err
	}}
	for p.space(); !p.done(); p.space() {
		p.statement()
	}
	return p.err
}

type turtle struct {
	scanner
	base     string
	prefixes map[string]string
	output   output
	depth    int
}

func (p *turtle) emit(subject Term, predicate string, object Term) {
	if p.err == nil {
		p.output.emit(subject, predicate, object)
	}
}

// next takes a token that follows any white space.
func (p *turtle) next(token string) bool {
	p.space()
	return p.take(token)
}

// keyword takes a word that is not the start of a longer name.
func (p *turtle) keyword(word string, anyCase bool) bool {
	if p.peek(0)|0x20 != word[0] {
		return false
	}
	start := p.at
	if name := p.name(); p.peek(0) != ':' && (name == word || anyCase && strings.EqualFold(name, word)) {
		return true
	}
	p.at = start
	return false
}

func (p *turtle) statement() {
	switch {
	case p.keyword("prefix", true):
		p.prefixDirective()
		return
	case p.keyword("base", true):
		p.base = p.bracketedIRI()
		return
	case p.take("@prefix"):
		p.prefixDirective()
	case p.take("@base"):
		p.base = p.bracketedIRI()
	case p.peek(0) == '[':
		subject, described := p.anonymous()
		if p.space(); !described || p.peek(0) != '.' {
			p.properties(subject)
		}
	default:
		p.properties(p.node("a subject"))
	}
	if !p.next(".") {
		p.expected(`"." to end the statement`)
	}
}

func (p *turtle) prefixDirective() {
	p.space()
	prefix := p.prefix("a prefix such as ex:")
	p.prefixes[prefix] = p.bracketedIRI()
}

func (p *turtle) properties(subject Term) {
	for more := true; more; {
		p.space()
		predicate := RDF + "type"
		if !p.keyword("a", false) {
			predicate = p.iri("a predicate")
		}
		p.emit(subject, predicate, p.object())
		for p.next(",") {
			p.emit(subject, predicate, p.object())
		}
		more = false
		for p.next(";") {
			more = true
		}
		more = more && p.peek(0) != '.' && p.peek(0) != ']'
	}
}

func (p *turtle) node(role string) Term {
	switch p.peek(0) {
	case '_':
		return p.labelledBlank()
	case '(':
		return p.collection()
	}
	return Term{Value: p.iri(role)}
}

func (p *turtle) object() Term {
	p.space()
	switch c := p.peek(0); {
	case c == '[':
		node, _ := p.anonymous()
		return node
	case c == '"' || c == '\'':
		return p.stringLiteral()
	case isDigit(c) || c == '+' || c == '-' || c == '.' && isDigit(p.peek(1)):
		return p.number()
	case p.keyword("true", false):
		return Term{Kind: Literal, Value: "true", Datatype: XSD + "boolean"}
	case p.keyword("false", false):
		return Term{Kind: Literal, Value: "false", Datatype: XSD + "boolean"}
	}
	return p.node("an object")
}

// open passes an opening bracket.
func (p *turtle) open() {
	if p.depth++; p.depth > MaxNesting {
		p.failAt(p.at, "brackets are nested deeper than the limit of %d", MaxNesting)
		return
	}
	p.at++
}

// anonymous reads [...] and reports whether it held any properties.
func (p *turtle) anonymous() (node Term, described bool) {
	p.open()
	node, described = p.output.newBlank(), !p.next("]")
	if described {
		p.properties(node)
		if !p.next("]") {
			p.expected(`"]"`)
		}
	}
	p.depth--
	return node, described
}

func (p *turtle) collection() Term {
	p.open()
	end := Term{Value: RDF + "nil"}
	head, last := end, end
	for p.err == nil && !p.next(")") {
		cell := p.output.newBlank()
		if last == end {
			head = cell
		} else {
			p.emit(last, RDF+"rest", cell)
		}
		p.emit(cell, RDF+"first", p.object())
		last = cell
	}
	if last != end {
		p.emit(last, RDF+"rest", end)
	}
	p.depth--
	return head
}

func (p *turtle) stringLiteral() Term {
	width := 1
	if p.peek(1) == p.peek(0) && p.peek(2) == p.peek(0) {
		width = 3
	}
	value := p.quoted(p.text[p.at : p.at+width])
	p.space()
	return p.annotated(value, func() string {
		p.space()
		return p.iri("a datatype")
	})
}

func (p *turtle) number() Term {
	start, datatype := p.at, XSD+"integer"
	_ = p.take("+") || p.take("-")
	digits := p.skip(isDigit)
	if p.peek(0) == '.' && (isDigit(p.peek(1)) || p.exponentMark(1) > 0) {
		p.at++
		digits += p.skip(isDigit)
		datatype = XSD + "decimal"
	}
	if digits == 0 {
		p.expected("a digit")
	}
	if mark := p.exponentMark(0); mark > 0 {
		p.at += mark
		p.skip(isDigit)
		datatype = XSD + "double"
	}
	return Term{Kind: Literal, Value: p.text[start:p.at], Datatype: datatype}
}

// exponentMark is the length of the "e" and sign of an exponent some way ahead, or 0 if there is none.
func (p *turtle) exponentMark(ahead int) int {
	length := 1
	if c := p.peek(ahead + 1); c == '+' || c == '-' {
		length++
	}
	if p.peek(ahead)|0x20 != 'e' || !isDigit(p.peek(ahead+length)) {
		return 0
	}
	return length
}

func (p *turtle) bracketedIRI() string {
	if p.space(); p.peek(0) != '<' {
		p.expected("an IRI in <>")
		return ""
	}
	reference := p.iriReference()
	if schemeLength(reference) == 0 {
		p.output.expand(len(p.base))
	}
	return Resolve(p.base, reference)
}

func (p *turtle) iri(role string) string {
	if p.peek(0) == '<' {
		return p.bracketedIRI()
	}
	start := p.at
	prefix := p.prefix(role)
	namespace, declared := p.prefixes[prefix]
	if !declared {
		p.failAt(start, "the prefix %.40q has no @prefix line above it", prefix+":")
	}
	return namespace + p.localName()
}

// prefix reads a prefix and its colon.
func (p *turtle) prefix(role string) string {
	start, name := p.at, ""
	if r, _ := utf8.DecodeRuneInString(p.text[p.at:]); isNameLetter(r) {
		name = p.name()
	}
	if !p.take(":") {
		p.at = start
		p.expected(role)
	}
	return name
}

func (p *turtle) localName() string {
	if c := p.peek(0); !p.startsName() && c != ':' && c != '%' && c != '\\' {
		return ""
	}
	var unescaped []byte
	for from := p.at; ; {
		p.skipNameCharacters()
		switch c := p.peek(0); {
		case c == ':':
			p.at++
		case c == '%' && isHex(p.peek(1)) && isHex(p.peek(2)):
			p.at += 3
		case c == '\\' && strings.IndexByte(`_~.-!$&'()*+,;=/?#@%`, p.peek(1)) >= 0:
			unescaped = append(append(unescaped, p.text[from:p.at]...), p.peek(1))
			p.at += 2
			from = p.at
		default:
			last := strings.TrimRight(p.text[from:p.at], ".")
			p.at = from + len(last)
			return join(unescaped, last)
		}
	}
}
