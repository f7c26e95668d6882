package api

import (
	"context"
	"net/http"

	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/imports"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/limits"
)

type answersInput struct {
	_       struct{}             `additionalProperties:"true"`
	Answers bounded[answerInput] `json:"answers"`
}

// decisionsBody has room for a decision on every row of a large sheet.
const decisionsBody = 2 << 20

type uploadOptions struct {
	InExam
	Upload string `path:"upload"`
	Body   *imports.ImportOptions
}

func (in *uploadOptions) options() imports.ImportOptions { return orZero(in.Body) }

// orZero reads a body that may be left out.
func orZero[T any](body *T) (value T) {
	if body != nil {
		value = *body
	}
	return value
}

func (r *routes) answers() {
	const tag = "Answers"
	handle(r, route{id: "submit", method: http.MethodPost, path: "/exams/{exam}/answers", tag: tag, limit: MaxBodyBytes, lenient: true,
		summary: "Grade and store answers, with a receipt for each"},
		func(ctx context.Context, a access.Actor, in *examBody[answersInput]) (imports.Receipts, error) {
			return r.service.Imports.Submit(ctx, a, in.Exam, each(in.Body.Answers, answerInput.submission))
		})
	handle(r, route{id: "upload", method: http.MethodPost, path: "/exams/{exam}/uploads", tag: tag, status: http.StatusCreated, limit: limits.MaxFileBytes, spooled: true,
		summary: "Upload a CSV or XLSX answer sheet, or a ZIP of pictures, and preview it"},
		func(ctx context.Context, a access.Actor, in *struct {
			InExam
			Filename string `query:"filename" doc:"Used only in messages."`
		}) (imports.Preview, error) {
			upload, err := r.service.Imports.Upload(ctx, a, in.Exam, files.Stream{Name: in.Filename, Content: ctx.Value(visitKey{}).(*visit).file})
			if err != nil {
				return imports.Preview{}, err
			}
			return r.service.Imports.PreviewUpload(ctx, a, in.Exam, upload, imports.ImportOptions{})
		})
	handle(r, route{id: "preview-upload", method: http.MethodPost, path: "/exams/{exam}/uploads/{upload}/preview", tag: tag, pure: true, limit: decisionsBody,
		summary: "Preview an upload with corrections"},
		func(ctx context.Context, a access.Actor, in *uploadOptions) (imports.Preview, error) {
			return r.service.Imports.PreviewUpload(ctx, a, in.Exam, in.Upload, in.options())
		})
	handle(r, route{id: "import-upload", method: http.MethodPost, path: "/exams/{exam}/uploads/{upload}/import", tag: tag, status: http.StatusAccepted, limit: decisionsBody,
		summary: "Start grading and storing an upload"},
		func(ctx context.Context, a access.Actor, in *uploadOptions) (jobs.Job, error) {
			return r.service.Imports.StartImport(ctx, a, in.Exam, in.Upload, in.options())
		})
	handle(r, route{id: "undo-import", method: http.MethodPost, path: "/exams/{exam}/jobs/{job}/undo", tag: tag, summary: "Undo an import"},
		func(ctx context.Context, a access.Actor, in *struct {
			InJob
			Body *imports.UndoOptions
		}) (jobs.Job, error) {
			return r.service.Imports.Undo(ctx, a, in.Exam, in.Job, orZero(in.Body))
		})
}
