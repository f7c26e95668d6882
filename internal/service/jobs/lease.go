package jobs

import (
	"context"
	"errors"
	"sync"
	"time"

	"zhubi/internal/store"
)

// DefaultLease is how long a job may be silent before another server takes it over.
//
// River's own rescue cannot do this. It cannot tell a dead server's turn from a slow one, so it waits out the turn's
// timeout, which must allow for the diagnosis of a large exam, and it looks only every 30 seconds. So a silent job is
// simply queued again; if two turns then meet, the step counter stops one.
const DefaultLease = 20 * time.Second

// revive queues the jobs that have been silent since a time.
func (s *Service) revive(ctx context.Context, since time.Time) error {
	silent, err := s.db.Peek(ctx).SilentJobs(since)
	for _, id := range silent {
		err = errors.Join(err, s.db.Write(ctx, func(tx *store.Tx) error {
			if running, err := tx.TouchJob(id, s.db.Now()); !running {
				return err
			}
			return s.enqueue(ctx, tx, id)
		}))
	}
	return err
}

// renew reports false for a job that is over.
func (s *Service) renew(ctx context.Context, jobID string) (running bool, err error) {
	err = s.db.Write(ctx, func(tx *store.Tx) (err error) { running, err = tx.TouchJob(jobID, s.db.Now()); return err })
	return running, err
}

// holdLease shows that a turn is alive until release is called. The context that it returns ends once the job is over.
func (s *Service) holdLease(ctx context.Context, jobID string) (_ context.Context, release func()) {
	ctx, cancel := context.WithCancel(ctx)
	stop := s.Beat(ctx, func(ctx context.Context) error {
		running, err := s.renew(ctx, jobID)
		if err == nil && !running {
			cancel()
		}
		return err
	})
	return ctx, func() { cancel(); stop() }
}

// Beat calls renew often enough to keep a lease, until stop is called.
func (s *Service) Beat(ctx context.Context, renew func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var beats sync.WaitGroup
	beats.Go(func() { s.every(ctx, s.lease/4, func() error { return renew(ctx) }) })
	return func() { cancel(); beats.Wait() }
}
