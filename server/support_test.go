package server_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"zhubi/internal/netguard"
	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/accounts"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
	"zhubi/server"
	"zhubi/server/api"
)

// world is one server on one database, which many tests share, each as users of its own.
type world struct {
	at      store.Location
	service *service.Service
	server  *server.Server
	log     *lockedBuffer
	users   int
}

type lockedBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(p)
}

func (b *lockedBuffer) text() string {
	b.Lock()
	defer b.Unlock()
	return b.String()
}

// newIdleWorld leaves jobs waiting until work is called.
func newIdleWorld(t testing.TB, at store.Location, config server.Config) *world {
	t.Helper()
	w := &world{at: at, log: &lockedBuffer{}}
	config.Log = slog.New(slog.NewTextHandler(w.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	w.service = servicetest.Idle(t, at, service.Config{Log: config.Log, Guard: must(netguard.Allowing([]string{"127.0.0.1"}))})
	w.checkFeedsAtEnd(t)
	var err error
	if w.server, err = server.New(w.service, config); err != nil {
		t.Fatal(err)
	}
	return w
}

// TestAPI runs every scenario on both databases.
func TestAPI(t *testing.T) {
	// A short run is for the race detector, and keeps to the scenarios with several goroutines at work.
	concurrent := []string{"idempotency", "one of many writers wins", "uploads", "regrade", "diagnosis", "quizzes", "feed under many writers", "webhooks"}
	storetest.Each(t, func(t *testing.T, at store.Location) {
		w := newIdleWorld(t, at, server.Config{})
		t.Run("jobs wait, and can be cancelled", func(t *testing.T) { waitingJobs(t, w) })
		servicetest.Work(t, w.service)
		for _, scenario := range []struct {
			name string
			run  func(*testing.T, *world)
		}{
			{"set-up and sessions", sessions}, {"sign-in limit", signInLimit}, {"keys", keys},
			{"every route is closed", everyRouteIsClosed}, {"sharing", sharing}, {"submit-only", submitOnly},
			{"platforms' payloads", payloads}, {"bad requests", badRequests}, {"misspelt lists", misspeltLists}, {"as the pipeline scores", asThePipelineScores}, {"words", words},
			{"revisions", revisions}, {"marks without text", marksWithoutText}, {"idempotency", idempotency}, {"awkward ids", awkwardIDs}, {"paging", paging},
			{"marks", marks}, {"one of many writers wins", oneWriterWins}, {"review", review}, {"tallies", talliesStayExact},
			{"attachments", attachments}, {"unknown fields", unknownFields}, {"pictures in files", picturesInFiles}, {"large pictures", largePictures}, {"pictures follow their student", picturesFollow}, {"pictures at a marker's desk", picturesAtADesk},
			{"marks by point", marksByPoint}, {"marks by part", marksByPart}, {"another way of answering", anotherWay}, {"a rounded mean is rescaled", roundedMeanIsRescaled}, {"a total over ticks", totalOverTicks}, {"an exported workbook comes back", exportComesBack}, {"comments", comments}, {"rescaling", rescaling}, {"suggestions", suggestions},
			{"uploads", uploads}, {"roster", roster},
			{"certain matches", certainMatches}, {"doubts", doubts}, {"a roster's doubts", rosterDoubts}, {"platforms' ids", platformIDs}, {"trailing space", trailingSpace},
			{"correcting", correcting}, {"merging", merging}, {"moving quizzes and practice", movingAttempts}, {"searching", searching}, {"undoing an import", undoingImports}, {"deleted students", deletedStudents},
			{"editing", editing}, {"phrases", phrases}, {"regrade", regrade}, {"regrade in part", regradeInPart}, {"dictionaries", dictionaries},
			{"feed", feedScenario}, {"who sees events", whoSeesEvents}, {"deletions leave the feed", deletionsLeaveTheFeed}, {"feed under many writers", feedUnderManyWriters},
			{"webhooks", webhookScenario}, {"a whole school's feed", wholeSchoolsFeed}, {"giving back, in the feed", givingBackInTheFeed}, {"external ids", externalIDs}, {"banks as JSON", banksAsJSON},
			{"a course follows its exams", courseFollowsExams}, {"a course's practice", coursePractice}, {"a course advises its exams", courseAdvisesItsExams},
			{"a course's students", courseStudents}, {"spellings of an id in a course", courseSpellings}, {"sharing a course", courseSharing},
			{"quizzes", quizScenario}, {"diagnosis", diagnosis}, {"finalising", finalising}, {"scores by part", scoresByPart}, {"deletion", deletion}, {"operations", operations},
		} {
			if !testing.Short() || slices.Contains(concurrent, scenario.name) {
				t.Run(scenario.name, func(t *testing.T) { scenario.run(t, w) })
			}
		}
		for line := range strings.Lines(w.log.text()) {
			if strings.Contains(line, "level=ERROR") || strings.Contains(line, "level=WARN") || strings.ContainsFunc(line, func(r rune) bool { return r > 127 }) ||
				strings.Contains(line, "s001") || strings.Contains(line, "zk_") {
				t.Errorf("the log has a failure, a secret, or something of a student's: %s", line)
			}
		}
	})
}

// client is one caller.
type client struct {
	t       testing.TB
	w       *world
	name    string
	key     string
	headers map[string]string
	// base is put before each path.
	base string
}

func (w *world) anonymous(t testing.TB) client { return client{t: t, w: w, base: api.Prefix} }

func (w *world) user(t testing.TB, roles ...access.Role) client {
	w.users++
	c := w.anonymous(t)
	c.name = "user" + strconv.Itoa(w.users)
	c.key = servicetest.Key(t, w.service, accounts.NewKey{Name: c.name, Roles: roles})
	return c
}

// signedIn is the same user in person, with a session in place of the key.
func (c client) signedIn() client {
	must(c.w.service.Accounts.UpdateUser(c.t.Context(), access.Operator(), c.name, accounts.UserChange{Password: new(password)}))
	c.key = must(c.w.service.Accounts.SignIn(c.t.Context(), accounts.Credentials{Name: c.name, Password: password}, "")).Token
	return c
}

func (c client) with(header, value string) client {
	c.headers = map[string]string{header: value}
	return c
}

func (c client) at(base string) client {
	c.base = base
	return c
}

type object = map[string]any

// reply is a response with ways to check it.
type reply struct {
	t       testing.TB
	request string
	*httptest.ResponseRecorder
}

// do sends "METHOD /path". A body of text or bytes goes as it is, and any other as JSON.
func (c client) do(request string, body ...any) reply {
	c.t.Helper()
	var reader io.Reader
	for _, body := range body {
		switch body := body.(type) {
		case string:
			reader = strings.NewReader(body)
		case []byte:
			reader = bytes.NewReader(body)
		case io.Reader:
			reader = body
		default:
			reader = bytes.NewReader(must(json.Marshal(body)))
		}
	}
	method, path, _ := strings.Cut(request, " ")
	r := httptest.NewRequest(method, c.base+path, reader)
	if c.key != "" {
		r.Header.Set("Authorization", "Bearer "+c.key)
	}
	for name, value := range c.headers {
		r.Header.Set(name, value)
	}
	recorder := httptest.NewRecorder()
	c.w.server.ServeHTTP(recorder, r)
	return reply{c.t, request, recorder}
}

// ok is do for a request that must succeed.
func (c client) ok(request string, body ...any) reply {
	c.t.Helper()
	r := c.do(request, body...)
	if r.Code >= 300 {
		c.t.Fatalf("%s: %d %s", request, r.Code, r.Body)
	}
	return r
}

func (r reply) refused(status int, code string) reply {
	r.t.Helper()
	if r.Code != status || r.text("code") != code || r.Header().Get("Content-Type") != "application/problem+json" || r.text("detail") == "" {
		r.t.Errorf("%s: got %d %.300s, want %d %s", r.request, r.Code, r.Body, status, code)
	}
	return r
}

// get follows a path such as items.0.score, where * is every item and # is the length.
func (r reply) get(path string) any {
	var value any
	_ = json.Unmarshal(r.Body.Bytes(), &value)
	return follow(value, strings.Split(path, "."))
}

func follow(value any, steps []string) any {
	if len(steps) == 0 {
		return value
	}
	if fields, ok := value.(object); ok {
		return follow(fields[steps[0]], steps[1:])
	}
	list, _ := value.([]any)
	switch i, err := strconv.Atoi(steps[0]); {
	case steps[0] == "#":
		return float64(len(list))
	case steps[0] == "*":
		all := []any{}
		for _, item := range list {
			all = append(all, follow(item, steps[1:]))
		}
		return all
	case err == nil && i < len(list):
		return follow(list[i], steps[1:])
	}
	return nil
}

func (r reply) text(path string) string { return fmt.Sprint(r.get(path)) }

// has takes paths, each followed by its value as fmt prints it.
func (r reply) has(pairs ...any) reply {
	r.t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got, want := r.text(pairs[i].(string)), fmt.Sprint(pairs[i+1]); got != want {
			r.t.Errorf("%s: %s is %s, want %s, in %.600s", r.request, pairs[i], got, want, r.Body)
		}
	}
	return r
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const (
	reference = "叶绿体吸收光能；把二氧化碳和水合成有机物"
	halfRight = "叶绿体吸收光能"
	offTopic  = "今天天气很好"
)

func paper() []object {
	return []object{
		{"id": "1", "question": "简述光合作用的过程。", "max_score": 4, "references": []string{"①叶绿体吸收光能（2分）②把二氧化碳和水合成有机物（2分）"}},
		{"id": "2", "question": "选出正确的一项。", "max_score": 2, "references": []string{"B"}, "type": "single_choice"},
	}
}

// exam creates an exam, and returns a client whose paths are under it.
func (c client) exam() client {
	c.t.Helper()
	return c.at(api.Prefix + "/exams/" + c.at(api.Prefix).ok("POST /exams", object{"title": "示例考试", "questions": paper()}).text("id"))
}

func answer(student, question, text string, more ...any) object {
	a := object{"student_id": student, "question_id": question, "answer": text}
	for i := 0; i < len(more); i += 2 {
		a[more[i].(string)] = more[i+1]
	}
	return a
}

func (c client) submit(answers ...object) reply {
	c.t.Helper()
	return c.ok("POST /answers", object{"answers": answers})
}

func (c client) score(student, question string) reply {
	c.t.Helper()
	return c.ok("GET /students/" + student + "/scores/" + question)
}

func (c client) history(student, question string) reply {
	c.t.Helper()
	return c.ok("GET /students/" + student + "/scores/" + question + "/history")
}

func marking(student, question string, score, version any) object {
	return object{"marks": []object{{"student_id": student, "question_id": question, "score": score, "version": version}}}
}

func (c client) mark(student, question string, score any) reply {
	c.t.Helper()
	return c.ok("POST /marks", marking(student, question, score, c.score(student, question).get("version")))
}

func (c client) wait(job reply) reply {
	c.t.Helper()
	return c.ok("GET /jobs/" + job.text("id") + "?wait=20")
}

func (c client) importSheet(sheet any, options ...any) reply {
	c.t.Helper()
	upload := c.ok("POST /uploads?filename=answers.csv", sheet).text("upload_id")
	return c.wait(c.ok("POST /uploads/"+upload+"/import", options...)).has("state", "done")
}

func (c client) regrade() reply {
	c.t.Helper()
	job := c.wait(c.ok("POST /regrades")).has("state", "ready")
	return c.wait(c.ok("POST /regrades/"+job.text("id")+"/apply")).has("state", "done")
}

// edit changes some fields of the question at a position.
func (c client) edit(position int, changes object) reply {
	c.t.Helper()
	q := c.ok("GET /questions").get("questions." + strconv.Itoa(position)).(object)
	for field, value := range changes {
		q[field] = value
	}
	return c.do("PUT /questions/"+q["id"].(string), q)
}
