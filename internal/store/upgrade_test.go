package store_test

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"zhubi/internal/exam"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
)

// firstRelease makes the first release's tables, and runs statements on them.
func firstRelease(t *testing.T, at store.Location, statements ...string) {
	t.Helper()
	driver, source, dialect, types := "pgx", at.URL, goose.DialectPostgres, store.PostgresTypes()
	if at.URL == "" {
		driver, source, dialect, types = "sqlite", filepath.Join(at.Folder, store.FileName), goose.DialectSQLite3, strings.NewReplacer()
	}
	db, err := sql.Open(driver, source)
	check(t, err)
	defer db.Close()
	var migrations []*goose.Migration
	for i, name := range []string{"001_start.sql", "002_quizzes.sql"} {
		script, err := os.ReadFile(filepath.Join("migrations", name))
		check(t, err)
		migrations = append(migrations, goose.NewGoMigration(int64(i+1), &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
			_, err := tx.ExecContext(ctx, types.Replace(string(script)))
			return err
		}}, nil))
	}
	provider, err := goose.NewProvider(dialect, db, nil, goose.WithGoMigrations(migrations...), goose.WithDisableGlobalRegistry(true))
	check(t, err)
	_, err = provider.Up(t.Context())
	check(t, err)
	for _, statement := range statements {
		_, err := db.ExecContext(t.Context(), statement)
		check(t, err)
	}
}

func TestFirstReleasesAbsencesAndUploadsOpenWhole(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		firstRelease(t, at,
			`INSERT INTO users VALUES ('u', 'u', 'u', '', 'teacher', FALSE, 1)`,
			`INSERT INTO exams VALUES ('e', 'u', '示例', 3, 'p', 'p', 0, '', 1)`,
			`INSERT INTO students VALUES ('e', 's', '示例甲', '1班', 1, TRUE)`,
			`INSERT INTO answers VALUES ('e', 's', '1', 'absent', 'absent', NULL, NULL, FALSE, FALSE, 1, 1, 2, 3, 3, 0, 1, 'u', 'submitted', '', TRUE, '', 'result')`,
			`INSERT INTO tallies VALUES ('e', '1', 1, 0, 0, 0, 0)`)
		check(t, storetest.Open(t, at).Write(t.Context(), func(tx *store.Tx) error {
			tallies, err := tx.Tallies("e")
			// The first release kept an upload whole, in its document.
			check(t, err, tx.SaveDocument("e", "upload/1", map[string]any{"Name": "a.csv", "Data": []byte("学号,1")}, time.Time{}))
			upload, err := tx.Upload("e", "upload/1")
			check(t, err)
			data, err := upload.Whole()
			if tallies["1"].Absent != 1 || upload.FileName != "a.csv" || string(data) != "学号,1" {
				t.Errorf("got %+v, and %q in %q", tallies, data, upload.FileName)
			}
			return err
		}))
	})
}

func TestFirstReleasesStudentsOpenWhole(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		firstRelease(t, at,
			`INSERT INTO users VALUES ('u', 'u', 'u', '', 'teacher', FALSE, 1)`,
			`INSERT INTO exams VALUES ('e', 'u', '示例', 3, 'p', 'p', 0, '', 1)`,
			`INSERT INTO students VALUES ('e', '1班-07', '示例甲', '1班', 1, TRUE)`,
			`INSERT INTO answers VALUES ('e', '1班-07', '1', 'g', 'auto', 1, 2.5, FALSE, FALSE, 1, 1, 2, 3, 3, 0, 1, 'u', 'marked', '', FALSE, 'text', 'result')`,
			`INSERT INTO history VALUES ('e', '1班-07', '1', 3, 'auto', 1, NULL, 1, 1, 'u', 'submitted', '', FALSE, 'text')`)
		if at.URL == "" {
			backup, restored := filepath.Join(t.TempDir(), "backup.db"), store.Location{Folder: t.TempDir()}
			check(t, store.Backup(t.Context(), at.Folder, backup), store.Restore(t.Context(), backup, restored.Folder))
			at = restored
		}
		check(t, storetest.Open(t, at).Write(t.Context(), func(tx *store.Tx) error {
			was, now := exam.Student{ID: "1班-07", Name: "示例甲", Class: "1班"}, exam.Student{ID: "2407", Name: "示例甲", Class: "1班"}
			e, err := tx.LockExam("e", "u", 1)
			answers, answersErr := tx.AnswersOf(e.ID, []string{was.ID})
			if check(t, err, answersErr); len(answers) != 1 || answers[0].Name != was.Name {
				t.Fatalf("the answers are %+v", answers)
			}
			answers[0].StudentID = now.ID
			check(t, tx.MoveStudent(e, store.Move{From: was, To: now}, answers), tx.AddAliases(e.ID, "", []store.Alias{{StudentID: now.ID, Student: was}}))

			students, err := tx.Students(e.ID, store.StudentFilter{}, 10)
			moved, answersErr := tx.AnswersOf(e.ID, []string{was.ID, now.ID})
			history, historyErr := tx.History(e.ID, answers[0].Cell)
			if !slices.Equal(students, []store.Student{{ID: now.ID, Name: now.Name, Class: now.Class, OnRoster: true, Position: 1}}) ||
				len(moved) != 1 || *moved[0].Mark != 2.5 || moved[0].Text != "text" || len(history) != 1 {
				t.Errorf("got %+v with %+v and %+v", students, moved, history)
			}
			return errors.Join(err, answersErr, historyErr)
		}))
	})
}
