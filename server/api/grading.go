package api

import (
	"context"
	"net/http"

	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
)

type gradeInput struct {
	_         struct{}               `additionalProperties:"true"`
	Questions bounded[questionInput] `json:"questions"`
	Answers   bounded[answerInput]   `json:"answers"`
	SettingsInput
}

type segmentInput struct {
	Text       string   `json:"text"`
	Ontologies []string `json:"ontologies,omitempty"`
}

type segmented struct {
	Tokens []grading.Token `json:"tokens"`
}

type similarityInput struct {
	Words      []string `json:"words" minItems:"2" maxItems:"2" nullable:"false"`
	Ontologies []string `json:"ontologies,omitempty"`
	Thesaurus  string   `json:"thesaurus,omitempty"`
}

func (r *routes) grading() {
	const tag = "Grading"
	handle(r, route{id: "grade", method: http.MethodPost, path: "/grade", tag: tag, limit: MaxBodyBytes, lenient: true, pure: true,
		summary: "Score and explain answers, storing nothing"},
		func(ctx context.Context, a access.Actor, in *struct{ Body gradeInput }) (grading.Graded, error) {
			return r.service.Grading.Grade(ctx, a, in.Body.settings(), each(in.Body.Questions, questionInput.question), each(in.Body.Answers, answerInput.submission))
		})
	handle(r, route{id: "segment", method: http.MethodPost, path: "/segment", tag: tag, pure: true, summary: "Cut a text into words"},
		func(ctx context.Context, a access.Actor, in *struct{ Body segmentInput }) (segmented, error) {
			tokens, err := r.service.Grading.Segment(ctx, a, grading.Settings{Ontologies: in.Body.Ontologies}, in.Body.Text)
			return segmented{tokens}, err
		})
	handle(r, route{id: "similarity", method: http.MethodPost, path: "/similarity", tag: tag, pure: true, summary: "Measure how alike two words are"},
		func(ctx context.Context, a access.Actor, in *struct{ Body similarityInput }) (grading.Similarity, error) {
			return r.service.Grading.Similarity(ctx, a, grading.Settings{Ontologies: in.Body.Ontologies, Thesaurus: in.Body.Thesaurus}, in.Body.Words[0], in.Body.Words[1])
		})
}
