package server_test

import (
	"bytes"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"zhubi/internal/service/access"
	"zhubi/internal/service/accounts"
	"zhubi/internal/service/schools"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
	"zhubi/server"
	"zhubi/server/api"
	"zhubi/server/web"
)

// newSite is a working world with the pages too.
func newSite(t *testing.T, at store.Location) *world {
	w := newIdleWorld(t, at, server.Config{})
	if err := web.Pages(w.service)(w.server.Engine); err != nil {
		t.Fatal(err)
	}
	servicetest.Work(t, w.service)
	return w
}

func (w *world) addSchool(t testing.TB, code string) {
	must(w.service.Schools.Create(t.Context(), access.Operator(), schools.NewSchool{Code: code}))
}

// member adds a user with a key to a school.
func (w *world) member(t testing.TB, school, name string, roles ...access.Role) client {
	c := w.anonymous(t)
	inside := must(w.service.Schools.Enter(t.Context(), access.Operator(), school))
	c.name, c.key = name, must(w.service.Accounts.CreateKey(t.Context(), inside, accounts.NewKey{Name: name, Roles: roles})).Secret
	return c
}

// browse is do for any address, with the key as a browser's session too. A body of text is sent to a page as a form.
func (c client) browse(request string, body any) reply {
	c.t.Helper()
	c.base, c.headers = "", map[string]string{"Cookie": "zhubi_session=" + c.key}
	if file, ok := body.(upload); ok {
		c.headers["Content-Type"], body = file.encode()
	} else if !strings.Contains(request, api.Prefix) {
		c.headers["Content-Type"] = "application/x-www-form-urlencoded"
	}
	if body == nil {
		return c.do(request)
	}
	return c.do(request, body)
}

// upload is a form with a file.
type upload struct{ fields, file string }

func (u upload) encode() (contentType string, body []byte) {
	var encoded bytes.Buffer
	form := multipart.NewWriter(&encoded)
	for name, values := range must(url.ParseQuery(u.fields)) {
		_ = form.WriteField(name, values[0])
	}
	must(must(form.CreateFormFile("file", "file.txt")).Write([]byte(u.file)))
	form.Close()
	return form.FormDataContentType(), encoded.Bytes()
}

// parameters holds a value for each of the routes' parameters, such as :exam.
type parameters map[string]string

var (
	parameter = regexp.MustCompile(`[:*][a-zA-Z]+`)
	// filled is a path parameter that a row has given a value of its own.
	filled = regexp.MustCompile(`/(:\w+)=([^/?]+)`)
)

func (p parameters) fill(t testing.TB, text string) string {
	return parameter.ReplaceAllStringFunc(filled.ReplaceAllString(text, "/$2"), func(name string) string {
		if p[name] == "" {
			t.Fatalf("%s: give %s a value in stock, in otherschool_routes_test.go", text, name)
		}
		return p[name]
	})
}

func (tr trespass) route() string {
	route, _, _ := strings.Cut(filled.ReplaceAllString(tr.request, "/$1"), "?")
	return route
}

// TestAnotherSchool tries every route of the API and the pages as the administrator of another school, who must learn
// nothing and change nothing. What forgets the school falls to the first, so that one is tried on both sides.
func TestAnotherSchool(t *testing.T) {
	t.Run("the first school at home, on sqlite", func(t *testing.T) { tryEveryRoute(t, storetest.SQLite(t), store.FirstSchool, "second") })
	t.Run("the second school at home, on postgres", func(t *testing.T) { tryEveryRoute(t, storetest.Postgres(t), "second", store.FirstSchool) })
}

func tryEveryRoute(t *testing.T, at store.Location, homeSchool, otherSchool string) {
	w := newSite(t, at)
	w.addSchool(t, "second")
	home, outsider := w.member(t, homeSchool, "home-admin", access.Admin), w.member(t, otherSchool, "outsider", access.Admin)
	values := stock(home)
	own := outsider.exam()
	own.assign("1", object{"markers": []string{outsider.name}})
	values[":outsider"], values[":ownExam"] = outsider.name, own.ok("GET ").text("id")
	private := []string{secret, home.name, values[":name"], values[":thesaurus"]}
	for _, name := range ownedParameters() {
		private = append(private, values[name])
	}
	described := decode[description](t, home.at("").ok("GET /openapi.json").Body.Bytes())

	before := readAll(home, values)
	for _, tr := range append(byRule(t, w), trespasses()...) {
		request, body := values.fill(t, tr.request), tr.body
		sent := request
		switch given := body.(type) {
		case nil:
			body = described.leastBody(tr.route())
		case string:
			body = values.fill(t, given)
			sent += body.(string)
		case upload:
			body = upload{values.fill(t, given.fields), given.file}
			sent += body.(upload).fields
		}
		r := outsider.browse(request, body)
		if r.Code != tr.status {
			t.Errorf("%s: got %d, want %d: %.300s", tr.request, r.Code, tr.status, r.Body)
		}
		for _, text := range private {
			if strings.Contains(r.Body.String(), text) && !strings.Contains(sent, text) {
				t.Errorf("%s shows the other school %q", tr.request, text)
			}
		}
	}
	for route, now := range readAll(home, values) {
		if now != before[route] {
			t.Errorf("%s was %.400s and is %.400s", route, before[route], now)
		}
	}
	all := strings.Join(slices.Collect(maps.Values(before)), "")
	for _, text := range private {
		if !strings.Contains(all, text) && text != values[":upload"] {
			t.Errorf("the home school cannot read its own %q, so it proves nothing that others cannot", text)
		}
	}
}

// byRule returns the requests that need no row, and fails on a route that neither it nor the table knows.
func byRule(t *testing.T, w *world) (ruled []trespass) {
	hasRow, unseen := map[string]bool{}, map[string]bool{}
	for _, tr := range trespasses() {
		hasRow[tr.request], unseen[tr.route()] = true, true
	}
	for _, r := range w.server.Routes() {
		route := r.Method + " " + r.Path
		owned := slices.DeleteFunc(parameter.FindAllString(r.Path, -1), func(name string) bool { return !slices.Contains(ownedParameters(), name) })
		switch {
		case len(owned) > 0 && !strings.Contains(route, ":school"):
			ruled = append(ruled, trespass{request: route, status: http.StatusNotFound})
			// An exam of one's own must not open the way to another's job or quiz.
			if len(owned) > 1 && owned[0] == ":exam" {
				ruled = append(ruled, trespass{request: strings.Replace(route, ":exam", ":exam=:ownExam", 1), status: http.StatusNotFound})
			}
		case !unseen[route]:
			t.Errorf("%s is unknown: give it a row in otherschool_routes_test.go", route)
		}
		delete(unseen, route)
	}
	for route := range unseen {
		t.Errorf("the table has %s, and the server does not", route)
	}
	return slices.DeleteFunc(ruled, func(tr trespass) bool { return hasRow[tr.request] })
}

// readAll returns the API's replies to every GET, but for workbooks, which carry the time.
func readAll(c client, values parameters) map[string]string {
	replies := map[string]string{}
	for _, r := range c.w.server.Routes() {
		if r.Method == http.MethodGet && strings.HasPrefix(r.Path, api.Prefix) {
			if body := c.at("").do("GET " + values.fill(c.t, r.Path)).Body.String(); !strings.HasPrefix(body, "PK") {
				replies[r.Path] = body
			}
		}
	}
	return replies
}
