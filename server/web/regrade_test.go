package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
)

// choiceExam has two questions with the key A, on the points 甲 and 乙, and a student for each row of answers.
func (p person) choiceExam(title string, rows ...string) string {
	p.Helper()
	exam := strings.TrimSuffix(p.act("/exams", "title", title), "/paper")
	p.led(p.upload(exam+"/paper/upload", "题目.csv", "题号,题干,分值,参考答案,题型,知识点\n1,第一题,2,A,单选,甲\n2,第二题,2,A,单选,乙\n"))
	p.importAnswers(exam, "学号,第1题,第2题\n"+strings.Join(rows, "\n"))
	return exam
}

func (p person) importAnswers(exam, sheet string) {
	p.Helper()
	preview, err := url.Parse(p.led(p.upload(exam+"/answers/upload", "作答.csv", sheet)))
	check(p, err)
	p.await(p.act(exam+"/answers/import", "upload", preview.Query().Get("upload")), "评分完成")
}

func (p person) regrade(exam string, scope ...string) {
	p.Helper()
	preview := p.act(exam+"/regrade", scope...)
	p.await(preview, "采用新的分数")
	p.await(p.act(preview), "已重新评分")
}

func (p person) rekey(exam, question, key string) {
	p.Helper()
	q := p.rubric(exam, question).Question
	q.References = []string{key}
	_, err := p.service.Editing.SaveQuestion(p.Context(), p.actor, idOf(exam), q)
	check(p, err)
}

func lacks(t testing.TB, page string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if at := strings.Index(page, text); at >= 0 {
			t.Errorf("%q is in: %.300s", text, page[max(0, at-100):])
		}
	}
}

func TestPagesSayThatAnEditIsWaiting(t *testing.T) {
	teacher := newApp(t).user("teacher")
	exam := teacher.choiceExam("测验", "s1,A,A", "s2,B,B")
	teacher.rekey(exam, "1", "B")
	teacher.rekey(exam, "2", "B")
	const waiting = "改过，但还没有重新评分"
	pages := []string{exam + "/report", exam + "/report/student?id=s1", exam + "/quizzes", exam + "/export/report.html",
		teacher.led(teacher.upload(exam+"/answers/upload", "补交.csv", "学号,第1题,第2题\ns3,A,B"))}
	teacher.see(exam+"/regrade", "只评第2题")
	teacher.regrade(exam, "q", "2")
	if first, second := teacher.score(exam, "s2", "1").Exam().Score, teacher.score(exam, "s2", "2").Exam().Score; first != 0 || second != 2 {
		t.Errorf("regrading the second question gave %v and %v", first, second)
	}
	for _, page := range pages {
		teacher.await(page, waiting)
	}
	teacher.regrade(exam)
	for _, page := range pages {
		lacks(t, teacher.await(page), waiting)
	}
}

func TestAPreviewEndsWithAMarkThatItLearntFrom(t *testing.T) {
	teacher := newApp(t).user("teacher")
	exam := teacher.choiceExam("测验", "s1,A,A", "s2,B,B")
	teacher.act(exam+"/review/mark", teacher.markForm(exam, "s2", "1", "score", "1")...)
	preview := teacher.act(exam + "/regrade")
	teacher.await(preview, "采用新的分数")
	teacher.act(exam+"/review/mark", teacher.markForm(exam, "s2", "1", "remove", "1")...)
	lacks(t, teacher.see(preview, "请重新预览"), "采用新的分数")
	expect(t, teacher.post(preview), http.StatusConflict, "请重新预览")
}

func TestAnEarlierExamsWeakPointsGoWithItsScores(t *testing.T) {
	teacher := newApp(t).user("teacher")
	first, second := teacher.choiceExam("第一次", "s1,A,B", "s2,B,B"), teacher.choiceExam("第二次", "s1,A,A")
	const student, outdated = "/report/student?id=s1", "分数改过"
	teacher.await(first + student)
	teacher.act(first+"/title", "title", "第一次测验")
	lacks(t, teacher.await(second+student, "第一次测验"), outdated)
	teacher.act(first+"/review/mark", teacher.markForm(first, "s1", "2", "score", "2")...)
	teacher.await(second+student, outdated)
	teacher.await(first + student)
	lacks(t, teacher.await(second+student, "第一次测验"), outdated)
}

func TestAFinalReportHasNothingLeftToReview(t *testing.T) {
	teacher := newApp(t).user("teacher")
	exam := teacher.choiceExam("测验", "s1,A,A", "s2,B,B")
	// An answer whose mark is removed goes back to review.
	teacher.act(exam+"/review/mark", teacher.markForm(exam, "s1", "1", "score", "1")...)
	teacher.act(exam+"/review/mark", teacher.markForm(exam, "s1", "1", "remove", "1")...)
	teacher.await(exam+"/report/student?id=s1", "这不是最终成绩")
	teacher.act(exam+"/finish", "skip_sample", "on", "accept_unreviewed", "on")
	for _, page := range []string{"", "/report", "/report/student?id=s1", "/export/report.html"} {
		lacks(t, teacher.await(exam+page), "这不是最终成绩", "尚未定稿", "待复核", "需要复核")
	}
	if about := workbookText(t, teacher.see(exam+"/export/report.xlsx"), "说明"); !strings.Contains(about, "0 份需复核") || !strings.Contains(about, "1 份机器没有把握的作答直接采用") {
		t.Errorf("the workbook says %s", about)
	}
	teacher.act(exam + "/finish/reopen")
	teacher.await(exam+"/report", "1 份自动评分需要复核")
}
