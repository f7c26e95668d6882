package store

import (
	"encoding/json"
	"strings"
	"time"
)

// Role is something that a user may do.
type Role string

// User is a person, or a platform that has only keys.
type User struct {
	ID           string    `json:"id"`
	Name         string    `json:"name"`
	Roles        []Role    `json:"roles"`
	Disabled     bool      `json:"disabled"`
	CreatedAt    time.Time `json:"created_at"`
	PasswordHash string    `json:"-"`
	SchoolID     string    `json:"-"`
}

const userColumns = `u.id, u.name, u.roles, u.disabled, u.created_at, u.password_hash, u.school_id`

func (u *User) fields() []any {
	return []any{&u.ID, &u.Name, plainJSON{&u.Roles}, &u.Disabled, millis{&u.CreatedAt}, &u.PasswordHash, &u.SchoolID}
}

// plainJSON scans a text column of JSON.
type plainJSON struct{ into any }

func (p plainJSON) Scan(value any) error {
	text, _ := value.(string)
	return json.Unmarshal([]byte(text), p.into)
}

// LockUsers puts changes to users in order.
func (tx *Tx) LockUsers() error {
	if !tx.postgres {
		return nil
	}
	return tx.exec(`LOCK TABLE users IN SHARE ROW EXCLUSIVE MODE`)
}

// SaveUser adds or replaces a user.
func (tx *Tx) SaveUser(u User) error {
	roles, err := json.Marshal(u.Roles)
	if err != nil {
		return err
	}
	const columns = `school_id, handle, name, folded_name, password_hash, roles, disabled, created_at`
	return tx.exec(`INSERT INTO users (id, `+columns+`) VALUES `+placeholders(0, 9)+overwriting("id", columns),
		u.ID, u.SchoolID, handle(u.SchoolID, u.Name), u.Name, strings.ToLower(u.Name), u.PasswordHash, string(roles), u.Disabled, u.CreatedAt)
}

func handle(schoolID, name string) string { return schoolID + "/" + strings.ToLower(name) }

// UserNamed finds a school's user by name, in any letter case.
func (tx *Tx) UserNamed(schoolID, name string) (User, error) {
	return one(tx, (*User).fields, `SELECT `+userColumns+` FROM users u WHERE handle = $1`, handle(schoolID, name))
}

// Users lists users by name.
func (tx *Tx) Users(w Window) ([]User, error) {
	return all(tx, (*User).fields, `SELECT `+userColumns+` FROM users u ORDER BY folded_name`+w.sql())
}

// CountSignIns counts the users of a role who can sign in.
func (tx *Tx) CountSignIns(role Role) (int, error) {
	return one(tx, itself[int], `SELECT COUNT(*) FROM users WHERE NOT disabled AND password_hash <> '' AND roles LIKE $1`, `%"`+string(role)+`"%`)
}

// Key is an API key, without its secret.
type Key struct {
	ID         string    `json:"id"`
	Name       string    `json:"name"`
	User       string    `json:"user" doc:"The name of the user whom the key acts for."`
	SubmitOnly bool      `json:"submit_only"`
	Revoked    bool      `json:"revoked"`
	CreatedAt  time.Time `json:"created_at"`
}

const keyColumns = `k.id, k.name, u.name, k.submit_only, k.revoked, k.created_at`

func (k *Key) fields() []any {
	return []any{&k.ID, &k.Name, &k.User, &k.SubmitOnly, &k.Revoked, millis{&k.CreatedAt}}
}

// AddKey stores a key under the hash of its secret.
func (tx *Tx) AddKey(k Key, userID, hash string) error {
	return tx.exec(`INSERT INTO api_keys (id, hash, user_id, name, submit_only, revoked, created_at) VALUES `+placeholders(0, 7),
		k.ID, hash, userID, k.Name, k.SubmitOnly, false, k.CreatedAt)
}

// Keys lists one user's keys, or all if userID is empty.
func (tx *Tx) Keys(userID string, w Window) ([]Key, error) {
	return all(tx, (*Key).fields, `SELECT `+keyColumns+` FROM api_keys k JOIN users u ON u.id = k.user_id
		WHERE $1 IN ('', k.user_id) ORDER BY k.created_at, k.id`+w.sql(), userID)
}

// RevokeKey reports whether there is such a key. An empty userID stands for anyone.
func (tx *Tx) RevokeKey(id, userID string) (bool, error) {
	return tx.changes(`UPDATE api_keys SET revoked = TRUE WHERE id = $1 AND $2 IN ('', user_id)`, id, userID)
}

// KeyHolder is a key with its user.
type KeyHolder struct {
	Key  Key
	User User
}

// KeyHolder finds a key that is still good.
func (tx *Tx) KeyHolder(hash string) (KeyHolder, error) {
	return one(tx, func(h *KeyHolder) []any { return append(h.Key.fields(), h.User.fields()...) },
		`SELECT `+keyColumns+`, `+userColumns+` FROM api_keys k JOIN users u ON u.id = k.user_id WHERE k.hash = $1 AND NOT k.revoked AND NOT u.disabled`, hash)
}

// AddSession stores a session, or a set-up link if userID is empty.
func (tx *Tx) AddSession(hash, userID string, expires time.Time) error {
	return tx.exec(`INSERT INTO sessions (hash, user_id, expires_at) VALUES ($1, NULLIF($2, ''), $3)`, hash, userID, expires)
}

// SessionUser finds the user of a session that is still good.
func (tx *Tx) SessionUser(hash string, now time.Time) (User, error) {
	return one(tx, (*User).fields, `SELECT `+userColumns+` FROM sessions s JOIN users u ON u.id = s.user_id
		WHERE s.hash = $1 AND s.expires_at > $2 AND NOT u.disabled`, hash, now)
}

// EndSession deletes one session.
func (tx *Tx) EndSession(hash string) error {
	return tx.exec(`DELETE FROM sessions WHERE hash = $1`, hash)
}

// EndSessions deletes a user's sessions, but for one.
func (tx *Tx) EndSessions(userID, keptHash string) error {
	return tx.exec(`DELETE FROM sessions WHERE user_id = $1 AND hash <> $2`, userID, keptHash)
}

// UseSetupLink reports whether a link is good, and if so deletes every link.
func (tx *Tx) UseSetupLink(hash string, now time.Time) (bool, error) {
	return tx.changes(`DELETE FROM sessions WHERE user_id IS NULL AND
		EXISTS (SELECT 1 FROM sessions WHERE hash = $1 AND user_id IS NULL AND expires_at > $2)`, hash, now)
}

// Attempts is a count of tries, which lapses at Expires.
type Attempts struct {
	Count   int
	Expires time.Time
}

// CountAttempt adds one to a count.
func (tx *Tx) CountAttempt(hash string, now time.Time, window time.Duration) (Attempts, error) {
	if err := tx.exec(`DELETE FROM attempts WHERE hash = $1 AND expires_at <= $2`, hash, now); err != nil {
		return Attempts{}, err
	}
	return one(tx, func(a *Attempts) []any { return []any{&a.Count, millis{&a.Expires}} },
		`INSERT INTO attempts (hash, count, expires_at) VALUES ($1, 1, $2)
		ON CONFLICT (hash) DO UPDATE SET count = attempts.count + 1 RETURNING count, expires_at`, hash, now.Add(window))
}

// ForgiveAttempt takes one from a count.
func (tx *Tx) ForgiveAttempt(hash string) error {
	return tx.exec(`UPDATE attempts SET count = count - 1 WHERE hash = $1`, hash)
}
