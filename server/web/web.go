// Package web is the teacher's app: pages in Simplified Chinese over [service.Service], with no rules of their own.
//
// # Adding a page
//
// Write a handler that takes a [visit] and ends in its page, fragment or redirect method, or returns an error. List it
// in a function like startRoutes, and that function in routes. Put its markup in templates/NAME.html, which defines
// "title" and "main" and finds the handler's value in .Data; what templates/parts defines is known to every page. For a
// tab, add a line to examTabs or siteTabs. Every page loads all the scripts and stylesheets in static.
//
// The content security policy allows no inline script or style. static/forms.js has the attributes that stand in for them.
//
// # Marking
//
// A page with a [deck] marks without loading again. static/review.js turns keys into the acts of marking.js, which show at
// once and wait their turn in saves.js. The reply to each is an [outcome], with its card drawn afresh.
package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/gin-gonic/gin"

	"zhubi/internal/service"
	"zhubi/internal/service/access"
)

// route is one address, with who may use it. By default that is anyone who has signed in.
type route struct {
	// pattern is a method and a path, such as "GET /exams/:exam".
	pattern string
	handle  func(*visit) error
	public  bool
	role    access.Role
	// server marks what concerns the whole server, so that the role is checked with [access.Actor.RequireServer].
	server bool
	// access is needed to the exam or course in the path, which the visit then holds. The default is [access.CanView].
	access access.Access
	// desk marks an assigned marker's routes, which need a duty on the question in the query, and no access to the exam.
	desk bool
	// upload lets the form hold a file.
	upload bool
}

func routes() []route {
	return slices.Concat(
		accountRoutes(),
		startRoutes(),
		examRoutes(),
		paperRoutes(),
		questionRoutes(),
		answerRoutes(),
		studentRoutes(),
		reviewRoutes(),
		markersRoutes(),
		deskRoutes(),
		regradeRoutes(),
		reportRoutes(),
		finishRoutes(),
		pictureRoutes(),
		publishRoutes(),
		ontologyRoutes(),
		packRoutes(),
		adminRoutes(),
		webhookRoutes(),
		schoolRoutes(),
		modelRoutes(),
		llmRoutes(),
		secondRoutes(),
		designRoutes(),
		quizRoutes(),
		courseRoutes(),
	)
}

// tab is a link in a row of navigation. It is the current one on its own path and on those below it.
type tab struct {
	Text, Path string
	// Step numbers the tabs that a teacher goes through in order.
	Step int
	// roles are those who see one of siteTabs.
	roles []access.Role
	// server is as for a route.
	server bool
	// wanted, if set, says whether one of examTabs is of any use on a screen.
	wanted func(screen) bool
}

func (t tab) shownTo(a access.Actor) bool {
	return slices.ContainsFunc(t.roles, func(role access.Role) bool {
		return t.server && a.RequireServer(role) == nil || !t.server && a.Is(role)
	})
}

func siteTabs() []tab {
	return []tab{
		{Text: "我的考试", Path: "/exams", roles: []access.Role{access.Teacher}},
		{Text: "我的课程", Path: "/courses", roles: []access.Role{access.Teacher}},
		{Text: "测验设计", Path: "/design", roles: []access.Role{access.Teacher}},
		{Text: "领域本体", Path: "/ontologies", roles: []access.Role{access.Teacher, access.Expert}},
		{Text: "用户与密钥", Path: "/admin", roles: []access.Role{access.Admin}},
		{Text: "学校", Path: "/schools", roles: []access.Role{access.ServerOperator}},
		{Text: "大模型", Path: llmAddress, roles: []access.Role{access.Admin}},
		{Text: "语义模型", Path: modelAddress, roles: []access.Role{access.Admin}, server: true},
	}
}

// examTabs have paths below their exam's.
func examTabs() []tab {
	return []tab{
		{Text: "概览", Path: ""},
		{Text: "试卷", Path: "/paper", Step: 1},
		{Text: "作答", Path: "/answers", Step: 2},
		{Text: "复核", Path: "/review", Step: 3},
		{Text: "重新评分", Path: "/regrade", Step: 4},
		{Text: "分析报告", Path: "/report", Step: 5},
		{Text: "定稿导出", Path: "/finish", Step: 6},
		{Text: "发回学生", Path: "/publish"},
		{Text: "大模型", Path: "/second", wanted: screen.hasSecondMarker},
		{Text: "多人阅卷", Path: "/markers"},
		{Text: "自适应测验", Path: "/quizzes"},
	}
}

// site is what all visits share.
type site struct {
	service *service.Service
	views   *views
	origins *http.CrossOriginProtection
}

// Pages returns what adds the pages to a server's engine.
func Pages(svc *service.Service) func(*gin.Engine) error {
	return func(engine *gin.Engine) error { return mount(engine, svc) }
}

func mount(engine *gin.Engine, svc *service.Service) error {
	views, err := loadViews()
	if err != nil {
		return err
	}
	s := &site{svc, views, http.NewCrossOriginProtection()}
	engine.GET("/static/*file", views.serveAsset)
	for _, r := range routes() {
		method, path, _ := strings.Cut(r.pattern, " ")
		engine.Handle(method, path, s.handler(r))
	}
	// A person who mistypes an address gets a page; a program still gets the API's reply.
	lost := s.handler(route{public: true, handle: func(*visit) error { return noPage() }})
	engine.Use(func(c *gin.Context) {
		if c.FullPath() == "" && strings.Contains(c.GetHeader("Accept"), "text/html") {
			lost(c)
			c.Abort()
		}
	})
	return nil
}
