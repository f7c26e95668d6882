// Package store keeps Zhubi's data in SQLite or PostgreSQL. Each query is written once, for both.
//
// All access goes through a [Tx]. A write to an exam starts with [Tx.LockExam], which puts that exam's writes in order.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
)

const (
	sqliteReaders       = 8
	postgresConnections = 16
	busyTimeout         = "busy_timeout(30000)"
)

// ErrNotFound is returned for a row that does not exist.
var ErrNotFound = sql.ErrNoRows

// Store is an open database. It is safe for concurrent use.
type Store struct {
	reader, writer *sql.DB
	postgres       bool
	// turns queues writers in order of arrival; the connection pool would pick among them at random.
	turns chan struct{}
	room  room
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
	return &Store{reader: db, writer: db, postgres: true, turns: make(chan struct{}, postgresConnections/2)}, nil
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
	return &Store{reader: reader, writer: writer, turns: make(chan struct{}, 1), room: room{probe: path + "-probe"}}, nil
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
	err := s.transact(ctx, s.writer, nil, write)
	s.room.wrote(err)
	return err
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
	open := s.newTx(ctx, tx)
	if err := work(open); err != nil {
		return err
	}
	if err := open.writeEvents(); err != nil {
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
