package server_test

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/sharedtest"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
	"zhubi/server"
	"zhubi/server/api"
)

// released holds what the first release wrote and said. Its record.sh made the files.
const released = "testdata/first-release"

func releasedFile(name string) []byte {
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(filepath.Join(released, name+".gz"))))))))
}

func decode[T any](t *testing.T, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v: %.200s", err, data)
	}
	return value
}

func TestFirstReleasesDataOpensWhole(t *testing.T) {
	place := func(t *testing.T, name string) string {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, releasedFile(name), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	t.Run("sqlite", func(t *testing.T) {
		opensWhole(t, store.Location{Folder: filepath.Dir(place(t, store.FileName))}, "sqlite-replies.json")
	})
	t.Run("backup", func(t *testing.T) {
		at := storetest.SQLite(t)
		if err := store.Restore(t.Context(), place(t, "backup.db"), at.Folder); err != nil {
			t.Fatal(err)
		}
		opensWhole(t, at, "sqlite-replies.json")
	})
	t.Run("postgres", func(t *testing.T) {
		at := storetest.Postgres(t)
		db := must(sql.Open("pgx", at.URL))
		defer db.Close()
		must(db.ExecContext(t.Context(), string(releasedFile("postgres.sql"))))
		opensWhole(t, at, "postgres-replies.json")
	})
}

// opensWhole checks that the server says all that the first release said of its data, and can work on with it.
func opensWhole(t *testing.T, at store.Location, recording string) {
	was := decode[struct {
		Key, Exam, Final, Quiz string
		Replies                object
	}](t, releasedFile(recording))
	w := newSite(t, at)
	platform := w.anonymous(t)
	platform.key = was.Key
	for path, said := range was.Replies {
		for _, difference := range lost("", said, decode[any](t, platform.ok("GET "+path).Body.Bytes())) {
			// Today's grader is another, which a regrade would take up.
			if !strings.HasPrefix(difference, ".pending.versions:") {
				t.Errorf("GET %s: %s", path, difference)
			}
		}
	}
	platform.ok("GET /me").has("school", nil)
	platform.ok("GET /thesauruses/words")

	teacher := w.anonymous(t)
	teacher.key = teacher.ok("POST /session", object{"name": "示例教师", "password": password}).text("token")
	for _, page := range []string{"", "/paper", "/answers", "/review/answers?q=1", "/regrade", "/report", "/finish", "/quizzes"} {
		if r := teacher.browse("GET "+was.Exam+page, nil); r.Code != 200 {
			t.Errorf("%s: %d", r.request, r.Code)
		}
	}

	e, final, quiz := platform.at(api.Prefix+was.Exam), platform.at(api.Prefix+was.Final), platform.at(api.Prefix+was.Quiz)
	final.do("POST /marks", marking("S002", "1", 1, 1)).refused(409, "exam_finalised")
	final.ok("GET /export?format=xlsx")
	e.submit(answer("S004", "3", "青囊")).has("receipts.0.score", 2)
	e.ok("POST /marks/undo")
	e.score("S003", "1").has("teacher_score", nil)
	teacher.at(e.base).mark("S002", "1", 3.5)
	e.regrade()
	e.score("S001", "1").has("score", 2.5)
	// The released examples call every body JSON, a sheet too.
	e.with("Content-Type", "application/json").ok("PUT /bank", "题号,题干,分值,参考答案,知识点\nP1,光合作用的原料有哪些？,4,水,光合作用\n")
	e.with("Content-Type", "application/json").ok("PUT /bank/results", "学号,P1\nS001,4\n")
	e.wait(e.ok("POST /diagnosis")).has("state", "done")
	quiz.ok("POST /attempts/S001/answers", object{"question_id": quiz.ok("GET /attempts/S001/next").get("next_question.id"), "answer": "叶绿体"})
	e.ok("DELETE /students/S001")
	e.ok("DELETE ")

	// What was stored belongs to the first school, and to no later one.
	w.addSchool(t, "second")
	w.member(t, "second", "platform").do("GET /ontologies/biology").refused(404, "dictionary_not_found")
	platform.ok("GET /ontologies/biology")
}

// lost lists where now differs from was, apart from fields that it adds.
func lost(path string, was, now any) (differences []string) {
	switch was := was.(type) {
	case object:
		fields, _ := now.(object)
		if adjustment, isPoint := fields["adjustment"].(float64); isPoint && fields["earned"] != nil {
			// The first release gave what a point earned before it took its share of the score.
			fields["earned"] = math.Round(100*(fields["earned"].(float64)-adjustment)) / 100
		}
		for name, value := range was {
			differences = append(differences, lost(path+"."+name, value, fields[name])...)
		}
		return differences
	case []any:
		if items, _ := now.([]any); len(items) == len(was) {
			for i := range was {
				differences = append(differences, lost(fmt.Sprint(path, ".", i), was[i], items[i])...)
			}
			return differences
		}
	}
	if !reflect.DeepEqual(was, now) {
		differences = append(differences, fmt.Sprintf("%s: was %.200s, is %.200s", path, fmt.Sprint(was), fmt.Sprint(now)))
	}
	return differences
}

// TestFirstReleasesExamplesWork runs the examples of docs/api.md as released, against a server that is up already.
func TestFirstReleasesExamplesWork(t *testing.T) {
	for _, program := range []string{"bash", "curl", "jq"} {
		if _, err := exec.LookPath(program); err != nil {
			sharedtest.Unavailable(t, program)
		}
	}
	w := newIdleWorld(t, storetest.SQLite(t), server.Config{})
	site := httptest.NewServer(w.server)
	defer site.Close()
	examples := strings.ReplaceAll(string(must(os.ReadFile(filepath.Join(released, "api-examples.sh")))), "http://127.0.0.1:8080", site.URL)
	shell := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", `zhubi() { [ "$1" = serve ] || echo "$SECRET"; }`+"\n"+examples)
	shell.Dir, shell.Env = t.TempDir(), []string{"PATH=" + os.Getenv("PATH"), "SECRET=" + w.user(t).key}
	out, err := shell.CombinedOutput()
	replies := strings.Split(strings.TrimSpace(string(out)), "\n")
	if err != nil || len(replies) != 3 {
		t.Fatalf("%v: %s", err, out)
	}
	for i, want := range []string{
		`{"results": [{"student_id": "s1", "question_id": "1", "score": 2, "max_score": 4}]}`,
		`{"receipts": [{"student_id": "s1", "outcome": "created", "revision": 1, "score": 2}], "rejected": 0}`,
		`{"items": [{"student_id": "s1", "question_id": "1", "score": 2}]}`,
	} {
		for _, difference := range lost("", decode[any](t, []byte(want)), decode[any](t, []byte(replies[i]))) {
			t.Errorf("reply %d: %s", i+1, difference)
		}
	}
	book := must(excelize.OpenFile(filepath.Join(shell.Dir, "scores.xlsx")))
	defer book.Close()
	if rows := fmt.Sprint(must(book.GetRows(book.GetSheetName(0)))); !strings.Contains(rows, "s1") {
		t.Errorf("the workbook has %s", rows)
	}
}

// TestFirstReleasesAPIStands compares the two descriptions: no route, parameter or field is gone or has another type,
// and no request must say more.
func TestFirstReleasesAPIStands(t *testing.T) {
	was := decode[description](t, releasedFile("openapi.json"))
	now := decode[description](t, newIdleWorld(t, storetest.SQLite(t), server.Config{}).anonymous(t).at("").ok("GET /openapi.json").Body.Bytes())
	var compare func(where string, before, after schema, sent bool)
	compare = func(where string, before, after schema, sent bool) {
		before, after = was.resolve(before), now.resolve(after)
		if before.Type != nil && !reflect.DeepEqual(before.Type, after.Type) {
			t.Errorf("%s was of type %v, and is of %v", where, before.Type, after.Type)
			return
		}
		for _, name := range after.Required {
			if sent && !slices.Contains(before.Required, name) {
				t.Errorf("%s needs %s", where, name)
			}
		}
		for name, field := range before.Properties {
			compare(where+"."+name, field, after.Properties[name], sent)
		}
		if before.Items != nil {
			compare(where, *before.Items, *after.Items, sent)
		}
	}
	for path, methods := range was.Paths {
		for method, before := range methods {
			after, where := now.Paths[path][method], method+" "+path
			if after.Responses == nil {
				t.Errorf("%s is gone", where)
				continue
			}
			if after.RequestBody.Required && !before.RequestBody.Required {
				t.Errorf("%s needs a body", where)
			}
			compare(where+" parameters", before.parameters(), after.parameters(), true)
			for kind, body := range before.RequestBody.Content {
				compare(where+" "+kind, body.Schema, after.RequestBody.Content[kind].Schema, true)
			}
			for status, response := range before.Responses {
				compare(where+" "+status, response.schema(), after.Responses[status].schema(), false)
			}
		}
	}
	if len(was.Paths) < 50 {
		t.Errorf("only %d paths were compared", len(was.Paths))
	}
}
