package store

import "time"

// Key is an API key, without its secret.
type Key struct {
	ID           string    `json:"id"`
	Name         string    `json:"name"`
	User         string    `json:"user" doc:"The name of the user whom the key acts for."`
	SubmitOnly   bool      `json:"submit_only"`
	SecondMarker bool      `json:"second_marker" doc:"The key may have /grade send answers to the school's language model."`
	Revoked      bool      `json:"revoked"`
	CreatedAt    time.Time `json:"created_at"`
	ExpiresAt    time.Time `json:"expires_at,omitzero" doc:"Absent for a key that never expires."`
}

const keyColumns = `k.id, k.name, u.name, k.submit_only, k.second_marker, k.revoked, k.created_at, k.expires_at`

func (k *Key) fields() []any {
	return []any{&k.ID, &k.Name, &k.User, &k.SubmitOnly, &k.SecondMarker, &k.Revoked, millis{&k.CreatedAt}, millis{&k.ExpiresAt}}
}

// AddKey stores a key under the hash of its secret.
func (tx *Tx) AddKey(k Key, userID, hash string) error {
	return tx.exec(`INSERT INTO api_keys (id, hash, user_id, name, submit_only, second_marker, revoked, created_at, expires_at) VALUES `+placeholders(0, 9),
		k.ID, hash, userID, k.Name, k.SubmitOnly, k.SecondMarker, false, k.CreatedAt, k.ExpiresAt)
}

// Keys lists one user's keys, or all of the school's if userID is empty.
func (tx *Tx) Keys(schoolID, userID string, w Window) ([]Key, error) {
	return all(tx, (*Key).fields, `SELECT `+keyColumns+` FROM api_keys k JOIN users u ON u.id = k.user_id
		WHERE u.school_id = $1 AND $2 IN ('', k.user_id) ORDER BY k.created_at, k.id`+w.sql(), schoolID, userID)
}

// RevokeKey reports whether there is such a key. An empty userID stands for anyone in the school.
func (tx *Tx) RevokeKey(id, schoolID, userID string) (bool, error) {
	return tx.changes(`UPDATE api_keys SET revoked = TRUE WHERE id = $1 AND user_id IN (SELECT id FROM users WHERE school_id = $2 AND $3 IN ('', id))`, id, schoolID, userID)
}

// KeyHolder is a key with its user.
type KeyHolder struct {
	Key Key
	Member
}

// KeyHolder finds a key that is still good.
func (tx *Tx) KeyHolder(hash string, now time.Time) (KeyHolder, error) {
	return one(tx, func(h *KeyHolder) []any { return append(h.Key.fields(), h.fields()...) },
		`SELECT `+keyColumns+`, `+memberColumns+` FROM api_keys k JOIN users u ON u.id = k.user_id`+activeMembers+`
		AND k.hash = $1 AND NOT k.revoked AND (k.expires_at = 0 OR k.expires_at > $2)`, hash, now)
}

// Expired reports whether the key's time has run out.
func (k Key) Expired(now time.Time) bool { return !k.ExpiresAt.IsZero() && !k.ExpiresAt.After(now) }
