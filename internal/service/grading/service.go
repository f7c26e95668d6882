// Package grading loads dictionaries, compiles questions on them and scores answers, storing nothing.
package grading

import (
	"context"
	"log/slog"
	"sync/atomic"

	"zhubi/internal/service/cache"
	"zhubi/internal/service/llmhost"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/storage"
	"zhubi/nlp"
	"zhubi/nlp/cilin"
)

// Service grades with the dictionaries that settings name.
type Service struct {
	// life is the context of work that outlives its request.
	life        context.Context
	db          *storage.DB
	log         *slog.Logger
	segmenter   func() (*nlp.Segmenter, error)
	model       *modelhost.Host
	llm         *llmhost.Host
	toolkits    *cache.Cache[*Toolkit]
	thesauruses *cache.Cache[*cilin.Thesaurus]
	graded      atomic.Int64
}

// New returns the service.
func New(life context.Context, db *storage.DB, log *slog.Logger, segmenter func() (*nlp.Segmenter, error), model *modelhost.Host, llm *llmhost.Host) *Service {
	return &Service{life: life, db: db, log: log, segmenter: segmenter, model: model, llm: llm,
		toolkits: cache.New[*Toolkit](cachedToolkits), thesauruses: cache.New[*cilin.Thesaurus](cachedThesauruses)}
}
