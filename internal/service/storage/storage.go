// Package storage is the database as every part of the service sees it: with a clock, and a way to delete for good.
package storage

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"zhubi/internal/store"
)

// DB is safe for concurrent use once its caches are registered.
type DB struct {
	*store.Store
	Now func() time.Time

	caches []func()
	// unscrubbed is set while deleted rows may linger on disk.
	unscrubbed atomic.Bool
}

// New wraps an open database.
func New(db *store.Store, now func() time.Time) *DB {
	wrapped := &DB{Store: db, Now: func() time.Time { return now().UTC().Truncate(time.Millisecond) }}
	// The server's last life may have ended just after a deletion.
	wrapped.unscrubbed.Store(true)
	return wrapped
}

// ClearOnErase registers a cache that may hold students' words.
func (db *DB) ClearOnErase(clear func()) { db.caches = append(db.caches, clear) }

// Erased follows a deletion, clearing the places where its rows could linger.
func (db *DB) Erased(ctx context.Context, err error) error {
	if err != nil {
		return err
	}
	for _, clear := range db.caches {
		clear()
	}
	db.unscrubbed.Store(true)
	return db.scrub(ctx)
}

// Tidy deletes what has expired, and finishes any deletion that could not be finished at the time.
func (db *DB) Tidy(ctx context.Context) error {
	return errors.Join(db.Write(ctx, func(tx *store.Tx) error { return tx.DeleteExpired(db.Now()) }), db.scrub(ctx))
}

func (db *DB) scrub(ctx context.Context) error {
	if !db.unscrubbed.Swap(false) {
		return nil
	}
	done, err := db.Scrub(ctx)
	if !done {
		db.unscrubbed.Store(true)
	}
	return err
}

// ErrRepinned says that the paper changed while answers were being graded, so that they must be graded again.
var ErrRepinned = errors.New("the pinned paper has changed")
