package jobs

import (
	"context"
	"slices"
	"time"

	"zhubi/internal/service/access"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// JobKind says what a job does.
type JobKind = store.JobKind

// The kinds.
const (
	ImportJob            = store.ImportJob
	RegradeJob   JobKind = "regrade"
	DiagnosisJob JobKind = "diagnosis"
	// LateJob asks the language model about answers that were submitted, and TryJob about a few, changing no score.
	LateJob JobKind = "second_marker"
	TryJob  JobKind = "second_marker_try"
	// TranscriptionJob has a language model read pictures.
	TranscriptionJob JobKind = "transcription"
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
	ID            string               `json:"id"`
	ExamID        string               `json:"exam_id"`
	Kind          JobKind              `json:"kind" enum:"import,regrade,diagnosis,second_marker,second_marker_try,transcription"`
	State         JobState             `json:"state" enum:"running,ready,done,failed,cancelled"`
	Done          int                  `json:"done"`
	Total         int                  `json:"total"`
	Learning      *Progress            `json:"learning,omitempty" doc:"Set while the meaning model reads the marked answers, which comes first."`
	SecondsLeft   int                  `json:"seconds_left,omitempty" doc:"An estimate for the learning while that lasts, and then for the rest."`
	CreatedBy     string               `json:"created_by"`
	CreatedAt     time.Time            `json:"created_at"`
	Error         *refusal.Notice      `json:"error,omitempty" doc:"Why the job failed or was cancelled."`
	Import        *ImportReport        `json:"import,omitempty"`
	Regrade       *RegradeReport       `json:"regrade,omitempty"`
	Transcription *TranscriptionReport `json:"transcription,omitempty"`
	SecondMarker  *AskingReport        `json:"second_marker,omitempty"`
	Tried         []Tried              `json:"tried,omitempty"`
}

// Progress counts answers.
type Progress struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

// Row is a job as stored.
type Row = store.Job[Detail]

// Detail is what a job keeps between its steps.
type Detail struct {
	Error         *refusal.Notice
	Import        *ImportState
	Regrade       *RegradeState
	Transcription *TranscriptionState
	Model         string
	Asking        *AskingState
	Late          *LateState
	Tried         []Tried
	Learning      Learning
	Pace          Pace
}

// View returns a job as users see it.
func View(j Row) Job {
	view := Job{ID: j.ID, ExamID: j.ExamID, Kind: j.Kind, State: j.State, Done: j.Done, Total: j.Total, CreatedBy: j.CreatedBy, CreatedAt: j.CreatedAt, Error: j.Detail.Error}
	if learning := j.Detail.Learning; j.State == Running && learning.Done < learning.Total {
		view.Learning, view.SecondsLeft = &Progress{learning.Done, learning.Total}, learning.secondsLeft()
	} else if j.State == Running {
		view.SecondsLeft = j.Detail.Pace.secondsLeft()
	}
	if view.Tried = j.Detail.Tried; j.Detail.Asking != nil {
		view.SecondMarker = new(j.Detail.Asking.Report)
		if view.SecondMarker.Asking = j.Detail.IsAsking() && j.State == Running; view.SecondMarker.Asking {
			view.SecondsLeft = j.Detail.Asking.Pace.secondsLeft()
		}
	}
	if j.Detail.Import != nil {
		view.Import = &j.Detail.Import.Report
	}
	if j.Detail.Regrade != nil {
		view.Regrade = &j.Detail.Regrade.Report
	}
	if j.Detail.Transcription != nil {
		view.Transcription = &j.Detail.Transcription.Report
	}
	return view
}

// NewRow describes a job for [Service.Start].
func (s *Service) NewRow(a access.Actor, examID string, kind JobKind, total int) Row {
	return Row{ID: ids.New(), ExamID: examID, Kind: kind, Total: total, CreatedBy: a.Signature(), CreatedAt: s.db.Now()}
}

// Start saves a job as running and queues it, in one transaction.
func (s *Service) Start(ctx context.Context, tx *store.Tx, j Row) (Job, error) {
	j.State = Running
	if err := s.saveJob(tx, &j); err != nil {
		return Job{}, err
	}
	return View(j), s.enqueue(ctx, tx, j.ID)
}

// saveJob needs the exam's lock.
func (s *Service) saveJob(tx *store.Tx, j *Row) error {
	j.Step, j.TouchedAt = j.Step+1, s.db.Now()
	return store.SaveJob(tx, *j)
}

// Of reads one of an exam's jobs.
func Of(tx *store.Tx, examID, id string) (Row, error) {
	j, err := store.ReadJob[Detail](tx, id)
	if err == nil && j.ExamID != examID {
		err = store.ErrNotFound
	}
	return j, noJob.IfMissing(err)
}

// Get reads a job.
func (s *Service) Get(ctx context.Context, a access.Actor, examID, jobID string) (Job, error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (Job, error) {
		j, err := Of(tx, e.ID, jobID)
		if err != nil {
			return Job{}, err
		}
		return s.viewFor(tx, a, e, j)
	})
}

// Withhold names the function that lists the questions whose scores an actor may not see yet.
func (s *Service) Withhold(questions func(*store.Tx, access.Actor, store.Exam) ([]string, error)) {
	s.withheld = questions
}

// viewFor leaves out the tried answers whose scores are withheld.
func (s *Service) viewFor(tx *store.Tx, a access.Actor, e store.Exam, j Row) (Job, error) {
	if len(j.Detail.Tried) == 0 {
		return View(j), nil
	}
	withheld, err := s.withheld(tx, a, e)
	j.Detail.Tried = slices.DeleteFunc(j.Detail.Tried, func(t Tried) bool { return slices.Contains(withheld, t.QuestionID) })
	return View(j), err
}

// Wait reads a job once it is no longer running, or when the time is up.
func (s *Service) Wait(ctx context.Context, a access.Actor, examID, jobID string, longest time.Duration) (Job, error) {
	deadline := time.Now().Add(longest)
	for pause := 10 * time.Millisecond; ; pause = min(pause+pause/4, 250*time.Millisecond) {
		j, err := s.Get(ctx, a, examID, jobID)
		if err != nil || j.State != Running || !time.Now().Before(deadline) {
			return j, err
		}
		time.Sleep(pause)
	}
}

// List lists an exam's jobs, the newest first.
func (s *Service) List(ctx context.Context, a access.Actor, examID string, page paging.Page) (paging.List[Job], error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (paging.List[Job], error) {
		rows, err := paging.Of(page, func(w store.Window) ([]Row, error) { return store.Jobs[Detail](tx, e.ID, w) })
		if err != nil {
			return paging.List[Job]{}, err
		}
		return paging.Convert(rows, func(j Row) (Job, error) { return s.viewFor(tx, a, e, j) })
	})
}

// Cancel stops a job. An import keeps the answers that it has stored; a regrade changes nothing.
func (s *Service) Cancel(ctx context.Context, a access.Actor, examID, jobID string) (Job, error) {
	return access.LockExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (Job, error) {
		j, err := Of(tx, e.ID, jobID)
		if err != nil || !j.State.Open() {
			return View(j), err
		}
		j.State = Cancelled
		if err := s.saveJob(tx, &j); err != nil {
			return Job{}, err
		}
		return View(j), tx.DeleteUnusedPapers(*e)
	})
}

// CancelAll cancels an exam's open jobs of one kind.
func (s *Service) CancelAll(tx *store.Tx, examID string, kind JobKind, why refusal.Kind) error {
	jobs, err := store.OpenJobs[Detail](tx, examID)
	for _, j := range jobs {
		if err == nil && j.Kind == kind {
			j.State, j.Detail.Error = Cancelled, refusal.NoticeOf(why.With())
			err = s.saveJob(tx, &j)
		}
	}
	return err
}

// CheckIdle refuses while a job is changing scores.
func CheckIdle(tx *store.Tx, examID string) error {
	jobs, err := store.OpenJobs[Detail](tx, examID)
	for _, j := range jobs {
		if j.Kind == ImportJob || j.Kind == TranscriptionJob || j.Kind == RegradeJob && j.Detail.Regrade.Report.Applying {
			return jobRunning.With()
		}
	}
	return err
}

// CountRunning counts the unfinished jobs of every server.
func (s *Service) CountRunning(ctx context.Context) (int, error) {
	running, err := s.db.Peek(ctx).SilentJobs(s.db.Now().Add(time.Hour))
	return len(running), err
}

var (
	noJob      = refusal.New(refusal.NotFound, "job_not_found", "the exam has no such job", "任务不存在")
	jobRunning = refusal.New(refusal.Conflict, "job_running", "an import, a transcription or a regrade is running; wait for it, or cancel it", "正在导入、识别图片或重新评分，请等待完成或先取消")
	Superseded = refusal.New(refusal.Conflict, "superseded", "the exam changed, or a newer job took this one's place; start again", "考试已有变动或已有更新的任务，请重新开始")
)
