package jobs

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
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// DefaultLease is how long a job may be silent before another server takes it over.
const DefaultLease = 20 * time.Second

// A job is a series of steps, each committed with the job's progress, so any server can take it up at any time. River
// carries turns at a job. It would rescue a dead server's turn only after minutes, so a job that has been silent for a
// lease is simply queued again; if two turns then meet, the step counter stops one.
const (
	jobWorkers  = 4
	jobAttempts = 3
	// turnLength is how long a job keeps a worker before it lets others go first.
	turnLength  = 5 * time.Second
	stepTimeout = 30 * time.Minute
	// ChunkSize is the most answers in one step.
	ChunkSize = 500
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
		JobTimeout: stepTimeout, MaxAttempts: jobAttempts, Logger: slog.New(warningsOnly{s.log.Handler()}),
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
		err = s.revive(ctx, s.db.Now())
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
		s.every(ctx, s.lease/2, func() error { return s.revive(ctx, s.db.Now().Add(-s.lease)) })
	})
	chores.Go(func() {
		s.every(ctx, time.Minute, func() error { return s.db.Tidy(ctx) })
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
				s.log.Warn("housekeeping failed", "error", err)
			}
		}
	}
}

// revive queues the jobs that have been silent since a time.
func (s *Service) revive(ctx context.Context, since time.Time) error {
	silent, err := s.db.Peek(ctx).SilentJobs(since)
	for _, id := range silent {
		err = errors.Join(err, s.db.Write(ctx, func(tx *store.Tx) error {
			if err := tx.TouchJob(id, s.db.Now()); err != nil {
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
	ctx, cancel := context.WithCancel(modelhost.Manner{InJob: true}.In(ctx))
	var heartbeat sync.WaitGroup
	defer heartbeat.Wait()
	defer cancel()
	j, err := store.ReadJob[Detail](s.db.Peek(ctx), t.Args.JobID)
	heartbeat.Go(func() { s.every(ctx, s.lease/4, func() error { return s.beat(ctx, t.Args.JobID, cancel) }) })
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
		s.log.Warn("a job's step could not reach the database", "job", t.Args.JobID, "error", err)
		return nil
	case errors.Is(err, store.ErrNotFound):
		// Its rows went with a cancellation or a deletion.
		if now, readErr := store.ReadJob[Detail](s.db.Peek(ctx), t.Args.JobID); errors.Is(readErr, store.ErrNotFound) || readErr == nil && now.Step != j.Step {
			return nil
		}
	}
	if refusal.Explain(err).Class == refusal.Internal {
		if s.log.Error("a job's step failed", "job", t.Args.JobID, "attempt", t.Attempt, "error", err); t.Attempt < jobAttempts {
			return errors.New("the step failed")
		}
	}
	err = s.Commit(context.WithoutCancel(ctx), &j, 0, func(_ *store.Tx, _ *store.Exam, next *Row) error {
		next.State, next.Detail.Error = Failed, refusal.NoticeOf(err)
		return nil
	})
	if errors.Is(err, errOvertaken) {
		return nil
	}
	return err
}

// beat shows that a long step is alive, and breaks it off once its job is over.
func (s *Service) beat(ctx context.Context, jobID string, cancel func()) error {
	j, err := store.ReadJob[Detail](s.db.Peek(ctx), jobID)
	if errors.Is(err, store.ErrNotFound) || err == nil && j.State != Running {
		cancel()
		return nil
	}
	return s.db.Write(ctx, func(tx *store.Tx) error { return tx.TouchJob(jobID, s.db.Now()) })
}

// modelPause is how long a job waits before it looks again for a model that is being fetched.
const modelPause = time.Second

// stepOrWait returns nil too for a step that is to be tried again.
func (s *Service) stepOrWait(ctx context.Context, j *Row) error {
	switch err := s.step(ctx, j); {
	case errors.Is(err, storage.ErrRepinned):
		return nil
	case errors.Is(err, modelhost.ErrModelComing):
		select {
		case <-ctx.Done():
		case <-time.After(modelPause):
		}
	case !errors.Is(err, modelhost.ErrStillReading):
		return err
	}
	// Saving the job shows that it is alive, and finds out whether it has been cancelled.
	return s.Commit(context.WithoutCancel(ctx), j, 0, func(*store.Tx, *store.Exam, *Row) error { return nil })
}

func (s *Service) step(ctx context.Context, j *Row) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %s", parallel.PanicStack(value))
		}
	}()
	if step := s.steps[j.Kind]; step != nil {
		return step(ctx, j)
	}
	return fmt.Errorf("unknown kind of job %q", j.Kind)
}

// Commit saves a step's work with the progress that work notes in next, unless the job has moved on meanwhile.
// Ticks is 1 if the step changes the exam, and otherwise 0.
func (s *Service) Commit(ctx context.Context, j *Row, ticks int, work func(tx *store.Tx, e *store.Exam, next *Row) error) error {
	var next Row
	err := s.db.Write(ctx, func(tx *store.Tx) error {
		e, err := tx.LockExam(j.ExamID, "", ticks)
		if err == nil {
			next, err = store.ReadJob[Detail](tx, j.ID)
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
