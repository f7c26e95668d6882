package server_test

import (
	"regexp"
	"strings"
)

// description is as much of an OpenAPI document as the tests read.
type description struct {
	Paths      map[string]map[string]operation
	Components struct{ Schemas map[string]schema }
}

type operation struct {
	Parameters []struct {
		Name     string
		Required bool
		Schema   schema
	}
	RequestBody content
	Responses   map[string]content
}

type content struct {
	Required bool
	Content  map[string]struct{ Schema schema }
}

type schema struct {
	Ref        string `json:"$ref"`
	Type       any
	Enum       []any
	Required   []string
	Properties map[string]schema
	Items      *schema
}

func (c content) schema() schema { return c.Content["application/json"].Schema }

// parameters describes the parameters as the fields of one object.
func (o operation) parameters() schema {
	all := schema{Properties: map[string]schema{}}
	for _, p := range o.Parameters {
		if all.Properties[p.Name] = p.Schema; p.Required {
			all.Required = append(all.Required, p.Name)
		}
	}
	return all
}

func (d description) resolve(s schema) schema {
	if s.Ref == "" {
		return s
	}
	return d.Components.Schemas[strings.TrimPrefix(s.Ref, "#/components/schemas/")]
}

// leastBody returns a body that passes a route's validation, or nil if it takes none.
func (d description) leastBody(route string) any {
	method, path, _ := strings.Cut(route, " ")
	body := d.Paths[regexp.MustCompile(`:(\w+)`).ReplaceAllString(path, "{$1}")][strings.ToLower(method)].RequestBody
	if body.Content == nil {
		return nil
	}
	return d.least(body.schema())
}

func (d description) least(s schema) any {
	s = d.resolve(s)
	if types, several := s.Type.([]any); several {
		s.Type = types[0]
	}
	switch {
	case s.Enum != nil:
		return s.Enum[0]
	case s.Items != nil:
		return []any{d.least(*s.Items)}
	case s.Type == "object":
		fields := object{}
		for _, name := range s.Required {
			fields[name] = d.least(s.Properties[name])
		}
		return fields
	case s.Type == "number" || s.Type == "integer":
		return 1
	case s.Type == "boolean":
		return true
	}
	return "x"
}
