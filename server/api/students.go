package api

import (
	"context"
	"net/http"

	"zhubi/internal/identity"
	"zhubi/internal/service/access"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/students"
)

type rosterInput struct {
	_        struct{}              `additionalProperties:"true"`
	Students bounded[studentInput] `json:"students"`
}

// InStudent is the path of a student.
type InStudent struct {
	InExam
	Student string `path:"student"`
}

type studentBody[T any] struct {
	InStudent
	Body T
}

func (r *routes) students() {
	const tag = "Students"
	handle(r, route{id: "set-roster", method: http.MethodPut, path: "/exams/{exam}/roster", tag: tag, limit: MaxBodyBytes, lenient: true, summary: "Replace the roster"},
		func(ctx context.Context, a access.Actor, in *examBody[rosterInput]) (students.Roster, error) {
			return r.service.Students.SetRoster(ctx, a, in.Exam, each(in.Body.Students, studentInput.entry))
		})
	handle(r, route{id: "import-roster", method: http.MethodPut, path: "/exams/{exam}/roster-sheet", tag: tag, limit: limits.MaxFileBytes,
		summary: "Replace the roster from a CSV or XLSX sheet"},
		func(ctx context.Context, a access.Actor, in *examFile) (students.Roster, error) {
			return r.service.Students.ImportRoster(ctx, a, in.Exam, in.file(), identity.Decisions{})
		})
	handle(r, route{id: "import-roster-upload", method: http.MethodPost, path: "/exams/{exam}/uploads/{upload}/roster", tag: tag, limit: decisionsBody,
		summary: "Replace the roster from an upload, settling its doubts"},
		func(ctx context.Context, a access.Actor, in *struct {
			InExam
			Upload string `path:"upload"`
			Body   *identity.Decisions
		}) (students.Roster, error) {
			return r.service.Imports.ImportRoster(ctx, a, in.Exam, in.Upload, orZero(in.Body))
		})
	handle(r, route{id: "list-students", method: http.MethodGet, path: "/exams/{exam}/students", tag: tag, summary: "List or search students"},
		func(ctx context.Context, a access.Actor, in *struct {
			InExam
			students.StudentFilter
			paging.Page
		}) (paging.List[students.Student], error) {
			return r.service.Students.List(ctx, a, in.Exam, in.StudentFilter, in.Page)
		})
	handle(r, route{id: "correct-student", method: http.MethodPatch, path: "/exams/{exam}/students/{student}", tag: tag, summary: "Correct a student's id, name or class"},
		func(ctx context.Context, a access.Actor, in *studentBody[students.Correction]) (students.Student, error) {
			return r.service.Students.Correct(ctx, a, in.Exam, in.Student, in.Body)
		})
	handle(r, route{id: "merge-students", method: http.MethodPost, path: "/exams/{exam}/students/{student}/merge", tag: tag, summary: "Merge a student into another, with their marks"},
		func(ctx context.Context, a access.Actor, in *studentBody[students.Merger]) (students.Student, error) {
			return r.service.Students.Merge(ctx, a, in.Exam, in.Student, in.Body)
		})
	handleEmpty(r, route{id: "delete-student", method: http.MethodDelete, path: "/exams/{exam}/students/{student}", tag: tag, summary: "Delete a student's data for good"},
		func(ctx context.Context, a access.Actor, in *InStudent) error {
			return r.service.Students.Delete(ctx, a, in.Exam, in.Student)
		})
}
