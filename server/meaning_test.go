package server_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"zhubi/grader/entail"
	"zhubi/internal/exam"
	"zhubi/internal/modelstore"
	"zhubi/internal/modelstore/modeltest"
	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
	"zhubi/server"
	"zhubi/server/api"
)

// ownWords is an answer that only the meaning model can settle. Each n gives another.
func ownWords(n int) string {
	return fmt.Sprintf("叶子借太阳做出了养料，像第%d幅图那样", n)
}

func inOwnWords(from, to int, more ...any) (answers []object) {
	for n := from; n < to; n++ {
		answers = append(answers, answer(fmt.Sprint("s", n), "1", ownWords(n), more...))
	}
	return answers
}

func worldWith(t *testing.T, at store.Location, config service.Config) *world {
	w := &world{at: at, service: servicetest.Idle(t, at, config)}
	w.checkFeedsAtEnd(t)
	w.server = must(server.New(w.service, server.Config{}))
	servicetest.Work(t, w.service)
	return w
}

func TestMeaning(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		model := &servicetest.Model{Name: "first", Each: time.Second}
		w := worldWith(t, at, service.Config{Model: modelhost.Config{Model: model, Meaning: modelstore.Auto, ReadingLimit: 10 * time.Second}})
		for name, run := range map[string]func(*testing.T, client, *servicetest.Model){
			"grade": gradeByMeaning, "limit": readingLimit, "kept verdicts": keptVerdicts, "arrival": modelArrives, "loss": modelIsLost,
			"slow import": slowImport, "late answers": lateAnswers, "slow calibration": slowCalibration, "quiz": quizWithoutModel,
		} {
			model.Absent.Store(false)
			model.Before.Store(nil)
			t.Run(name, func(t *testing.T) { run(t, w.user(t), model) })
		}
	})
}

func gradeByMeaning(t *testing.T, c client, model *servicetest.Model) {
	request := object{"questions": paper(), "answers": append(inOwnWords(0, 1), answer("s0", "2", "B"))}
	before := model.Read.Load()
	for range 2 {
		c.ok("POST /grade", request).has("versions.meaning", "first", "results.*.marked_by", "[meaning key]", "warnings.#", 0)
	}
	if read := model.Read.Load() - before; read != 2 {
		t.Errorf("the model read %d times, want 2, since no verdict is kept", read)
	}
	request["meaning"] = "off"
	c.ok("POST /grade", request).has("versions.meaning", "", "results.0.marked_by", "words", "warnings.#", 0)
	request["meaning"] = "maybe"
	c.do("POST /grade", request).refused(422, "bad_choice")

	model.Absent.Store(true)
	request["meaning"] = "auto"
	c.ok("POST /grade", request).has("versions.meaning", "", "results.0.marked_by", "words", "warnings.*.code", "[marked_by_words]")
	request["meaning"] = "on"
	c.do("POST /grade", request).refused(409, "model_missing")
}

func readingLimit(t *testing.T, c client, model *servicetest.Model) {
	before, e, many := model.Read.Load(), c.exam(), inOwnWords(100, 111)
	detail := c.do("POST /grade", object{"questions": paper(), "answers": many}).refused(413, "too_slow").text("detail")
	if !strings.Contains(detail, "about 11 seconds") || !strings.Contains(detail, "job") || !strings.Contains(detail, `"meaning": "off"`) {
		t.Errorf("the refusal does not name the time and the ways on: %s", detail)
	}
	unguided := []object{{"id": "1", "max_score": 4}}
	c.do("POST /grade", object{"questions": unguided, "answers": append(inOwnWords(0, 1, "teacher_score", 4), many...)}).refused(413, "too_slow")
	e.do("POST /answers", object{"answers": many}).refused(413, "too_slow")
	if e.ok("GET ").has("tally.answers", 0); model.Read.Load() != before {
		t.Error("the model read for a refused request")
	}
	c.ok("POST /grade", object{"questions": paper(), "answers": many, "meaning": "off"})

	reached, release := model.Hold()
	var first sync.WaitGroup
	first.Go(func() { e.submit(many[:10]...) })
	<-reached
	c.do("POST /grade", object{"questions": paper(), "answers": many[:5]}).refused(503, "busy")
	release()
	first.Wait()
	// What has been read already takes no time.
	e.submit(many...).has("rejected", 0, "versions.meaning", "first")
}

func keptVerdicts(t *testing.T, c client, model *servicetest.Model) {
	e := c.exam()
	e.submit(inOwnWords(200, 205)...)
	before := model.Read.Load()
	e.mark("s200", "1", 3)
	e.ok("GET /questions/1/review")
	e.regrade()
	e.ok("GET /export?format=json").has("meaning_model", "first", "results.1.marked_by", "meaning")
	// The reference is read too, once, as an example of full marks.
	if read := model.Read.Load() - before; read > 1 {
		t.Errorf("a mark and a regrade had the model read %d times", read)
	}
}

func modelArrives(t *testing.T, c client, model *servicetest.Model) {
	model.Absent.Store(true)
	e, empty, declined := c.exam(), c.exam(), c.exam()
	declined.ok("PATCH ", object{"settings": object{"meaning": "off"}})
	byWords := e.submit(inOwnWords(300, 301)...).get("receipts.0.score")
	model.Absent.Store(false)

	e.ok("GET ").has("versions.meaning", "", "pending.versions", true, "model_missing", false)
	e.submit(answer("late", "1", ownWords(300))).has("receipts.0.score", byWords, "versions.meaning", "")
	e.regrade().has("regrade.from.meaning", "", "regrade.to.meaning", "first")
	e.score("s300", "1").has("marked_by", "meaning", "versions.meaning", "first")

	keyed := empty.with("Idempotency-Key", "one")
	for range 2 {
		keyed.submit(inOwnWords(300, 301)...).has("versions.meaning", "first", "receipts.0.outcome", "created")
	}
	declined.submit(inOwnWords(300, 301)...).has("versions.meaning", "")
}

func modelIsLost(t *testing.T, c client, model *servicetest.Model) {
	e := c.exam()
	e.submit(inOwnWords(400, 403)...)
	e.mark("s401", "1", 1)
	e.regrade()
	stored := e.ok("GET /scores").text("items.*.score")

	// This server has another version, and none of the first one's verdicts.
	other := e
	other.w = &world{service: servicetest.Idle(t, c.w.at, service.Config{Model: modelhost.Config{Model: &servicetest.Model{Name: "second"}, Meaning: modelstore.Auto}})}
	other.w.server = must(server.New(other.w.service, server.Config{}))
	model.Absent.Store(true)
	for _, e := range []client{other, e} {
		e.ok("GET ").has("model_missing", true, "pending.versions", true)
		e.do("POST /answers", object{"answers": inOwnWords(410, 411)}).refused(409, "model_missing")
		upload := e.ok("POST /uploads", "student_id,第1题\ns411,"+ownWords(411)).text("upload_id")
		e.do("POST /uploads/"+upload+"/import").refused(409, "model_missing")
		e.ok("GET /scores").has("items.*.score", stored)
		e.ok("GET /questions/1/review").has("items.#", 2)
		e.ok("GET /export?format=json").has("meaning_model", "first")
	}
	e.regrade().has("regrade.to.meaning", "")
	e.submit(inOwnWords(410, 411)...).has("versions.meaning", "")
	e.score("s401", "1").has("score", 1)
}

// longAnswers is a sheet in which every few answers fill a portion of a step.
func longAnswers(from, to int) string {
	sheet := "student_id,第1题\n"
	for n := from; n < to; n++ {
		sheet += fmt.Sprintf("s%d,%s%s\n", n, ownWords(n), strings.Repeat("，后来天色暗了", 200))
	}
	return sheet
}

func slowImport(t *testing.T, c client, model *servicetest.Model) {
	e, sheet := c.exam(), longAnswers(500, 700)
	// The first reading outlasts a step, and the next step's never ends by itself.
	var began atomic.Bool
	var job atomic.Value
	model.Before.Store(new(func(ctx context.Context, _ []entail.Query) error {
		if !began.Swap(true) {
			time.Sleep(2100 * time.Millisecond)
		} else if id, _ := job.Load().(string); id != "" && e.ok("GET /jobs/"+id).text("done") != "0" {
			<-ctx.Done()
		}
		return ctx.Err()
	}))
	id := e.ok("POST /uploads/" + e.ok("POST /uploads", sheet).text("upload_id") + "/import").text("id")
	job.Store(id)
	progress := e.ok("GET /jobs/" + id)
	for ; progress.text("done") == "0" && progress.text("state") == "running"; progress = e.ok("GET /jobs/" + id) {
		time.Sleep(20 * time.Millisecond)
	}
	if left, _ := progress.has("state", "running").get("seconds_left").(float64); left < 1 {
		t.Errorf("no time left is given: %s", progress.Body)
	}
	e.mark("s500", "1", 2)
	e.ok("POST /jobs/"+id+"/cancel").has("state", "cancelled", "seconds_left", nil)
	model.Before.Store(nil)
	e.importSheet(sheet).has("import.unchanged", progress.get("done"), "done", 200)
	e.ok("GET ").has("tally.answers", 200)
}

func lateAnswers(t *testing.T, c client, model *servicetest.Model) {
	model.Absent.Store(true)
	e := c.exam()
	e.submit(inOwnWords(800, 801)...)
	model.Absent.Store(false)
	job := e.wait(e.ok("POST /regrades")).has("state", "ready").text("id")
	e.submit(inOwnWords(801, 802)...)
	// Whenever the model reads, another answer is stored, which could not be if a transaction were open.
	var next atomic.Int64
	next.Store(802)
	model.Before.Store(new(func(context.Context, []entail.Query) error {
		if n := int(next.Add(1)) - 1; n < 805 {
			e.submit(inOwnWords(n, n+1)...)
		}
		return nil
	}))
	e.wait(e.ok("POST /regrades/"+job+"/apply")).has("state", "done")
	e.ok("GET /scores").has("items.*.marked_by", "[meaning meaning meaning meaning meaning]")
}

func slowCalibration(t *testing.T, c client, model *servicetest.Model) {
	e := c.examOf(object{"id": "1", "max_score": 4})
	e.submit(inOwnWords(900, 904)...)
	e.mark("s900", "1", 4)
	reached, release := model.Hold()
	e.ok("GET /questions/1/review").has("items.#", 3)
	<-reached

	// A caller who leaves neither waits for the reading nor ends it for others.
	ctx, leave := context.WithCancel(t.Context())
	actor, left := must(c.w.service.Accounts.Authenticate(ctx, c.key)), make(chan error)
	go func() {
		_, err := c.w.service.Marking.Agreement(ctx, actor, strings.TrimPrefix(e.base, api.Prefix+"/exams/"), "1")
		left <- err
	}()
	<-reached
	if leave(); <-left == nil {
		t.Error("a cancelled request had an answer")
	}
	job := e.ok("POST /regrades")
	e.ok("GET /jobs/"+job.text("id")+"?wait=3").has("state", "running")
	release()
	e.ok("GET /questions/1/agreement")
	e.wait(job).has("state", "ready")
}

func quizWithoutModel(t *testing.T, c client, model *servicetest.Model) {
	q := c.writtenBank().quiz()
	turn := q.respond(q.start("s1"), ownWords(1000))
	model.Absent.Store(true)
	q.respond(turn, ownWords(1001))
	q.ok("GET /attempts/s1").has("answers.*.status", []exam.Status{exam.Auto, exam.Unscored}, "answers.1.score", nil)
}

func TestAServerFetchesTheModelWhenItIsNeeded(t *testing.T) {
	models, hub := modeltest.Tiny(t)
	var asked atomic.Int64
	open := make(chan struct{})
	models.Endpoint = modeltest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Add(1)
		select {
		case <-open:
			hub.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	}))
	request := object{"questions": paper(), "answers": inOwnWords(0, 1)}
	worldWith(t, storetest.SQLite(t), service.Config{Model: modelhost.Config{Models: models, Meaning: modelstore.Off}}).user(t).ok("POST /grade", request)
	w := worldWith(t, storetest.SQLite(t), service.Config{Model: modelhost.Config{Models: models, Meaning: modelstore.Auto}})
	c := w.user(t)
	c.ok("POST /grade", object{"questions": paper()[1:], "answers": []object{answer("s1", "2", "B")}}).has("warnings.#", 0)
	if status := must(w.service.Model.Status(access.Operator())); status.Installing || asked.Load() != 0 {
		t.Fatal("the hub was asked for a model that nothing needs")
	}

	c.ok("POST /grade", request).has("results.0.marked_by", "words", "warnings.0.code", "marked_by_words")
	e := c.exam()
	e.ok("PATCH ", object{"settings": object{"meaning": "on"}})
	e.do("POST /answers", object{"answers": inOwnWords(0, 1)}).refused(503, "model_not_ready")
	job := e.ok("POST /uploads/" + e.ok("POST /uploads", longAnswers(0, 1)).text("upload_id") + "/import")
	close(open)
	e.wait(job).has("state", "done")
	c.ok("POST /grade", request).has("results.0.marked_by", "meaning", "versions.meaning", models.Status().Version)

	if err := w.service.Model.Remove(t.Context(), access.Operator()); err != nil {
		t.Fatal(err)
	}
	c.ok("POST /grade", request).has("results.0.marked_by", "words")
	e.do("POST /answers", object{"answers": inOwnWords(1, 2)}).refused(409, "model_missing")
}
