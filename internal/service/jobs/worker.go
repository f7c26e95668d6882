package jobs

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// A job is a series of steps, each committed with the job's progress, so any server can take it up at any time. River
// carries turns at a job: it queues them, retries them, and puts back those that must wait.
const (
	jobWorkers  = 4
	jobAttempts = 3
	// Jobs that wait on a language model have workers of their own, so that a slow one holds up no other work.
	askingQueue, askingWorkers = "asking", 32
	// turnLength is how long a job keeps a worker before it lets others go first.
	turnLength = 5 * time.Second
	// StepTimeout ends a step, which is then begun again.
	StepTimeout = 30 * time.Minute
	// modelPause is how long a job waits for a model that is being fetched.
	modelPause = time.Second
)

type turn struct {
	JobID string `json:"job_id"`
}

func (turn) Kind() string { return "turn" }

func (s *Service) newQueue() (queue, error) {
	river.AddWorker(s.workers, river.WorkFunc(s.takeTurn))
	return river.NewClient(s.db.RiverDriver(), &river.Config{
		Workers: s.workers, Queues: map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: jobWorkers}, askingQueue: {MaxWorkers: askingWorkers}, errandQueue: {MaxWorkers: errandWorkers}},
		PollOnly: true, FetchCooldown: 10 * time.Millisecond, FetchPollInterval: 100 * time.Millisecond,
		JobTimeout: StepTimeout, MaxAttempts: jobAttempts, Logger: slog.New(warningsOnly{s.log.Handler()}),
	})
}

// warningsOnly quietens River, which reports each of its routines.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}

func queueFor(j Row) string {
	if j.Detail.IsAsking() {
		return askingQueue
	}
	return river.QueueDefault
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
	for _, c := range s.chores {
		chores.Go(func() { s.every(ctx, c.interval, func() error { return c.run(ctx) }) })
	}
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

func (s *Service) takeTurn(ctx context.Context, t *river.Job[turn]) error {
	if running, err := s.renew(ctx, t.Args.JobID); !running && err == nil {
		return nil
	}
	ctx, release := s.holdLease(modelhost.Manner{InJob: true}.In(ctx), t.Args.JobID)
	defer release()
	j, err := store.ReadJob[Detail](s.db.Peek(ctx), t.Args.JobID)
	for start := time.Now(); err == nil && j.State == Running; {
		if queue := queueFor(j); queue != t.Queue {
			_, err := s.queue.Insert(context.WithoutCancel(ctx), t.Args, &river.InsertOpts{Queue: queue})
			return err
		}
		if time.Since(start) > turnLength {
			return river.JobSnooze(0)
		}
		err = s.step(ctx, &j)
	}
	switch {
	case err == nil || errors.Is(err, errOvertaken):
		return nil
	case errors.Is(ctx.Err(), context.Canceled):
		// The server is stopping, and another may go on at once; or the job is over, which the next turn will see.
		return river.JobSnooze(0)
	case errors.Is(err, storage.ErrRepinned) || errors.Is(err, modelhost.ErrStillReading):
		return river.JobSnooze(0)
	case errors.Is(err, modelhost.ErrModelComing):
		return river.JobSnooze(modelPause)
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
