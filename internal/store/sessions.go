package store

import "time"

// AddSession stores a session.
func (tx *Tx) AddSession(hash, userID string, expires time.Time) error {
	return tx.exec(`INSERT INTO sessions (hash, user_id, expires_at) VALUES ($1, $2, $3)`, hash, userID, expires)
}

// SessionUser finds the user of a session that is still good.
func (tx *Tx) SessionUser(hash string, now time.Time) (Member, error) {
	return one(tx, (*Member).fields, `SELECT `+memberColumns+` FROM sessions s JOIN users u ON u.id = s.user_id`+activeMembers+`
		AND s.hash = $1 AND s.expires_at > $2`, hash, now)
}

// EndSession deletes one session.
func (tx *Tx) EndSession(hash string) error {
	return tx.exec(`DELETE FROM sessions WHERE hash = $1`, hash)
}

// EndSessions deletes a user's sessions, but for one.
func (tx *Tx) EndSessions(userID, keptHash string) error {
	return tx.exec(`DELETE FROM sessions WHERE user_id = $1 AND hash <> $2`, userID, keptHash)
}

// AddSetupLink stores a link for creating an administrator. With a school it is an invitation, and ends that school's
// earlier one; without, it is for the server's first administrator.
func (tx *Tx) AddSetupLink(hash, schoolID string, expires time.Time) error {
	if err := tx.exec(`DELETE FROM sessions WHERE school_id = $1`, schoolID); err != nil {
		return err
	}
	return tx.exec(`INSERT INTO sessions (hash, school_id, expires_at) VALUES ($1, NULLIF($2, ''), $3)`, hash, schoolID, expires)
}

// SetupLink finds a link that is still good, and returns the school that it was given.
func (tx *Tx) SetupLink(hash string, now time.Time) (schoolID string, err error) {
	return one(tx, itself[string], `SELECT COALESCE(s.school_id, '') FROM sessions s LEFT JOIN schools c ON c.id = s.school_id
		WHERE s.hash = $1 AND s.user_id IS NULL AND s.expires_at > $2 AND NOT COALESCE(c.disabled, FALSE)`, hash, now)
}

// EndSetupLinks deletes the links that were given a school, or given none.
func (tx *Tx) EndSetupLinks(schoolID string) error {
	return tx.exec(`DELETE FROM sessions WHERE user_id IS NULL AND COALESCE(school_id, '') = $1`, schoolID)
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
