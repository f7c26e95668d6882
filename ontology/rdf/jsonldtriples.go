package rdf

import (
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/piprate/json-gold/ld"
)

// isExpanded recognises the plain part of the expanded form, which Protégé saves and which needs no expanding.
func isExpanded(item any) bool {
	object, isObject := item.(map[string]any)
	_, isValue := object["@value"]
	for key, value := range object {
		_, isText := value.(string)
		list, isList := value.([]any)
		var plain bool
		switch {
		case isValue:
			plain = isText && len(object) <= 2 && (key == "@value" || key == "@language" || key == "@type")
		case key == "@id":
			plain = isText
		case key == "@type":
			plain = isList && !slices.ContainsFunc(list, func(class any) bool { _, ok := class.(string); return !ok })
		case key == "@graph" || key == "@list" && len(object) == 1 || schemeLength(key) > 0:
			plain = isList && !slices.ContainsFunc(list, func(item any) bool { return !isExpanded(item) })
		}
		if !plain {
			return false
		}
	}
	return isObject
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
	switch datatype {
	case "@json":
		encoded, _ := json.Marshal(value) // it came from JSON
		text, datatype = string(encoded), RDF+"JSON"
	case "":
		datatype = natural
	}
	return literal(text, language, datatype)
}
