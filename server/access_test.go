package server_test

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"zhubi/internal/service/access"
	"zhubi/internal/service/accounts"
	"zhubi/internal/service/servicetest"
	"zhubi/server/api"
)

const password = "correct horse battery"

func sessions(t *testing.T, w *world) {
	visitor := w.anonymous(t)
	token := must(w.service.Accounts.SetupToken(t.Context()))
	visitor.do("POST /setup", object{"token": "zu_wrong", "name": "Root", "password": password}).refused(401, "bad_setup_token")
	visitor.do("POST /setup", object{"token": token, "name": "Root", "password": "short"}).refused(422, "bad_password")
	root := visitor
	root.key = token
	root.do("GET /me").refused(401, "unauthenticated")
	root.key = visitor.ok("POST /setup", object{"token": token, "name": "Root", "password": password}).has("user.roles", "[admin]").text("token")
	visitor.do("POST /setup", object{"token": token, "name": "again", "password": password}).refused(401, "bad_setup_token")
	if token := must(w.service.Accounts.SetupToken(t.Context())); token != "" {
		t.Error("a set-up link was offered with an administrator in place")
	}
	root.do("PATCH /users/root", object{"disabled": true}).refused(409, "last_administrator")
	root.do("POST /users", object{"name": "ROOT"}).refused(409, "name_taken")
	root.do("POST /keys", object{"name": "root"}).refused(409, "name_taken")

	root.ok("POST /users", object{"name": "示例教师", "password": password}).has("roles", "[teacher]")
	if body := root.ok("GET /users").Body.String(); strings.Contains(body, "argon") {
		t.Errorf("the list of users shows a hash: %s", body)
	}
	signIn := func(password string) client {
		c := visitor
		c.key = visitor.ok("POST /session", object{"name": "示例教师", "password": password}).text("token")
		return c
	}
	first, second := signIn(password), signIn(password)
	first.do("PUT /me/password", object{"old_password": "not the password", "new_password": password + "2"}).refused(401, "wrong_password")
	first.ok("PUT /me/password", object{"old_password": password, "new_password": password + "2"})
	second.do("GET /me").refused(401, "unauthenticated")
	first.ok("DELETE /session")
	first.do("GET /me").refused(401, "unauthenticated")
	third := signIn(password + "2")
	root.ok("PATCH /users/示例教师", object{"disabled": true})
	third.do("GET /me").refused(401, "unauthenticated")
	visitor.do("POST /session", object{"name": "示例教师", "password": password + "2"}).refused(401, "wrong_password")
}

func signInLimit(t *testing.T, w *world) {
	platform := w.user(t)
	w.anonymous(t).do("POST /session", object{"name": platform.name, "password": ""}).refused(401, "wrong_password")
	for range accounts.MaxSignInFailures - 1 {
		w.anonymous(t).do("POST /session", object{"name": strings.ToUpper(platform.name), "password": "a guess"}).refused(401, "wrong_password")
	}
	// No proxy is trusted, so the header changes nothing.
	r := w.anonymous(t).with("X-Forwarded-For", "192.0.2.7").do("POST /session", object{"name": platform.name, "password": "a guess"})
	if r.refused(429, "too_many_attempts"); r.Header().Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
}

func keys(t *testing.T, w *world) {
	admin, teacher, other := w.user(t, access.Admin), w.user(t), w.user(t)
	request := object{"name": "second", "user": teacher.name}
	issued := admin.with("Idempotency-Key", "k").ok("POST /keys", request)
	admin.with("Idempotency-Key", "k").ok("POST /keys", request).has("id", issued.text("id"), "secret", nil)
	second := teacher
	second.key = issued.text("secret")
	second.ok("GET /me").has("user.name", teacher.name, "key", "second")
	teacher.ok("GET /keys").has("items.*.user", []string{teacher.name, teacher.name})
	other.do("DELETE /keys/"+issued.text("id")).refused(404, "key_not_found")
	teacher.ok("DELETE /keys/" + issued.text("id"))
	second.do("GET /me").refused(401, "unauthenticated")
}

// everyRouteIsClosed goes by the router's own table, so that a new route is tested as soon as it exists.
func everyRouteIsClosed(t *testing.T, w *world) {
	public := []string{"GET /healthz", "GET /readyz", "GET /openapi.json", "GET /docs", "POST /api/v1/setup", "POST /api/v1/session"}
	// These touch nothing of anyone else's.
	forAnyKey := []string{"GET /me", "DELETE /session"}
	forTeachers := append([]string{"PUT /me/password", "POST /grade", "POST /segment", "POST /similarity", "POST /design", "POST /design/sheet", "GET /exams", "POST /exams", "GET /courses", "POST /courses", "GET /assignments", "GET /events", "GET /keys",
		"GET /ontologies", "GET /ontologies/:name", "GET /ontologies/:name/check", "POST /ontologies/:name/check", "GET /thesauruses", "GET /thesauruses/:name"}, forAnyKey...)
	// Bodies that pass validation, so that it is the rights that are refused.
	bodies := map[string]any{
		"PUT /llm":                      object{"model": "x"},
		"POST /design/sheet":            object{"items": [][]string{{"x"}}},
		"POST /exams/:exam/appeals":     object{"student_id": "s001", "question_id": "1", "reason": "x"},
		"POST /exams/:exam/transcripts": object{"student_id": "s001", "question_id": "1", "version": 1},
		"POST /users":                   object{"name": "x"}, "POST /keys": object{"name": "x"}, "POST /segment": object{"text": "x"}, "POST /similarity": object{"words": []string{"a", "b"}},
		"PUT /me/password": object{"old_password": password, "new_password": password}, "POST /exams/:exam/copies": object{"title": "x"},
		"PUT /exams/:exam/shares/:user": object{"access": "edit"}, "POST /exams/:exam/marks": marking("s001", "1", 1, 1),
		"POST /exams/:exam/marks/group":                 object{"question_id": "1", "group": "g", "score": 1, "version": 1},
		"POST /exams/:exam/questions/:question/phrases": object{"point": "x", "phrase": "x", "version": "x"},
		"POST /exams/:exam/handover":                    object{"to": "x"}, "POST /users/:user/handover": object{"to": "x"},
		"POST /webhooks": object{"url": "x"},
		"POST /schools":  object{"code": "x"}, "POST /schools/:school/users": object{"name": "x"}, "POST /schools/:school/keys": object{"name": "x"},
		"POST /exams/:exam/students/:student/merge":   object{"into": "x"},
		"POST /exams/:exam/questions/:question/trial": object{"answer": "x"},
	}
	maps.Copy(bodies, quizBodies())
	maps.Copy(bodies, courseBodies())
	maps.Copy(bodies, markersBodies())

	owner := w.user(t)
	e := owner.exam()
	e.submit(answer("s001", "1", reference))
	values := map[string]string{
		":exam": strings.TrimPrefix(e.base, api.Prefix+"/exams/"), ":question": "1", ":student": "s001", ":user": owner.name, ":name": "power-systems",
		":upload": e.ok("POST /uploads", "student_id,1\ns002,x\n").text("upload_id"), ":job": e.wait(e.ok("POST /regrades")).text("id"),
		":key": owner.ok("GET /keys").text("items.0.id"), ":quiz": e.labelledQuiz(), ":picture": "1", ":task": "x", ":appeal": "x", ":webhook": "x", ":school": "default",
		":course": owner.course().id(), ":item": "1",
	}
	stranger, admin, viewer, submitter, wrong := w.user(t), w.user(t, access.Admin), w.user(t), owner, owner
	submitter.key, wrong.key = servicetest.Key(t, w.service, accounts.NewKey{Name: "room", User: owner.name, SubmitOnly: true}), "zk_wrong"
	e.ok("PUT /shares/"+viewer.name, object{"access": "view"})
	forViewers := []string{"POST /exams/:exam/ontologies/:name/trial", "POST /exams/:exam/copies", "POST /exams/:exam/questions/:question/trial", "POST /exams/:exam/diagnosis"}
	before := e.ok("GET ").Body.String()

	tested := 0
	for _, route := range w.server.Routes() {
		if slices.Contains(public, route.Method+" "+route.Path) {
			continue
		}
		name := route.Method + " " + strings.TrimPrefix(route.Path, api.Prefix)
		request := route.Method + " " + regexp.MustCompile(`:\w+`).ReplaceAllStringFunc(route.Path, func(param string) string {
			if values[param] == "" {
				t.Fatalf("%s: the test has no value for %s", name, param)
			}
			return values[param]
		})
		var body []any
		if given, ok := bodies[name]; ok {
			body = []any{given}
		} else if route.Method != http.MethodGet && route.Method != http.MethodDelete {
			body = []any{"{}"}
		}
		expect := func(who string, c client, statuses ...int) {
			if r := c.at("").do(request, body...); !slices.Contains(statuses, r.Code) {
				t.Errorf("%s as %s: got %d %.200s, want %v", name, who, r.Code, r.Body, statuses)
			}
		}
		expect("nobody", w.anonymous(t), 401)
		expect("a wrong key", wrong, 401)
		if strings.Contains(name, ":course") {
			stranger.at("").do(request, body...).refused(404, "course_not_found")
			admin.at("").do(request, body...).refused(404, "course_not_found")
		} else if strings.Contains(name, ":exam") {
			stranger.at("").do(request, body...).refused(404, "exam_not_found")
			admin.at("").do(request, body...).refused(404, "exam_not_found")
			if route.Method != http.MethodGet && !slices.Contains(forViewers, name) {
				expect("a viewer", viewer, 403)
			}
		} else if !slices.Contains(forTeachers, name) {
			expect("another teacher", stranger, 403, 404)
		}
		if name != "POST /exams/:exam/answers" && !slices.Contains(quizRoutesForSubmitters(), name) && !slices.Contains(forAnyKey, name) {
			expect("the owner's submit-only key", submitter, 403)
		}
		tested++
	}
	if after := e.ok("GET ").Body.String(); tested < 60 || after != before {
		t.Errorf("%d routes were tested; the exam was %s and is %s", tested, before, after)
	}
	large := strings.NewReader(strings.Repeat(" ", 1<<20))
	if wrong.do("POST /grade", large).refused(401, "unauthenticated"); large.Len() > 0 {
		t.Error("a refused body was left unread, so its sender may never see the reply")
	}
	stranger.ok("GET /exams").has("items.#", 0)
	stranger.at(stranger.exam().base).do("GET /jobs/"+values[":job"]).refused(404, "job_not_found")
}

func sharing(t *testing.T, w *world) {
	e, colleague := w.user(t).exam(), w.user(t)
	e.submit(answer("s001", "1", reference))
	shared := colleague.at(e.base)
	e.ok("PUT /shares/"+colleague.name, object{"access": "edit"})
	shared.mark("s001", "1", 3)
	e.history("s001", "1").has("items.*.by", []string{e.name, colleague.name})
	shared.do("DELETE ").refused(403, "forbidden")
	shared.do("PUT /shares/"+colleague.name, object{"access": "view"}).refused(403, "forbidden")
	colleague.ok("GET /exams?student_id=s001").has("items.*.access", "[edit]")
	colleague.ok("GET /exams?student_id=s002").has("items.#", 0)
	copied := colleague.at(api.Prefix + "/exams/" + shared.ok("POST /copies", object{"title": "补考"}).has("owner", colleague.name, "tally.answers", 0).text("id"))
	copied.ok("GET /questions").has("version", e.ok("GET /questions").text("version"))

	e.ok("PUT /shares/"+colleague.name, object{"access": "submit"})
	shared.submit(answer("s002", "1", reference)).has("receipts.0.outcome", "created", "receipts.0.score", nil)
	shared.do("GET /scores").refused(403, "forbidden")
	e.ok("GET /shares").has("items.*.access", "[submit]")
	e.ok("DELETE /shares/" + colleague.name)
	shared.do("GET ").refused(404, "exam_not_found")
}

func submitOnly(t *testing.T, w *world) {
	e := w.user(t).exam()
	room := e
	room.key = servicetest.Key(t, w.service, accounts.NewKey{Name: "room", User: e.name, SubmitOnly: true})
	batch := object{"answers": []object{answer("s001", "1", reference)}}
	// The full key's reply has scores, and must not be replayed to the other.
	e.with("Idempotency-Key", "k").ok("POST /answers", batch).has("receipts.0.score", 4)
	want := `{"receipts":[{"student_id":"s001","question_id":"1","outcome":"unchanged","revision":1}],"rejected":0}` + "\n"
	if got := room.with("Idempotency-Key", "k").ok("POST /answers", batch).Body.String(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	room.submit(answer("s002", "1", offTopic, "teacher_score", 4)).has("receipts.0.error.code", "submit_only")
}
