package api

import (
	"context"
	"net/http"

	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/llmhost"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/secondmarker"
)

const secondTag = "Second marker"

type tryInput struct {
	QuestionID string `json:"question_id,omitempty" doc:"By default the answers are spread over the questions."`
}

func (r *routes) languageModel() {
	const tag = secondTag
	handle(r, route{id: "get-llm", method: http.MethodGet, path: "/llm", tag: tag, summary: "Read the school's language model, and what is sent to it"},
		func(ctx context.Context, a access.Actor, _ *struct{}) (llmhost.Status, error) {
			return r.service.LLM.Status(ctx, a)
		})
	handle(r, route{id: "set-llm", method: http.MethodPut, path: "/llm", tag: tag, summary: "Set the school's language model"},
		func(ctx context.Context, a access.Actor, in *struct{ Body llmhost.Change }) (llmhost.Status, error) {
			return r.service.LLM.Set(ctx, a, in.Body)
		})
	handleEmpty(r, route{id: "remove-llm", method: http.MethodDelete, path: "/llm", tag: tag, summary: "Delete the school's own settings and key"},
		func(ctx context.Context, a access.Actor, _ *struct{}) error { return r.service.LLM.Remove(ctx, a) })
	handle(r, route{id: "test-llm", method: http.MethodPost, path: "/llm/test", tag: tag, pure: true, summary: "Test the connection, sending nobody's text"},
		func(ctx context.Context, a access.Actor, _ *struct{}) (llmhost.Connection, error) {
			return r.service.LLM.Test(ctx, a)
		})
}

func (r *routes) secondMarker() {
	const tag, path = secondTag, "/exams/{exam}/second-marker"
	handle(r, route{id: "get-second-marker", method: http.MethodGet, path: path, tag: tag, summary: "Read an exam's settings, trials, usage and agreement"},
		func(ctx context.Context, a access.Actor, in *InExam) (secondmarker.Status, error) {
			return r.service.SecondMarker.Status(ctx, a, in.Exam)
		})
	handle(r, route{id: "set-second-marker", method: http.MethodPut, path: path, tag: tag, summary: "Turn the second marker on; stored scores wait for a regrade"},
		func(ctx context.Context, a access.Actor, in *examBody[grading.SecondMarker]) (secondmarker.Status, error) {
			if err := r.service.SecondMarker.Set(ctx, a, in.Exam, &in.Body); err != nil {
				return secondmarker.Status{}, err
			}
			return r.service.SecondMarker.Status(ctx, a, in.Exam)
		})
	handleEmpty(r, route{id: "stop-second-marker", method: http.MethodDelete, path: path, tag: tag, summary: "Turn the second marker off; nothing more is sent"},
		func(ctx context.Context, a access.Actor, in *InExam) error {
			return r.service.SecondMarker.Set(ctx, a, in.Exam, nil)
		})
	handle(r, route{id: "plan-second-marker", method: http.MethodGet, path: path + "/plan", tag: tag, summary: "Show the exact prompt and the likely requests and tokens"},
		func(ctx context.Context, a access.Actor, in *struct {
			InExam
			QuestionID string `query:"question_id" doc:"The question whose prompt is shown."`
		}) (secondmarker.Plan, error) {
			return r.service.SecondMarker.Plan(ctx, a, in.Exam, in.QuestionID)
		})
	handle(r, route{id: "try-second-marker", method: http.MethodPost, path: path + "/tries", tag: tag, status: http.StatusAccepted, summary: "Start marking five answers, changing no score"},
		func(ctx context.Context, a access.Actor, in *examBody[*tryInput]) (jobs.Job, error) {
			return r.service.SecondMarker.Try(ctx, a, in.Exam, orZero(in.Body).QuestionID)
		})
	handle(r, route{id: "draft-scheme", method: http.MethodPost, path: "/exams/{exam}/questions/{question}/draft", tag: tag, pure: true, summary: "Draft scoring points from a reference, storing nothing"},
		func(ctx context.Context, a access.Actor, in *InQuestion) (secondmarker.SchemeDraft, error) {
			return r.service.SecondMarker.DraftScheme(ctx, a, in.Exam, in.Question)
		})
	handle(r, route{id: "draft-comment", method: http.MethodPost, path: "/exams/{exam}/students/{student}/scores/{question}/comment-draft", tag: tag, pure: true,
		summary: "Draft a comment on an answer, storing nothing"},
		func(ctx context.Context, a access.Actor, in *struct {
			InQuestion
			Student string `path:"student"`
		}) (secondmarker.CommentDraft, error) {
			return r.service.SecondMarker.DraftComment(ctx, a, in.Exam, scores.Cell{StudentID: in.Student, QuestionID: in.Question})
		})
}
