// Package marking is the teacher's part: reviewing answers, marking them, checking a sample and finalising.
package marking

import (
	"context"

	"zhubi/internal/exam"
	"zhubi/internal/service/cache"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/storage"
)

// Service offers answers for review, and stores marks.
type Service struct {
	// life is the context of work that outlives its request.
	life       context.Context
	db         *storage.DB
	model      *modelhost.Host
	jobs       *jobs.Service
	papers     *papers.Service
	exams      *exams.Service
	desks      *cache.Cache[*desk]
	agreements *cache.Cache[exam.Agreement]
}

// New returns the service.
func New(life context.Context, db *storage.DB, model *modelhost.Host, jobs *jobs.Service, papers *papers.Service, exams *exams.Service) *Service {
	return &Service{life: life, db: db, model: model, jobs: jobs, papers: papers, exams: exams,
		desks: cache.New[*desk](cachedDesks), agreements: cache.New[exam.Agreement](cachedAgreements)}
}
