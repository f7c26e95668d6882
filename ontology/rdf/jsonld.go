package rdf

import (
	"encoding/json"
	"errors"
	"fmt"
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
	p := &jsonLD{base: base, output: output{out: emit, place: func(problem string) error { return ErrorAt(text, 0, problem) }}}
	err := p.inBatches(text)
	if err == nil {
		return p.skipped, p.err
	}
	// Only a parse of the whole text gives an offset in it.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &struct{}{})); ok {
		return nil, ErrorAt(text, max(0, int(syntax.Offset)-1), "the JSON is not well formed: "+syntax.Error())
	}
	// The library knows no places, but often names the value at fault.
	offset := 0
	if fault, ok := errors.AsType[*ld.JsonLdError](err); ok {
		offset = max(0, strings.Index(text, fmt.Sprintf(`"%v"`, fault.Details)))
	}
	return nil, ErrorAt(text, offset, fmt.Sprintf("this is not valid JSON-LD: %.200v", err))
}

// inBatches expands the document's array or @graph some nodes at a time, since expansion takes twenty times their size.
func (p *jsonLD) inBatches(text string) error {
	const batchSize = 1000
	envelope := map[string]any{}
	if !strings.HasPrefix(strings.TrimSpace(text), "[") {
		var members map[string]json.RawMessage
		if err := json.Unmarshal([]byte(text), &members); err != nil {
			return err
		}
		text = "[]"
		for key, raw := range members {
			if key == "@graph" && raw[0] == '[' {
				text = string(raw)
				continue
			}
			var value any
			if err := json.Unmarshal(raw, &value); err != nil {
				return err
			}
			envelope[key] = value
		}
		if err := p.expandAndEmit(envelope); err != nil {
			return err
		}
	}
	nodes := json.NewDecoder(strings.NewReader(text))
	_, _ = nodes.Token() // the opening bracket
	for nodes.More() {
		var batch []any
		for len(batch) < batchSize && nodes.More() {
			var node any
			if err := nodes.Decode(&node); err != nil {
				return err
			}
			if envelope["@context"] == nil && isExpanded(node) {
				p.term(node)
			} else {
				batch = append(batch, node)
			}
		}
		if err := p.expandAndEmit(map[string]any{"@context": envelope["@context"], "@graph": batch}); err != nil {
			return err
		}
	}
	if end, _ := nodes.Token(); end != json.Delim(']') || !isSpace(text[nodes.InputOffset():]) {
		return errors.New("expected the array and the file to end together")
	}
	return nil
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
	if skipped := (Skipped{RemoteContext, address}); len(p.skipped) == 0 || p.skipped[len(p.skipped)-1] != skipped {
		p.skipped = append(p.skipped, skipped)
	}
	return &ld.RemoteDocument{DocumentURL: address, Document: map[string]any{"@context": map[string]any{}}}, nil
}

func (p *jsonLD) expandAndEmit(document map[string]any) (err error) {
	// The library asserts the types of values that it has not checked.
	defer func() {
		if recover() != nil {
			err = errors.New("a keyword has the wrong kind of value")
		}
	}()
	options := ld.NewJsonLdOptions(p.base)
	options.DocumentLoader = p
	nodes, err := ld.NewJsonLdProcessor().Expand(document, options)
	for _, node := range nodes {
		p.term(node)
	}
	return err
}
