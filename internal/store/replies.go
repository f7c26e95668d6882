package store

import "time"

// ClaimReply takes an idempotency key, waiting for any transaction that holds it. If the key is taken already, it reads
// the saved reply into reply and returns the fingerprint of the request that it answered; otherwise it returns "".
func (tx *Tx) ClaimReply(hash, request, schoolID, examID string, expires time.Time, reply any) (earlier string, err error) {
	claimed, err := tx.changes(`INSERT INTO replies (hash, request, school_id, exam_id, expires_at) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
		hash, request, schoolID, examID, expires)
	if claimed || err != nil {
		return "", err
	}
	var body []byte
	earlier, err = one(tx, func(request *string) []any { return []any{request, &body} }, `SELECT request, body FROM replies WHERE hash = $1`, hash)
	if err == nil && earlier == request {
		err = unpack(body, reply)
	}
	return earlier, err
}

// SaveReply completes a claim.
func (tx *Tx) SaveReply(hash string, reply any) error {
	body, err := pack(reply)
	if err != nil {
		return err
	}
	return tx.exec(`UPDATE replies SET body = $2 WHERE hash = $1`, hash, body)
}

// DeleteExpired deletes the replies, sessions, counts, uploads and events that have had their time.
func (tx *Tx) DeleteExpired(now time.Time) error {
	err := tx.execAll([]string{
		`DELETE FROM replies WHERE expires_at <= $1`,
		`DELETE FROM sessions WHERE expires_at <= $1`,
		`DELETE FROM attempts WHERE expires_at <= $1`,
		`DELETE FROM documents WHERE expires_at BETWEEN 1 AND $1`,
	}, now)
	if err != nil {
		return err
	}
	return tx.ExpireEvents(now.Add(-EventsKept))
}
