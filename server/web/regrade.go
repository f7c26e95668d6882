package web

import (
	"zhubi/internal/service/access"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/regrades"
)

func regradeRoutes() []route {
	return []route{
		{pattern: "GET /exams/:exam/regrade", handle: showRegrades},
		{pattern: "POST /exams/:exam/regrade", handle: previewRegrade, access: access.CanEdit},
		{pattern: "GET /exams/:exam/regrade/jobs/:job", handle: showRegrade},
		{pattern: "POST /exams/:exam/regrade/jobs/:job", handle: applyRegrade, access: access.CanEdit},
	}
}

func showRegrades(v *visit) error {
	jobs, err := v.recentJobs(jobs.RegradeJob)
	if err != nil {
		return err
	}
	return v.page("regrades", jobs)
}

func previewRegrade(v *visit) error {
	scope := regrades.Scope{IgnoreMarks: v.checked("ignore_marks")}
	if v.checked("q") {
		scope.Questions = []string{v.field("q")}
	}
	return v.follow(v.service.Regrades.Preview(v.ctx, v.actor, v.exam.ID, scope))
}

type regradePage struct {
	jobs.Job
	Changes []scoreChange
	Pager   pager
}

type scoreChange struct{ regrades.ScoreChange }

// Difference is 0 unless there is a score both before and after.
func (c scoreChange) Difference() float64 {
	if c.Old == nil || c.New == nil {
		return 0
	}
	return *c.New - *c.Old
}

func showRegrade(v *visit) error {
	job, err := v.job(jobs.RegradeJob)
	var changes paging.List[regrades.ScoreChange]
	if err == nil && job.State == jobs.Ready {
		changes, err = v.service.Regrades.Changes(v.ctx, v.actor, v.exam.ID, job.ID, v.cursorPage(listedStudents))
	}
	if hasCode(err, "preview_outdated") {
		job.State, job.Error = jobs.Cancelled, refusal.NoticeOf(err)
	} else if err != nil {
		return err
	}
	page := regradePage{Job: job, Pager: v.cursorPager(changes.Next)}
	for _, change := range changes.Items {
		page.Changes = append(page.Changes, scoreChange{change})
	}
	return v.page("regrade", page)
}

func applyRegrade(v *visit) error {
	return v.follow(v.service.Regrades.Apply(v.ctx, v.actor, v.exam.ID, v.gin.Param("job")))
}
