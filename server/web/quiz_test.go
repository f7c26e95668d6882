package web

import (
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"zhubi/internal/service/exams"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/quizzes"
)

func quizOpenRoutes() []string {
	return []string{"GET /quiz", "POST /quiz", "POST /quiz/start", "POST /quiz/answer"}
}

const quizReference = "叶绿体吸收光能"

// examOf makes an exam with a question for each list of knowledge points, and returns its address.
func (p person) examOf(model grading.Question, points ...string) string {
	p.Helper()
	var questions []grading.Question
	for i, names := range points {
		model.ID, model.KnowledgePoints = string(rune('1'+i)), strings.Fields(names)
		questions = append(questions, model)
	}
	created, err := p.service.Exams.Create(p.Context(), p.actor, exams.NewExam{Title: "题库", Questions: questions})
	check(p, err)
	return examAddress(created.ID, "")
}

func found(t testing.TB, pattern, page string) string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(page)
	if match == nil {
		t.Fatalf("%s is not in: %.3000s", pattern, page)
	}
	return html.UnescapeString(match[1])
}

func TestAStudentTakesAQuizByLink(t *testing.T) {
	a := newApp(t)
	teacher, student := a.user("teacher"), a.visitor()
	exam := teacher.examOf(grading.Question{Text: "简述<b>光合作用</b>的开端。", MaxScore: 2, References: []string{quizReference}}, "光合作用", "光合作用")
	expect(t, teacher.post(exam+"/quizzes", "title", "小测"), http.StatusUnprocessableEntity, "至少选择一个知识点")
	for _, show := range []string{"", "on"} {
		quiz := teacher.act(exam+"/quizzes", "title", "小测", "point", "光合作用", "show", show)
		teacher.see(quiz, "还没有学生")
		expect(t, teacher.post(quiz+"/links"), http.StatusUnprocessableEntity, "请选择班级")
		issued := expect(t, teacher.post(quiz+"/links", "typed", "学号\t姓名\r\n\r\n0/1　示例甲 1班\n002\t\t2班"), http.StatusOK, "2 条链接", "示例甲", "002")
		token := found(t, `http://example.com/quiz#(zq_\w+)`, issued)
		expect(t, teacher.post(quiz+"/links", "typed", "0/1"), http.StatusOK, "1 名学生的链接仍然有效")
		open := func(texts ...string) string {
			t.Helper()
			return expect(t, student.post("/quiz", "token", token), http.StatusOK, texts...)
		}
		open("开始测验", "示例甲")
		teacher.see(quiz, "未开始 2 人")
		student.act("/quiz/start", "token", token)
		for _, answer := range []string{"<script>x</script>", `<img src="photo.jpg">`} {
			page := open("简述&lt;b&gt;光合作用")
			if strings.Contains(page, "叶绿体") {
				t.Fatalf("the question shows its reference: %s", page)
			}
			question := found(t, `name="question" value="(.*?)"`, page)
			expect(t, student.post("/quiz/answer", "token", token, "question", question), http.StatusUnprocessableEntity, "还没有作答")
			student.act("/quiz/answer", "token", token, "question", question, "answer", answer)
			student.act("/quiz/answer", "token", token, "question", question, "answer", answer)
			expect(t, student.post("/quiz/answer", "token", token, "question", question, "answer", quizReference), http.StatusConflict, "不能修改")
		}
		student.act("/quiz/start", "token", token)
		if page := open("测验完成", "待老师评分"); strings.Contains(page, quizReference) != (show != "") || strings.Contains(page, "<script>") {
			t.Errorf("with show=%q the result is: %s", show, page)
		}

		attempt := quiz + "/attempt?student=0%2F1"
		page := teacher.see(attempt, "&lt;script&gt;", "待评分", quizReference)
		unscored := found(t, `(?s).*name="question" value="(.*?)"`, page)
		teacher.act(quiz+"/attempt/mark", "student", "0/1", "question", unscored, "version", "1", "score", "０")
		open("未掌握")
		teacher.see(quiz, "已完成 1 人", "掌握情况")
		teacher.see(quiz+"/export/csv", "光合作用,光合作用（掌握概率）", "0/1,示例甲,1班,已完成,2,", ",未掌握,0.", "题 0 分", "002,,2班,未开始,0,0,,,,")
		teacher.see(quiz+"/export/xlsx", "PK")
		teacher.act(quiz+"/attempt/revoke", "student", "0/1")
		expect(t, student.post("/quiz", "token", token), http.StatusNotFound, "请向老师索取新的链接")
		teacher.act(quiz+"/attempt/delete", "student", "0/1")
		teacher.see(quiz, "已完成 0 人")
		teacher.see(teacher.act(quiz+"/delete"), "新建测验")
	}
}

func TestThePanelSaysWhetherAPaperCanDiagnose(t *testing.T) {
	teacher := newApp(t).user("teacher")
	choice := grading.Question{Text: "选出正确的一项。\nA. 甲\nB. 乙", MaxScore: 1, References: []string{"B"}}
	lacking := teacher.examOf(choice, "通分", "通分 约分")
	teacher.see(lacking, lacking+"/check/panel")
	teacher.see(lacking+"/check/panel", "有盲区", "再加 1 道题")
	teacher.see(lacking+"/check", "△ 约分", "建议增加的题目", "分不开的情况")
	complete := teacher.examOf(choice, "通分", "通分 约分", "约分")
	teacher.see(complete+"/check/panel", "能诊断")
	teacher.see(complete+"/check/shortest", "只用这 2 道题", "第1题", "第3题")
	mostly := teacher.examOf(choice, "通分", "通分", "约分", "约分", "")
	teacher.see(mostly+"/check/panel", "✓ 能诊断", "5 道题中的 4 道（5 分中的 4 分）")
	barely := teacher.examOf(choice, "通分", "", "", "")
	for _, path := range []string{"/check", "/check/panel"} {
		teacher.see(barely+path, "△ 只覆盖部分题目", "4 道题中的 1 道（4 分中的 1 分）")
	}
	for _, exam := range []string{teacher.examOf(choice, ""), teacher.examOf(choice)} {
		for _, path := range []string{"/check", "/check/panel", "/quizzes"} {
			teacher.see(exam+path, "还没有知识点")
		}
	}
}

func TestDesignReadsPrerequisitesHoweverTheyAreTyped(t *testing.T) {
	teacher := newApp(t).user("teacher")
	teacher.see("/design", "data-structures")
	design := func(pairs ...string) string {
		t.Helper()
		return expect(t, teacher.post("/design", pairs...), http.StatusOK)
	}
	want := design("chains", "甲 > 乙、丙 > 丁")
	if !strings.Contains(want, "<dt>可能的掌握情况</dt><dd>6</dd>") || !strings.Contains(want, "<dt>最少题数</dt><dd>2</dd>") {
		t.Errorf("a diamond gives: %s", want)
	}
	for _, chains := range []string{"甲→乙，丙→丁", "\r\n甲 -> 乙\r\n甲＞丙\r\n\r\n乙；丙 ——》 丁 "} {
		if design("chains", chains) != want {
			t.Errorf("%q is read otherwise", chains)
		}
	}
	found(t, `掌握情况</dt><dd>(3)</dd>`, design("source", "ontology", "ontology", "data-structures", "points", "线性表、栈和队列"))
	sheet := teacher.upload("/design?source=sheet", "h.csv", "先修知识点,知识点\n甲,乙\n甲,丙\n乙,丁\n丙,丁\n")
	if expect(t, sheet, http.StatusOK) != want {
		t.Error("the same links give another design from a sheet")
	}
	expect(t, teacher.post("/design", "chains", " "), http.StatusUnprocessableEntity, "没有可用的知识点")
	expect(t, teacher.post("/design", "chains", "甲 > 乙 > 甲"), http.StatusUnprocessableEntity, "甲")
	expect(t, teacher.post("/design", "chains", strings.Repeat("甲、", 200)+">"+strings.Repeat("乙、", 200)), http.StatusUnprocessableEntity, "太多")
}

func TestAQuizSaysWhatItLeavesOut(t *testing.T) {
	teacher := newApp(t).user("teacher")
	exam := strings.TrimSuffix(teacher.act("/exams", "title", "题库"), "/paper")
	teacher.led(teacher.upload(exam+"/paper/upload", "题目.csv", "题号,题干,分值,参考答案,知识点\n1,第一题,1,A,甲\n2,第二题,1,A,乙、丙\n3,,1,A,甲\n4,,1,A,丁\n"))
	teacher.see(teacher.act(exam+"/quizzes", "title", "自测", "point", "甲", "point", "乙"), "知识点 乙 不会被诊断", "第 3 题没有题干", "</span>1 道题")
	expect(t, teacher.post(exam+"/quizzes", "title", "自测", "point", "丁"), http.StatusUnprocessableEntity, "第 4 题没有题干")

	// A platform may have the stems itself, but then it cannot hand out links.
	platform, err := teacher.service.Quizzes.Create(t.Context(), teacher.actor, idOf(exam), quizzes.NewQuiz{Title: "平台"})
	check(t, err)
	expect(t, teacher.post(exam+"/quizzes/"+platform.ID+"/links", "typed", "s1"), http.StatusUnprocessableEntity, "第 3, 4 题没有题干")
}
