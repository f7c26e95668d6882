package second

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"sync"

	"zhubi/grader/opinion"
	"zhubi/internal/llm"
)

// Key names a verdict by two digests: one of the model's name and the prompt, and one of the answer.
type Key struct{ Prompt, Answer string }

// AnswerDigest returns the part of a key that stands for an answer, by which its verdicts can be deleted.
func AnswerDigest(answer string) string { return digest(answer) }

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// Store keeps verdicts. A reason may quote its answer, so they are as private as answers are.
type Store interface {
	// Find returns a verdict for each key, which is the zero value where there is none.
	Find(ctx context.Context, keys []Key) ([]opinion.Verdict, error)
	// Keep replaces a failure and nothing else, so that the first verdict stands whoever else was asking.
	Keep(ctx context.Context, key Key, verdict opinion.Verdict) error
}

// Record is what one model has said. It is an [opinion.Source].
type Record struct {
	Model string
	Store Store
}

// Verdicts looks up each query.
func (r Record) Verdicts(ctx context.Context, queries []opinion.Query) ([]opinion.Verdict, error) {
	verdicts, err := r.Store.Find(ctx, r.keys(queries))
	for i, verdict := range verdicts {
		if verdict.Failure == "" && len(verdict.Findings) != queries[i].Brief.Points() {
			verdicts[i] = opinion.Verdict{Failure: opinion.NotAsked}
		}
	}
	return verdicts, err
}

// Unfailed returns the record as the next run will find it, with every failure still to be asked.
func (r Record) Unfailed() opinion.Source { return unfailed{r} }

type unfailed struct{ record Record }

func (u unfailed) Verdicts(ctx context.Context, queries []opinion.Query) ([]opinion.Verdict, error) {
	verdicts, err := u.record.Verdicts(ctx, queries)
	for i := range verdicts {
		if verdicts[i].Failure != "" {
			verdicts[i].Failure = opinion.NotAsked
		}
	}
	return verdicts, err
}

func (r Record) keys(queries []opinion.Query) []Key {
	keys, prompts := make([]Key, len(queries)), map[*opinion.Brief]string{}
	for i, query := range queries {
		if prompts[query.Brief] == "" {
			prompts[query.Brief] = digest(llm.Data(r.Model) + preamble(query.Brief))
		}
		keys[i] = Key{prompts[query.Brief], AnswerDigest(query.Answer)}
	}
	return keys
}

// Memory is a [Store] that lasts as long as its value. The zero value is ready to use.
type Memory struct {
	mutex    sync.Mutex
	verdicts map[Key]opinion.Verdict
}

// Find looks up each key.
func (m *Memory) Find(_ context.Context, keys []Key) ([]opinion.Verdict, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	verdicts := make([]opinion.Verdict, len(keys))
	for i, key := range keys {
		verdicts[i] = m.verdicts[key]
	}
	return verdicts, nil
}

// Keep stores a verdict, unless its key has findings already.
func (m *Memory) Keep(_ context.Context, key Key, verdict opinion.Verdict) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.verdicts == nil {
		m.verdicts = map[Key]opinion.Verdict{}
	}
	if m.verdicts[key].Findings == nil {
		m.verdicts[key] = verdict
	}
	return nil
}
