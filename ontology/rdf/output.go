package rdf

import (
	"fmt"
	"strconv"
	"strings"
)

// output is what the readers share: limits, blank nodes, and an error that sticks.
type output struct {
	out              func(Triple)
	place            func(problem string) error
	err              error
	blanks, expanded int
}

func (o *output) fail(format string, arguments ...any) {
	if o.err == nil {
		o.err = o.place(fmt.Sprintf(format, arguments...))
	}
}

func (o *output) emit(subject Term, predicate string, object Term) {
	o.expand(len(subject.Value) + len(predicate) + len(object.Value) + len(object.Datatype))
	if o.err == nil {
		o.out(Triple{subject, Term{Value: predicate}, object})
	}
}

func (o *output) expand(bytes int) {
	if o.expanded += bytes; o.expanded > MaxExpandedBytes {
		o.fail("written out in full, the triples pass the limit of %d MB", MaxExpandedBytes>>20)
	}
}

func (o *output) newBlank() Term {
	o.blanks++
	return Term{Kind: Blank, Value: "g" + strconv.Itoa(o.blanks)}
}

// resolve also escapes what an IRI cannot hold, since editors let spaces into them.
func (o *output) resolve(base, reference string) string {
	if o.err != nil {
		return ""
	}
	iri := escapeIRI(Resolve(base, reference))
	o.expand(len(iri))
	return iri
}

func (o *output) list(items []Term) Term {
	head := Term{Value: RDF + "nil"}
	cells := make([]Term, len(items), len(items)+1)
	for i := range cells {
		cells[i] = o.newBlank()
	}
	cells = append(cells, head)
	for i, item := range items {
		o.emit(cells[i], RDF+"first", item)
		o.emit(cells[i], RDF+"rest", cells[i+1])
	}
	return cells[0]
}

// labelledBlank names a blank node after any text, in a way that N-Triples can write.
func labelledBlank(label string) Term {
	if strings.ContainsFunc(label, func(r rune) bool { return r > 'z' || !isLetter(byte(r)) && !isDigit(byte(r)) }) {
		return Term{Kind: Blank, Value: fmt.Sprintf("x%x", label)}
	}
	return Term{Kind: Blank, Value: "b" + label}
}

func literal(text, language, datatype string) Term {
	switch datatype {
	case "", RDF + "PlainLiteral", RDF + "langString":
		return Term{Kind: Literal, Value: text, Language: language}
	case XSD + "string":
		return Term{Kind: Literal, Value: text}
	}
	return Term{Kind: Literal, Value: text, Datatype: datatype}
}

// languageTag takes zh_CN for zh-cn, and is empty for what cannot be a tag.
func languageTag(text string) string {
	tag := strings.ReplaceAll(strings.ToLower(text), "_", "-")
	s := scanner{text: tag}
	if !s.languageTag() || !s.done() {
		return ""
	}
	return tag
}

func escapeIRI(iri string) string {
	if !strings.ContainsFunc(iri, forbiddenInIRI) {
		return iri
	}
	var escaped strings.Builder
	for _, r := range iri {
		if forbiddenInIRI(r) {
			fmt.Fprintf(&escaped, "%%%02X", r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
