package web

import (
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"zhubi/internal/exam"
	"zhubi/internal/service/grading"
)

// class gives the person an exam with one written question, out of 6, and a student for each answer: s00, s01 and so on.
func (p person) class(answers ...string) string {
	p.Helper()
	sheet := "学号,题号,作答\n"
	for i, answer := range answers {
		sheet += fmt.Sprintf("s%02d,1,%s\n", i, answer)
	}
	return p.gradedExam("题号,题干,分值,参考答案\n1,简述光合作用的意义。,6,①制造有机物 ②把光能转化为化学能 ③释放氧气\n", sheet)
}

// gradedExam makes an exam from a paper and an answer sheet, and returns its address.
func (p person) gradedExam(paper, sheet string) string {
	p.Helper()
	address := strings.TrimSuffix(p.act("/exams", "title", "生物测验"), "/paper")
	p.led(p.upload(address+"/paper/upload", "题目.csv", paper))
	preview, err := url.Parse(p.led(p.upload(address+"/answers/upload", "作答.csv", sheet)))
	check(p, err)
	p.await(p.act(address+"/answers/import", "upload", preview.Query().Get("upload")), "评分完成")
	return address
}

// marksOf lists the marks of a class's first students, with - where there is none.
func (p person) marksOf(address string, students int) string {
	p.Helper()
	var given []string
	for i := range students {
		if score := p.score(address, fmt.Sprintf("s%02d", i), "1").Exam(); score.Status == exam.Teacher {
			given = append(given, marks(score.Score))
		} else {
			given = append(given, "-")
		}
	}
	return strings.Join(given, " ")
}

// save sends the form of the first card in some markup as the page's scripts do, with more pairs of name and value.
func (p person) save(address, markup string, status int, pairs ...string) (o outcome) {
	p.Helper()
	form := url.Values{}
	fields := regexp.MustCompile(`(?s)class="card-mark".*?</form>`).FindString(markup)
	for _, field := range regexp.MustCompile(`type="hidden" name="(\w+)" value="([^"]*)"`).FindAllStringSubmatch(fields, -1) {
		form.Set(field[1], html.UnescapeString(field[2]))
	}
	for i := 0; i < len(pairs); i += 2 {
		form.Set(pairs[i], pairs[i+1])
	}
	reply := p.send(http.MethodPost, address, formType, strings.NewReader(form.Encode()), "Zhubi-Script", "1")
	check(p, json.Unmarshal([]byte(expect(p, reply, status)), &o))
	return o
}

func same(t testing.TB, what, got, want string) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %q, want %q", what, got, want)
	}
}

func holds(t testing.TB, markup string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(markup, text) {
			t.Fatalf("%q is not in: %s", text, markup)
		}
	}
}

func TestACardChangesOnlyTheMarksThatItShows(t *testing.T) {
	a := newApp(t)
	teacher, colleague := a.user("王老师"), a.user("李老师")
	exam := teacher.class("释放氧气", "释放氧气", "释放氧气", "释放氧气", "释放氧气")
	teacher.act(exam+"/share", "user", "李老师", "access", "edit")
	mark := func(p person, student, score string) {
		p.act(exam+"/review/mark", p.markForm(exam, student, "1", "score", score)...)
	}
	mark(colleague, "s00", "1")
	mark(colleague, "s01", "3")
	mark(teacher, "s02", "2")
	mark(teacher, "s03", "3")

	page := teacher.see(exam+"/review?q=1&show=marked", "王老师 评分", "1 份由 李老师 评为 1 分", "1 份由 王老师 评为 2 分", "1 份由 李老师 评为 3 分", "1 份还没有人工评分")
	confirmed := teacher.save(exam+"/review/mark", page, http.StatusOK, "score", "3")
	same(t, "after confirming", teacher.marksOf(exam, 5)+fmt.Sprint(" act ", confirmed.Act), "1 3 2 3 - act 0")
	changed := teacher.save(exam+"/review/mark", confirmed.Card, http.StatusOK, "score", "4")
	same(t, "after changing", teacher.marksOf(exam, 5), "1 3 2 4 -")

	colleague.act(exam+"/review/mark", colleague.markForm(exam, "s03", "1", "score", "5", "reason", "应当给满")...)
	holds(t, teacher.save(exam+"/review/mark", changed.Card, http.StatusConflict, "score", "0").Card, "李老师 评分", `value="5"`)
	teacher.save(exam+"/review/undo", changed.Card, http.StatusConflict, "act", fmt.Sprint(changed.Act))
	same(t, "after a colleague's change", teacher.marksOf(exam, 5), "1 3 2 5 -")

	teacher.save(exam+"/review/mark", teacher.see(exam+"/review?q=1&show=all"), http.StatusOK, "score", "0")
	same(t, "after marking the rest", teacher.marksOf(exam, 5), "1 3 2 5 0")

	override := teacher.markForm(exam, "s00", "1", "score", "6")
	expect(t, teacher.post(exam+"/review/mark", override...), http.StatusUnprocessableEntity, "改动同事的评分，请写明理由")
	teacher.act(exam+"/review/mark", append(override, "reason", "漏看了一点")...)
	holds(t, teacher.save(exam+"/review/undo", "", http.StatusOK).Card, "李老师 评分", `value="1"`)
}

func TestAPhraseMustSaySomethingAndCanBeUndone(t *testing.T) {
	teacher := newApp(t).user("teacher")
	exam := teacher.class("让空气更清新", "制造有机物")
	question := func() grading.Question {
		rubric, err := teacher.service.Editing.Rubric(t.Context(), teacher.actor, idOf(exam), "1")
		check(t, err)
		return rubric.Question
	}
	original := question()
	accept := func(phrase string) *httptest.ResponseRecorder {
		return teacher.post(exam+"/review/phrase", "q", "1", "point", "释放氧气", "phrase", phrase)
	}
	for _, empty := range []string{"的", "气", "的，了", "因为所以", "可以进行", "没有", "不知道", "光合作用", "光合作用的意义。"} {
		expect(t, accept(empty), http.StatusUnprocessableEntity, "答错的学生也会写到")
	}
	undo := func(news string) {
		t.Helper()
		holds(t, teacher.save(exam+"/review/undo", "", http.StatusOK).News, news)
	}

	teacher.act(exam+"/review/mark", teacher.markForm(exam, "s00", "1", "score", "1")...)
	teacher.led(accept("让空气更清新"))
	teacher.led(accept("产氧"))
	teacher.act(exam+"/review/mark", teacher.markForm(exam, "s01", "1", "score", "2")...)
	undo("1 份作答")
	undo("撤销“产氧”")
	holds(t, question().References[0], "让空气更清新")
	undo("撤销“让空气更清新”")
	same(t, "the question and the marks", question().Version+teacher.marksOf(exam, 2), original.Version+"1 -")

	teacher.led(accept("产氧"))
	edited := question()
	edited.Text = "光合作用有什么意义？"
	_, err := teacher.service.Editing.SaveQuestion(t.Context(), teacher.actor, idOf(exam), edited)
	check(t, err)
	undo("“产氧”没有撤销")
	same(t, "the later edit", question().Text, edited.Text)
	undo("1 份作答")
	undo("没有可以撤销")
}

func TestARepeatedSaveIsDoneOnce(t *testing.T) {
	teacher := newApp(t).user("teacher")
	exam := teacher.class("释放氧气", "制造有机物")
	teacher.act(exam+"/review/mark", teacher.markForm(exam, "s00", "1", "score", "1")...)
	page := teacher.see(exam + "/review?q=1&show=unmarked")
	first := teacher.save(exam+"/review/mark", page, http.StatusOK, "score", "2", "once", "a")
	if again := teacher.save(exam+"/review/mark", page, http.StatusOK, "score", "2", "once", "a"); again != first || first.Act == 0 {
		t.Errorf("the first reply is %+v, and the second %+v", first, again)
	}
	for range 2 {
		holds(t, teacher.save(exam+"/review/undo", "", http.StatusOK, "once", "b").Card, "s01", "第1题", "参考答案")
	}
	same(t, "the marks", teacher.marksOf(exam, 2), "1 -")
}

func TestTheSpotCheckShowsTheReference(t *testing.T) {
	teacher := newApp(t).user("teacher")
	exam := strings.TrimSuffix(teacher.act("/exams", "title", "小测"), "/paper")
	teacher.led(teacher.upload(exam+"/paper/upload", "题目.csv", "题号,题干,分值,参考答案\n1,光合作用的场所是____。,2,叶绿体\n"))
	preview, err := url.Parse(teacher.led(teacher.upload(exam+"/answers/upload", "作答.csv", "学号,题号,作答\ns00,1,叶绿体\n")))
	check(t, err)
	teacher.await(teacher.act(exam+"/answers/import", "upload", preview.Query().Get("upload")), "评分完成")
	teacher.see(teacher.act(exam+"/finish/sample"), `<summary>参考答案</summary><p class="zb-written">叶绿体</p>`)
}

func TestAnAbsenceIsNotOfferedForMarking(t *testing.T) {
	teacher := newApp(t).user("teacher")
	exam := teacher.class("释放氧气", "缺考", "缺考")
	if page := teacher.see(exam+"/review?q=1&show=unmarked", "s00"); strings.Contains(page, "缺考") || !regexp.MustCompile(`机器评分\s+1<`).MatchString(page) {
		t.Error("absent students are listed or counted with the machine's scores")
	}
	if page := teacher.see(exam+"/review?q=1&show=all", "缺考或未选做"); strings.Count(page, `name="score"`) != 1 {
		t.Error("the absent students' card has a box for a score")
	}
	if page := teacher.see(exam+"/review?q=1&show=all", "其余 1 份机器都有把握"); !regexp.MustCompile(`全部\s+1<`).MatchString(page) {
		t.Error("absent students are counted among all the answers")
	}
	teacher.see(exam, "已收到 1 份作答，另有 2 份缺考")
	teacher.see("/exams", ">1 份<")
	teacher.see(exam+"/review/answers?student=s01", "<summary>补录分数</summary>")
	expect(t, teacher.post(exam+"/review/mark", teacher.markForm(exam, "s02", "1", "group", "absent", "score", "0")...), http.StatusUnprocessableEntity, "缺考的学生不能一起评分")
	teacher.act(exam+"/review/mark", teacher.markForm(exam, "s01", "1", "score", "4")...)
	same(t, "the marks", teacher.marksOf(exam, 3), "- 4 -")
	teacher.see(exam, "已收到 2 份作答，另有 1 份缺考")
	teacher.act(exam+"/answers/forget", "student", "s00")
	teacher.see(exam, "已收到 1 份作答，另有 1 份缺考")
}
