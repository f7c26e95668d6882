package api

import (
	"context"
	"net/http"

	"zhubi/internal/service/access"
	"zhubi/internal/service/dictionaries"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/packs"
)

func (r *routes) packs() {
	const tag, trial = "Dictionaries", "/exams/{exam}/ontologies/{name}/trial"
	handleRaw(r, route{id: "draft-ontology", method: http.MethodGet, path: "/exams/{exam}/ontology-draft", tag: tag, summary: "Download a term spreadsheet drafted from the paper"},
		func(ctx context.Context, a access.Actor, in *InExam) (*download, error) {
			file, err := r.service.Packs.Draft(ctx, a, in.Exam)
			return newDownload(file.ContentType, file.File), err
		})
	handle(r, route{id: "try-ontology-file", method: http.MethodPost, path: trial, tag: tag, limit: limits.MaxFileBytes, pure: true,
		summary: "List the scores that an ontology's file would move, storing nothing"},
		func(ctx context.Context, a access.Actor, in *struct {
			InExam
			DictionaryFile
			RawBody []byte `contentType:"application/octet-stream"`
		}) (packs.Trial, error) {
			return r.service.Packs.Try(ctx, a, in.Exam, in.dictionary(dictionaries.OntologyKind, in.RawBody))
		})
	handle(r, route{id: "try-ontology", method: http.MethodGet, path: trial, tag: tag, summary: "List the scores that a stored ontology would move"},
		func(ctx context.Context, a access.Actor, in *struct {
			InExam
			InDictionary
		}) (packs.Trial, error) {
			return r.service.Packs.TryStored(ctx, a, in.Exam, in.Name)
		})
}
