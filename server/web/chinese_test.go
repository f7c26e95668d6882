package web

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"zhubi/internal/service/access"
)

func TestRefusalsAndWorkbooksAreInChinese(t *testing.T) {
	a := newApp(t)
	admin, expert, viewer := a.user("管理员", access.Admin), a.user("专家", access.Expert), a.user("同事")
	exam := admin.choiceExam("测验", "001,A,A")
	admin.act(exam+"/share", "user", "同事", "access", "view")
	admin.act(exam+"/paper/settings", "ontology", "power-systems")
	admin.regrade(exam)
	preview := admin.act(exam + "/regrade")
	admin.await(preview, "采用新的分数")
	admin.await(admin.act(preview), "已重新评分")

	texts := []string{workbookText(t, admin.see(exam+"/export/xlsx"), "说明"), workbookText(t, admin.see(exam+"/paper/sheet"), "")}
	for _, reply := range []*httptest.ResponseRecorder{
		expert.post("/exams", "title", "测验"),
		viewer.post(exam+"/title", "title", "改名"),
		admin.post(exam+"/share", "user", "同事", "access", "x"),
		admin.post(exam+"/quizzes", "point", "甲"),
		admin.post("/design", "chains", strings.Repeat("长", 300)),
		admin.post(preview),
		admin.upload("/ontologies?kind=ontology", "本体.ttl", "@prefix : <http://example.org/> .\n, :b :c ."),
		admin.upload("/ontologies?kind=thesaurus", "词林.txt", "不是词林"),
		admin.upload(exam+"/paper/upload", "试卷", "PK\x03\x04坏了"),
	} {
		if reply.Code < http.StatusBadRequest {
			t.Fatalf("status %d", reply.Code)
		}
		_, page, _ := strings.Cut(reply.Body.String(), "</noscript>")
		texts = append(texts, regexp.MustCompile(`<[^>]*>`).ReplaceAllString(page, ""))
	}
	// Extensions and versions are not English.
	allowed, english := regexp.MustCompile(`\.[a-z]+|\([0-9a-f]+\)|Excel|Word|Moodle|TRUE|FALSE`), regexp.MustCompile(`[a-z]{3}|%!`)
	for _, text := range texts {
		if english.MatchString(allowed.ReplaceAllString(text, "")) {
			t.Errorf("English in: %s", text)
		}
	}
}
