package web

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/accounts"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store/storetest"
	"zhubi/server"
)

const password = "correct horse battery"

// app is a whole server on a new database.
type app struct {
	testing.TB
	service *service.Service
	handler http.Handler
}

func newApp(t testing.TB) *app {
	t.Helper()
	return appOn(t, servicetest.New(t, storetest.SQLite(t)))
}

func appOn(t testing.TB, svc *service.Service) *app {
	t.Helper()
	handler, err := server.New(svc, server.Config{Pages: Pages(svc)})
	check(t, err)
	return &app{t, svc, handler}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// person makes requests as a browser without scripts would. One with no token has not signed in.
type person struct {
	*app
	actor access.Actor
	token string
}

func (a *app) visitor() person { return person{app: a} }

// user adds a user and signs them in.
func (a *app) user(name string, roles ...access.Role) person {
	a.Helper()
	_, err := a.service.Accounts.CreateUser(a.Context(), access.Operator(), accounts.NewUser{Name: name, Password: password, Roles: roles})
	check(a, err)
	session, err := a.service.Accounts.SignIn(a.Context(), accounts.Credentials{Name: name, Password: password}, "")
	check(a, err)
	actor, err := a.service.Accounts.Authenticate(a.Context(), session.Token)
	check(a, err)
	return person{a, actor, session.Token}
}

// example gives the person the example exam, graded, and returns its address.
func (p person) example() string {
	p.Helper()
	job, err := p.service.CreateExample(p.Context(), p.actor)
	check(p, err)
	p.finish(job)
	return examAddress(job.ExamID, "")
}

func (p person) finish(job jobs.Job) {
	p.Helper()
	job, err := p.service.Jobs.Wait(p.Context(), p.actor, job.ExamID, job.ID, 10*time.Minute)
	if err != nil || job.State != jobs.Done {
		p.Fatalf("the job is %s: %v, %v", job.State, job.Error, err)
	}
}

func (p person) send(method, address, contentType string, body io.Reader, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequestWithContext(p.Context(), method, address, body)
	request.Header.Set("Accept", "text/html")
	request.Header.Set("Content-Type", contentType)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	if p.token != "" {
		request.AddCookie(&http.Cookie{Name: sessionCookie, Value: p.token})
	}
	reply := httptest.NewRecorder()
	p.handler.ServeHTTP(reply, request)
	return reply
}

const formType = "application/x-www-form-urlencoded"

// post sends pairs of name and value.
func (p person) post(address string, pairs ...string) *httptest.ResponseRecorder {
	form := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		form.Add(pairs[i], pairs[i+1])
	}
	return p.send(http.MethodPost, address, formType, strings.NewReader(form.Encode()))
}

// act posts a form that must succeed, and returns where it leads.
func (p person) act(address string, pairs ...string) string {
	p.Helper()
	return p.led(p.post(address, pairs...))
}

func (p person) led(reply *httptest.ResponseRecorder) string {
	p.Helper()
	if reply.Code != http.StatusSeeOther {
		p.Fatalf("status %d: %s", reply.Code, reply.Body)
	}
	return reply.Header().Get("Location")
}

func (p person) upload(address, name, content string) *httptest.ResponseRecorder {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", name)
	check(p, err)
	_, err = io.WriteString(file, content)
	check(p, err)
	check(p, form.Close())
	return p.send(http.MethodPost, address, form.FormDataContentType(), &body)
}

// see reads a page that must load and must hold each of the texts.
func (p person) see(address string, texts ...string) string {
	p.Helper()
	return expect(p, p.send(http.MethodGet, address, "", nil), http.StatusOK, texts...)
}

func expect(t testing.TB, reply *httptest.ResponseRecorder, status int, texts ...string) string {
	t.Helper()
	body := reply.Body.String()
	if reply.Code != status {
		t.Fatalf("status %d, want %d: %.3000s", reply.Code, status, body)
	}
	for _, text := range texts {
		if !strings.Contains(body, text) {
			t.Fatalf("%q is not in: %.6000s", text, body)
		}
	}
	return body
}

// workbookText prints the rows of one sheet of a downloaded workbook, by default the first.
func workbookText(t testing.TB, workbook, sheet string) string {
	t.Helper()
	book, err := excelize.OpenReader(strings.NewReader(workbook))
	check(t, err)
	rows, err := book.GetRows(cmp.Or(sheet, book.GetSheetName(0)))
	check(t, err)
	return fmt.Sprint(rows)
}
