// Package store keeps Zhubi's data in SQLite or PostgreSQL. Each query is written once, for both.
//
// All access goes through a [Tx]. A write to an exam starts with [Tx.LockExam], which puts that exam's writes in order.
package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"modernc.org/sqlite"
	sqlitelib "modernc.org/sqlite/lib"
)

// FileName is the name of the SQLite database in the data folder.
const FileName = "zhubi.db"

const (
	sqliteReaders       = 8
	postgresConnections = 16
	busyTimeout         = "busy_timeout(30000)"
)

// ErrNotFound is returned for a row that does not exist.
var ErrNotFound = sql.ErrNoRows

// Location names a database: PostgreSQL if URL is set, and otherwise SQLite in Folder.
type Location struct{ Folder, URL string }

// Store is an open database. It is safe for concurrent use.
type Store struct {
	reader, writer *sql.DB
	postgres       bool
	// turns queues writers in order of arrival; the connection pool would pick among them at random.
	turns chan struct{}
}

// Open opens a database, creating it or bringing its tables up to date. One from a newer release is refused untouched.
func Open(ctx context.Context, at Location) (*Store, error) {
	open := openSQLite
	if at.URL != "" {
		open = openPostgres
	}
	s, err := open(at)
	if err != nil {
		return nil, err
	}
	if err := s.migrate(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func openPostgres(at Location) (*Store, error) {
	if !strings.HasPrefix(at.URL, "postgres://") && !strings.HasPrefix(at.URL, "postgresql://") {
		return nil, errors.New("the database's URL must start with postgres://")
	}
	config, err := pgx.ParseConfig(at.URL)
	if err != nil {
		return nil, err
	}
	// A plan that was made for an empty table is kept as the table grows, so plans must use the keys from the start.
	db := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, `SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off`)
		return err
	}))
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	db.SetConnMaxLifetime(time.Hour)
	return &Store{db, db, true, make(chan struct{}, postgresConnections/2)}, nil
}

func openSQLite(at Location) (*Store, error) {
	if err := os.MkdirAll(at.Folder, 0o700); err != nil {
		return nil, err
	}
	path := filepath.Join(at.Folder, FileName)
	// SQLite would make the file readable by all. Its journal takes the file's permissions.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = file.Close() // nothing was written
	}
	// A commit waits for the disk, and deleted rows are overwritten.
	writer, err := openFile(path, "_txlock=immediate", "synchronous(FULL)", "secure_delete(ON)", "foreign_keys(ON)", "cache_size(-32768)",
		"wal_autocheckpoint(4000)", "journal_size_limit(67108864)")
	if err != nil {
		return nil, err
	}
	writer.SetMaxOpenConns(1)
	reader, err := openFile(path, "mode=rw", "query_only(ON)")
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	reader.SetMaxOpenConns(sqliteReaders)
	reader.SetMaxIdleConns(sqliteReaders)
	return &Store{reader, writer, false, make(chan struct{}, 1)}, nil
}

func openFile(path, option string, pragmas ...string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	query := url.Values{"_pragma": append([]string{busyTimeout}, pragmas...)}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: option + "&" + query.Encode()}
	return sql.Open("sqlite", address.String())
}

// Close closes the database.
func (s *Store) Close() error { return errors.Join(s.reader.Close(), s.writer.Close()) }

// Shared reports whether other servers may be using the database.
func (s *Store) Shared() bool { return s.postgres }

// Ping checks that the database answers.
func (s *Store) Ping(ctx context.Context) error {
	var n int
	return s.reader.QueryRowContext(ctx, `SELECT COUNT(*) FROM jobs WHERE id = ''`).Scan(&n)
}

// RiverDriver gives the job queue this database. Its transactions are those of [Tx.SQL].
func (s *Store) RiverDriver() riverdriver.Driver[*sql.Tx] {
	if s.postgres {
		return riverdatabasesql.New(s.writer)
	}
	return riversqlite.New(s.writer)
}

// Peek is for single reads that need no snapshot.
func (s *Store) Peek(ctx context.Context) *Tx { return s.newTx(ctx, s.reader) }

// Read runs read on one snapshot of the database. It must not start another Read or use Peek.
func (s *Store) Read(ctx context.Context, read func(*Tx) error) error {
	options := &sql.TxOptions{ReadOnly: true}
	if s.postgres {
		options.Isolation = sql.LevelRepeatableRead
	}
	return s.transact(ctx, s.reader, options, read)
}

// Write runs write in a transaction, which is on disk when Write returns nil. It must not start another Write.
func (s *Store) Write(ctx context.Context, write func(*Tx) error) error {
	select {
	case s.turns <- struct{}{}:
		defer func() { <-s.turns }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return s.transact(ctx, s.writer, nil, write)
}

func (s *Store) transact(ctx context.Context, db *sql.DB, options *sql.TxOptions, work func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	tx, err := db.BeginTx(s.queryContext(ctx), options)
	if err != nil {
		return fmt.Errorf("starting a transaction: %w", err)
	}
	defer tx.Rollback() //nolint:errcheck // it fails only after a commit or with the connection lost
	if err := work(s.newTx(ctx, tx)); err != nil {
		return err
	}
	return tx.Commit()
}

// queryContext spares SQLite's driver a goroutine for every statement, and the loss of its connection on a cancellation.
func (s *Store) queryContext(ctx context.Context) context.Context {
	if s.postgres {
		return ctx
	}
	return context.WithoutCancel(ctx)
}

// rebuiltBytes is the size of the largest database that Scrub rebuilds, which holds writers up for about a second.
const rebuiltBytes = 64 << 20

// Scrub clears the places where SQLite's deleted rows would otherwise linger: the write-ahead log and, in a small
// database, the unused ends of pages, where a row that was once moved can leave a copy that secure_delete never sees.
// It reports false if a long read stood in its way, since writers would have to wait with it.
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
	var size int64
	if err = conn.QueryRowContext(ctx, `SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size`).Scan(&size); err != nil {
		return false, err
	}
	if size <= rebuiltBytes {
		if _, err := conn.ExecContext(ctx, `VACUUM`); err != nil {
			return false, err
		}
	}
	var blocked, pages int
	if _, err = conn.ExecContext(ctx, `PRAGMA busy_timeout(200)`); err == nil {
		err = conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &pages, &pages)
	}
	_, resetErr := conn.ExecContext(ctx, `PRAGMA `+busyTimeout)
	return err == nil && blocked == 0, errors.Join(err, resetErr)
}

// IsTransient reports whether an error means that the database cannot be reached, or is too busy, just now.
func IsTransient(err error) bool {
	if e, ok := errors.AsType[*pgconn.PgError](err); ok {
		// The classes of lost connections, deadlocks, exhausted resources and shutdowns.
		return slices.ContainsFunc([]string{"08", "40", "53", "57"}, func(class string) bool { return strings.HasPrefix(e.Code, class) })
	}
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		return e.Code()&0xff == sqlitelib.SQLITE_BUSY
	}
	_, network := errors.AsType[*net.OpError](err)
	return network || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.ErrUnexpectedEOF)
}
