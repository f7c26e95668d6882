// Package jobs runs background work on exams, in steps that survive a restart.
package jobs

import (
	"database/sql"
	"log/slog"
	"time"

	"github.com/riverqueue/river"

	"zhubi/internal/service/storage"
)

// Service starts, runs and cancels jobs. Other packages give it their steps.
type Service struct {
	db      *storage.DB
	log     *slog.Logger
	lease   time.Duration
	queue   *river.Client[*sql.Tx]
	workers *river.Workers
	chores  []chore
	steps   map[JobKind]Step
}

// New returns a service that runs nothing until [Service.Work].
func New(db *storage.DB, log *slog.Logger, lease time.Duration) (s *Service, err error) {
	s = &Service{db: db, log: log, lease: lease, workers: river.NewWorkers(), steps: map[JobKind]Step{}}
	s.queue, err = s.newQueue()
	return s, err
}
