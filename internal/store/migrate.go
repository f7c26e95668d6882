package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/rivermigrate"
)

// Migrations are numbered from 001 and only ever added to. They are written in SQLite's types. A release that
// upgrades River adds one too, so that older releases refuse its tables.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

// postgresTypes also gives text SQLite's order, which is that of its bytes.
func postgresTypes() *strings.Replacer {
	return strings.NewReplacer(" TEXT", ` TEXT COLLATE "C"`, " BLOB", " BYTEA", " INTEGER", " BIGINT", " REAL", " DOUBLE PRECISION")
}

// NewerError is the refusal of a database that a later release has written.
type NewerError struct{ Found, Known int }

func (e *NewerError) Error() string {
	return fmt.Sprintf("the database is from a newer release (schema %d; this release knows %d) and was left untouched: upgrade zhubi", e.Found, e.Known)
}

// migrationLock is an arbitrary number that names PostgreSQL's advisory lock.
const migrationLock = 0x7a68756269

func (s *Store) migrate(ctx context.Context) error {
	if s.postgres {
		lock, err := s.writer.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer lock.Rollback() //nolint:errcheck // the lock also ends with the connection
		if _, err := lock.ExecContext(ctx, `SELECT pg_advisory_xact_lock($1)`, migrationLock); err != nil {
			return err
		}
		return s.migrateOnce(ctx)
	}
	// SQLite has no lock that outlasts a transaction, so of two processes that start together, one must try again.
	for attempt := 1; ; attempt++ {
		err := s.migrateOnce(ctx)
		if _, newer := errors.AsType[*NewerError](err); err == nil || newer || attempt == 5 {
			return err
		}
		time.Sleep(time.Duration(attempt) * 50 * time.Millisecond)
	}
}

func (s *Store) migrateOnce(ctx context.Context) error {
	if _, err := schemaVersion(ctx, s.writer, s.postgres); err != nil {
		return err
	}
	dialect, types := goose.DialectPostgres, postgresTypes()
	if !s.postgres {
		dialect, types = goose.DialectSQLite3, strings.NewReplacer()
		if _, err := s.writer.ExecContext(ctx, `PRAGMA journal_mode = WAL`); err != nil {
			return err
		}
	}
	files, err := migrationFiles.ReadDir("migrations")
	if err != nil {
		return err
	}
	migrations := make([]*goose.Migration, len(files))
	for i, file := range files {
		migrations[i] = goose.NewGoMigration(int64(i+1), &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
			script, err := migrationFiles.ReadFile("migrations/" + file.Name())
			if err == nil {
				_, err = tx.ExecContext(ctx, types.Replace(string(script)))
			}
			return err
		}}, nil)
	}
	provider, err := goose.NewProvider(dialect, s.writer, nil, goose.WithGoMigrations(migrations...), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("updating the tables: %w", err)
	}
	queue, err := rivermigrate.New(s.RiverDriver(), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err == nil {
		_, err = queue.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return err
}

// schemaVersion only reads. It returns 0 for a database without Zhubi's tables, and a [NewerError] for one it does not know.
func schemaVersion(ctx context.Context, db *sql.DB, postgres bool) (version int, err error) {
	query := `SELECT COUNT(*) > 0 FROM sqlite_master WHERE name = 'goose_db_version'`
	if postgres {
		query = `SELECT to_regclass('goose_db_version') IS NOT NULL`
	}
	var exists bool
	if err := db.QueryRowContext(ctx, query).Scan(&exists); err != nil {
		return 0, fmt.Errorf("reading the database: %w", err)
	}
	if exists {
		if err := db.QueryRowContext(ctx, `SELECT COALESCE(MAX(version_id), 0) FROM goose_db_version`).Scan(&version); err != nil {
			return 0, err
		}
	}
	files, err := migrationFiles.ReadDir("migrations")
	if err == nil && version > len(files) {
		err = &NewerError{version, len(files)}
	}
	return version, err
}
