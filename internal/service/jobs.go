package service

import (
	"context"
	"time"

	"zhubi/internal/store"
)

// JobKind says what a job does.
type JobKind = store.JobKind

// The kinds.
const (
	ImportJob    JobKind = "import"
	RegradeJob   JobKind = "regrade"
	DiagnosisJob JobKind = "diagnosis"
)

// JobState says how far a job has come.
type JobState = store.JobState

// The states. Ready is a regrade whose preview waits to be applied. The last three are final.
const (
	Running   = store.Running
	Ready     = store.Ready
	Done      = store.Done
	Failed    = store.Failed
	Cancelled = store.Cancelled
)

// Job is background work on an exam. It survives restarts.
type Job struct {
	ID          string         `json:"id"`
	ExamID      string         `json:"exam_id"`
	Kind        JobKind        `json:"kind" enum:"import,regrade,diagnosis"`
	State       JobState       `json:"state" enum:"running,ready,done,failed,cancelled"`
	Done        int            `json:"done"`
	Total       int            `json:"total"`
	Learning    *Progress      `json:"learning,omitempty" doc:"Set while the meaning model reads the marked answers, which comes first."`
	SecondsLeft int            `json:"seconds_left,omitempty" doc:"An estimate for the learning while that lasts, and then for the rest."`
	CreatedBy   string         `json:"created_by"`
	CreatedAt   time.Time      `json:"created_at"`
	Error       *Notice        `json:"error,omitempty" doc:"Why the job failed or was cancelled."`
	Import      *ImportReport  `json:"import,omitempty"`
	Regrade     *RegradeReport `json:"regrade,omitempty"`
}

// Progress counts answers.
type Progress struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

// job is a job as stored.
type job = store.Job[jobDetail]

type jobDetail struct {
	Error    *Notice
	Import   *importState
	Regrade  *regradeState
	Model    string
	Learning learning
	Pace     pace
}

func jobView(j job) Job {
	view := Job{ID: j.ID, ExamID: j.ExamID, Kind: j.Kind, State: j.State, Done: j.Done, Total: j.Total, CreatedBy: j.CreatedBy, CreatedAt: j.CreatedAt, Error: j.Detail.Error}
	if learning := j.Detail.Learning; j.State == Running && learning.Done < learning.Total {
		view.Learning, view.SecondsLeft = &Progress{learning.Done, learning.Total}, learning.secondsLeft()
	} else if j.State == Running {
		view.SecondsLeft = j.Detail.Pace.secondsLeft()
	}
	if j.Detail.Import != nil {
		view.Import = &j.Detail.Import.Report
	}
	if j.Detail.Regrade != nil {
		view.Regrade = &j.Detail.Regrade.Report
	}
	return view
}

func (s *Service) newJob(a Actor, examID string, kind JobKind, total int) job {
	return job{ID: newID(), ExamID: examID, Kind: kind, Total: total, CreatedBy: a.signature(), CreatedAt: s.now()}
}

// start saves a job as running and queues it, in one transaction.
func (s *Service) start(ctx context.Context, tx *store.Tx, j job) (Job, error) {
	j.State = Running
	if err := s.saveJob(tx, &j); err != nil {
		return Job{}, err
	}
	return jobView(j), s.enqueue(ctx, tx, j.ID)
}

// saveJob needs the exam's lock.
func (s *Service) saveJob(tx *store.Tx, j *job) error {
	j.Step, j.TouchedAt = j.Step+1, s.now()
	return store.SaveJob(tx, *j)
}

func jobOf(tx *store.Tx, examID, id string) (job, error) {
	j, err := store.ReadJob[jobDetail](tx, id)
	if err == nil && j.ExamID != examID {
		err = store.ErrNotFound
	}
	return j, noJob.ifMissing(err)
}

// Job reads a job.
func (s *Service) Job(ctx context.Context, a Actor, examID, jobID string) (Job, error) {
	return readExam(ctx, s, a, examID, CanView, func(tx *store.Tx, e store.Exam) (Job, error) {
		j, err := jobOf(tx, e.ID, jobID)
		return jobView(j), err
	})
}

// WaitJob reads a job once it is no longer running, or when the time is up.
func (s *Service) WaitJob(ctx context.Context, a Actor, examID, jobID string, longest time.Duration) (Job, error) {
	deadline := time.Now().Add(longest)
	for pause := 10 * time.Millisecond; ; pause = min(pause+pause/4, 250*time.Millisecond) {
		j, err := s.Job(ctx, a, examID, jobID)
		if err != nil || j.State != Running || !time.Now().Before(deadline) {
			return j, err
		}
		time.Sleep(pause)
	}
}

// Jobs lists an exam's jobs, the newest first.
func (s *Service) Jobs(ctx context.Context, a Actor, examID string, page Page) (List[Job], error) {
	return readExam(ctx, s, a, examID, CanView, func(tx *store.Tx, e store.Exam) (List[Job], error) {
		return pageOf(page, func(w store.Window) ([]Job, error) {
			jobs, err := store.Jobs[jobDetail](tx, e.ID, w)
			return mapped(jobs, jobView), err
		})
	})
}

// CancelJob stops a job. An import keeps the answers that it has stored; a regrade changes nothing.
func (s *Service) CancelJob(ctx context.Context, a Actor, examID, jobID string) (Job, error) {
	return lockExam(ctx, s, a, examID, CanEdit, func(tx *store.Tx, e *store.Exam) (Job, error) {
		j, err := jobOf(tx, e.ID, jobID)
		if err != nil || !j.State.Open() {
			return jobView(j), err
		}
		j.State = Cancelled
		if err := s.saveJob(tx, &j); err != nil {
			return Job{}, err
		}
		return jobView(j), tx.DeleteUnusedPapers(*e)
	})
}

// cancelJobs cancels an exam's open jobs of one kind.
func (s *Service) cancelJobs(tx *store.Tx, examID string, kind JobKind, why refusal) error {
	jobs, err := store.OpenJobs[jobDetail](tx, examID)
	for _, j := range jobs {
		if err == nil && j.Kind == kind {
			j.State, j.Detail.Error = Cancelled, NoticeOf(why.with())
			err = s.saveJob(tx, &j)
		}
	}
	return err
}

// checkIdle refuses while a job is changing scores.
func checkIdle(tx *store.Tx, examID string) error {
	jobs, err := store.OpenJobs[jobDetail](tx, examID)
	for _, j := range jobs {
		if j.Kind == ImportJob || j.Kind == RegradeJob && j.Detail.Regrade.Report.Applying {
			return jobRunning.with()
		}
	}
	return err
}

var (
	noJob      = refusal{NotFound, "job_not_found", "the exam has no such job", "任务不存在"}
	jobRunning = refusal{Conflict, "job_running", "an import or a regrade is running; wait for it, or cancel it", "正在导入或重新评分，请等待完成或先取消"}
	superseded = refusal{Conflict, "superseded", "the exam changed, or a newer job took this one's place; start again", "考试已有变动或已有更新的任务，请重新开始"}
)
