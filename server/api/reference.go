package api

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gin-gonic/gin"
)

//go:embed reference.html
var referenceTemplate string

// mountReference serves the description, and a page drawn from it that needs no script and no network.
func mountReference(engine *gin.Engine, description *huma.OpenAPI, operations []*huma.Operation) {
	serve := func(contentType string, draw func() ([]byte, error)) gin.HandlerFunc {
		draw = sync.OnceValues(draw)
		return func(c *gin.Context) {
			body, err := draw()
			if err != nil {
				Fail(c, err)
				return
			}
			c.Header("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
			c.Data(http.StatusOK, contentType, body)
		}
	}
	engine.GET("/openapi.json", serve("application/openapi+json", func() ([]byte, error) { return json.Marshal(description) }))
	engine.GET("/docs", serve("text/html; charset=utf-8", func() ([]byte, error) { return drawReference(description, operations) }))
}

type section struct {
	Tag        string
	Operations []*huma.Operation
}

func drawReference(description *huma.OpenAPI, operations []*huma.Operation) ([]byte, error) {
	var sections []section
	for _, op := range operations {
		if len(sections) == 0 || sections[len(sections)-1].Tag != op.Tags[0] {
			sections = append(sections, section{Tag: op.Tags[0]})
		}
		last := &sections[len(sections)-1]
		last.Operations = append(last.Operations, op)
	}
	page, err := template.New("").Funcs(template.FuncMap{"type": typeOf, "fields": fieldsOf}).Parse(referenceTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = page.Execute(&out, map[string]any{"Info": description.Info, "Sections": sections, "Schemas": description.Components.Schemas.Map()})
	return out.Bytes(), err
}

// typeName is a schema in a few words, which may end with a link to another schema.
type typeName struct{ Words, Link string }

func typeOf(s *huma.Schema) typeName {
	within := func(words string, inner *huma.Schema) typeName {
		name := typeOf(inner)
		return typeName{words + name.Words, name.Link}
	}
	switch {
	case s == nil:
		return typeName{}
	case s.Ref != "":
		return typeName{Link: path.Base(s.Ref)}
	case s.Items != nil:
		return within("list of ", s.Items)
	case s.Enum != nil:
		return typeName{Words: strings.Join(each(s.Enum, func(v any) string { return fmt.Sprint(v) }), " | ")}
	case s.AnyOf != nil:
		return typeName{Words: strings.Join(each(s.AnyOf, func(s *huma.Schema) string { return typeOf(s).Words }), " or ")}
	case s.Nullable:
		return typeName{Words: s.Type + " or null"}
	}
	if values, ok := s.AdditionalProperties.(*huma.Schema); ok {
		return within("map to ", values)
	}
	return typeName{Words: cmp.Or(map[string]string{"date-time": "time", "binary": "file"}[s.Format], s.Type)}
}

type field struct {
	Name     string
	Required bool
	*huma.Schema
}

func fieldsOf(s *huma.Schema) []field {
	return each(slices.Sorted(maps.Keys(s.Properties)), func(name string) field { return field{name, slices.Contains(s.Required, name), s.Properties[name]} })
}
