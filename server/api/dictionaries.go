package api

import (
	"context"
	"net/http"
	"strings"

	"zhubi/internal/service/access"
	"zhubi/internal/service/dictionaries"
	"zhubi/internal/service/files"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/paging"
)

// InDictionary is the path of a dictionary.
type InDictionary struct {
	Name string `path:"name" doc:"NAME for the latest version, or NAME@VERSION."`
}

// DictionaryFile says how to read a dictionary's file.
type DictionaryFile struct {
	Name string   `path:"name"`
	Map  []string `query:"map,explode" doc:"PREDICATE=MEANING, for an ontology's own predicates, such as 先学=requires. May be repeated."`
}

type dictionaryBody struct {
	DictionaryFile
	RawBody []byte `contentType:"application/octet-stream"`
}

func (in *DictionaryFile) dictionary(kind dictionaries.DictionaryKind, content []byte) dictionaries.NewDictionary {
	file := dictionaries.NewDictionary{Kind: kind, Name: in.Name, Content: content, Predicates: map[string]string{}}
	for _, entry := range in.Map {
		at := max(0, strings.LastIndex(entry, "="))
		file.Predicates[entry[:at]] = strings.TrimPrefix(entry[at:], "=")
	}
	return file
}

func (r *routes) dictionaries() {
	const tag = "Dictionaries"
	r.dictionaryRoutes(tag, dictionaries.OntologyKind, "/ontologies", "an ontology or word list")
	r.dictionaryRoutes(tag, dictionaries.ThesaurusKind, "/thesauruses", "a thesaurus")
	handle(r, route{id: "check-ontology", method: http.MethodPost, path: "/ontologies/{name}/check", tag: tag, limit: limits.MaxFileBytes, pure: true,
		summary: "Check an ontology's file, storing nothing"},
		func(ctx context.Context, a access.Actor, in *dictionaryBody) (dictionaries.OntologyCheck, error) {
			return r.service.Dictionaries.CheckOntology(ctx, a, in.dictionary(dictionaries.OntologyKind, in.RawBody))
		})
	handle(r, route{id: "get-ontology-report", method: http.MethodGet, path: "/ontologies/{name}/check", tag: tag, summary: "Check a stored ontology"},
		func(ctx context.Context, a access.Actor, in *InDictionary) (dictionaries.OntologyCheck, error) {
			return r.service.Dictionaries.OntologyReport(ctx, a, in.Name)
		})
}

func (r *routes) dictionaryRoutes(tag string, kind dictionaries.DictionaryKind, path, noun string) {
	handle(r, route{id: "list-" + path[1:], method: http.MethodGet, path: path, tag: tag, summary: "List every version, by name"},
		func(ctx context.Context, a access.Actor, page *paging.Page) (paging.List[dictionaries.Dictionary], error) {
			return r.service.Dictionaries.List(ctx, a, kind, *page)
		})
	handle(r, route{id: "add-" + string(kind), method: http.MethodPut, path: path + "/{name}", tag: tag, limit: limits.MaxFileBytes, summary: "Add a version of " + noun},
		func(ctx context.Context, a access.Actor, in *dictionaryBody) (dictionaries.Dictionary, error) {
			return r.service.Dictionaries.Add(ctx, a, in.dictionary(kind, in.RawBody))
		})
	handleRaw(r, route{id: "download-" + string(kind), method: http.MethodGet, path: path + "/{name}", tag: tag, summary: "Download " + noun},
		func(ctx context.Context, a access.Actor, in *InDictionary) (*download, error) {
			d, content, err := r.service.Dictionaries.File(ctx, a, kind, in.Name)
			return newDownload("application/octet-stream", files.File{Name: d.Name, Data: content}), err
		})
	handleEmpty(r, route{id: "delete-" + string(kind), method: http.MethodDelete, path: path + "/{name}", tag: tag, summary: "Delete a version that no exam uses"},
		func(ctx context.Context, a access.Actor, in *InDictionary) error {
			return r.service.Dictionaries.Delete(ctx, a, kind, in.Name)
		})
}
