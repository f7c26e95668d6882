package web

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"

	"zhubi/internal/service/access"
)

// try requests a route within an exam.
func (p person) try(r route, exam string, headers ...string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(r.pattern, " ")
	path = regexp.MustCompile(`:\w+`).ReplaceAllString(strings.Replace(path, "/exams/:exam", exam, 1), "x")
	return p.send(method, path, formType, strings.NewReader(""), headers...)
}

func TestEveryRouteRefusesThoseWithoutTheRight(t *testing.T) {
	a := newApp(t)
	owner, other, viewer, monitor := a.user("owner"), a.user("other", access.Admin), a.user("viewer"), a.user("monitor", access.Monitor)
	exam := owner.example()
	owner.act(exam+"/share", "user", "viewer", "access", "view")
	open := append([]string{"GET /login", "POST /login", "GET /setup", "POST /setup", "GET /result", "POST /result", "POST /result/picture", "POST /result/appeal"}, quizOpenRoutes()...)
	for _, r := range routes() {
		if r.public != slices.Contains(open, r.pattern) {
			t.Errorf("%s: public is %v", r.pattern, r.public)
		}
		refuses := func(who string, reply *httptest.ResponseRecorder, status int) {
			if reply.Code != status || status != http.StatusForbidden && strings.Contains(reply.Body.String(), "电力系统") {
				t.Errorf("%s gives %s the status %d, want %d and nothing of the exam", r.pattern, who, reply.Code, status)
			}
		}
		writes := strings.HasPrefix(r.pattern, "POST")
		if writes {
			refuses("another site", owner.try(r, exam, "Sec-Fetch-Site", "cross-site"), http.StatusForbidden)
			refuses("another site in an old browser", owner.try(r, exam, "Origin", "http://elsewhere.example"), http.StatusForbidden)
		}
		if r.public {
			continue
		}
		if to := a.visitor().led(a.visitor().try(r, exam)); !strings.HasPrefix(to, "/login") {
			t.Errorf("%s sends a visitor to %s", r.pattern, to)
		}
		refuses("a visitor's script", a.visitor().try(r, exam, "Zhubi-Script", "1"), http.StatusUnauthorized)
		if strings.Contains(r.pattern, "/:exam") {
			refuses("another teacher", other.try(r, exam), http.StatusNotFound)
			if r.access != "" {
				refuses("a viewer", viewer.try(r, exam), http.StatusForbidden)
			}
		}
		if r.role != "" {
			refuses("a user without the role", monitor.try(r, exam), http.StatusForbidden)
		}
		if strings.Contains(r.pattern, "/admin") {
			refuses("a teacher", owner.try(r, exam), http.StatusForbidden)
		}
	}
	owner.see(exam, "示例：电力系统分析", "780 份作答")
}

func TestSetUpAndSignIn(t *testing.T) {
	a := newApp(t)
	visitor := a.visitor()
	visitor.see("/login", "还没有管理员")
	token, err := a.service.Accounts.SetupToken(t.Context())
	check(t, err)
	visitor.see("/setup?token="+token, "创建第一个账号")
	expect(t, visitor.post("/setup", "token", "wrong", "name", "管理员", "password", password, "again", password), http.StatusUnauthorized, "初始化链接无效")
	expect(t, visitor.post("/setup", "token", token, "name", "管理员", "password", password, "again", "other"), http.StatusUnprocessableEntity, "不一致")
	visitor.act("/setup", "token", token, "name", "管理员", "password", password, "again", password)

	expect(t, visitor.post("/login", "name", "管理员", "password", "wrong"), http.StatusUnauthorized, "用户名或密码不正确")
	for next, want := range map[string]string{"/account": "/account", "//elsewhere.example": "/", `/\elsewhere.example`: "/", "/\t/elsewhere.example": "/", "https://elsewhere.example": "/"} {
		if got := visitor.act("/login", "name", "管理员", "password", password, "next", next); got != want {
			t.Errorf("next=%q leads to %q, want %q", next, got, want)
		}
	}
	reply := visitor.send(http.MethodPost, "/login", formType, strings.NewReader("name=管理员&password="+password), "X-Forwarded-Proto", "https")
	cookie := reply.Result().Cookies()[0]
	if !cookie.HttpOnly || !cookie.Secure || cookie.SameSite != http.SameSiteLaxMode {
		t.Errorf("the cookie is %v", cookie)
	}
	if policy := reply.Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
	admin := person{app: a, token: cookie.Value}
	admin.see("/exams", "欢迎使用朱笔")
	admin.see("/account", "修改密码")
	expect(t, admin.send(http.MethodGet, "/nowhere", "", nil), http.StatusNotFound, "没有这个页面")
	expect(t, admin.send(http.MethodGet, "/nowhere", "", nil, "Accept", "*/*"), http.StatusNotFound, "route_not_found")
	expect(t, admin.post("/exams", "title", " "), http.StatusUnprocessableEntity, "请填写名称")
	expect(t, admin.post("/exams", "title", "a\x00"), http.StatusUnprocessableEntity, "无法读取")
	expect(t, visitor.post("/login", "name", strings.Repeat("x", publicFormBytes)), http.StatusRequestEntityTooLarge)
	admin.act("/logout")
	if to := admin.led(admin.send(http.MethodGet, "/exams", "", nil)); to != "/login?next=%2Fexams" {
		t.Errorf("after signing out, the exams lead to %s", to)
	}
}
