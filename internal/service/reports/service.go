// Package reports diagnoses an exam, and exports its scores and analysis.
package reports

import (
	"zhubi/internal/service/cache"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/storage"
)

// Service makes and reads reports.
type Service struct {
	db        *storage.DB
	heavy     limits.Slots
	jobs      *jobs.Service
	papers    *papers.Service
	scores    *scores.Service
	diagnoses *cache.Cache[Diagnosis]
}

// New returns the service, and has the jobs run its steps.
func New(db *storage.DB, heavy limits.Slots, queue *jobs.Service, papers *papers.Service, scores *scores.Service) *Service {
	s := &Service{db: db, heavy: heavy, jobs: queue, papers: papers, scores: scores, diagnoses: cache.New[Diagnosis](cachedItemStatistics)}
	db.ClearOnErase(s.diagnoses.Clear)
	queue.Handle(jobs.DiagnosisJob, s.diagnosisStep)
	return s
}
