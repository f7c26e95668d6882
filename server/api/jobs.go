package api

import (
	"context"
	"net/http"
	"time"

	"zhubi/internal/service/access"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/regrades"
)

// InJob is the path of a job.
type InJob struct {
	InExam
	Job string `path:"job"`
}

func (r *routes) jobs() {
	const tag = "Regrades and jobs"
	handle(r, route{id: "preview-regrade", method: http.MethodPost, path: "/exams/{exam}/regrades", tag: tag, status: http.StatusAccepted,
		summary: "Start a preview of grading again with the latest edits, marks and dictionaries"},
		func(ctx context.Context, a access.Actor, in *examBody[*regrades.Scope]) (jobs.Job, error) {
			return r.service.Regrades.Preview(ctx, a, in.Exam, orZero(in.Body))
		})
	handle(r, route{id: "list-changes", method: http.MethodGet, path: "/exams/{exam}/regrades/{job}/changes", tag: tag, summary: "List the scores that a ready preview would change"},
		func(ctx context.Context, a access.Actor, in *struct {
			InJob
			paging.Page
		}) (paging.List[regrades.ScoreChange], error) {
			return r.service.Regrades.Changes(ctx, a, in.Exam, in.Job, in.Page)
		})
	handle(r, route{id: "apply-regrade", method: http.MethodPost, path: "/exams/{exam}/regrades/{job}/apply", tag: tag, status: http.StatusAccepted, summary: "Apply a ready preview"},
		func(ctx context.Context, a access.Actor, in *InJob) (jobs.Job, error) {
			return r.service.Regrades.Apply(ctx, a, in.Exam, in.Job)
		})

	handle(r, route{id: "list-jobs", method: http.MethodGet, path: "/exams/{exam}/jobs", tag: tag, summary: "List jobs, the newest first"},
		func(ctx context.Context, a access.Actor, in *examPage) (paging.List[jobs.Job], error) {
			return r.service.Jobs.List(ctx, a, in.Exam, in.Page)
		})
	handle(r, route{id: "get-job", method: http.MethodGet, path: "/exams/{exam}/jobs/{job}", tag: tag, summary: "Read a job's progress"},
		func(ctx context.Context, a access.Actor, in *struct {
			InJob
			Wait int `query:"wait" minimum:"0" maximum:"20" doc:"Seconds to wait for the job to stop running."`
		}) (jobs.Job, error) {
			return r.service.Jobs.Wait(ctx, a, in.Exam, in.Job, time.Duration(in.Wait)*time.Second)
		})
	handle(r, route{id: "cancel-job", method: http.MethodPost, path: "/exams/{exam}/jobs/{job}/cancel", tag: tag, summary: "Cancel a job"},
		func(ctx context.Context, a access.Actor, in *InJob) (jobs.Job, error) {
			return r.service.Jobs.Cancel(ctx, a, in.Exam, in.Job)
		})
}
