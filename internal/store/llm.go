package store

import (
	"cmp"
	"context"
	"time"
)

// LLMServer is the language model that a school has set.
type LLMServer struct {
	Preset, URL, Model, Key string
	AtOnce                  int
	Images                  bool
	ChangedAt               time.Time
	ChangedBy               string
}

const llmColumns = `preset, url, model, at_once, images, changed_at, changed_by`

// LLMServer reads a school's language model.
func (tx *Tx) LLMServer(schoolID string) (LLMServer, error) {
	return one(tx, func(s *LLMServer) []any {
		return []any{&s.Preset, &s.URL, &s.Model, &s.AtOnce, &s.Images, millis{&s.ChangedAt}, &s.ChangedBy, &s.Key}
	}, `SELECT `+llmColumns+`, COALESCE((SELECT secret FROM llm_keys WHERE school_id = $1), '') FROM llm_servers WHERE school_id = $1`, schoolID)
}

// SaveLLMServer adds or replaces a school's language model.
func (tx *Tx) SaveLLMServer(schoolID string, s LLMServer) error {
	err := tx.exec(`INSERT INTO llm_servers (school_id, `+llmColumns+`) VALUES `+placeholders(0, 8)+overwriting("school_id", llmColumns),
		schoolID, s.Preset, s.URL, s.Model, s.AtOnce, s.Images, s.ChangedAt, s.ChangedBy)
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO llm_keys (school_id, secret) VALUES ($1, $2)`+overwriting("school_id", "secret"), schoolID, s.Key)
}

// DeleteLLMServer deletes a school's language model with its key.
func (tx *Tx) DeleteLLMServer(schoolID string) error {
	return tx.erase([]string{`DELETE FROM llm_servers WHERE school_id = $1`}, schoolID)
}

// dropLLMKeys leaves no trace of a key in a fresh copy of the database, which may be from before there were any.
func dropLLMKeys(ctx context.Context, path string) error {
	db, err := openFile(path, "mode=rw", "journal_mode(off)", "secure_delete(on)")
	if err != nil {
		return err
	}
	var exists bool
	if err = db.QueryRowContext(ctx, `SELECT COUNT(*) > 0 FROM sqlite_master WHERE name = 'llm_keys'`).Scan(&exists); exists {
		_, err = db.ExecContext(ctx, `DELETE FROM llm_keys`)
	}
	return cmp.Or(err, db.Close())
}
