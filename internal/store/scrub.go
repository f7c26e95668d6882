package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// SQLite's user_version says how far the file has been scrubbed since the last deletion, so that the work is done once,
// and is finished after a crash.
const (
	unscrubbed = iota
	rebuilt
	scrubbed
)

func reached(stage int) string { return fmt.Sprint(`PRAGMA user_version = `, stage) }

// Erasing says that the transaction deletes something for good, which leaves work for [Store.Scrub].
func (tx *Tx) Erasing() error {
	if tx.postgres {
		return nil
	}
	return tx.exec(reached(unscrubbed))
}

// Scrub clears the places where SQLite's deleted rows would otherwise linger: the unused ends of pages, where a row that
// was once moved can leave a copy that secure_delete never sees, and the write-ahead log. Writers wait while it rebuilds
// the file. It reports false if a long read stood in its way, since they would have to wait for that too.
func (s *Store) Scrub(ctx context.Context) (done bool, err error) {
	if s.postgres {
		return true, nil
	}
	ctx = s.queryContext(ctx)
	conn, err := s.writer.Conn(ctx)
	if err != nil {
		return false, err
	}
	defer conn.Close()
	var stage int
	if err := conn.QueryRowContext(ctx, `PRAGMA user_version`).Scan(&stage); err != nil || stage == scrubbed {
		return err == nil, err
	}
	if stage == unscrubbed {
		if _, err := conn.ExecContext(ctx, `VACUUM; `+reached(rebuilt)); err != nil {
			// The unfinished copy is in the log, and may be what fills the disk.
			_, logErr := emptyLog(ctx, conn)
			return false, errors.Join(err, logErr)
		}
	}
	if done, err = emptyLog(ctx, conn); done {
		_, err = conn.ExecContext(ctx, reached(scrubbed))
	}
	return done, err
}

// erase is execAll for statements that delete for good.
func (tx *Tx) erase(queries []string, args ...any) error {
	return cmp.Or(tx.Erasing(), tx.execAll(queries, args...))
}

func emptyLog(ctx context.Context, conn *sql.Conn) (done bool, err error) {
	var blocked, pages int
	if _, err = conn.ExecContext(ctx, `PRAGMA busy_timeout(200)`); err == nil {
		err = conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &pages, &pages)
	}
	_, resetErr := conn.ExecContext(ctx, `PRAGMA `+busyTimeout)
	err = errors.Join(err, resetErr)
	return err == nil && blocked == 0, err
}
