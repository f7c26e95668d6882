package jobs

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"zhubi/internal/store"
)

// Errands are background work that belongs to no exam, and mostly waits for other servers. They have many workers of
// their own, so they neither hold up jobs nor each other.
const (
	errandQueue   = "errands"
	errandWorkers = 100
)

// AddErrand says how one kind of errand is run. It must be called before [Service.Work].
func AddErrand[T river.JobArgs](s *Service, run func(context.Context, *river.Job[T]) error) {
	river.AddWorker(s.workers, river.WorkFunc(run))
}

// QueueErrand queues an errand, if the transaction commits.
func (s *Service) QueueErrand(ctx context.Context, tx *store.Tx, errand river.JobArgs) error {
	_, err := s.queue.InsertTx(context.WithoutCancel(ctx), tx.SQL(), errand, &river.InsertOpts{Queue: errandQueue})
	return err
}

type chore struct {
	interval time.Duration
	run      func(context.Context) error
}

// AddChore has [Service.Work] call run at intervals.
func (s *Service) AddChore(interval time.Duration, run func(context.Context) error) {
	s.chores = append(s.chores, chore{interval, run})
}

// Lease is how long work may be silent before another server takes it over.
func (s *Service) Lease() time.Duration { return s.lease }
