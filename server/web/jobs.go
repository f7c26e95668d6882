package web

import (
	"time"

	"zhubi/internal/service"
)

// How long a page waits for a job before it shows the progress instead.
const (
	jobWait     = time.Second
	exampleWait = 10 * time.Second
)

// jobAddress is the page that follows an import or a regrade.
func jobAddress(job service.Job) string {
	if job.Kind == service.ImportJob {
		return examAddress(job.ExamID, "/answers/jobs/"+job.ID)
	}
	return examAddress(job.ExamID, "/regrade/jobs/"+job.ID)
}
