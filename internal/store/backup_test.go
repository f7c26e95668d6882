package store_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"zhubi/grader/opinion"
	"zhubi/internal/llm/second"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
)

func fileHolds(t *testing.T, path, text string) bool {
	content, err := os.ReadFile(path)
	check(t, err)
	return bytes.Contains(content, []byte(text))
}

func TestABackupHoldsNoPieceOfAnyKey(t *testing.T) {
	// The keys fill several pages, and the longest has pages of its own. The first school has none.
	const piece, schools = "sk-hidden", 60
	at, backup, restored := storetest.SQLite(t), filepath.Join(t.TempDir(), "backup.db"), storetest.SQLite(t)
	check(t, storetest.Open(t, at).Write(t.Context(), func(tx *store.Tx) error {
		for i := range schools {
			id := fmt.Sprint("school", i)
			check(t, tx.SaveSchool(store.School{ID: id, Code: id, Name: id}), tx.SaveLLMServer(id, store.LLMServer{Key: strings.Repeat(piece, i*i/8+min(i, 1))}))
		}
		return nil
	}))
	check(t, store.Backup(t.Context(), at.Folder, backup), store.Restore(t.Context(), backup, restored.Folder))
	if held, err := store.Inspect(t.Context(), backup); err != nil || held != (store.Contents{Database: true, LostKeys: schools - 1}) || fileHolds(t, backup, piece) {
		t.Errorf("got %+v, %v; a key is in it: %v", held, err, fileHolds(t, backup, piece))
	}
	tx := storetest.Open(t, restored).Peek(t.Context())
	for id, lost := range map[string]bool{"school0": false, "school1": true} {
		if s, err := tx.LLMServer(id); err != nil || s.KeyLost != lost {
			t.Errorf("%s: got %+v, %v", id, s, err)
		}
	}
}

func TestTheCommandLinesVerdictsAreBackedUp(t *testing.T) {
	keys := []second.Key{{Answer: "only in the backup"}, {Answer: "failed since"}, {Answer: "judged since"}}
	saying := func(reason string) opinion.Verdict {
		return opinion.Verdict{Findings: []opinion.Finding{{Reason: reason}}}
	}
	open := func(folder string) *second.File {
		file, err := second.OpenFile(folder)
		check(t, err)
		t.Cleanup(func() { file.Close() })
		return file
	}
	for _, served := range []bool{false, true} {
		at, backup, restored := storetest.SQLite(t), filepath.Join(t.TempDir(), "备份 #1?.db"), t.TempDir()
		if served {
			storetest.Open(t, at)
		}
		old, present := open(at.Folder), open(restored)
		for _, key := range keys {
			check(t, old.Keep(t.Context(), key, saying("backed up")))
		}
		check(t, present.Keep(t.Context(), keys[1], opinion.Verdict{Failure: opinion.Empty}), present.Keep(t.Context(), keys[2], saying("present")))
		check(t, store.Backup(t.Context(), at.Folder, backup), store.Restore(t.Context(), backup, restored))

		found, err := present.Find(t.Context(), keys)
		if want := []opinion.Verdict{saying("backed up"), saying("backed up"), saying("present")}; err != nil || fmt.Sprint(found) != fmt.Sprint(want) {
			t.Errorf("with a database %v: got %v, %v", served, found, err)
		}
		// A copy in the server's database would outlast the command that forgets them.
		database := filepath.Join(restored, store.FileName)
		if _, err := os.Stat(database); served != (err == nil) || served && fileHolds(t, database, "backed up") {
			t.Errorf("with a database %v: the restored one is wrong: %v", served, err)
		}
		if left, _ := os.ReadDir(filepath.Dir(backup)); len(left) != 1 {
			t.Errorf("the backup is %v", left)
		}
	}
}
