package web

import (
	"fmt"
	"time"

	"zhubi/internal/service/jobs"
	"zhubi/internal/service/paging"
)

// How long a page waits for a job before it shows the progress instead.
const (
	jobWait     = time.Second
	exampleWait = 3 * time.Second
)

// jobAddress is the page that follows a job.
func jobAddress(job jobs.Job) string {
	switch job.Kind {
	case jobs.ImportJob:
		return examAddress(job.ExamID, "/answers/jobs/"+job.ID)
	case jobs.TryJob:
		return examAddress(job.ExamID, "/second/tries/"+job.ID)
	case jobs.LateJob:
		return examAddress(job.ExamID, "/second/jobs/"+job.ID)
	}
	if job.Kind == jobs.TranscriptionJob {
		return examAddress(job.ExamID, "/answers/pictures/jobs/"+job.ID)
	}
	return examAddress(job.ExamID, "/regrade/jobs/"+job.ID)
}

// job reads the job in the path. While it runs, the browser is told to ask again.
func (v *visit) job(kind jobs.JobKind) (jobs.Job, error) {
	job, err := v.service.Jobs.Wait(v.ctx, v.actor, v.exam.ID, v.gin.Param("job"), jobWait)
	if err == nil && job.Kind != kind {
		return job, noPage()
	}
	if job.State == jobs.Running {
		v.refresh()
	} else if err == nil {
		// The job may have ended since the exam was read.
		v.exam, err = v.service.Exams.Get(v.ctx, v.actor, v.exam.ID)
	}
	return job, err
}

// timeLeft is no more exact than the estimate.
func timeLeft(seconds int) string {
	const step = 5
	switch minutes := (seconds + 30) / 60; {
	case seconds < 60:
		return fmt.Sprintf("%d 秒", (seconds+step-1)/step*step)
	case minutes < 60:
		return fmt.Sprintf("%d 分钟", minutes)
	default:
		return fmt.Sprintf("%d 小时 %d 分钟", minutes/60, minutes%60)
	}
}

func (v *visit) refresh() { v.gin.Header("Refresh", "1") }

// follow leads to a job that has just been started or changed.
func (v *visit) follow(job jobs.Job, err error) error { return v.done(err, jobAddress(job), "") }

func cancelJob(v *visit) error {
	return v.follow(v.service.Jobs.Cancel(v.ctx, v.actor, v.exam.ID, v.gin.Param("job")))
}

// The most jobs that a page looks through, and lists.
const (
	searchedJobs = 200
	listedJobs   = 5
)

func (v *visit) recentJobs(kind jobs.JobKind) ([]jobs.Job, error) {
	return v.latestJobs(func(job jobs.Job) bool { return job.Kind == kind })
}

func (v *visit) latestJobs(wanted func(jobs.Job) bool) (recent []jobs.Job, err error) {
	jobs, err := v.service.Jobs.List(v.ctx, v.actor, v.exam.ID, paging.Page{Limit: searchedJobs})
	for _, job := range jobs.Items {
		if wanted(job) && len(recent) < listedJobs {
			recent = append(recent, job)
		}
	}
	return recent, err
}
