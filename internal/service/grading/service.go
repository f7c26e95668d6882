// Package grading loads dictionaries, compiles questions on them and scores answers, storing nothing.
package grading

import (
	"context"
	"log/slog"
	"sync/atomic"

	"zhubi/internal/service/cache"
	"zhubi/internal/service/dictionaries"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/storage"
	"zhubi/nlp"
)

// Service grades with the dictionaries that settings name.
type Service struct {
	// life is the context of work that outlives its request.
	life         context.Context
	db           *storage.DB
	log          *slog.Logger
	segmenter    func() (*nlp.Segmenter, error)
	model        *modelhost.Host
	dictionaries *dictionaries.Service
	toolkits     *cache.Cache[*Toolkit]
	graded       atomic.Int64
}

// New returns the service.
func New(life context.Context, db *storage.DB, log *slog.Logger, segmenter func() (*nlp.Segmenter, error), model *modelhost.Host, dictionaries *dictionaries.Service) *Service {
	return &Service{life: life, db: db, log: log, segmenter: segmenter, model: model, dictionaries: dictionaries, toolkits: cache.New[*Toolkit](cachedToolkits)}
}
