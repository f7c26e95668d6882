package main

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"zhubi/internal/modelstore"
	"zhubi/internal/modelstore/modeltest"
)

const (
	iceQuestions = "题号,题干,分值,参考答案\n1,冰为什么会融化？,4,冰吸收了周围的热量\n2,铁是金属。,1,对\n"
	iceAnswers   = "学号,第1题,第2题\n001,因为外面暖和起来了,√\n"
)

// useTinyModel gives every command an empty store, whose hub answers through handle, and counts the requests to it.
func useTinyModel(t *testing.T, handle func(modeltest.Hub, http.ResponseWriter, *http.Request)) (*modelstore.Store, *atomic.Int64) {
	store, hub := modeltest.Tiny(t)
	var asked atomic.Int64
	store.Endpoint = modeltest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Add(1)
		handle(hub, w, r)
	}))
	real := modelStore
	modelStore = func() (*modelstore.Store, error) { return store, nil }
	t.Cleanup(func() { modelStore = real })
	return store, &asked
}

// markedBy grades, and returns what the first row names.
func markedBy(t *testing.T, answers string, more ...string) (basis, messages string) {
	t.Helper()
	out, messages, err := executeAlone(newGradeCommand(), sheetFlags(t, iceQuestions, answers, append(more, "--out", "-")...)...)
	if err != nil {
		return "error", err.Error()
	}
	rows := records(t, out)
	return rows[1][slices.Index(rows[0], "marked_by")], messages
}

func TestTheModelIsFetchedOnlyWhenItIsWanted(t *testing.T) {
	store, asked := useTinyModel(t, modeltest.Hub.ServeHTTP)
	for _, c := range [][]string{
		{"words", iceAnswers}, {"paper", iceAnswers, "--meaning", "auto", "--method", "paper"},
		{"key", "学号,第2题\n001,√\n", "--meaning", "auto"}, {"words", "学号,第1题\n001,冰吸收了周围的热量\n", "--meaning", "auto"},
		{"error", iceAnswers, "--meaning", "yes"},
	} {
		if basis, messages := markedBy(t, c[1], c[2:]...); basis != c[0] || asked.Load() > 0 {
			t.Fatalf("%v: marked by %s after %d requests: %s", c, basis, asked.Load(), messages)
		}
	}
	t.Setenv("ZHUBI_MEANING", "")
	if basis, messages := markedBy(t, iceAnswers); basis != "meaning" || !strings.Contains(messages, "marked by meaning (model "+store.Status().Version) {
		t.Errorf("by default, marked by %s: %s", basis, messages)
	}
	if basis, _ := markedBy(t, iceAnswers, "--meaning", "off"); basis != "words" {
		t.Errorf("with the model off, marked by %s", basis)
	}
	t.Setenv("ZHUBI_MEANING", "yes")
	if _, messages := markedBy(t, iceAnswers); !strings.Contains(messages, "ZHUBI_MEANING") {
		t.Errorf("a bad variable gave %s", messages)
	}
}

func TestAFailedDownloadFailsOnlyARunThatInsists(t *testing.T) {
	for name, handle := range map[string]func(modeltest.Hub, http.ResponseWriter, *http.Request){
		"refused":     func(_ modeltest.Hub, w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) },
		"a page":      func(_ modeltest.Hub, w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<p>sign in")) },
		"unreachable": func(modeltest.Hub, http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"stalled": func(_ modeltest.Hub, _ http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodGet {
				<-r.Context().Done()
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			store, _ := useTinyModel(t, handle)
			store.Patience = 50 * time.Millisecond
			if basis, messages := markedBy(t, iceAnswers, "--meaning", "auto"); basis != "words" ||
				!strings.Contains(messages, "marking by words") || !strings.Contains(messages, "zhubi meaning install") {
				t.Errorf("auto: marked by %s: %s", basis, messages)
			}
			if basis, _ := markedBy(t, iceAnswers, "--meaning", "on"); basis != "error" {
				t.Errorf("on: marked by %s", basis)
			}
			if _, _, err := executeAlone(newServeCommand(), "--meaning", "on", "--addr", "127.0.0.1:0", "--data", t.TempDir()); err == nil {
				t.Error("a server started without the model")
			}
		})
	}
}

func TestVerdictsAreKeptInTheDataFolderIfItCanBeWritten(t *testing.T) {
	useTinyModel(t, modeltest.Hub.ServeHTTP)
	data := t.TempDir()
	markedBy(t, iceAnswers, "--meaning", "on", "--data", data)
	if _, err := os.Stat(filepath.Join(data, "verdicts.db")); err != nil {
		t.Fatal(err)
	}
	// Even root cannot write a database where a folder is.
	blocked := t.TempDir()
	if err := os.Mkdir(filepath.Join(blocked, "verdicts.db"), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{blocked, "", filepath.Join(data, "verdicts.db", "below a file")} {
		if basis, messages := markedBy(t, iceAnswers, "--meaning", "on", "--data", folder); basis != "meaning" || !strings.Contains(messages, "cannot be kept") {
			t.Errorf("%q: marked by %s: %s", folder, basis, messages)
		}
	}
}

func TestEveryCommandThatGradesNamesTheModel(t *testing.T) {
	store, _ := useTinyModel(t, modeltest.Hub.ServeHTTP)
	folder, version := t.TempDir(), store.Status().Version
	marks := "student_id,question_id,answer,teacher_score\n001,1,因为外面暖和起来了,3\n002,1,被太阳晒的,\n"
	for _, c := range [][]string{{"grade", "scores.json"}, {"report", "report.json"}, {"report", "report.html"}, {"pick", "picked.csv"}, {"eval", "eval.csv"}} {
		path := filepath.Join(folder, c[1])
		_, messages, err := executeAlone(newRootCommand(), append(c[:1:1], sheetFlags(t, iceQuestions, marks, "--meaning", "on", "--out", path)...)...)
		if content, _ := os.ReadFile(path); err != nil || !strings.Contains(messages, version) || filepath.Ext(path) != ".csv" && !strings.Contains(string(content), version) {
			t.Errorf("%v: %v: %s", c, err, messages)
		}
	}
}

func TestALogIsToldOfALongRunEarlyAndThenSeldom(t *testing.T) {
	var log strings.Builder
	m := &meter{out: &log, total: 1200, began: time.Now()}
	for m.done = 1; m.done <= m.total; m.done++ {
		m.show(m.began.Add(time.Duration(m.done) * time.Second / 10))
	}
	const want = "reading for meaning, about 2 min left; a run that is stopped resumes, and --meaning off marks by words at once\n" +
		"reading for meaning: 50%, about 59 s left\n"
	if log.String() != want {
		t.Errorf("got %q", log.String())
	}
}
