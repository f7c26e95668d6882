package store

// SetReading replaces the account of how an exam's paper was read.
func (tx *Tx) SetReading(examID string, reading any) error {
	body, err := pack(reading)
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO readings (exam_id, body) VALUES ($1, $2)`+overwriting("exam_id", "body"), examID, body)
}

// Reading reads what [Tx.SetReading] stored.
func (tx *Tx) Reading(examID string, reading any) error {
	_, err := one(tx, func(*struct{}) []any { return []any{packed{reading}} }, `SELECT body FROM readings WHERE exam_id = $1`, examID)
	return err
}

// AddPicture keeps a picture, unless the exam has it already.
func (tx *Tx) AddPicture(examID, name string, data []byte) error {
	return tx.exec(`INSERT INTO pictures (exam_id, name, data) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, examID, name, data)
}

// Picture reads a picture's bytes.
func (tx *Tx) Picture(examID, name string) ([]byte, error) {
	return one(tx, itself[[]byte], `SELECT data FROM pictures WHERE exam_id = $1 AND name = $2`, examID, name)
}

// KeepPictures deletes all of an exam's pictures but those named.
func (tx *Tx) KeepPictures(examID string, kept map[string]bool) error {
	names, err := all(tx, itself[string], `SELECT name FROM pictures WHERE exam_id = $1`, examID)
	for _, name := range names {
		if !kept[name] && err == nil {
			err = tx.exec(`DELETE FROM pictures WHERE exam_id = $1 AND name = $2`, examID, name)
		}
	}
	return err
}

// CopyReading gives a new exam the reading and the pictures of another.
func (tx *Tx) CopyReading(fromID, toID string) error {
	return tx.execAll([]string{
		`INSERT INTO readings (exam_id, body) SELECT $2, body FROM readings WHERE exam_id = $1`,
		`INSERT INTO pictures (exam_id, name, data) SELECT $2, name, data FROM pictures WHERE exam_id = $1`,
	}, fromID, toID)
}
