// Package verdicts keeps what the meaning model has said, so that a regrade or a new mark costs nothing.
//
// A verdict is filed under a digest of its query and the model's version. The file holds no text and names no student,
// and since the model always says the same, deleting it loses only time.
package verdicts

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	_ "modernc.org/sqlite" // the driver

	"zhubi/grader/entail"
)

// Store is a file of verdicts. It is safe for concurrent use, also by several processes.
type Store struct{ db *sql.DB }

// Open opens the file in a data folder, and makes both if they are missing.
func Open(folder string) (*Store, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	path := (&url.URL{Path: filepath.ToSlash(filepath.Join(folder, "verdicts.db"))}).EscapedPath()
	db, err := sql.Open("sqlite", "file:"+path+"?_pragma=busy_timeout(30000)&_pragma=journal_mode(wal)&_pragma=synchronous(normal)&_txlock=immediate")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	if _, err := db.Exec(`CREATE TABLE IF NOT EXISTS verdicts (digest BLOB PRIMARY KEY, verdict BLOB NOT NULL) WITHOUT ROWID`); err != nil {
		return nil, errors.Join(fmt.Errorf("opening the verdicts in %s: %w", folder, err), db.Close())
	}
	return &Store{db}, nil
}

// Close closes the file.
func (s *Store) Close() error { return s.db.Close() }

// Keeper is an [entail.Judge] that asks another only for what is not in a store.
type Keeper struct {
	Store *Store
	// Version names the model behind Asked.
	Version string
	Asked   entail.Judge
}

// keptTogether is the number of verdicts between two writes, which bounds the work that an interruption loses.
const keptTogether = 128

// Judge returns the kept verdicts, and asks for and keeps the rest.
func (k Keeper) Judge(ctx context.Context, queries []entail.Query) ([]entail.Verdict, error) {
	verdicts, missing, err := k.Look(ctx, queries)
	if err != nil {
		return nil, err
	}
	for chunk := range slices.Chunk(missing, keptTogether) {
		asked := make([]entail.Query, len(chunk))
		for i, at := range chunk {
			asked[i] = queries[at]
		}
		given, err := k.Asked.Judge(ctx, asked)
		if err == nil {
			err = k.keep(ctx, asked, given)
		}
		if err != nil {
			return nil, err
		}
		for i, at := range chunk {
			verdicts[at] = given[i]
		}
	}
	return verdicts, nil
}

// Look returns the kept verdicts, and the positions of the queries that have none.
func (k Keeper) Look(ctx context.Context, queries []entail.Query) (verdicts []entail.Verdict, missing []int, err error) {
	verdicts = make([]entail.Verdict, len(queries))
	for i, query := range queries {
		var stored []byte
		err := k.Store.db.QueryRowContext(ctx, `SELECT verdict FROM verdicts WHERE digest = $1`, k.digest(query)).Scan(&stored)
		if errors.Is(err, sql.ErrNoRows) {
			missing = append(missing, i)
			continue
		}
		if err == nil {
			err = json.Unmarshal(stored, &verdicts[i])
		}
		if err != nil {
			return nil, nil, fmt.Errorf("reading a kept verdict: %w", err)
		}
	}
	return verdicts, missing, nil
}

func (k Keeper) keep(ctx context.Context, queries []entail.Query, verdicts []entail.Verdict) error {
	tx, err := k.Store.db.BeginTx(ctx, nil)
	for i := 0; i < len(queries) && err == nil; i++ {
		var stored []byte
		if stored, err = json.Marshal(verdicts[i]); err == nil {
			_, err = tx.ExecContext(ctx, `INSERT OR IGNORE INTO verdicts VALUES ($1, $2)`, k.digest(queries[i]), stored)
		}
		if err != nil {
			_ = tx.Rollback()
		}
	}
	if err == nil {
		err = tx.Commit()
	}
	if err != nil {
		return fmt.Errorf("keeping verdicts: %w", err)
	}
	return nil
}

func (k Keeper) digest(query entail.Query) []byte {
	var text []byte
	for _, field := range append([]string{k.Version, query.Prompt, query.Answer}, query.Points...) {
		text = append(binary.AppendUvarint(text, uint64(len(field))), field...)
	}
	sum := sha256.Sum256(text)
	return sum[:]
}
