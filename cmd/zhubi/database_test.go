package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
)

func TestADataFolderKnowsItsDatabase(t *testing.T) {
	if testing.Short() {
		t.Skip("starts servers")
	}
	at := storetest.Postgres(t)
	at.Folder = t.TempDir()
	s := startServer(t, at)
	key, err := runHere("key", "create", "platform", "--data", at.Folder)
	if err != nil {
		t.Fatal(err)
	}
	s.call(t, apiCall{key: key, request: "GET /me"}, nil)
	s.kill()
	startServer(t, store.Location{Folder: at.Folder}).call(t, apiCall{key: key, request: "GET /me"}, nil)
	if !(store.Location{Folder: at.Folder}).IsNew() {
		t.Error("a SQLite database was made beside the real one")
	}
	if note, err := os.Stat(filepath.Join(at.Folder, store.URLFileName)); err != nil || note.Mode().Perm() != 0o600 {
		t.Errorf("the URL, which holds a password, is kept as %v: %v", note, err)
	}

	// An empty database may have been left in the folder, and must not pass for the real one.
	storetest.Open(t, store.Location{Folder: at.Folder})
	backup := filepath.Join(t.TempDir(), "backup.db")
	for _, command := range []string{"backup", "restore"} {
		if _, err := runHere(command, backup, "--data", at.Folder); err == nil || !strings.Contains(err.Error(), "pg_dump") || exists(backup) {
			t.Errorf("%s gives %v", command, err)
		}
	}
}

func TestANewDatabaseIsNeverMadeSilently(t *testing.T) {
	folder := t.TempDir()
	for _, first := range []bool{true, false} {
		_, warnings, err := executeAlone(newRootCommand(), "key", "create", "platform", "--data", folder)
		if err != nil || strings.Contains(warnings, "new SQLite database") != first {
			t.Errorf("first is %v: got %q and %v", first, warnings, err)
		}
	}
}
