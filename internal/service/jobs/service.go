// Package jobs runs background work on exams, in steps that survive a restart.
package jobs

import (
	"context"
	"database/sql"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"zhubi/internal/service/access"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// Service starts, runs and cancels jobs. Other packages give it their steps.
type Service struct {
	db       *storage.DB
	log      *slog.Logger
	lease    time.Duration
	queue    queue
	workers  *river.Workers
	chores   []chore
	steps    map[JobKind]Step
	withheld func(*store.Tx, access.Actor, store.Exam) ([]string, error)
}

// queue is River's client. As a field, its generic type would be compiled again in every package that uses the service.
type queue interface {
	Start(context.Context) error
	Stopped() <-chan struct{}
	Insert(context.Context, river.JobArgs, *river.InsertOpts) (*rivertype.JobInsertResult, error)
	InsertTx(context.Context, *sql.Tx, river.JobArgs, *river.InsertOpts) (*rivertype.JobInsertResult, error)
}

// New returns a service that runs nothing until [Service.Work].
func New(db *storage.DB, log *slog.Logger, lease time.Duration) (s *Service, err error) {
	s = &Service{db: db, log: log, lease: lease, workers: river.NewWorkers(), steps: map[JobKind]Step{}}
	s.queue, err = s.newQueue()
	return s, err
}
