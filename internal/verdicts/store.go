package verdicts

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"

	_ "modernc.org/sqlite" // the driver

	"zhubi/grader/entail"
)

// Store is a file of verdicts. It is safe for concurrent use, also by several processes. What the file cannot take
// stays in memory, so that a full disk never stops the grading, and the zero Store keeps everything there.
type Store struct {
	db *sql.DB

	mutex   sync.Mutex
	held    map[digest]entail.Verdict
	failure error
}

// maxHeld bounds the verdicts in memory, at about 200 MB. Past it they are forgotten.
const maxHeld = 1 << 20

// Open opens the file in a data folder, and makes both if they are missing.
func Open(folder string) (*Store, error) {
	db, err := OpenFile(folder, "verdicts.db", `CREATE TABLE IF NOT EXISTS verdicts (digest BLOB PRIMARY KEY, verdict BLOB NOT NULL) WITHOUT ROWID`)
	if err != nil {
		return nil, err
	}
	return &Store{db: db}, nil
}

// OpenFile opens a SQLite file that only its owner can read and that several processes may share, and runs a statement
// that makes its table.
func OpenFile(folder, name, table string) (*sql.DB, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	path, err := filepath.Abs(filepath.Join(folder, name))
	if err != nil {
		return nil, err
	}
	if made, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		made.Close()
	}
	db, err := sql.Open("sqlite", "file:"+(&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()+
		"?_pragma=busy_timeout(30000)&_pragma=journal_mode(wal)&_pragma=synchronous(normal)&_txlock=immediate")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	if _, err := db.Exec(table); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), db.Close())
	}
	return db, nil
}

// Close closes the file, and says why it could not take some verdicts, if so.
func (s *Store) Close() error {
	if s.db == nil {
		return nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return errors.Join(s.failure, s.db.Close())
}

// find takes a verdict that cannot be read for a missing one.
func (s *Store) find(ctx context.Context, d digest) (entail.Verdict, bool) {
	s.mutex.Lock()
	verdict, found := s.held[d]
	s.mutex.Unlock()
	if found || s.db == nil {
		return verdict, found
	}
	var stored []byte
	err := s.db.QueryRowContext(ctx, `SELECT verdict FROM verdicts WHERE digest = $1`, d[:]).Scan(&stored)
	found = err == nil && json.Unmarshal(stored, &verdict) == nil
	return verdict, found
}

func (s *Store) keep(ctx context.Context, digests []digest, verdicts []entail.Verdict) {
	var err error
	if s.db != nil {
		if err = s.write(ctx, digests, verdicts); err == nil {
			return
		}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.failure = err; s.held == nil || len(s.held) > maxHeld {
		s.held = map[digest]entail.Verdict{}
	}
	for i, d := range digests {
		s.held[d] = verdicts[i]
	}
}

func (s *Store) write(ctx context.Context, digests []digest, verdicts []entail.Verdict) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit
	for i, d := range digests {
		stored, err := json.Marshal(verdicts[i])
		if err == nil {
			_, err = tx.ExecContext(ctx, `INSERT OR REPLACE INTO verdicts VALUES ($1, $2)`, d[:], stored)
		}
		if err != nil {
			return err
		}
	}
	return tx.Commit()
}
