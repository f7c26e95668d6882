package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/feed"
	"zhubi/internal/service/feed/feedtest"
	"zhubi/internal/service/ids"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
	"zhubi/server/api"
)

// reader follows a user's feed in small pages.
type reader struct {
	client
	cursor, query string
	events        []feed.Event
}

func (c client) reader() *reader { return &reader{client: c.at(api.Prefix)} }

// read returns the types of the new events, with repeats run together.
func (r *reader) read() string {
	r.t.Helper()
	var types []string
	for page := (feed.Events{More: true}); page.More; r.cursor = page.Next {
		page = feed.Events{}
		if err := json.Unmarshal(r.ok("GET /events?limit=3&cursor="+r.cursor+r.query).Body.Bytes(), &page); err != nil {
			r.t.Fatal(err)
		}
		for _, e := range page.Items {
			r.events, types = append(r.events, e), append(types, string(e.Type))
		}
	}
	return strings.Join(slices.Compact(types), " ")
}

func (r *reader) expect(types string) {
	r.t.Helper()
	if got := r.read(); got != types {
		r.t.Errorf("the feed has %q, want %q", got, types)
	}
}

func feedScenario(t *testing.T, w *world) {
	c := w.user(t)
	e, r, tx := c.exam(), c.reader(), storetest.Open(t, w.at).Peek(t.Context())
	step := func(types string) {
		t.Helper()
		r.expect(types)
		feedtest.Agree(t, tx, path.Base(e.base), r.events)
	}
	step("exam.created")
	e.submit(answer("s1", "1", halfRight), answer("s1", "2", "B"), answer("s2", "2", "A"))
	step("scores.changed")
	e.submit(answer("s1", "2", "B"))
	e.do("POST /marks", marking("s1", "1", 9, 1))
	step("")
	e.mark("s1", "1", 3.5)
	step("scores.changed")
	c.ok("GET /events?types=scores.*").has("items.1.data.scores.0.score", 3.5, "items.1.data.scores.0.status", "teacher", "items.1.data.scores.0.reason", "marked", "has_more", false)
	e.ok("POST /marks/undo", object{})
	step("scores.changed")

	job := e.importSheet("student_id,2\ns2,B\ns3,A\n")
	step("job.running scores.changed job.done")
	e.ok("POST /jobs/" + job.text("id") + "/undo")
	r.read()
	step("")
	e.edit(1, object{"references": []string{"A"}})
	e.regrade()
	step("job.running job.ready job.running scores.changed job.done")
	e.ok("PATCH /students/s2", object{"student_id": "s9"})
	step("scores.removed student.moved scores.changed")
	e.ok("POST /students/s9/merge", object{"into": "s1", "keep": "s9"})
	r.read()
	step("")
	e.mark("s1", "1", 2)
	e.ok("POST /finalise", object{"accept_unreviewed": true, "skip_sample": true})
	e.ok("POST /reopen")
	step("scores.changed exam.finalised exam.reopened")

	now := c.ok("GET /events?cursor=now").has("items", "[]").text("next_cursor")
	var waiting sync.WaitGroup
	waiting.Go(func() { c.do("GET /events?wait=20&cursor="+now).has("items.*.type", "[exam.updated]") })
	e.ok("PATCH ", object{"title": "新名称"})
	waiting.Wait()
	c.ok("GET /events?exam_id="+path.Base(c.exam().base)).has("items.*.type", "[exam.created]")
	c.do("GET /events?cursor=17").refused(422, "bad_cursor")
	c.do("GET /events?types=score.changed").refused(422, "bad_choice")
}

func whoSeesEvents(t *testing.T, w *world) {
	owner, viewer, submitter, admin := w.user(t), w.user(t), w.user(t), w.user(t, access.Admin)
	e, owners, viewers := owner.exam(), owner.reader(), viewer.reader()
	e.ok("PUT /shares/"+submitter.name, object{"access": "submit"})
	viewers.expect("")
	e.ok("PUT /shares/"+viewer.name, object{"access": "view"})
	e.submit(answer("s1", "2", "B"))
	viewers.expect("exam.shared scores.changed")
	e.submit(answer("s2", "2", "B"))
	e.ok("DELETE /shares/" + viewer.name)
	viewers.expect("exam.unshared")
	submitter.reader().expect("")
	admin.reader().expect("")
	blind := owner
	blind.key = admin.ok("POST /keys", object{"name": "blind", "user": owner.name, "submit_only": true}).text("secret")
	blind.do("GET /events").refused(403, "submit_only")

	owners.read()
	e.ok("POST /handover", object{"to": viewer.name})
	owners.expect("exam.unshared")
	viewers.expect("exam.shared exam.updated")
	viewer.at(e.base).ok("DELETE ")
	viewers.expect("exam.deleted")
	viewer.reader().expect("exam.unshared exam.deleted")
}

func wholeSchoolsFeed(t *testing.T, w *world) {
	admin, first, second, receiver := w.user(t, access.Admin), w.user(t), w.user(t), feedtest.NewReceiver(t)
	first.do("GET /events?all_exams=true").refused(403, "forbidden")
	admin.do("POST /webhooks", object{"url": receiver.URL, "all_exams": true, "user": first.name}).refused(409, "not_a_teacher")
	start, r := admin.ok("GET /events?cursor=now").text("next_cursor"), admin.reader()
	r.cursor, r.query = start, "&all_exams=true"
	hook := admin.at(api.Prefix + "/webhooks/" + admin.ok("POST /webhooks", object{"url": receiver.URL, "all_exams": true}).has("all_exams", true).text("id"))

	e, other := first.exam(), second.exam()
	e.ok("PUT /shares/"+second.name, object{"access": "view"})
	other.submit(answer("s1", "2", "B"))
	other.ok("POST /handover", object{"to": first.name})
	r.expect("exam.created scores.changed exam.updated")
	admin.ok("GET /events?all_exams=true&types=exam.*&cursor="+start).has("items.*.data.owner", []string{first.name, second.name, first.name})
	receiver.Await(r.events)
	e.ok("DELETE ")
	admin.ok("GET /events?all_exams=true&cursor="+r.cursor).has("items.*.type", "[exam.deleted]")
	second.ok("GET /events?types=exam.deleted").has("items.#", 1)
	admin.reader().expect("")
	r.read()
	receiver.Await(r.events)

	chief := w.user(t, access.Admin)
	chief.ok("PATCH /users/"+admin.name, object{"roles": []string{"teacher"}})
	hook = chief.at(hook.base)
	hook.ok("GET ").has("state", "paused")
	hook.ok("DELETE ")
}

func givingBackInTheFeed(t *testing.T, w *world) {
	c := w.user(t)
	e, r := c.exam(), c.reader()
	e.submit(answer("gone-1", "1", halfRight), answer("s2", "1", halfRight))
	e.wait(e.ok("POST /diagnosis"))
	r.read()
	e.ok("POST /publication", object{"student_ids": []string{"gone-1"}})
	r.expect("exam.published")
	e.ok("POST /publication", object{})
	r.expect("")
	e.ok("PATCH /publication", object{"show_references": true, "appeals_until": time.Now().Add(time.Hour)})
	r.expect("exam.published")
	c.ok("GET /events?types=exam.published").has("items.*.data.publication.show_references", "[false true]", "items.1.data.by", c.name)

	r.query = "&types=appeal.*,scores.*,exam.*"
	appeal := e.ok("POST /appeals", object{"student_id": "gone-1", "question_id": "1", "reason": "gone-reason"}).text("id")
	r.expect("appeal.opened")
	e.do("POST /appeals/"+appeal+"/decision", object{"score": 0, "version": e.score("gone-1", "1").get("version")}).refused(422, "missing_field")
	r.expect("")
	e.ok("POST /appeals/"+appeal+"/decision", object{"score": 4, "version": e.score("gone-1", "1").get("version")})
	r.expect("scores.changed appeal.decided")
	c.ok("GET /events?types=appeal.*").has("items.*.data.appeal.state", "[open changed]", "items.1.data.appeal.id", appeal, "items.1.data.student_id", "gone-1")
	e.ok("DELETE /publication")
	r.expect("exam.withdrawn")

	e.ok("POST /students/gone-1/merge", object{"into": "s2", "keep": "s2"})
	e.ok("DELETE /students/s2")
	if all := c.ok("GET /events").Body.String(); strings.Contains(all, "gone-") || strings.Contains(all, appeal) {
		t.Errorf("the feed is %s", all)
	}
}

func quizzesInTheFeed(t *testing.T, w *world) {
	c := w.user(t)
	e, r := c.choiceBank(3), c.reader()
	e.submit(answer("gone-1", "a0", "B"))
	q := e.quiz()
	q.sit("gone-3", always("A"))
	q.sit("kept", always("A"))
	r.read()
	q.respond(q.start("unfinished"), "B")
	r.expect("")
	turns := q.sit("gone-1", always("B"))
	r.expect("quiz.finished")
	q.respond(turns[len(turns)-2], "B").has("state", "finished")
	q.start("gone-1")
	r.expect("")
	questionID := turns[0].text("next_question.id")
	q.do("POST /attempts/gone-1/marks", object{"question_id": questionID, "score": 9, "version": 1}).refused(422, "bad_quiz_score")
	r.expect("")
	q.ok("POST /attempts/gone-1/marks", object{"question_id": questionID, "score": 0, "version": 1})
	q.ok("DELETE /attempts/gone-3")
	r.expect("quiz.marked quiz.deleted")
	c.ok("GET /events?types=quiz.*").has("items.#", 4, "items.0.data.student_id", "kept", "items.1.data.quiz_id", path.Base(q.base), "items.2.data.question_id", questionID,
		"items.3.data.student_digest", ids.Hash(path.Base(e.base), "gone-3")[:32])

	e.ok("PATCH /students/gone-1", object{"student_id": "gone-2"})
	r.read()
	e.ok("DELETE /students/gone-2")
	if all := c.ok("GET /events").Body.String(); strings.Contains(all, "gone-") {
		t.Errorf("the feed is %s", all)
	}
	q.ok("DELETE ")
	r.expect("student.deleted quiz.deleted")
	c.ok("GET /events?types=quiz.*").has("items.*.type", "[quiz.deleted quiz.deleted]")
}

// checkFeedsAtEnd checks every exam that a test has made, whatever it did to it, so that no way of changing a score goes untold.
func (w *world) checkFeedsAtEnd(t testing.TB) {
	db := storetest.Open(t, w.at)
	check := func(tx *store.Tx) error {
		stored, err := tx.Events(store.EventFilter{SchoolID: store.FirstSchool, AllExams: true, Through: math.MaxInt64}, math.MaxInt32)
		events := lists.Map(stored, func(e store.Event) feed.Event { return feed.EventOf(store.FirstSchool, e) })
		for _, e := range events {
			if e.Type == store.ExamCreated {
				feedtest.Agree(t, tx, e.Data.ExamID, events)
			}
		}
		return err
	}
	t.Cleanup(func() {
		if err := db.Read(context.Background(), check); err != nil {
			t.Error(err)
		}
	})
}

func deletionsLeaveTheFeed(t *testing.T, w *world) {
	c := w.user(t)
	e, behind, ahead := c.exam(), c.reader(), c.reader()
	e.submit(answer("gone-1", "2", "B", "external_id", "gone-answer"), answer("kept", "2", "A"))
	behind.read()
	e.ok("PATCH /students/gone-1", object{"student_id": "gone-2"})
	e.mark("gone-2", "2", 1)
	e.wait(e.ok("POST /regrades"))
	ahead.read()
	e.ok("DELETE /students/gone-2")
	ahead.expect("student.deleted job.cancelled")
	if all := c.ok("GET /events").Body.String(); strings.Contains(all, "gone-") || !strings.Contains(all, "kept") {
		t.Errorf("the feed is %s", all)
	}
	for _, r := range []*reader{behind, ahead, c.reader()} {
		r.read()
		feedtest.Agree(t, storetest.Open(t, w.at).Peek(t.Context()), path.Base(e.base), r.events)
	}
}

// Writers to different exams share no lock but the feed's, and commit in any order.
func feedUnderManyWriters(t *testing.T, w *world) {
	const writers, each = 6, 20
	c := w.user(t)
	r := c.reader()
	var writing sync.WaitGroup
	var finished atomic.Int32
	for range writers {
		e := c.exam()
		writing.Go(func() {
			defer finished.Add(1)
			for i := range each {
				e.do("POST /answers", object{"answers": []object{answer(fmt.Sprint(i), "2", "B")}}).has("rejected", 0)
			}
		})
	}
	for finished.Load() < writers {
		r.read()
	}
	writing.Wait()
	if r.read(); len(r.events) != writers*(each+1) {
		t.Errorf("read %d events, want %d", len(r.events), writers*(each+1))
	}
	for i, e := range r.events {
		if e.Sequence != r.events[0].Sequence+int64(i) {
			t.Fatalf("event %d is out of turn: %+v", i, e)
		}
	}
}

func webhookScenario(t *testing.T, w *world) {
	admin, platform, receiver := w.user(t, access.Admin), w.user(t), feedtest.NewReceiver(t)
	platform.do("POST /webhooks", object{"url": receiver.URL}).refused(403, "forbidden")
	admin.do("POST /webhooks", object{"url": strings.TrimPrefix(receiver.URL, "http://")}).refused(422, "bad_url")
	admin.do("POST /webhooks", object{"url": strings.Replace(receiver.URL, "//", "//me:secret@", 1)}).refused(422, "bad_url")

	request, once := object{"url": receiver.URL, "user": platform.name}, admin.with("Idempotency-Key", "hook")
	created := once.ok("POST /webhooks", request).has("state", "active", "types", "[]")
	once.ok("POST /webhooks", request).has("id", created.text("id"), "secret", nil)
	hook, r := admin.at(api.Prefix+"/webhooks/"+created.text("id")), platform.reader()
	until := func(field string, value any) {
		t.Helper()
		feedtest.Until(t, field, func() bool { return hook.ok("GET ").text(field) == fmt.Sprint(value) })
	}
	inStep := func() {
		t.Helper()
		r.read()
		receiver.Await(r.events)
		until("cursor", r.cursor)
	}
	admin.exam()
	e := platform.exam()
	inStep()

	// A refused event comes again by itself, and those behind it wait.
	refusals := 0
	receiver.Reply(func(w http.ResponseWriter, _ feed.Event) bool {
		if refusals++; refusals == 1 {
			w.Header().Set("Location", receiver.URL)
			w.WriteHeader(http.StatusTemporaryRedirect)
		}
		return refusals > 1
	})
	e.submit(answer("s1", "2", "B"))
	e.mark("s1", "2", 1)
	inStep()
	hook.ok("GET /deliveries").has("items.*.status", "[200 200 307 200]", "items.*.attempt", "[1 2 1 1]", "items.1.event_id", r.events[1].ID)
	failed := hook.ok("GET /deliveries?failed=true").has("items.*.error.code", "[redirected]")

	hook.ok("PATCH ", object{"cursor": failed.text("items.0.cursor")})
	feedtest.Until(t, "two events again", func() bool { return len(receiver.Accepted()) == 5 })

	hook.ok("PATCH ", object{"disabled": true}).has("state", "disabled", "disabled_reason", "administrator")
	e.submit(answer("s2", "2", "B"))
	hook.ok("PATCH ", object{"disabled": false})
	inStep()

	hook.do("POST /skip").refused(409, "nothing_to_skip")
	receiver.Refuse(http.StatusBadRequest)
	e.submit(answer("s3", "2", "B"))
	until("state", "retrying")
	hook.ok("POST /skip").has("state", "active")
	receiver.Reply(nil)
	r.read()
	r.events = r.events[:len(r.events)-1]
	e.submit(answer("s4", "2", "B"))
	inStep()

	rotated := hook.ok("POST /secret").text("secret")
	hook.ok("POST /test").has("delivered", true, "type", "webhook.test")
	if signed := receiver.Signed(rotated); slices.Index(signed, true) != len(signed)-1 || slices.Contains(receiver.Signed(created.text("secret")), false) {
		t.Errorf("the new secret verifies %v, and the old %v", signed, receiver.Signed(created.text("secret")))
	}
	admin.ok("PATCH /users/"+platform.name, object{"disabled": true})
	hook.ok("GET ").has("state", "paused", "secret", nil)
	hook.ok("DELETE ")
	hook.do("GET /deliveries").refused(404, "webhook_not_found")
}
