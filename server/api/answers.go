package api

import (
	"context"
	"net/http"

	"zhubi/internal/service/access"
	"zhubi/internal/service/imports"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/students"
)

type answersInput struct {
	_       struct{}             `additionalProperties:"true"`
	Answers bounded[answerInput] `json:"answers"`
}

type rosterInput struct {
	_        struct{}              `additionalProperties:"true"`
	Students bounded[studentInput] `json:"students"`
}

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

// InStudent is the path of a student.
type InStudent struct {
	InExam
	Student string `path:"student"`
}

func (r *routes) answers() {
	const tag = "Answers"
	handle(r, route{id: "submit", method: http.MethodPost, path: "/exams/{exam}/answers", tag: tag, limit: MaxBodyBytes, lenient: true,
		summary: "Grade and store answers, with a receipt for each"},
		func(ctx context.Context, a access.Actor, in *examBody[answersInput]) (imports.Receipts, error) {
			return r.service.Imports.Submit(ctx, a, in.Exam, each(in.Body.Answers, answerInput.submission))
		})
	handle(r, route{id: "upload", method: http.MethodPost, path: "/exams/{exam}/uploads", tag: tag, status: http.StatusCreated, limit: limits.MaxFileBytes,
		summary: "Upload a CSV or XLSX answer sheet, and preview it"},
		func(ctx context.Context, a access.Actor, in *examFile) (imports.Preview, error) {
			upload, err := r.service.Imports.Upload(ctx, a, in.Exam, in.file())
			if err != nil {
				return imports.Preview{}, err
			}
			return r.service.Imports.PreviewUpload(ctx, a, in.Exam, upload, imports.ImportOptions{})
		})
	handle(r, route{id: "preview-upload", method: http.MethodPost, path: "/exams/{exam}/uploads/{upload}/preview", tag: tag, pure: true,
		summary: "Preview an upload with corrections"},
		func(ctx context.Context, a access.Actor, in *uploadOptions) (imports.Preview, error) {
			return r.service.Imports.PreviewUpload(ctx, a, in.Exam, in.Upload, in.options())
		})
	handle(r, route{id: "import-upload", method: http.MethodPost, path: "/exams/{exam}/uploads/{upload}/import", tag: tag, status: http.StatusAccepted,
		summary: "Start grading and storing an upload"},
		func(ctx context.Context, a access.Actor, in *uploadOptions) (jobs.Job, error) {
			return r.service.Imports.StartImport(ctx, a, in.Exam, in.Upload, in.options())
		})

	handle(r, route{id: "set-roster", method: http.MethodPut, path: "/exams/{exam}/roster", tag: tag, limit: MaxBodyBytes, lenient: true, summary: "Replace the roster"},
		func(ctx context.Context, a access.Actor, in *examBody[rosterInput]) (students.Roster, error) {
			return r.service.Students.SetRoster(ctx, a, in.Exam, each(in.Body.Students, studentInput.student))
		})
	handle(r, route{id: "import-roster", method: http.MethodPut, path: "/exams/{exam}/roster-sheet", tag: tag, limit: limits.MaxFileBytes,
		summary: "Replace the roster from a CSV or XLSX sheet"},
		func(ctx context.Context, a access.Actor, in *examFile) (students.Roster, error) {
			return r.service.Students.ImportRoster(ctx, a, in.Exam, in.file())
		})
	handle(r, route{id: "list-students", method: http.MethodGet, path: "/exams/{exam}/students", tag: tag, summary: "List students, or those who are absent"},
		func(ctx context.Context, a access.Actor, in *struct {
			InExam
			students.StudentFilter
			paging.Page
		}) (paging.List[students.Student], error) {
			return r.service.Students.List(ctx, a, in.Exam, in.StudentFilter, in.Page)
		})
	handleEmpty(r, route{id: "delete-student", method: http.MethodDelete, path: "/exams/{exam}/students/{student}", tag: tag, summary: "Delete a student's data for good"},
		func(ctx context.Context, a access.Actor, in *InStudent) error {
			return r.service.Students.Delete(ctx, a, in.Exam, in.Student)
		})
}
