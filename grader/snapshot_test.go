package grader_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"zhubi/dictionaries"
	"zhubi/grader"
	"zhubi/grader/entail"
	"zhubi/internal/labelled"
	"zhubi/internal/modelstore/modeltest"
	"zhubi/nlp"
	"zhubi/nlp/meaning"
)

var update = flag.Bool("update", false, "rewrite the snapshots of scores")

func check[T any](t *testing.T) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func newGrader(t *testing.T, config grader.Config) *grader.Grader {
	config.Segmenter = check[*nlp.Segmenter](t)(nlp.NewSegmenter())
	return check[*grader.Grader](t)(grader.New(config))
}

func realJudge(t *testing.T) entail.Judge {
	if testing.Short() {
		t.Skip("runs the meaning model")
	}
	return entail.Reader{Model: modeltest.Installed(t, dictionaries.Adapter, meaning.Options{AlignmentLayer: entail.AlignmentLayer})}
}

// compareSnapshot grades every nth held-out question of the project's own labelled answers, as prose and as points. Any
// change of a score or a flag fails, so that it is looked at; go test ./grader -update then accepts it.
func compareSnapshot(t *testing.T, g *grader.Grader, path string, nth int) {
	var lines []string
	seen := 0
	for _, q := range check[[]labelled.Question](t)(labelled.ReadFolder("../tuning/data")) {
		if !q.HeldOut() {
			continue
		}
		if seen++; seen%nth != 0 {
			continue
		}
		var answers []string
		for _, a := range q.Answers {
			answers = append(answers, a.Text)
		}
		for _, question := range []grader.Question{q.AsProse(), q.AsPoints()} {
			line := fmt.Sprintf("%.16q", q.Text)
			for _, r := range check[[]grader.Result](t)(check[*grader.Marker](t)(g.Compile(t.Context(), question)).Grade(t.Context(), answers...)) {
				line += fmt.Sprint(" ", r.Score, map[bool]string{true: "?"}[r.NeedsReview])
			}
			lines = append(lines, line)
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(check[[]byte](t)(os.ReadFile(path))), "\r", "")), "\n")
	if len(want) != len(lines) {
		t.Fatalf("got %d lines, want %d", len(lines), len(want))
	}
	for i := range want {
		if lines[i] != want[i] {
			t.Errorf(" got %s\nwant %s", lines[i], want[i])
		}
	}
}

func TestSnapshotByWords(t *testing.T) {
	compareSnapshot(t, newGrader(t, grader.Config{}), "testdata/by-words.txt", 1)
}

func TestSnapshotByMeaning(t *testing.T) {
	compareSnapshot(t, newGrader(t, grader.Config{Meaning: realJudge(t)}), "testdata/by-meaning.txt", 8)
}
