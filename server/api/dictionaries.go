package api

import (
	"context"
	"net/http"
	"strings"

	"zhubi/internal/service"
)

// InDictionary is the path of a dictionary.
type InDictionary struct {
	Name string `path:"name" doc:"NAME for the latest version, or NAME@VERSION."`
}

type dictionaryFile struct {
	Name    string   `path:"name"`
	Map     []string `query:"map,explode" doc:"PREDICATE=MEANING, for an ontology's own predicates, such as 先学=requires. May be repeated."`
	RawBody []byte   `contentType:"application/octet-stream"`
}

func (in *dictionaryFile) dictionary(kind service.DictionaryKind) service.NewDictionary {
	file := service.NewDictionary{Kind: kind, Name: in.Name, Content: in.RawBody, Predicates: map[string]string{}}
	for _, entry := range in.Map {
		at := max(0, strings.LastIndex(entry, "="))
		file.Predicates[entry[:at]] = strings.TrimPrefix(entry[at:], "=")
	}
	return file
}

func (r *routes) dictionaries() {
	const tag = "Dictionaries"
	r.dictionaryRoutes(tag, service.OntologyKind, "/ontologies", "an ontology or word list")
	r.dictionaryRoutes(tag, service.ThesaurusKind, "/thesauruses", "a thesaurus")
	handle(r, route{id: "check-ontology", method: http.MethodPost, path: "/ontologies/{name}/check", tag: tag, limit: service.MaxFileBytes, pure: true,
		summary: "Check an ontology's file, storing nothing"},
		func(ctx context.Context, a service.Actor, in *dictionaryFile) (service.OntologyCheck, error) {
			return r.service.CheckOntology(ctx, a, in.dictionary(service.OntologyKind))
		})
	handle(r, route{id: "get-ontology-report", method: http.MethodGet, path: "/ontologies/{name}/check", tag: tag, summary: "Check a stored ontology"},
		func(ctx context.Context, a service.Actor, in *InDictionary) (service.OntologyCheck, error) {
			return r.service.OntologyReport(ctx, a, in.Name)
		})
}

func (r *routes) dictionaryRoutes(tag string, kind service.DictionaryKind, path, noun string) {
	handle(r, route{id: "list-" + path[1:], method: http.MethodGet, path: path, tag: tag, summary: "List every version, by name"},
		func(ctx context.Context, a service.Actor, page *service.Page) (service.List[service.Dictionary], error) {
			return r.service.Dictionaries(ctx, a, kind, *page)
		})
	handle(r, route{id: "add-" + string(kind), method: http.MethodPut, path: path + "/{name}", tag: tag, limit: service.MaxFileBytes, summary: "Add a version of " + noun},
		func(ctx context.Context, a service.Actor, in *dictionaryFile) (service.Dictionary, error) {
			return r.service.AddDictionary(ctx, a, in.dictionary(kind))
		})
	handleRaw(r, route{id: "download-" + string(kind), method: http.MethodGet, path: path + "/{name}", tag: tag, summary: "Download " + noun},
		func(ctx context.Context, a service.Actor, in *InDictionary) (*download, error) {
			d, content, err := r.service.DictionaryFile(ctx, a, kind, in.Name)
			return newDownload("application/octet-stream", service.File{Name: d.Name, Data: content}), err
		})
	handleEmpty(r, route{id: "delete-" + string(kind), method: http.MethodDelete, path: path + "/{name}", tag: tag, summary: "Delete a version that no exam uses"},
		func(ctx context.Context, a service.Actor, in *InDictionary) error {
			return r.service.DeleteDictionary(ctx, a, kind, in.Name)
		})
}
