package service

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"zhubi/internal/parallel"
	"zhubi/internal/store"
)

// A job is a series of steps, each committed with the job's progress, so any server can take it up at any time. River
// carries turns at a job. It would rescue a dead server's turn only after minutes, so a job that has been silent for a
// lease is simply queued again; if two turns then meet, the step counter stops one.
const (
	jobWorkers  = 4
	jobAttempts = 3
	// turnLength is how long a job keeps a worker before it lets others go first.
	turnLength  = 5 * time.Second
	stepTimeout = 30 * time.Minute
	// chunkSize is the most answers in one step.
	chunkSize = 500
)

type turn struct {
	JobID string `json:"job_id"`
}

func (turn) Kind() string { return "turn" }

func (s *Service) newQueue() (*river.Client[*sql.Tx], error) {
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(s.takeTurn))
	return river.NewClient(s.db.RiverDriver(), &river.Config{
		Workers: workers, Queues: map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: jobWorkers}},
		PollOnly: true, FetchCooldown: 10 * time.Millisecond, FetchPollInterval: 100 * time.Millisecond,
		JobTimeout: stepTimeout, MaxAttempts: jobAttempts, Logger: slog.New(warningsOnly{s.config.Log.Handler()}),
	})
}

// warningsOnly quietens River, which reports each of its routines.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}

func (s *Service) enqueue(ctx context.Context, tx *store.Tx, jobID string) error {
	_, err := s.queue.InsertTx(context.WithoutCancel(ctx), tx.SQL(), turn{jobID}, nil)
	return err
}

// Work runs jobs, and deletes what has expired, until stop is called. Stop waits for the steps under way to break off.
func (s *Service) Work(ctx context.Context) (stop func(), err error) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	// On SQLite, a job that was running belonged to this server's last life.
	if !s.db.Shared() {
		err = s.revive(ctx, s.now())
	}
	if err == nil {
		err = s.queue.Start(ctx)
	}
	if err != nil {
		cancel()
		return nil, err
	}
	var chores sync.WaitGroup
	chores.Go(func() {
		s.every(ctx, s.config.Lease/2, func() error { return s.revive(ctx, s.now().Add(-s.config.Lease)) })
	})
	chores.Go(func() {
		// The server's last life may have ended just after a deletion.
		s.unscrubbed.Store(true)
		s.every(ctx, time.Minute, func() error {
			return errors.Join(s.db.Write(ctx, func(tx *store.Tx) error { return tx.DeleteExpired(s.now()) }), s.scrub(ctx))
		})
	})
	return func() {
		cancel()
		chores.Wait()
		<-s.queue.Stopped()
	}, nil
}

func (s *Service) every(ctx context.Context, interval time.Duration, chore func() error) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
			if err := chore(); err != nil && ctx.Err() == nil {
				s.config.Log.Warn("housekeeping failed", "error", err)
			}
		}
	}
}

// revive queues the jobs that have been silent since a time.
func (s *Service) revive(ctx context.Context, since time.Time) error {
	silent, err := s.db.Peek(ctx).SilentJobs(since)
	for _, id := range silent {
		err = errors.Join(err, s.db.Write(ctx, func(tx *store.Tx) error {
			if err := tx.TouchJob(id, s.now()); err != nil {
				return err
			}
			return s.enqueue(ctx, tx, id)
		}))
	}
	return err
}

// errOvertaken says that a job was cancelled, or moved on by another worker, during a step.
var errOvertaken = errors.New("the job has moved on")

func (s *Service) takeTurn(ctx context.Context, t *river.Job[turn]) error {
	ctx, cancel := context.WithCancel(manner{inJob: true}.in(ctx))
	var heartbeat sync.WaitGroup
	defer heartbeat.Wait()
	defer cancel()
	j, err := store.ReadJob[jobDetail](s.db.Peek(ctx), t.Args.JobID)
	heartbeat.Go(func() { s.every(ctx, s.config.Lease/4, func() error { return s.beat(ctx, t.Args.JobID, cancel) }) })
	for start := time.Now(); err == nil && j.State == Running; {
		if time.Since(start) > turnLength {
			return river.JobSnooze(0)
		}
		err = s.stepOrWait(ctx, &j)
	}
	switch {
	case err == nil || errors.Is(err, errOvertaken):
		return nil
	case errors.Is(ctx.Err(), context.Canceled):
		// The server is stopping, and another may go on at once; or the job is over, which the next turn will see.
		return river.JobSnooze(0)
	case store.IsTransient(err):
		// However long the database is away, the job is queued again once it is back.
		s.config.Log.Warn("a job's step could not reach the database", "job", t.Args.JobID, "error", err)
		return nil
	case errors.Is(err, store.ErrNotFound):
		// Its rows went with a cancellation or a deletion.
		if now, readErr := store.ReadJob[jobDetail](s.db.Peek(ctx), t.Args.JobID); errors.Is(readErr, store.ErrNotFound) || readErr == nil && now.Step != j.Step {
			return nil
		}
	}
	if Explain(err).Class == Internal {
		if s.config.Log.Error("a job's step failed", "job", t.Args.JobID, "attempt", t.Attempt, "error", err); t.Attempt < jobAttempts {
			return errors.New("the step failed")
		}
	}
	err = s.commit(context.WithoutCancel(ctx), &j, 0, func(_ *store.Tx, _ *store.Exam, next *job) error {
		next.State, next.Detail.Error = Failed, NoticeOf(err)
		return nil
	})
	if errors.Is(err, errOvertaken) {
		return nil
	}
	return err
}

// beat shows that a long step is alive, and breaks it off once its job is over.
func (s *Service) beat(ctx context.Context, jobID string, cancel func()) error {
	j, err := store.ReadJob[jobDetail](s.db.Peek(ctx), jobID)
	if errors.Is(err, store.ErrNotFound) || err == nil && j.State != Running {
		cancel()
		return nil
	}
	return s.db.Write(ctx, func(tx *store.Tx) error { return tx.TouchJob(jobID, s.now()) })
}

// modelPause is how long a job waits before it looks again for a model that is being fetched.
const modelPause = time.Second

// stepOrWait returns nil too for a step that is to be tried again.
func (s *Service) stepOrWait(ctx context.Context, j *job) error {
	switch err := s.step(ctx, j); {
	case errors.Is(err, errRepinned):
		return nil
	case errors.Is(err, errModelComing):
		select {
		case <-ctx.Done():
		case <-time.After(modelPause):
		}
	case !errors.Is(err, errStillReading):
		return err
	}
	// Saving the job shows that it is alive, and finds out whether it has been cancelled.
	return s.commit(context.WithoutCancel(ctx), j, 0, func(*store.Tx, *store.Exam, *job) error { return nil })
}

func (s *Service) step(ctx context.Context, j *job) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %s", parallel.PanicStack(value))
		}
	}()
	switch j.Kind {
	case ImportJob:
		return s.importStep(ctx, j)
	case RegradeJob:
		return s.regradeStep(ctx, j)
	case DiagnosisJob:
		return s.diagnosisStep(ctx, j)
	}
	return fmt.Errorf("unknown kind of job %q", j.Kind)
}

// commit saves a step's work with the progress that work notes in next, unless the job has moved on meanwhile.
// Ticks is 1 if the step changes the exam, and otherwise 0.
func (s *Service) commit(ctx context.Context, j *job, ticks int, work func(tx *store.Tx, e *store.Exam, next *job) error) error {
	var next job
	err := s.db.Write(ctx, func(tx *store.Tx) error {
		e, err := tx.LockExam(j.ExamID, "", ticks)
		if err == nil {
			next, err = store.ReadJob[jobDetail](tx, j.ID)
		}
		if errors.Is(err, store.ErrNotFound) || err == nil && next.Step != j.Step {
			return errOvertaken
		}
		if err == nil {
			err = work(tx, &e, &next)
		}
		if err == nil {
			err = s.saveJob(tx, &next)
		}
		if err == nil && !next.State.Open() {
			err = tx.DeleteUnusedPapers(e)
		}
		return err
	})
	if err == nil {
		*j = next
	}
	return err
}
