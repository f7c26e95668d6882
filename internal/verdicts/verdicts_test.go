package verdicts

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"zhubi/grader/entail"
)

// counter gives each query a verdict of its own, and fails once it has answered limit of them.
type counter struct{ read, expected, judged, limit int }

var errTired = errors.New("tired")

func verdictOn(q entail.Query) entail.Verdict {
	return entail.Verdict{Whole: 1 / float32(len(q.Answer)), Points: []entail.Finding{{Stated: 0.1, Contradicted: 1e-9, Start: 1, End: int32(len(q.Answer))}}}
}

func (c *counter) Judge(_ context.Context, queries []entail.Query) (verdicts []entail.Verdict, _ error) {
	if c.limit > 0 && c.read >= c.limit {
		return nil, errTired
	}
	for _, q := range queries {
		verdicts, c.read = append(verdicts, verdictOn(q)), c.read+1
	}
	return verdicts, nil
}

func (c *counter) Expect(queries []entail.Query) { c.expected += len(queries) }
func (c *counter) Judged(queries []entail.Query) { c.judged += len(queries) }

func queries(n int) (list []entail.Query) {
	for i := range n {
		list = append(list, entail.Query{Prompt: "问题", Answer: "秘密" + strings.Repeat("答", i), Points: []string{"要点"}})
	}
	return list
}

func open(t *testing.T, folder string) *Store {
	t.Helper()
	store, err := Open(folder)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	return store
}

// expectReads checks the verdicts, and how many the model was asked for.
func expectReads(t *testing.T, store *Store, version string, asked []entail.Query, want int) {
	t.Helper()
	model := &counter{}
	got, err := Keeper{store, version, model, model}.Judge(t.Context(), asked)
	if err != nil || *model != (counter{want, want, want, 0}) {
		t.Fatalf("%+v, %v; want %d read", *model, err, want)
	}
	for i, q := range asked {
		if !reflect.DeepEqual(got[i], verdictOn(q)) {
			t.Fatalf("verdict %d is %v, want %v", i, got[i], verdictOn(q))
		}
	}
}

func TestVerdictsOutliveTheProcessAndHoldNoText(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "数据 #1?%20")
	first, all := open(t, folder), queries(100)
	expectReads(t, first, "v1", all[20:60], 40)
	expectReads(t, open(t, folder), "v1", all, 60)
	expectReads(t, first, "v1", all, 0)
	expectReads(t, first, "v2", all[:3], 3)
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		if content, _ := os.ReadFile(filepath.Join(folder, file.Name())); strings.Contains(string(content), "秘密") {
			t.Errorf("%s holds an answer", file.Name())
		}
	}
	if len(files) == 0 {
		t.Error("the folder is empty")
	}
}

func TestEveryFieldTellsQueriesApart(t *testing.T) {
	store := new(Store)
	for _, q := range []entail.Query{
		{Prompt: "a", Answer: "bc", Points: []string{"de"}}, {Prompt: "ab", Answer: "c", Points: []string{"de"}}, {Prompt: "x", Answer: "bc", Points: []string{"de"}},
		{Prompt: "a", Answer: "bc", Points: []string{"d", "e"}}, {Prompt: "a", Answer: "bc", Points: []string{"e", "d"}},
	} {
		t.Run(fmt.Sprint(q), func(t *testing.T) { expectReads(t, store, "v1", []entail.Query{q}, 1) })
	}
}

func TestAnInterruptedRunResumes(t *testing.T) {
	store, model, all := open(t, t.TempDir()), &counter{limit: 1}, queries(2000)
	if _, err := (Keeper{Store: store, Version: "v1", Asked: model}).Judge(t.Context(), all); !errors.Is(err, errTired) {
		t.Fatal(err)
	}
	expectReads(t, store, "v1", all, len(all)-model.read)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (Keeper{Store: store, Version: "v1", Asked: model}).Judge(ctx, all); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled call gave %v", err)
	}
}

func TestAFailingFileStopsNothing(t *testing.T) {
	store, all := open(t, t.TempDir()), queries(5)
	expectReads(t, store, "v1", all[:2], 2)
	for _, statement := range []string{`UPDATE verdicts SET verdict = 'damaged'`, `PRAGMA query_only = ON`} {
		if _, err := store.db.Exec(statement); err != nil {
			t.Fatal(err)
		}
	}
	expectReads(t, store, "v1", all, 5)
	expectReads(t, store, "v1", all, 0)
	if store.Close() == nil {
		t.Error("nothing says that the verdicts were not written")
	}
}
