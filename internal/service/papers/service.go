// Package papers keeps the two papers of an exam.
//
// The draft is the paper as edited. The pinned paper holds the questions, dictionaries, meaning model and marked
// examples behind the stored scores. An edit that can change no stored score reaches both at once. Any other edit, any
// new mark and any newer dictionary wait, as [Pending], for a regrade.
package papers

import (
	"context"

	"zhubi/internal/service/cache"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/storage"
)

// Service reads, compiles and pins papers.
type Service struct {
	// life is the context of work that outlives its request.
	life    context.Context
	db      *storage.DB
	model   *modelhost.Host
	grading *grading.Service
	jobs    *jobs.Service
	cache   *cache.Cache[*Paper]
}

// New returns the service.
func New(life context.Context, db *storage.DB, model *modelhost.Host, grading *grading.Service, jobs *jobs.Service) *Service {
	s := &Service{life: life, db: db, model: model, grading: grading, jobs: jobs, cache: cache.New[*Paper](cachedPaperBytes)}
	db.ClearOnErase(s.cache.Clear)
	return s
}
