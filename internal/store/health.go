package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlitelib "modernc.org/sqlite/lib"
)

// Ping checks that the database answers, and has room for writes.
func (s *Store) Ping(ctx context.Context) error {
	var n int
	return errors.Join(s.room.check(), s.reader.QueryRowContext(ctx, `SELECT COUNT(*) FROM jobs WHERE id = ''`).Scan(&n))
}

var errFull = errors.New("the disk takes no more")

// room knows whether the database's disk is full.
type room struct {
	// probe is a file beside a SQLite database. PostgreSQL's disk is known only by the writes that fail.
	probe string

	mutex sync.Mutex
	// fullAt is when the last write failed for want of room, if it did.
	fullAt time.Time
}

const (
	// fullFor is how long a failed write is held against a server that is sent no more, as one that is not ready may be.
	fullFor    = 10 * time.Second
	probeBytes = 64 << 10
)

// wrote notes the outcome of a write.
func (r *room) wrote(err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if err == nil {
		r.fullAt = time.Time{}
	} else if IsFull(err) {
		r.fullAt = time.Now()
	}
}

func (r *room) check() error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if time.Since(r.fullAt) < fullFor {
		return errFull
	}
	if r.probe == "" {
		return nil
	}
	defer os.Remove(r.probe)
	if err := os.WriteFile(r.probe, make([]byte, probeBytes), 0o600); err != nil {
		return fmt.Errorf("%w: %w", errFull, err)
	}
	return nil
}

// IsFull reports whether an error means that a disk is full, or takes no writes for a like reason, such as a quota.
func IsFull(err error) bool {
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		return e.Code == "53100"
	}
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return slices.Contains([]int{sqlitelib.SQLITE_FULL, sqlitelib.SQLITE_IOERR_WRITE, sqlitelib.SQLITE_IOERR_SHMSIZE}, e.Code())
	}
	return errors.Is(err, errFull) || errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}

// IsTransient reports whether an error means that the database cannot be reached, is too busy or is full just now.
func IsTransient(err error) bool {
	if _, refused := errors.AsType[*pgconn.ConnectError](err); refused || IsFull(err) {
		return true
	}
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		// The classes of lost connections, deadlocks, exhausted resources and shutdowns; and whatever ends a session.
		return e.SeverityUnlocalized == "FATAL" || slices.ContainsFunc([]string{"08", "40", "53", "57"}, func(class string) bool { return strings.HasPrefix(e.Code, class) })
	}
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code()&0xff == sqlitelib.SQLITE_BUSY
	}
	_, network := errors.AsType[*net.OpError](err)
	return network || slices.ContainsFunc([]error{driver.ErrBadConn, sql.ErrConnDone, pgconn.ErrConnClosed, io.ErrUnexpectedEOF}, func(lost error) bool { return errors.Is(err, lost) })
}
