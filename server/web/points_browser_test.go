package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"zhubi/grader"
	"zhubi/internal/lists"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/publishing"
	"zhubi/internal/service/scores"
)

const currentScore = `document.querySelector(".card.current [name=score]").value`

// ticks lists what is stored on each of a student's points, once all is saved.
func (m marker) ticks(student string) string {
	m.Helper()
	m.wait("true")
	return fmt.Sprint(lists.Map(m.teacher.score(m.exam, student, "1").Points, func(p grader.Point) float64 { return p.Earned }))
}

func TestMarkingByPointWithComments(t *testing.T) {
	m := newMarker(t, 6)
	first := m.text(currentStudent)
	m.keys("s")
	same(t, "the total after a tick", m.text(currentScore), "4")
	m.keys("ad")
	m.look("review-ticks")
	m.keys("p")
	m.keys("<b>and</b> 漏了有机物")
	m.keys(kb.Escape + "l")
	m.keys("意思对\r")
	same(t, "the ticks", m.ticks(first), "[0 2 2]")
	stored := m.teacher.score(m.exam, first, "1")
	same(t, "the remarks", stored.Comment+"|"+stored.Grounds, "<b>and</b> 漏了有机物|意思对")

	// A total after ticks is a total, and the points follow it.
	second := m.text(currentStudent)
	m.keys("s1p")
	m.see("<b>and</b> 漏了有机物")
	m.look("review-comment")
	m.keys(kb.ArrowDown + "\r")
	same(t, "a total's points", m.ticks(second), "[1 0 0]")
	same(t, "a picked comment", m.teacher.score(m.exam, second, "1").Comment, stored.Comment)

	// On its own page an answer shows its stored points, and no suggestion.
	third := m.text(currentStudent)
	m.open(m.exam + "/review/answers?q=1&student=" + third)
	m.click(".card.current .point-row:last-child .tick")
	m.click(".card.current [name=earned]")
	m.keys("3\r")
	m.see("这个得分点请输入 0 到 2 之间的分数")
	m.keys("1.5\r")
	same(t, "part of a point", m.ticks(third), "[1.5 0 2]")
	m.keys("u")
	same(t, "after undoing", m.ticks(third)+m.text(currentScore), "[2 0 0]2")
	m.lookOnPhone("review-phone-ticks")
	m.look("review-undone")

	m.colleague.act(m.exam+"/review/mark", m.colleague.markForm(m.exam, third, "1", "score", "6", "reason", "都答到了")...)
	m.open(m.exam + "/review/answers?q=1&student=" + third)
	m.wait(currentScore)
	m.keys("d\r")
	m.see("改动同事的评分，请写明理由")
	same(t, "without a reason", m.ticks(third), "[2 2 2]")
	m.keys("没提氧气\r")
	same(t, "with a reason", m.ticks(third), "[2 2 0]")
	m.follow("记录")
	m.see("理由：没提氧气", "得分点：2 / 2，2 / 2，0 / 2")

	m.open(m.exam + "/paper/question?q=1")
	m.wait(element(".way [name$=marks]"))
	m.text(`[...document.querySelectorAll(".way td [name$=marks]")].slice(0, 3).map((e, i) => e.value = [4, 1, 1][i])`)
	m.follow("保存")
	m.tab("/regrade")
	m.follow("预览分数变化")
	m.see("其中 2 份是按得分点评的")
	m.follow("采用新的分数")
	m.see("已重新评分")
	same(t, "rescaled", m.ticks(first)+m.ticks(second)+m.ticks(third), "[0 1 1][1 0 0][4 1 0]")

	if details := workbookText(t, m.teacher.see(m.exam+"/export/xlsx"), "明细"); !strings.Contains(details, stored.Comment) {
		t.Errorf("the workbook lacks the comment: %s", details)
	}
}

func TestSuggestionsFollowTheMarksAndAreAcceptedInOneStep(t *testing.T) {
	const students = 40
	m := newMarker(t, students)
	m.see("还需再评")
	read := 0
	for ; !strings.Contains(m.text(`document.getElementById("outlook").innerText`), "本题可以停了"); read++ {
		if read > students/2 {
			t.Fatal("the question is never settled")
		}
		m.keys("4\r")
	}
	m.see("建议分（现为 2）")
	same(t, "a suggestion on a later card", m.text(`[...document.querySelectorAll(".card [name=score]")].at(-1).value`), "4")
	m.look("review-settled")
	waiting := m.text(currentStudent)
	same(t, "before accepting", marks(m.teacher.score(m.exam, waiting, "1").Exam().Score), "2")

	m.press("o")
	m.see(fmt.Sprintf("改变了 %d 个分数", students-read), "全部复核完毕")
	accepted := m.teacher.score(m.exam, waiting, "1").Exam()
	same(t, "after accepting", fmt.Sprint(accepted.Score, " ", accepted.Status), "4 auto")
}

func TestASparePointStaysTickedAndStepsIn(t *testing.T) {
	m := newMarker(t, 1)
	exam := m.teacher.gradedExam("题号,题目,分值,参考答案\n1,写出森林的两个作用。,6,①涵养水源②防风固沙③净化空气（任答2点，每点3分）\n", "学号,1\n001,涵养水源，防风固沙，净化空气\n")
	m.exam = exam
	m.open(exam + "/review/answers?q=1&student=001")
	m.see("多答，超出满分的不计")
	m.keys("\r")
	same(t, "confirmed", m.ticks("001"), "[3 3 0]")
	m.look("review-spare")
	if own := m.teacher.see(exam + "/publish/preview?student=001"); !strings.Contains(own, "不再计分") || strings.Contains(own, "未得分") {
		t.Errorf("the student is told that a right point is wrong: %s", own)
	}
	m.open(exam + "/review/answers?q=1&student=001")
	m.wait(currentScore)
	m.keys("a")
	same(t, "the spare rows", m.text(`String(document.querySelectorAll(".spare").length)`), "0")
	m.keys("\r")
	same(t, "with the first cleared", m.ticks("001"), "[0 3 3]")
	same(t, "its reason", string(m.teacher.score(exam, "001", "1").Points[2].Reason), "teacher")
}

func TestAnAppealIsAnsweredByPoint(t *testing.T) {
	m := newMarker(t, 2)
	svc, ctx, id := m.teacher.service, m.Context(), idOf(m.exam)
	for _, student := range []string{"s00", "s01"} {
		m.teacher.act(m.exam+"/review/mark", m.teacher.markForm(m.exam, student, "1", "score", "2", "points", "0 2 0", "comment", "漏了氧气")...)
	}
	_, err := svc.Marking.Finalise(ctx, m.teacher.actor, id, marking.Waivers{Sample: true})
	check(t, err)
	expect(t, m.teacher.post(m.exam+"/publish", "appeals_until", time.Now().AddDate(0, 0, 3).Format(time.DateOnly), "expires_at", time.Now().AddDate(0, 1, 0).Format(time.DateOnly)), http.StatusOK)
	appeal := func(student string) {
		_, err := svc.Publishing.Appeal(ctx, m.teacher.actor, id, publishing.NewAppeal{Cell: scores.Cell{StudentID: student, QuestionID: "1"}, Reason: "写了氧气"})
		check(t, err)
		m.open(m.exam + "/publish/appeals")
	}

	appeal("s00")
	m.click(".point-row:last-child .tick")
	m.fill("[name=comment]", "还差一点")
	m.look("appeal-ticks")
	m.lookOnPhone("appeal-phone-ticks")
	m.click(".queued .primary")
	m.see("已改分：2 → 4")
	stored := m.teacher.score(m.exam, "s00", "1")
	same(t, "the mark", fmt.Sprint(m.ticks("s00"), stored.ByPoint, stored.Comment), "[0 2 2]true还差一点")

	appeal("s01")
	m.fill("[name=reply]", "没有写", "[name=comment]", "请对照课本")
	m.click(".queued .primary")
	m.see("维持原分")
	same(t, "a mark that stays", m.ticks("s01")+m.teacher.score(m.exam, "s01", "1").Comment, "[0 2 0]请对照课本")
}

func TestTickingThePointsOfAnotherReference(t *testing.T) {
	m := newMarker(t, 1)
	m.exam = m.teacher.gradedExam("题号,题目,分值,参考答案\n1,是否赞成修水库？说明理由。,4,①赞成（2分）②可以发电（2分）\n1,,,①反对（2分）②淹没村庄（1分）③鱼类减少（1分）\n",
		"学号,1\n001,赞成的人说可以发电，可我不这么看\n")
	m.open(m.exam + "/review/answers?q=1&student=001")
	before := m.text(currentScore)
	m.keys("id" + kb.Escape)
	same(t, "after giving up", m.text(currentScore)+m.text(`document.querySelector("[data-tick=KeyS]").parentElement.innerText.includes("发电")`), before+"true")
	m.keys("ias")
	m.look("review-other-way")
	m.keys("\r")
	same(t, "the ticks", m.ticks("001"), "[2 1 0]")
	m.open(m.exam + "/review/answers?q=1&student=001")
	m.see("淹没村庄")
	m.click(".other-way")
	m.keys("s\r")
	same(t, "back on the first", m.ticks("001"), "[0 2]")
}

func TestAPartsKeyTicksNoMorePointsThanItRewards(t *testing.T) {
	m := newMarker(t, 1)
	m.exam = m.teacher.gradedExam("题号,题目,分值,参考答案\n1,（1）树木靠什么吸水？（2分）（2）写出森林的两个作用。（4分）,6,（1）根毛（2）①涵养水源②防风固沙③净化空气④调节气候（任答2点，每点2分）\n",
		"学号,1\n001,（1）根毛（2）调节气候，存住雨水\n")
	m.teacher.see(m.exam+"/paper", "任答 2 点")
	m.open(m.exam + "/review/answers?q=1&student=001")
	m.wait(currentScore)
	m.keys("w")
	same(t, "the total, and the spare points", m.text(currentScore+` + " " + document.querySelectorAll(".spare").length`), "6 0")
	m.keys("\r")
	same(t, "the ticks", m.ticks("001"), "[2 2 0 0 2]")
}

func TestAReasonIsAskedForWhereOthersRelyOnTheScore(t *testing.T) {
	m := newMarker(t, 2)
	m.colleague.act(m.exam+"/review/mark", m.colleague.markForm(m.exam, "s00", "1", "score", "6")...)
	m.open(m.exam + "/review/answers?q=1&student=s00")
	m.wait(currentScore)
	m.click("取消评分")
	m.see("改动同事的评分，请写明理由")
	m.fill(".remarks [name=reason]", "请重看")
	m.click("取消评分")
	m.see("已取消人工评分", "改分理由：请重看")

	m.teacher.act(m.exam+"/review/mark", m.teacher.markForm(m.exam, "s01", "1", "score", "3")...)
	expect(t, m.teacher.post(m.exam+"/publish", "expires_at", time.Now().AddDate(0, 1, 0).Format(time.DateOnly)), http.StatusOK)
	m.open(m.exam + "/review/answers?q=1&student=s01")
	m.wait(currentScore)
	m.keys("4\r")
	m.see("改动已发布的分数，请写明理由")
	m.keys("加错了\r")
	m.see("改分理由：加错了")
}
