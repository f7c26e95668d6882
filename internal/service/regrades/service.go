// Package regrades grades an exam's stored answers again, first as a preview and then for good.
package regrades

import (
	"zhubi/internal/service/asking"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/storage"
)

// Service previews and applies regrades.
type Service struct {
	db      *storage.DB
	grading *grading.Service
	jobs    *jobs.Service
	papers  *papers.Service
	scores  *scores.Service
	asking  *asking.Service
	marking *marking.Service
}

// New returns the service, and has the jobs run its steps.
func New(db *storage.DB, grading *grading.Service, queue *jobs.Service, papers *papers.Service, scores *scores.Service, asking *asking.Service,
	marking *marking.Service) *Service {
	s := &Service{db: db, grading: grading, jobs: queue, papers: papers, scores: scores, asking: asking, marking: marking}
	queue.Handle(jobs.RegradeJob, s.step)
	return s
}
