package web

import (
	"html"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"zhubi/internal/netguard"
	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/feed/feedtest"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store"
)

// newAppOnLoopback lets webhooks reach a test's own receiver.
func newAppOnLoopback(t *testing.T) *app {
	guard, err := netguard.Allowing([]string{"127.0.0.1"})
	check(t, err)
	svc := servicetest.Idle(t, store.Location{Folder: t.TempDir()}, service.Config{Guard: guard})
	servicetest.Work(t, svc)
	return appOn(t, svc)
}

func TestAnAdministratorMendsAWebhook(t *testing.T) {
	app, receiver := newAppOnLoopback(t), feedtest.NewReceiver(t)
	admin, teacher := app.user("admin", access.Admin), app.user("teacher")
	find := func(pattern, page string) string {
		return html.UnescapeString(regexp.MustCompile(pattern).FindString(page))
	}
	until := func(address, text string) {
		feedtest.Until(t, text, func() bool { return strings.Contains(admin.see(address), text) })
	}

	admin.see(webhooksAddress, "还没有推送地址")
	expect(t, teacher.post(webhooksAddress, "url", receiver.URL, "user", "teacher"), http.StatusForbidden)
	expect(t, admin.post(webhooksAddress, "url", "平台", "user", "teacher"), http.StatusUnprocessableEntity, "https://")
	created := expect(t, admin.post(webhooksAddress, "url", receiver.URL, "user", "teacher", "description", "<b>平台", "type", "exam.created"), http.StatusOK, "&lt;b&gt;平台", "1 种")
	secret, hook := find(`whsec_[^<]+`, created), find(webhooksAddress+`/\w+`, created)

	receiver.Refuse(http.StatusGone)
	teacher.choiceExam("测验", "s1,A,A")
	until(hook, "对方不再接收")
	lacks(t, admin.see(hook, "状态码 410", "启用并补发"), "whsec_")
	receiver.Reply(nil)
	admin.act(hook + "/control")
	until(hook, "已送达")
	admin.act(hook + "/test")
	if got := receiver.Accepted(); len(got) != 2 || got[0].Type != store.ExamCreated || slices.Contains(receiver.Signed(secret), false) {
		t.Errorf("the receiver has %+v, signed %v", got, receiver.Signed(secret))
	}
	lacks(t, admin.see(hook+"?failed=1", "状态码 410"), "已送达")

	admin.act(hook, "url", receiver.URL+"/new")
	admin.see(webhooksAddress, receiver.URL+"/new", "全部")
	expect(t, admin.post(hook+"/secret"), http.StatusOK, "whsec_")
	admin.act(hook + "/delete")
	admin.see(webhooksAddress, "还没有推送地址")

	expect(t, admin.post(webhooksAddress, "url", receiver.URL, "user", "teacher", "all_exams", "on"), http.StatusConflict, "管理员")
	hook = find(webhooksAddress+`/\w+`, expect(t, admin.post(webhooksAddress, "url", receiver.URL, "all_exams", "on", "backlog", "on"), http.StatusOK))
	until(hook, "已送达")
	admin.see(hook, "推送所有教师的考试")
}
