package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"zhubi/internal/service/access"
)

func TestNobodyIsGivenWhatTheyCannotUse(t *testing.T) {
	a := newApp(t)
	admin := a.user("admin", access.Admin)
	a.user("expert", access.Expert)
	a.user("gone")
	exam := strings.TrimSuffix(admin.act("/exams", "title", "测验"), "/paper")
	admin.act(exam+"/share", "user", "gone", "access", "view")
	admin.act("/admin/users/change", "name", "gone", "role", "teacher", "disabled", "on")
	for user, why := range map[string]string{"expert": "没有教师角色", "gone": "已停用", "admin": "自己的考试"} {
		expect(t, admin.post(exam+"/share", "user", user, "access", "edit"), http.StatusConflict, why)
	}
	admin.see(admin.act(exam+"/share", "user", "gone"), "只有你能看到")
	expect(t, admin.post("/admin/keys", "name", "平台", "user", "gone"), http.StatusConflict, "已停用")
}

func TestAnyExamCanBeCopiedFromAnyPage(t *testing.T) {
	teacher := newApp(t).user("teacher")
	for n := range listedExams + 1 {
		teacher.act("/exams", "title", fmt.Sprint("测验", n))
	}
	for _, page := range []string{"/exams", "/exams?page=2"} {
		if got := strings.Count(teacher.see(page), "复制："); got != listedExams+1 {
			t.Errorf("%s offers %d exams to copy", page, got)
		}
	}
}
