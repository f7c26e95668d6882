package api

import (
	"context"
	"net/http"
	"time"

	"zhubi/internal/service"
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
		func(ctx context.Context, a service.Actor, in *InExam) (service.Job, error) {
			return r.service.PreviewRegrade(ctx, a, in.Exam)
		})
	handle(r, route{id: "list-changes", method: http.MethodGet, path: "/exams/{exam}/regrades/{job}/changes", tag: tag, summary: "List the scores that a ready preview would change"},
		func(ctx context.Context, a service.Actor, in *struct {
			InJob
			service.Page
		}) (service.List[service.ScoreChange], error) {
			return r.service.RegradeChanges(ctx, a, in.Exam, in.Job, in.Page)
		})
	handle(r, route{id: "apply-regrade", method: http.MethodPost, path: "/exams/{exam}/regrades/{job}/apply", tag: tag, status: http.StatusAccepted, summary: "Apply a ready preview"},
		func(ctx context.Context, a service.Actor, in *InJob) (service.Job, error) {
			return r.service.ApplyRegrade(ctx, a, in.Exam, in.Job)
		})

	handle(r, route{id: "list-jobs", method: http.MethodGet, path: "/exams/{exam}/jobs", tag: tag, summary: "List jobs, the newest first"},
		func(ctx context.Context, a service.Actor, in *examPage) (service.List[service.Job], error) {
			return r.service.Jobs(ctx, a, in.Exam, in.Page)
		})
	handle(r, route{id: "get-job", method: http.MethodGet, path: "/exams/{exam}/jobs/{job}", tag: tag, summary: "Read a job's progress"},
		func(ctx context.Context, a service.Actor, in *struct {
			InJob
			Wait int `query:"wait" minimum:"0" maximum:"20" doc:"Seconds to wait for the job to stop running."`
		}) (service.Job, error) {
			return r.service.WaitJob(ctx, a, in.Exam, in.Job, time.Duration(in.Wait)*time.Second)
		})
	handle(r, route{id: "cancel-job", method: http.MethodPost, path: "/exams/{exam}/jobs/{job}/cancel", tag: tag, summary: "Cancel a job"},
		func(ctx context.Context, a service.Actor, in *InJob) (service.Job, error) {
			return r.service.CancelJob(ctx, a, in.Exam, in.Job)
		})
}
