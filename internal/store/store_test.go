package store_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func execute(t *testing.T, db *store.Store, statement string) {
	t.Helper()
	check(t, db.Write(t.Context(), func(tx *store.Tx) error { _, err := tx.SQL().Exec(statement); return err }))
}

func TestNewerDatabaseIsRefusedUntouched(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		db, err := store.Open(t.Context(), at)
		check(t, err)
		execute(t, db, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, TRUE)`)
		check(t, db.Close())
		file := filepath.Join(at.Folder, store.FileName)
		before, _ := os.ReadFile(file)
		_, err = store.Open(t.Context(), at)
		if newer, ok := errors.AsType[*store.NewerError](err); !ok || newer.Found != 999 {
			t.Errorf("got %v", err)
		}
		if after, _ := os.ReadFile(file); !bytes.Equal(before, after) {
			t.Error("the file changed")
		}
	})
}

func TestServersStartTogether(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		var starting sync.WaitGroup
		for range 3 {
			starting.Go(func() {
				db, err := store.Open(t.Context(), at)
				if err == nil {
					err = errors.Join(db.Ping(t.Context()), db.Close())
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		starting.Wait()
	})
}

func TestTransactions(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		db, ctx := storetest.Open(t, at), t.Context()
		check(t, db.Write(ctx, func(tx *store.Tx) error {
			return errors.Join(tx.SaveUser(store.User{ID: "u", SchoolID: store.FirstSchool}), tx.SaveExam(store.Exam{ID: "e", SchoolID: store.FirstSchool, OwnerID: "u"}))
		}))
		tick := func(outcome error) error {
			return db.Write(ctx, func(tx *store.Tx) error { _, err := tx.LockExam("e", "", 1); return errors.Join(err, outcome) })
		}
		if tick(errors.New("refused")) == nil {
			t.Error("the failure was lost")
		}
		check(t, db.Read(ctx, func(tx *store.Tx) error {
			first, err := tx.Exam("e", "u")
			check(t, err, tick(nil))
			if second, err := tx.Exam("e", "u"); err != nil || first.Clock != 0 || second != first {
				t.Errorf("one snapshot gave %+v and %+v: %v", first, second, err)
			}
			return nil
		}))

		now := time.Now()
		check(t, db.Write(ctx, func(tx *store.Tx) error {
			return errors.Join(tx.AddSession("s", "u", now), tx.SaveDocument("e", "upload", 1, now), tx.SaveDocument("e", "kept", 2, time.Time{}), tx.DeleteExpired(now))
		}))
		var kept int
		_, session := db.Peek(ctx).SessionUser("s", now.Add(-time.Hour))
		if upload := db.Peek(ctx).Document("e", "upload", &kept); !errors.Is(upload, store.ErrNotFound) || !errors.Is(session, store.ErrNotFound) {
			t.Errorf("after they expired: %v, %v", upload, session)
		}
		check(t, db.Peek(ctx).Document("e", "kept", &kept))
	})
}

func TestSQLiteIsPrivateAndDurable(t *testing.T) {
	at := store.Location{Folder: filepath.Join(t.TempDir(), "数据 #1?%41")}
	db := storetest.Open(t, at)
	var journal string
	var synchronous int
	check(t, db.Write(t.Context(), func(tx *store.Tx) error {
		return tx.SQL().QueryRow(`SELECT journal_mode, synchronous FROM pragma_journal_mode, pragma_synchronous`).Scan(&journal, &synchronous)
	}))
	files, err := os.ReadDir(at.Folder)
	if err != nil || len(files) != 3 || journal != "wal" || synchronous != 2 {
		t.Errorf("%v, journal %s, synchronous %d: %v", files, journal, synchronous, err)
	}
	for _, file := range files {
		if info, err := file.Info(); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s: %v, %v", file.Name(), info, err)
		}
	}
}

func TestScrubYieldsToReaders(t *testing.T) {
	db, ctx := storetest.Open(t, storetest.SQLite(t)), t.Context()
	check(t, db.Read(ctx, func(tx *store.Tx) error {
		_, err := tx.Users(store.FirstSchool, store.Window{Limit: 1})
		execute(t, db, `INSERT INTO attempts VALUES ('a', 1, 1)`)
		if done, err := db.Scrub(ctx); done || err != nil {
			t.Errorf("during a read: %v, %v", done, err)
		}
		return err
	}))
	if done, err := db.Scrub(ctx); !done || err != nil {
		t.Errorf("afterwards: %v, %v", done, err)
	}
}

func TestRestoreRefusesWhatIsNoBackup(t *testing.T) {
	at, folder := storetest.SQLite(t), t.TempDir()
	storetest.Open(t, at)
	backup := filepath.Join(folder, "backup.db")
	check(t, store.Backup(t.Context(), at.Folder, backup))
	whole, err := os.ReadFile(backup)
	check(t, err)
	for name, content := range map[string][]byte{"empty": nil, "text": []byte(strings.Repeat("student_id,answer\n", 50)), "cut short": whole[:len(whole)/2]} {
		target := t.TempDir()
		check(t, os.WriteFile(backup, content, 0o600))
		err := store.Restore(t.Context(), backup, target)
		if left, _ := os.ReadDir(target); err == nil || len(left) > 0 {
			t.Errorf("%s: got %v, and %v was left", name, err, left)
		}
	}
}

func TestABackupClearsWhatAKilledOneLeft(t *testing.T) {
	at, folder := storetest.SQLite(t), t.TempDir()
	storetest.Open(t, at)
	backup := filepath.Join(folder, "backup.db")
	check(t, os.WriteFile(backup+".zhubi-partial-1", nil, 0o600), os.WriteFile(backup+".zhubi-partial-1-journal", nil, 0o600))
	check(t, store.Backup(t.Context(), at.Folder, backup))
	if left, err := os.ReadDir(folder); err != nil || len(left) != 1 || left[0].Name() != "backup.db" {
		t.Errorf("the folder holds %v: %v", left, err)
	}
}

func TestAScrubIsOwedAfterARestartOnlyForADeletion(t *testing.T) {
	at, ctx := storetest.SQLite(t), t.Context()
	// A rebuild shows in the size of the file, since it gives free pages back.
	rebuilds := func(write func(*store.Tx) error) bool {
		db, err := store.Open(ctx, at)
		check(t, err)
		execute(t, db, `CREATE TABLE padding AS SELECT zeroblob(4 << 20); DROP TABLE padding`)
		check(t, db.Write(ctx, write), db.Close())
		db, err = store.Open(ctx, at)
		check(t, err)
		_, err = db.Scrub(ctx)
		check(t, err, db.Close())
		file, err := os.Stat(filepath.Join(at.Folder, store.FileName))
		check(t, err)
		return file.Size() < 4<<20
	}
	nothing := func(*store.Tx) error { return nil }
	if first, second := rebuilds(nothing), rebuilds(nothing); !first || second {
		t.Errorf("a file of unknown past is rebuilt: %v; and again: %v", first, second)
	}
	for name, deletion := range map[string]func(*store.Tx) error{
		"student": func(tx *store.Tx) error {
			return errors.Join(tx.SaveUser(store.User{ID: "u", SchoolID: store.FirstSchool}), tx.SaveExam(store.Exam{ID: "e", SchoolID: store.FirstSchool, OwnerID: "u"}), tx.DeleteStudent("e", "s"))
		},
		"exam":    func(tx *store.Tx) error { return tx.DeleteExam("e") },
		"quiz":    func(tx *store.Tx) error { return tx.DeleteQuiz("q") },
		"attempt": func(tx *store.Tx) error { _, err := tx.DeleteAttempt("q", "s"); return err },
	} {
		if !rebuilds(deletion) {
			t.Errorf("a deleted %s is forgotten by a restart", name)
		}
	}
}

func TestExplanationsAreStoredCompactly(t *testing.T) {
	const answer = "😀叶绿体吸收光能，然后放出氮气"
	want := store.Explanation{Grader: "1", Type: grader.Subjective, Result: grader.Result{Confidence: 0.8, Points: []grader.Point{
		{Text: "吸收光能", Marks: 2, Earned: 2, Reason: why.Matched, Span: &grader.Span{Start: 1, End: 8, Text: "叶绿体吸收光能"}},
		{Text: "放出氧气", Marks: 1, Reason: why.Confused, Span: &grader.Span{Start: 11, End: 15, Text: "放出氮气"}, Expected: "氧气", Found: "氮气"},
		{Text: "合成有机物", Marks: 1, Reason: why.Missing},
	}}}
	data, err := store.EncodeExplanation(want)
	plain, _ := json.Marshal(want)
	if err != nil || len(data) > len(plain)*2/5 {
		t.Errorf("%d bytes, against %d as JSON: %v", len(data), len(plain), err)
	}
	// Rows that earlier releases wrote must stay readable.
	earlier := []byte("\x01\x001\x01\x040.8\x05\x09吸收光能\x0b2\x0c2\x0d\x111\x128\x13\x0a放出氧气\x0b1\x0c0\x10confused_term\"\x1111\x1215\x13\x14氧气\x15氮气\"" +
		"\x0a合成有机物\x0b1\x0c0\x0e}]}")
	for _, data := range [][]byte{data, earlier} {
		got, err := store.Answer{Text: answer, Grading: store.Grading{Result: data}}.Explanation()
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v: %v", got, err)
		}
	}
}

func TestScrubLeavesNoCopyOfARowThatWasMoved(t *testing.T) {
	at, ctx := storetest.SQLite(t), t.Context()
	db, e := storetest.Open(t, at), store.Exam{ID: "e", SchoolID: store.FirstSchool, OwnerID: "u", Clock: 1}
	var students []exam.Student
	for _, n := range rand.New(rand.NewPCG(1, 2)).Perm(5000) {
		students = append(students, exam.Student{ID: fmt.Sprint(n, []string{"gone", "kept", "kept"}[n%3]), Name: strings.Repeat("名", n%40)})
	}
	check(t, db.Write(ctx, func(tx *store.Tx) error {
		return errors.Join(tx.SaveUser(store.User{ID: "u", SchoolID: store.FirstSchool}), tx.SaveExam(e), tx.SaveStudents(e, students))
	}))
	execute(t, db, `CREATE TABLE padding AS SELECT zeroblob(65 << 20)`)
	execute(t, db, `DELETE FROM students WHERE id NOT LIKE '%kept'`)
	done, err := db.Scrub(ctx)
	file, readErr := os.ReadFile(filepath.Join(at.Folder, store.FileName))
	check(t, err, readErr)
	if left := bytes.Count(file, []byte("gone")); !done || left > 0 {
		t.Errorf("done is %v, and %d deleted ids are still in the file", done, left)
	}
}
