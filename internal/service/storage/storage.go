// Package storage is the database as every part of the service sees it: with a clock, and a way to delete for good.
package storage

import (
	"context"
	"errors"
	"time"

	"zhubi/internal/store"
)

// DB is safe for concurrent use once its caches are registered.
type DB struct {
	*store.Store
	Now func() time.Time

	caches []func()
}

// New wraps an open database.
func New(db *store.Store, now func() time.Time) *DB {
	return &DB{Store: db, Now: func() time.Time { return now().UTC().Truncate(time.Millisecond) }}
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
	if err = db.Write(ctx, (*store.Tx).Erasing); err == nil {
		_, err = db.Scrub(ctx)
	}
	if store.IsFull(err) {
		// The rows are gone, and a deletion may be what makes room. Tidy does the rest.
		return nil
	}
	return err
}

// Tidy deletes what has expired, and finishes any deletion that could not be finished at the time.
func (db *DB) Tidy(ctx context.Context) error {
	expiredErr := db.Write(ctx, func(tx *store.Tx) error { return tx.DeleteExpired(db.Now()) })
	_, err := db.Scrub(ctx)
	return errors.Join(expiredErr, err)
}

// ErrRepinned says that the paper changed while answers were being graded, so that they must be graded again.
var ErrRepinned = errors.New("the pinned paper has changed")
