package second

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"path/filepath"

	"zhubi/grader/opinion"
	"zhubi/internal/verdicts"
)

// FileName is that of a [File] in its folder, and ExportTable that of its verdicts in another SQLite file.
const FileName, ExportTable = "second-marker.db", "command_line_verdicts"

// File is a [Store] in a data folder, for commands that use no database. Several processes may share it.
type File struct{ db *sql.DB }

// OpenFile makes the file and its folder if they are missing.
func OpenFile(folder string) (*File, error) {
	db, err := verdicts.OpenFile(folder, FileName, `CREATE TABLE IF NOT EXISTS verdicts (
		answer TEXT NOT NULL, prompt TEXT NOT NULL, failed BOOLEAN NOT NULL, verdict BLOB NOT NULL, PRIMARY KEY (answer, prompt)) WITHOUT ROWID`)
	return &File{db}, err
}

// Close closes the file.
func (f *File) Close() error { return f.db.Close() }

// Find looks up each key.
func (f *File) Find(ctx context.Context, keys []Key) ([]opinion.Verdict, error) {
	found := make([]opinion.Verdict, len(keys))
	for i, key := range keys {
		var stored []byte
		err := f.db.QueryRowContext(ctx, `SELECT verdict FROM verdicts WHERE answer = $1 AND prompt = $2`, key.Answer, key.Prompt).Scan(&stored)
		if err == nil {
			err = json.Unmarshal(stored, &found[i])
		}
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return nil, err
		}
	}
	return found, nil
}

const replacingFailures = ` ON CONFLICT DO UPDATE SET failed = excluded.failed, verdict = excluded.verdict WHERE verdicts.failed`

// Keep stores a verdict, unless its key has findings already.
func (f *File) Keep(ctx context.Context, key Key, verdict opinion.Verdict) error {
	stored, err := json.Marshal(verdict)
	if err == nil {
		_, err = f.db.ExecContext(ctx, `INSERT INTO verdicts VALUES ($1, $2, $3, $4)`+replacingFailures, key.Answer, key.Prompt, verdict.Failure != "", stored)
	}
	return err
}

// Forget deletes every verdict on some answers, leaving no trace in the file, and counts them.
func (f *File) Forget(ctx context.Context, answers []string) (count int64, err error) {
	digests := make([]string, len(answers))
	for i, answer := range answers {
		digests[i] = AnswerDigest(answer)
	}
	listed, err := json.Marshal(digests)
	if err != nil {
		return 0, err
	}
	result, err := f.db.ExecContext(ctx, `DELETE FROM verdicts WHERE answer IN (SELECT value FROM json_each($1))`, string(listed))
	if err == nil {
		_, err = f.db.ExecContext(ctx, `VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`)
	}
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// Export copies every verdict into another SQLite file.
func (f *File) Export(ctx context.Context, path string) error {
	return f.attached(ctx, path, `CREATE TABLE other.`+ExportTable+` AS SELECT * FROM main.verdicts`)
}

// Import keeps every verdict that was exported into a file.
func (f *File) Import(ctx context.Context, path string) error {
	// Without a WHERE, SQLite would take the ON for a join's.
	return f.attached(ctx, path, `INSERT INTO main.verdicts SELECT * FROM other.`+ExportTable+` WHERE TRUE`+replacingFailures)
}

// attached runs a statement in which another file is called "other".
func (f *File) attached(ctx context.Context, path, statement string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	connection, err := f.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer connection.Close()
	if _, err := connection.ExecContext(ctx, `ATTACH $1 AS other`, path); err != nil {
		return err
	}
	_, err = connection.ExecContext(ctx, statement)
	_, detachErr := connection.ExecContext(context.WithoutCancel(ctx), `DETACH other`)
	return errors.Join(err, detachErr)
}
