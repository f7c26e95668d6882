package web

import (
	"errors"
	"html"
	"io/fs"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"zhubi/internal/modelstore/modeltest"
	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store/storetest"
)

func idOf(exam string) string { return strings.TrimPrefix(exam, "/exams/") }

// crawl follows a few links of each kind from an address, and fails on any that is broken.
func (p person) crawl(start string) (pages int) {
	p.Helper()
	links, seen, kinds := regexp.MustCompile(`(?:href|data-load)="(/[^"]*)"`), map[string]bool{}, map[string]int{}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		reply := p.send(http.MethodGet, queue[0], "", nil)
		body := reply.Body.String()
		if reply.Code == http.StatusSeeOther {
			body = `href="` + reply.Header().Get("Location") + `"`
		} else if pages++; reply.Code != http.StatusOK || strings.Contains(body, "ZgotmplZ") && strings.HasPrefix(body, "<!") {
			p.Errorf("%s: status %d: %.2000s", queue[0], reply.Code, body)
		}
		for _, link := range links.FindAllStringSubmatch(body, -1) {
			to := html.UnescapeString(link[1])
			if kind := regexp.MustCompile(`=[^&]*`).ReplaceAllString(to, ""); !seen[to] && kinds[kind] < 3 && !strings.Contains(to, "/export/") {
				seen[to], kinds[kind], queue = true, kinds[kind]+1, append(queue, to)
			}
		}
	}
	return pages
}

// oddExam has ids and names that mean something in an address or in markup.
func (p person) oddExam(title string) string {
	p.Helper()
	exam := strings.TrimSuffix(p.act("/exams", "title", title), "/paper")
	p.crawl(exam)
	p.led(p.upload(exam+"/paper/upload", "题目.csv", "题号,题干,分值,参考答案,知识点\n../a?b#c,<i>简述光合作用的意义,4,①制造有机物②释放氧气,<i>光合\n1+1,举一个例子,2,,<i>举例\n"))
	preview := p.led(p.upload(exam+"/answers/upload", "<i>.csv", "学号,姓名,班级,题号,作答\n"+
		"a/b&c,<i>甲,<i>一班,../a?b#c,<i>制造有机物</div>\na/b&c,<i>甲,<i>一班,1+1,<i>例如</h3>\n%2F,乙,,../a?b#c,缺考\n%2F,乙,,1+1,\n"))
	p.see(preview, "导入并评分")
	address, err := url.Parse(preview)
	check(p, err)
	p.await(p.act(exam+"/answers/import", "upload", address.Query().Get("upload")), "评分完成")
	return exam
}

// await reloads a page for as long as a browser would be told to.
func (p person) await(address string, texts ...string) string {
	p.Helper()
	for {
		if reply := p.send(http.MethodGet, address, "", nil); reply.Header().Get("Refresh") == "" {
			return expect(p, reply, http.StatusOK, texts...)
		}
	}
}

func TestNoLinkIsBrokenInAnyState(t *testing.T) {
	models, _ := modeltest.Tiny(t)
	a := appOn(t, servicetest.Idle(t, storetest.SQLite(t), service.Config{Model: modelhost.Config{Models: models}}))
	servicetest.Work(t, a.service)
	owner, viewer := a.user("owner", access.Admin), a.user("viewer")
	exam := owner.oddExam("<i>测验")
	owner.act(exam+"/share", "user", "viewer", "access", "view")
	if pages := owner.crawl("/"); pages < 50 {
		t.Errorf("only %d pages were reached", pages)
	}
	viewer.crawl(exam)
	for _, path := range []string{"", "/paper", "/answers", "/report", "/report/students", address("/review", "q", "../a?b#c", "show", "all"), address("/review/answers", "student", "a/b&c")} {
		if page := owner.await(exam+path, "&lt;i&gt;"); strings.Contains(regexp.MustCompile(`<i>(\d|答案|或)?</i>`).ReplaceAllString(page, ""), "<i>") {
			t.Errorf("a user's text became markup at %s", path)
		}
	}
	owner.see(address(exam+"/review/answers", "student", "a/b&c"), `<mark class="zb-right">`, "&lt;/div&gt;", "例如&lt;/h3&gt;", "未答到")

	expect(t, owner.post(exam+"/finish", "skip_sample", "on", "accept_unreviewed", "on"), http.StatusConflict, "1 份作答没有分数")
	owner.act(exam+"/review/mark", owner.markForm(exam, "a/b&c", "1+1", "score", "２")...)
	owner.act(exam+"/finish", "skip_sample", "on", "accept_unreviewed", "on")
	owner.crawl(exam)
	expect(t, owner.post(exam+"/review/mark", owner.markForm(exam, "a/b&c", "1+1", "score", "1")...), http.StatusConflict, "已定稿")
	owner.act(exam + "/finish/reopen")
	owner.act(exam+"/answers/forget", "student", "a/b&c")
	owner.crawl(exam)
	owner.act(exam + "/delete")
	expect(t, owner.send(http.MethodGet, exam, "", nil), http.StatusNotFound)
}

func (p person) score(exam, student, question string) scores.Score {
	p.Helper()
	score, err := p.service.Scores.Get(p.Context(), p.actor, idOf(exam), scores.Cell{StudentID: student, QuestionID: question})
	check(p, err)
	return score
}

func (p person) markForm(exam, student, question string, more ...string) []string {
	return append([]string{"student", student, "q", question, "version", strconv.FormatInt(p.score(exam, student, question).Version, 10)}, more...)
}

func TestAMarkIsNeverMisreadOrOverwrittenUnseen(t *testing.T) {
	teacher := newApp(t).user("teacher")
	exam := teacher.oddExam("测验")
	for _, bad := range []string{"", "两分", "NaN", "-1", "2.5", "1,000", "1e0", "1.2.5"} {
		expect(t, teacher.post(exam+"/review/mark", teacher.markForm(exam, "a/b&c", "1+1", "score", bad)...), http.StatusUnprocessableEntity)
	}
	stale := teacher.markForm(exam, "a/b&c", "1+1", "score", "2")
	teacher.act(exam+"/review/mark", teacher.markForm(exam, "a/b&c", "1+1", "score", "1.25")...)
	expect(t, teacher.post(exam+"/review/mark", stale...), http.StatusConflict, "没有保存")
	if got := teacher.score(exam, "a/b&c", "1+1").Exam().Score; got != 1.25 {
		t.Errorf("the score is %v, want 1.25", got)
	}
	teacher.act(exam+"/review/mark", teacher.markForm(exam, "a/b&c", "1+1", "remove", "1", "score", "1.25")...)
	teacher.see(address(exam+"/review/history", "student", "a/b&c", "q", "1+1"), "人工评分", "取消评分", "1.25")
	// Undoing from another question's page brings the answer, with its own question.
	holds(t, teacher.save(exam+"/review/undo", "", http.StatusOK, "asked", "../a?b#c").Card, "举一个例子", `value="1.25"`)
}

func TestANumberIsReadAsItWasMeant(t *testing.T) {
	for text, want := range map[string]float64{"0。5": 0.5, "0,5": 0.5, "０．５": 0.5, "1，25": 1.25, "2｡5": 2.5, ".5": 0.5, "3.": 3, "12": 12} {
		if got, err := parseNumber(text, "分数"); err != nil || got != want {
			t.Errorf("%s is read as %v, want %v: %v", text, got, want, err)
		}
	}
	pages, err := fs.Glob(embedded, "templates/*.html")
	parts, partsErr := fs.Glob(embedded, "templates/parts/*.html")
	check(t, errors.Join(err, partsErr))
	for _, name := range append(pages, parts...) {
		if markup, err := embedded.ReadFile(name); err != nil || strings.Contains(string(markup), `type="number"`) {
			t.Errorf("%s has a number field, which reads 0。5 as 5: %v", name, err)
		}
	}
}

func TestTheReportFollowsMarksAndRecallsEarlierExams(t *testing.T) {
	a := newApp(t)
	teacher := a.user("teacher")
	a.user("other").oddExam("别人的考试")
	first, second := teacher.oddExam("第一次测验"), teacher.oddExam("第二次测验")
	student := address("/report/student", "id", "a/b&c")
	teacher.await(first+student, "等待老师评分")
	teacher.act(first+"/review/mark", teacher.markForm(first, "a/b&c", "../a?b#c", "score", "3")...)
	teacher.act(first+"/review/mark", teacher.markForm(first, "a/b&c", "1+1", "score", "1.5")...)
	if page := teacher.await(first+student, "4.5<small> / 6 分"); strings.Contains(page, "以往的考试") {
		t.Error("the first exam recalls a later one")
	}
	if page := teacher.await(second+student, "第一次测验", "75%"); strings.Contains(page, "别人的考试") {
		t.Error("another teacher's exam is recalled")
	}
	// A report by a model that the pages do not offer opens, and can be made again by the default.
	job, err := teacher.service.Reports.Diagnose(t.Context(), teacher.actor, strings.TrimPrefix(second, "/exams/"), "hocdf")
	check(t, err)
	teacher.finish(job)
	teacher.see(second+"/report", "考试分析报告")
	teacher.see(second+"/report/settings", "hocdf", "改用默认模型")
	teacher.await(teacher.act(second+"/report/model"), "考试分析报告")
	if strings.Contains(teacher.see(second+"/report/settings"), "诊断模型") {
		t.Error("a model is offered besides the default")
	}
}

func TestEveryTemplateIsAcceptedAsDownloaded(t *testing.T) {
	admin := newApp(t).user("admin", access.Admin)
	exam := strings.TrimSuffix(admin.act("/exams", "title", "模板"), "/paper")
	upload := func(name, to string) string {
		reply := admin.upload(to, name+".xlsx", admin.see("/templates/"+name))
		return admin.led(reply)
	}
	admin.see(upload("questions", exam+"/paper/upload"), "共 3 道题", "单选", "填空", "释放氧气")
	admin.see(upload("roster", exam+"/answers/roster"), "示例学生02")
	admin.see(upload("answers", exam+"/answers/upload"), "第3题的作答（自动）", "<dd>6</dd>")
	upload("bank", exam+"/report/bank")
	admin.see(upload("results", exam+"/report/bank/results"), "2 道题", "2 名学生")
	admin.see(upload("terms", "/ontologies?kind=ontology"), "5 个概念")
	admin.see(admin.act("/exams", "title", "副本", "from", idOf(exam)), "共 3 道题")
}
