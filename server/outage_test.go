package server_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"zhubi/internal/service"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
	"zhubi/server"
)

// worldOn returns a world, and a way to run statements on its service's own connections.
func worldOn(t *testing.T, at store.Location) (w *world, execute func(statement string)) {
	db := storetest.Open(t, at)
	w = &world{at: at, service: must(service.New(db, service.Config{Segmenter: servicetest.Segmenter}))}
	t.Cleanup(w.service.Close)
	if err := w.service.Prepare(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	w.server = must(server.New(w.service, server.Config{}))
	return w, func(statement string) {
		t.Helper()
		if err := db.Write(t.Context(), func(tx *store.Tx) error { _, err := tx.SQL().Exec(statement); return err }); err != nil {
			t.Fatal(err)
		}
	}
}

// onAnswers has PostgreSQL run a statement whenever an answer is stored, until notOnAnswers.
func onAnswers(statement string) string {
	return `CREATE FUNCTION trouble() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN ` + statement + `; RETURN NEW; END $$;
		CREATE TRIGGER trouble BEFORE INSERT ON answers FOR EACH ROW EXECUTE FUNCTION trouble()`
}

const notOnAnswers = `DROP FUNCTION trouble CASCADE`

func TestAFullDiskIsNamedAndTheServerIsNotReady(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		fill, free := `PRAGMA max_page_count = 1`, `PRAGMA max_page_count = 1000000`
		if at.URL != "" {
			fill, free = onAnswers(`RAISE disk_full`), notOnAnswers
		}
		w, execute := worldOn(t, at)
		e, visitor, large := w.user(t).exam(), w.anonymous(t).at(""), answer("s1", "1", strings.Repeat("很长的作答", 20_000))
		execute(fill)
		e.do("POST /answers", object{"answers": []object{large}}).refused(503, "disk_full")
		visitor.do("GET /readyz").refused(503, "disk_full")
		e.ok("GET ").has("tally.answers", 0)
		execute(free)
		e.submit(large).has("receipts.0.outcome", "created")
		visitor.ok("GET /readyz")
	})
}

func TestAClosedConnectionAsksForARetry(t *testing.T) {
	at, cut := storetest.Relayed(t, storetest.Postgres(t))
	w, execute := worldOn(t, at)
	e := w.user(t).exam()
	execute(onAnswers(`PERFORM pg_terminate_backend(pg_backend_pid())`))
	if r := e.do("POST /answers", object{"answers": []object{answer("s1", "2", "B")}}).refused(503, "busy"); r.Header().Get("Retry-After") == "" {
		t.Error("the refusal has no Retry-After")
	}
	execute(notOnAnswers)
	e.submit(answer("s1", "2", "B")).has("receipts.0.outcome", "created")

	// The pool may notice that an idle connection has gone, or a request may be the first to find out.
	for _, request := range []string{"GET ", "GET /scores", "GET /students", "POST /sample", "POST /diagnosis"} {
		cut()
		if r := e.do(request); r.Code >= 300 {
			r.refused(503, "busy")
		}
	}
}

// Paths hold students' ids, and nginx writes the path into both of its logs, whatever the error log's level.
func TestTheProxyExampleLogsNoPath(t *testing.T) {
	_, example, _ := strings.Cut(string(must(os.ReadFile("../docs/deployment.md"))), "```nginx")
	example, _, _ = strings.Cut(example, "```")
	if logs := regexp.MustCompile(`\w+_log [^;]*`).FindAllString(example, -1); !slices.Equal(logs, []string{"access_log off", "error_log /dev/null"}) {
		t.Errorf("the example has %q", logs)
	}
}
