package server_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/accounts"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
	"zhubi/server"
	"zhubi/server/api"
)

func TestSchools(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		w := newSite(t, at)
		t.Run("one school never sees the notion", func(t *testing.T) { oneSchool(t, w) })
		t.Run("hand-over", func(t *testing.T) { handOver(t, w) })
		t.Run("a school's life", func(t *testing.T) { schoolLife(t, w) })
		t.Run("ontologies of one name", func(t *testing.T) { ontologiesOfOneName(t, w) })
	})
}

func oneSchool(t *testing.T, w *world) {
	admin := w.user(t, access.Admin)
	admin.ok("POST /users", object{"name": "示例教师", "password": password})
	e := admin.exam()
	e.submit(answer("s001", "1", reference))
	values := parameters{":exam": e.ok("GET ").text("id"), ":question": "1", ":student": "s001", ":name": "power-systems"}
	replies := []reply{
		w.anonymous(t).browse("GET /login", nil),
		w.anonymous(t).browse("POST /login", "name=示例教师&password=wrong"),
		w.anonymous(t).ok("POST /session", object{"name": "示例教师", "password": password}),
		admin.ok("GET /me"),
	}
	for _, route := range w.server.Routes() {
		path := parameter.ReplaceAllStringFunc(route.Path, func(name string) string { return values[name] })
		// The API's description has every route, and the metrics name each that was asked for.
		if route.Method == http.MethodGet && path != "/docs" && path != "/openapi.json" && !strings.Contains(path, "/schools") {
			if r := admin.browse("GET "+path, nil); r.Code == http.StatusOK {
				replies = append(replies, r)
			}
		}
	}
	for _, r := range replies {
		for _, word := range []string{"school", "学校", "本校", "运维"} {
			if strings.Contains(strings.ToLower(r.Body.String()), word) {
				t.Errorf("%s says %q", r.request, word)
			}
		}
	}
	if len(replies) < 40 {
		t.Errorf("only %d replies were read", len(replies))
	}
	admin.at("").ok("GET /metrics")
}

func handOver(t *testing.T, w *world) {
	admin, first, second, expert := w.user(t, access.Admin), w.user(t), w.user(t), w.user(t, access.Expert)
	e, other := first.exam(), first.exam()
	e.submit(answer("s001", "1", halfRight))
	e.mark("s001", "1", 3)
	e.ok("PUT /shares/"+second.name, object{"access": "edit"})

	second.at(e.base).do("POST /handover", object{"to": second.name}).refused(403, "forbidden")
	e.do("POST /handover", object{"to": "nobody"}).refused(404, "user_not_found")
	for _, unfit := range []client{first, expert} {
		if r := e.do("POST /handover", object{"to": unfit.name}); r.Code < 400 {
			t.Errorf("the exam went to %s", unfit.name)
		}
	}
	e.ok("POST /handover", object{"to": second.name, "keep": "view"}).has("owner", second.name, "exams.#", 1)
	e.ok("GET ").has("owner", second.name, "access", "view")
	e.do("DELETE ").refused(403, "forbidden")
	taken := second.at(e.base)
	taken.score("s001", "1").has("score", 3)
	taken.ok("GET /shares").has("items.*.access", "[view]")

	// An administrator gets no way into the exams of someone who is still at work.
	if r := admin.do("POST /users/"+first.name+"/handover", object{"to": admin.name}); r.Code != http.StatusConflict {
		t.Errorf("got %d %s", r.Code, r.Body)
	}
	admin.ok("PATCH /users/"+first.name, object{"disabled": true})
	admin.ok("POST /users/"+first.name+"/handover", object{"to": second.name}).has("exams.#", 1)
	second.at(other.base).ok("GET ").has("access", "owner")
	taken.do("POST /handover", object{"to": first.name}).refused(409, "user_disabled")
	if r := second.browse("POST "+strings.TrimPrefix(e.base, api.Prefix)+"/handover", "to="+admin.name); r.Code != http.StatusSeeOther {
		t.Errorf("the page gave %d", r.Code)
	}
	taken.do("GET ").refused(404, "exam_not_found")
	admin.at(e.base).ok("GET ").has("access", "owner")
}

func schoolLife(t *testing.T, w *world) {
	operator, visitor := w.member(t, store.Operators, "operator", access.ServerOperator), w.anonymous(t)
	operator.ok("POST /schools", object{"code": "Yizhong", "name": "示例一中"}).has("code", "yizhong")
	operator.do("POST /schools", object{"code": "x", "name": "示例一中"}).refused(409, "name_taken")
	operator.do("POST /schools", object{"code": "一中"}).refused(422, "bad_code")
	operator.do("POST /exams", object{"title": "x"}).refused(403, "forbidden")
	operator.at("").ok("GET /metrics")

	// The first school has a user of this name too.
	setUp := object{"token": operator.ok("POST /schools/yizhong/invitations").text("token"), "name": "示例教师", "password": password + "2"}
	admin := visitor
	admin.key = visitor.ok("POST /setup", setUp).has("school.code", "yizhong", "user.roles", "[admin]").text("token")
	visitor.do("POST /setup", setUp).refused(401, "bad_setup_token")
	visitor.ok("POST /session", object{"name": "示例教师", "password": password}).has("school.code", store.FirstSchool)
	visitor.ok("POST /session", object{"school": "示例一中", "name": "示例教师", "password": password + "2"}).has("school.code", "yizhong")
	visitor.do("POST /session", object{"school": "yizhong", "name": "示例教师", "password": password}).refused(401, "wrong_password")
	if r := admin.do("POST /keys", object{"name": "x", "roles": []string{"operator"}}); r.Code < 400 {
		t.Error("a school's administrator made an operator")
	}

	admin.ok("PUT /ontologies/terms", "类囊体\n")
	e := admin.exam()
	e.ok("PATCH ", object{"settings": object{"ontologies": []string{"terms"}}})
	e.labelledQuiz()
	e.submit(answer("s001", "1", reference))
	operator.at(e.base).do("GET ").refused(404, "exam_not_found")
	operator.ok("GET /schools/yizhong").has("users", 1, "exams", 1)

	operator.do("DELETE /schools/yizhong").refused(409, "school_enabled")
	operator.ok("PATCH /schools/yizhong", object{"disabled": true})
	admin.do("GET /me").refused(401, "unauthenticated")
	operator.ok("PATCH /schools/yizhong", object{"disabled": false})
	e.ok("GET ").has("tally.answers", 1)
	operator.ok("PATCH /schools/yizhong", object{"disabled": true})
	operator.ok("DELETE /schools/yizhong")
	operator.do("DELETE /schools/"+store.FirstSchool).refused(409, "first_school")
	operator.ok("GET /schools").has("items.*.code", []string{store.FirstSchool})
	operator.ok("POST /schools", object{"code": "yizhong"}).has("users", 0, "exams", 0)
}

func ontologiesOfOneName(t *testing.T, w *world) {
	w.addSchool(t, "east")
	east, first := w.member(t, "east", "expert", access.Expert), w.member(t, store.FirstSchool, "expert", access.Expert)
	grade := func(c client) reply {
		return c.ok("POST /grade", object{"ontologies": []string{"biology"}, "answers": []object{answer("s001", "1", "青囊")},
			"questions": []object{{"id": "1", "question": "光合作用的场所是什么？", "max_score": 2, "reference": "叶绿体"}}})
	}
	const apart, alike = "术语,同义词\n叶绿体,\n青囊,\n", "术语,同义词\n叶绿体,青囊\n"
	east.ok("PUT /ontologies/biology", apart)
	first.ok("PUT /ontologies/biology", apart)
	before := grade(first).has("results.0.score", 0).Body.String()

	east.ok("PUT /ontologies/biology", alike)
	grade(east).has("results.0.score", 2)
	if after := grade(first).Body.String(); after != before {
		t.Errorf("the result was %s and is %s", before, after)
	}
	east.ok("DELETE /ontologies/biology")
	east.ok("DELETE /ontologies/biology")
	if after := grade(first).Body.String(); after != before {
		t.Errorf("the result was %s and is %s", before, after)
	}

	east.ok("PUT /thesauruses/cilin", "Aa01A01= 叶绿体 青囊\n")
	grade(first).has("versions.thesaurus.name", "core")
}

func TestKeysExpire(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		start := time.Now().UTC().Truncate(time.Second)
		var elapsed atomic.Int64
		w := &world{service: servicetest.Idle(t, at, service.Config{Now: func() time.Time { return start.Add(time.Duration(elapsed.Load())) }})}
		w.server = must(server.New(w.service, server.Config{}))
		admin, expiry := w.user(t, access.Admin), start.Add(time.Hour)
		admin.do("POST /keys", accounts.NewKey{Name: "late", ExpiresAt: start.Add(-time.Second)}).refused(422, "bad_expiry")
		room := admin
		room.key = admin.ok("POST /keys", object{"name": "room", "expires_at": expiry.In(time.FixedZone("", 8*60*60))}).text("secret")

		elapsed.Store(int64(time.Hour - time.Millisecond))
		room.ok("GET /me").has("key_expires_at", expiry.Format(time.RFC3339))
		elapsed.Store(int64(time.Hour))
		room.do("GET /me").refused(401, "unauthenticated")
		elapsed.Store(int64(100 * 365 * 24 * time.Hour))
		admin.ok("GET /me").has("key_expires_at", nil)
	})
}
