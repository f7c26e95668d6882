package store_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
)

func TestLostConnectionIsTransient(t *testing.T) {
	at, cut := storetest.Relayed(t, storetest.Postgres(t))
	// Each case has a pool of its own, which holds no connection that an earlier one cut.
	write := func(work func(*store.Tx) error) error {
		db, err := store.Open(t.Context(), at)
		check(t, err)
		defer db.Close()
		return db.Write(t.Context(), work)
	}
	run := func(tx *store.Tx, statement string) error { _, err := tx.SQL().Exec(statement); return err }
	read := func(tx *store.Tx) error { _, err := tx.Users(store.FirstSchool, store.Window{Limit: 1}); return err }
	for how, lose := range map[string]func(*store.Tx) error{
		"ended by the server": func(tx *store.Tx) error { return run(tx, `SELECT pg_terminate_backend(pg_backend_pid())`) },
		"cut, then a write":   func(tx *store.Tx) error { cut(); return run(tx, `DELETE FROM jobs`) },
		"cut, then a read":    func(tx *store.Tx) error { cut(); return read(tx) },
	} {
		var first, second error
		commit := write(func(tx *store.Tx) error { first, second = lose(tx), read(tx); return nil })
		for what, err := range map[string]error{"the statement": first, "the next one": second, "the commit": commit} {
			if !store.IsTransient(err) {
				t.Errorf("%s: %s gives %v", how, what, err)
			}
		}
	}
	if err := write(func(*store.Tx) error { cut(); return nil }); !store.IsTransient(err) {
		t.Errorf("cut before the commit: %v", err)
	}
	if err := write(func(tx *store.Tx) error { return run(tx, `SELECT nonsense`) }); err == nil || store.IsTransient(err) {
		t.Errorf("a wrong statement gives %v", err)
	}
	db := storetest.Open(t, at)
	if err := db.Write(t.Context(), func(tx *store.Tx) error { return run(tx, `SELECT pg_terminate_backend(pg_backend_pid())`) }); err == nil {
		t.Error("a write outlived its connection")
	}
	check(t, db.Ping(t.Context()))
}

func TestAFullDiskIsSeenBeforeAnyWriteFails(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /dev/full")
	}
	at := storetest.SQLite(t)
	db := storetest.Open(t, at)
	check(t, os.Symlink("/dev/full", filepath.Join(at.Folder, store.FileName+"-probe")))
	if err := db.Ping(t.Context()); !store.IsFull(err) {
		t.Errorf("on a full disk: %v", err)
	}
	// The probe removed the link, as it does its own file.
	check(t, db.Ping(t.Context()))
}
