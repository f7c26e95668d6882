// Package llmhost keeps the language model that each school has set, and gives out clients of it.
package llmhost

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"zhubi/internal/llm"
	"zhubi/internal/netguard"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// Config is what the server's operator has set.
type Config struct {
	// Default, if it has a URL, serves each school that has set no model of its own.
	Default llm.Server
	// Images says that the default model reads pictures.
	Images bool
	// Timeout, if not 0, replaces each preset's bound on the time of one request.
	Timeout time.Duration
}

// Host is safe for concurrent use.
type Host struct {
	db     *storage.DB
	config Config
	// guard holds for a school's own address on a server with several schools.
	guard netguard.Guard

	mutex sync.Mutex
	// clients are kept by school, so that all of a school's work shares one bound on the requests under way.
	clients map[string]*Client
}

// New returns the host.
func New(db *storage.DB, config Config, guard netguard.Guard) *Host {
	return &Host{db: db, config: config, guard: guard, clients: map[string]*Client{}}
}

// Client reaches one school's model.
type Client struct {
	*llm.Client
	// Images says that the model reads pictures.
	Images bool
	source source
}

// source is a model with the way to it.
type source struct {
	store.LLMServer
	// operators is set for the default, and guarded for a school's own on a server that it shares.
	operators, guarded bool
}

func (h *Host) sourceOf(tx *store.Tx, schoolID string) (s source, err error) {
	s.LLMServer, err = tx.LLMServer(schoolID)
	switch d := h.config.Default; {
	case err == nil:
		s.guarded, err = tx.SeveralSchools()
	case errors.Is(err, store.ErrNotFound) && d.URL != "":
		return source{LLMServer: store.LLMServer{Preset: d.Preset, URL: llm.BaseURL(d.URL), Model: strings.TrimSpace(d.Model), Key: d.Key, AtOnce: d.AtOnce, Images: h.config.Images}, operators: true}, nil
	}
	return s, NotSet.IfMissing(err)
}

// ModelName returns the name of a school's model, or "" if it has none.
func (h *Host) ModelName(tx *store.Tx, schoolID string) (string, error) {
	s, err := h.sourceOf(tx, schoolID)
	if IsNotSet(err) {
		err = nil
	}
	return s.Model, err
}

// Client returns a school's client, or refuses with [NotSet] or [KeyLost]. It must not be called inside a transaction.
func (h *Host) Client(ctx context.Context, schoolID string) (*Client, error) {
	s, err := h.sourceOf(h.db.Peek(ctx), schoolID)
	if err != nil {
		return nil, err
	}
	if s.KeyLost {
		return nil, KeyLost.With()
	}
	if s.operators {
		schoolID = store.Operators
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if kept := h.clients[schoolID]; kept != nil && kept.source == s {
		return kept, nil
	}
	client, err := h.connect(s)
	if err == nil {
		h.clients[schoolID] = client
	}
	return client, err
}

func (h *Host) connect(s source) (*Client, error) {
	var through *http.Client
	if s.guarded {
		through = h.guard.Client()
	}
	client, err := llm.New(llm.Server{Preset: s.Preset, URL: s.URL, Model: s.Model, Key: s.Key, AtOnce: s.AtOnce, Timeout: h.config.Timeout}, through)
	if err != nil {
		return nil, err
	}
	return &Client{client, s.Images, s}, nil
}

// IsCurrent reports whether a client is still the school's, so that long work can stop when the settings change.
func (h *Host) IsCurrent(tx *store.Tx, schoolID string, client *Client) (bool, error) {
	s, err := h.sourceOf(tx, schoolID)
	if IsNotSet(err) {
		return false, nil
	}
	return s == client.source, err
}

// Refusal classifies an error of a model's server, which is no fault of the request's. Others pass unchanged.
func Refusal(err error) error {
	failed, ok := errors.AsType[*llm.Error](err)
	switch {
	case !ok:
		return err
	case failed.IsFatal():
		return &refusal.Error{Class: refusal.Conflict, Problem: failed.Problem}
	}
	return &refusal.Error{Class: refusal.Unavailable, Problem: failed.Problem, RetryAfter: 10 * time.Second}
}

// NotSet refuses what needs a language model in a school that has none.
var NotSet = refusal.New(refusal.Conflict, "llm_not_set", "no language model has been set; an administrator can set one", "还没有设置大模型，请管理员在“大模型”页设置")

// KeyLost refuses to send anything to a model whose key a backup left out.
var KeyLost = refusal.New(refusal.Conflict, "llm_key_lost", "the data was restored from a backup, which holds no language model's key; an administrator must enter the key again",
	"数据是从备份恢复的，备份不含大模型的密钥。请管理员在“大模型”页重新填写密钥")

// IsNotSet reports whether an error is [NotSet].
func IsNotSet(err error) bool { return hasCode(err, NotSet.Code) }

// IsKeyLost reports whether an error is [KeyLost].
func IsKeyLost(err error) bool { return hasCode(err, KeyLost.Code) }

func hasCode(err error, code string) bool {
	e, ok := errors.AsType[*refusal.Error](err)
	return ok && e.Code == code
}
