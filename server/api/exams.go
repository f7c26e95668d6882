package api

import (
	"context"
	"net/http"

	"zhubi/internal/service/access"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/paging"
)

// InExam is the path of an exam. huma reads only exported embedded types.
type InExam struct {
	Exam string `path:"exam"`
}

// examBody is a request about an exam with a JSON body.
type examBody[T any] struct {
	InExam
	Body T
}

type examPage struct {
	InExam
	paging.Page
}

type examInput struct {
	_          struct{}               `additionalProperties:"true"`
	Title      text                   `json:"title"`
	ExternalID id                     `json:"external_id,omitempty" doc:"Your own name for the exam, which GET /exams looks up."`
	Settings   SettingsInput          `json:"settings,omitzero"`
	Questions  bounded[questionInput] `json:"questions,omitempty"`
}

type titleInput struct {
	Title string `json:"title"`
}

// InShare is the path of one user's access to an exam.
type InShare struct {
	InExam
	User string `path:"user"`
}

type shareInput struct {
	Access access.Access `json:"access" enum:"submit,view,edit"`
}

func (r *routes) exams() {
	const tag = "Exams"
	handle(r, route{id: "list-exams", method: http.MethodGet, path: "/exams", tag: tag, summary: "List one's own and shared exams, the newest first"},
		func(ctx context.Context, a access.Actor, in *struct {
			paging.Page
			exams.Filter
		}) (paging.List[exams.ExamSummary], error) {
			return r.service.Exams.List(ctx, a, in.Filter, in.Page)
		})
	handle(r, route{id: "create-exam", method: http.MethodPost, path: "/exams", tag: tag, status: http.StatusCreated, limit: MaxBodyBytes, lenient: true, summary: "Create an exam"},
		func(ctx context.Context, a access.Actor, in *struct{ Body examInput }) (exams.Exam, error) {
			return r.service.Exams.Create(ctx, a, exams.NewExam{Title: string(in.Body.Title), ExternalID: string(in.Body.ExternalID),
				Settings: in.Body.Settings.settings(), Questions: each(in.Body.Questions, questionInput.question)})
		})
	handle(r, route{id: "get-exam", method: http.MethodGet, path: "/exams/{exam}", tag: tag, summary: "Read an exam's progress and versions"},
		func(ctx context.Context, a access.Actor, in *InExam) (exams.Exam, error) {
			return r.service.Exams.Get(ctx, a, in.Exam)
		})
	handle(r, route{id: "update-exam", method: http.MethodPatch, path: "/exams/{exam}", tag: tag, summary: "Change the title, the external id, the method or the dictionaries"},
		func(ctx context.Context, a access.Actor, in *examBody[exams.ExamChange]) (exams.Exam, error) {
			return r.service.Exams.Update(ctx, a, in.Exam, in.Body)
		})
	handleEmpty(r, route{id: "delete-exam", method: http.MethodDelete, path: "/exams/{exam}", tag: tag, summary: "Delete an exam for good"},
		func(ctx context.Context, a access.Actor, in *InExam) error {
			return r.service.Exams.Delete(ctx, a, in.Exam)
		})
	handle(r, route{id: "copy-exam", method: http.MethodPost, path: "/exams/{exam}/copies", tag: tag, status: http.StatusCreated, summary: "Start a new exam with this one's paper"},
		func(ctx context.Context, a access.Actor, in *examBody[titleInput]) (exams.Exam, error) {
			return r.service.Exams.Copy(ctx, a, in.Exam, in.Body.Title)
		})
	handle(r, route{id: "hand-over", method: http.MethodPost, path: "/exams/{exam}/handover", tag: tag, summary: "Make another teacher the exam's owner"},
		func(ctx context.Context, a access.Actor, in *examBody[exams.Handover]) (exams.HandedOver, error) {
			return r.service.Exams.HandOver(ctx, a, in.Exam, in.Body)
		})

	handle(r, route{id: "list-shares", method: http.MethodGet, path: "/exams/{exam}/shares", tag: tag, summary: "List those with whom an exam is shared"},
		func(ctx context.Context, a access.Actor, in *examPage) (paging.List[exams.Share], error) {
			return r.service.Exams.Shares(ctx, a, in.Exam, in.Page)
		})
	handleEmpty(r, route{id: "share", method: http.MethodPut, path: "/exams/{exam}/shares/{user}", tag: tag, summary: "Share an exam"},
		func(ctx context.Context, a access.Actor, in *struct {
			InShare
			Body shareInput
		}) error {
			return r.service.Exams.Share(ctx, a, in.Exam, in.User, in.Body.Access)
		})
	handleEmpty(r, route{id: "unshare", method: http.MethodDelete, path: "/exams/{exam}/shares/{user}", tag: tag, summary: "Stop sharing an exam"},
		func(ctx context.Context, a access.Actor, in *InShare) error {
			return r.service.Exams.Share(ctx, a, in.Exam, in.User, "")
		})
}
