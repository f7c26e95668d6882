package store

import (
	"time"
)

// LLMServer is the language model that a school has set.
type LLMServer struct {
	Preset, URL, Model, Key string
	AtOnce                  int
	Images                  bool
	ChangedAt               time.Time
	ChangedBy               string
	// KeyLost is set where a backup left the key out. A server that needs none has an empty one stored.
	KeyLost bool
}

const llmColumns = `preset, url, model, at_once, images, changed_at, changed_by`

// LLMServer reads a school's language model.
func (tx *Tx) LLMServer(schoolID string) (LLMServer, error) {
	return one(tx, func(s *LLMServer) []any {
		return []any{&s.Preset, &s.URL, &s.Model, &s.AtOnce, &s.Images, millis{&s.ChangedAt}, &s.ChangedBy, &s.Key, &s.KeyLost}
	}, `SELECT `+llmColumns+`, COALESCE(secret, ''), secret IS NULL FROM llm_servers LEFT JOIN llm_keys USING (school_id) WHERE school_id = $1`, schoolID)
}

// SaveLLMServer adds or replaces a school's language model.
func (tx *Tx) SaveLLMServer(schoolID string, s LLMServer) error {
	err := tx.exec(`INSERT INTO llm_servers (school_id, `+llmColumns+`) VALUES `+placeholders(0, 8)+overwriting("school_id", llmColumns),
		schoolID, s.Preset, s.URL, s.Model, s.AtOnce, s.Images, s.ChangedAt, s.ChangedBy)
	if err != nil || s.KeyLost {
		return err
	}
	return tx.exec(`INSERT INTO llm_keys (school_id, secret) VALUES ($1, $2)`+overwriting("school_id", "secret"), schoolID, s.Key)
}

// DeleteLLMServer deletes a school's language model with its key.
func (tx *Tx) DeleteLLMServer(schoolID string) error {
	return tx.erase([]string{`DELETE FROM llm_servers WHERE school_id = $1`}, schoolID)
}
