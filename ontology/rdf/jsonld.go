package rdf

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/piprate/json-gold/ld"
)

// readJSONLD lets json-gold expand the document, and walks the result itself: the library's own conversion compares
// every value of a property with every other. The triples of named graphs join the rest.
func readJSONLD(text, base string, emit func(Triple)) ([]Skipped, error) {
	if len(text) > MaxJSONBytes {
		return nil, ErrorAt(text, 0, fmt.Sprintf("JSON-LD is limited to %d MB; save the file as Turtle", MaxJSONBytes>>20))
	}
	if err := checkJSONLimits(text); err != nil {
		return nil, err
	}
	var document any
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		offset := 0
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset = max(0, int(syntax.Offset)-1)
		}
		return nil, ErrorAt(text, offset, "the JSON is not well formed: "+err.Error())
	}
	p := &jsonLD{base: base, output: output{out: emit, place: func(problem string) error { return ErrorAt(text, 0, problem) }}}
	nodes, err := p.expandDocument(document)
	if err != nil {
		// The library knows no places, but often names the value at fault.
		offset := 0
		if fault, ok := errors.AsType[*ld.JsonLdError](err); ok {
			offset = max(0, strings.Index(text, fmt.Sprintf(`"%v"`, fault.Details)))
		}
		return nil, ErrorAt(text, offset, fmt.Sprintf("this is not valid JSON-LD: %.200v", err))
	}
	for _, node := range nodes {
		p.term(node)
	}
	return p.skipped, p.err
}

// checkJSONLimits bounds the nesting, and what the contexts' prefixes could add to the document's strings.
func checkJSONLimits(text string) error {
	depth, contextDepth, longest, stringCount := 0, -1, 0, 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '{', '[':
			if depth++; depth > MaxNesting {
				return ErrorAt(text, i, fmt.Sprintf("brackets are nested deeper than the limit of %d", MaxNesting))
			}
		case '}', ']', ',':
			if depth <= contextDepth {
				contextDepth = -1
			}
			if text[i] != ',' {
				depth--
			}
		case '"':
			start := i
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			if contextDepth >= 0 {
				longest = max(longest, i-start)
			} else if strings.HasPrefix(text[start:], `"@context"`) {
				contextDepth = depth
			}
			if stringCount++; longest*stringCount > MaxExpandedBytes {
				return ErrorAt(text, start, fmt.Sprintf("written out in full, the triples could pass the limit of %d MB", MaxExpandedBytes>>20))
			}
		}
	}
	return nil
}

type jsonLD struct {
	output
	base    string
	skipped []Skipped
}

// LoadDocument stands in for the library's loader, so that every remote context is an empty one.
func (p *jsonLD) LoadDocument(address string) (*ld.RemoteDocument, error) {
	p.skipped = append(p.skipped, Skipped{RemoteContext, address})
	return &ld.RemoteDocument{DocumentURL: address, Document: map[string]any{"@context": map[string]any{}}}, nil
}

func (p *jsonLD) expandDocument(document any) (nodes []any, err error) {
	// The library asserts the types of values that it has not checked.
	defer func() {
		if recover() != nil {
			err = errors.New("a keyword has the wrong kind of value")
		}
	}()
	if _, isAddress := document.(string); isAddress {
		return nil, errors.New("expected an object or an array")
	}
	options := ld.NewJsonLdOptions(p.base)
	options.DocumentLoader = p
	return ld.NewJsonLdProcessor().Expand(document, options)
}

// term emits what an object of the expanded document says, and returns the object as a term.
func (p *jsonLD) term(item any) Term {
	object, _ := item.(map[string]any)
	if value, isValue := object["@value"]; isValue {
		datatype, _ := object["@type"].(string)
		if datatype != "" && datatype != "@json" {
			datatype = p.resolve(p.base, datatype)
		}
		language, _ := object["@language"].(string)
		return jsonLiteral(value, languageTag(language), datatype)
	}
	if list, isList := object["@list"]; isList {
		var items []Term
		for _, item := range ld.Arrayify(list) {
			items = append(items, p.term(item))
		}
		return p.list(items)
	}
	subject := p.reference(object["@id"])
	for _, key := range slices.Sorted(maps.Keys(object)) {
		for _, value := range ld.Arrayify(object[key]) {
			switch {
			case key == "@type":
				p.emit(subject, RDF+"type", p.reference(value))
			case key == "@graph" || key == "@included":
				p.term(value)
			case key == "@reverse":
				p.reverse(subject, value)
			case schemeLength(key) > 0:
				p.emit(subject, escapeIRI(key), p.term(value))
			}
		}
	}
	return subject
}

func (p *jsonLD) reverse(object Term, value any) {
	properties, _ := value.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		for _, item := range ld.Arrayify(properties[key]) {
			if subject := p.term(item); schemeLength(key) > 0 && subject.Kind != Literal {
				p.emit(subject, escapeIRI(key), object)
			}
		}
	}
}

func (p *jsonLD) reference(id any) Term {
	name, isNamed := id.(string)
	if label, isBlank := strings.CutPrefix(name, "_:"); isBlank {
		return labelledBlank(label)
	} else if !isNamed {
		return p.newBlank()
	}
	return Term{Value: p.resolve(p.base, name)}
}

func jsonLiteral(value any, language, datatype string) Term {
	text, natural := "", ""
	switch v := value.(type) {
	case string:
		text = v
	case bool:
		text, natural = strconv.FormatBool(v), XSD+"boolean"
	case float64:
		if text, natural = strconv.FormatFloat(v, 'f', -1, 64), XSD+"integer"; v != math.Trunc(v) || math.Abs(v) >= 1e21 || datatype == XSD+"double" {
			text, natural = ld.GetCanonicalDouble(v), XSD+"double"
		}
	}
	if datatype == "@json" {
		encoded, _ := json.Marshal(value) // it came from JSON
		text, datatype = string(encoded), RDF+"JSON"
	} else if datatype == "" {
		datatype = natural
	}
	return literal(text, language, datatype)
}
