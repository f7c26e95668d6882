// Package modelhost installs the meaning model, and shares it between requests and jobs.
//
// The model is slow, so it never runs inside a transaction, a request's batch is first admitted by the time that it
// would take, and a job's step takes only what can be read in a moment.
package modelhost

import (
	"cmp"
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"zhubi/internal/modelstore"
	"zhubi/internal/verdicts"
)

// Config adjusts a host. Its zero value marks by words.
type Config struct {
	// Models keeps the meaning model. It may be nil.
	Models *modelstore.Store
	// Model, if set, is used in place of the one in Models.
	Model Model
	// Meaning is off by default. If it is on, the model must be installed.
	Meaning modelstore.Mode
	// Verdicts keeps what the model has said. By default they are kept in memory.
	Verdicts *verdicts.Store
	// ReadingLimit is how long the model may read for one request. The default is [DefaultReadingLimit].
	ReadingLimit time.Duration
}

// Host is one server's meaning model, whether or not it is installed.
type Host struct {
	config Config
	log    *slog.Logger
	// life is the context of work that outlives its request.
	life    context.Context
	keeping keeping
	// jobReading is held by the job that the model is reading for, and promised is the time that it owes requests.
	jobReading chan struct{}
	promised   atomic.Int64
}

// New opens nothing. Call [Host.Prepare] before grading, and [Host.Close] once life has ended.
func New(life context.Context, log *slog.Logger, config Config) *Host {
	config.Meaning, config.ReadingLimit = cmp.Or(config.Meaning, modelstore.Off), cmp.Or(config.ReadingLimit, DefaultReadingLimit)
	config.Verdicts = cmp.Or(config.Verdicts, new(verdicts.Store))
	h := &Host{config: config, log: log, life: life, jobReading: make(chan struct{}, 1)}
	if config.Models != nil {
		if h.keeping.shared = config.Models.Share(); config.Model == nil {
			h.config.Model = h.keeping.shared
		}
	}
	return h
}

// Close stops any download, and lets the model go.
func (h *Host) Close() {
	h.keeping.installer.Stop()
	if h.keeping.shared != nil {
		h.keeping.shared.Reset()
	}
}

// ReadingLimit is how long the model may read for one request.
func (h *Host) ReadingLimit() time.Duration { return h.config.ReadingLimit }
