// Package storetest gives tests empty databases of both kinds.
package storetest

import (
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"strings"
	"testing"

	"zhubi/internal/sharedtest"
	"zhubi/internal/store"
)

// URLVariable names the environment variable that holds the URL of a PostgreSQL database for tests.
const URLVariable = "ZHUBI_TEST_DATABASE"

// SQLite returns the place of a new database.
func SQLite(t testing.TB) store.Location { return store.Location{Folder: t.TempDir()} }

// Postgres returns the place of a new schema, which is dropped after the test.
func Postgres(t testing.TB) store.Location {
	t.Helper()
	base := os.Getenv(URLVariable)
	if base == "" {
		sharedtest.Unavailable(t, "PostgreSQL, named by "+URLVariable)
	}
	address, err := url.Parse(base)
	if err != nil {
		t.Fatal(err)
	}
	db, err := sql.Open("pgx", base)
	if err != nil {
		t.Fatal(err)
	}
	schema := "test_" + strings.ToLower(rand.Text())
	if _, err := db.Exec("CREATE SCHEMA " + schema); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		defer db.Close()
		if _, err := db.Exec("DROP SCHEMA " + schema + " CASCADE"); err != nil {
			t.Error(err)
		}
	})
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return store.Location{URL: address.String()}
}

// Each runs a test on SQLite and on PostgreSQL.
func Each(t *testing.T, test func(*testing.T, store.Location)) {
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// Open opens a database for the length of a test.
func Open(t testing.TB, at store.Location) *store.Store {
	t.Helper()
	db, err := store.Open(t.Context(), at)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})
	return db
}
