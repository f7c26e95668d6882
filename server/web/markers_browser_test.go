package web

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"zhubi/internal/service/access"
)

// staff is an exam's owner and two colleagues, each in a browser of their own.
type staff struct {
	owner             person
	exam              string
	lead, first, next *chromium
}

const staffsAnswers = 8

func newStaff(t *testing.T) staff {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	a := newApp(t)
	s := staff{owner: a.user("王老师", access.Admin)}
	a.user("李老师")
	a.user("张老师")
	signIn := func(name string) *chromium {
		c := newChromium(t, a)
		c.open("/login")
		c.fill("[name=name]", name, "[name=password]", password)
		c.follow("登录")
		return c
	}
	s.lead, s.first, s.next = signIn("王老师"), signIn("李老师"), signIn("张老师")
	return s
}

// assign gives the question of a new class to both colleagues, who open their desks.
func (s *staff) assign(mode string, fields ...string) {
	s.lead.Helper()
	s.lead.open(s.exam)
	s.lead.tab("/markers")
	for _, box := range []string{"[name=q]", `[name=marker][value="李老师"]`, `[name=marker][value="张老师"]`, "[value=" + mode + "]"} {
		s.lead.click("#assign " + box)
	}
	s.lead.fill(fields...)
	s.lead.follow("#assign button")
	for _, c := range []*chromium{s.first, s.next} {
		c.open("/exams")
		c.follow("去评卷")
	}
}

// answers lists the numbers in the answers on the page's cards.
func (c *chromium) answers() []string {
	c.Helper()
	return strings.Fields(c.text(`[...document.querySelectorAll(".card .zb-written")].map((e) => e.textContent.match(/(\d+) 克/)[1]).join(" ")`))
}

// give types a score once a card is ready for it.
func (c *chromium) give(keys string, times int) {
	c.Helper()
	for range times {
		c.wait(`document.querySelector(".card.current") !== null`)
		c.keys(keys + "\r")
	}
	c.wait(`!document.querySelector("[data-state=saving]")`)
}

func (c *chromium) neverSees(texts ...string) {
	c.Helper()
	for _, text := range texts {
		if strings.Contains(c.text(`document.querySelector("main").innerHTML`), text) {
			c.Errorf("the page has %q", text)
		}
	}
}

func TestSeveralMarkersInBrowsers(t *testing.T) {
	s := newStaff(t)
	answers := make([]string, staffsAnswers)
	for i := range answers {
		answers[i] = fmt.Sprintf("制造有机物，每天有 %d 克", i+1)
	}
	for name, flow := range map[string]func(*testing.T, staff){"sharing out": sharingOut, "double marking": doubleMarking, "with the machine": markingWithTheMachine,
		"the owner as a marker": ownerMarksBlind} {
		t.Run(name, func(t *testing.T) {
			s.lead.T, s.first.T, s.next.T = t, t, t
			s.exam = s.owner.class(answers...)
			defer s.owner.act(s.exam + "/delete")
			flow(t, s)
		})
	}
	s.lead.T, s.first.T, s.next.T = t, t, t
}

func sharingOut(t *testing.T, s staff) {
	s.assign("single")
	held, others := s.first.answers(), s.next.answers()
	if len(held) != dealtTasks || len(others) != dealtTasks || slices.ContainsFunc(held, func(a string) bool { return slices.Contains(others, a) }) {
		t.Errorf("the two were served %v and %v", held, others)
	}
	s.first.see("机器评分", "匿名学生")
	s.first.neverSees("s0", s.exam, "认可学生的一种说法")
	s.first.look("desk")
	s.first.give("5", 1)
	s.next.give("1", 1)
	s.first.keys("u")
	s.first.see("已撤销 1 份")
	s.first.give("4", 1)

	// The owner marks an answer that a colleague has in hand, and then one that a colleague has marked since.
	student := func(number string) string { return fmt.Sprintf("s0%c", number[0]-1) }
	s.lead.open(s.exam + "/review/answers?student=" + student(others[1]))
	s.lead.give("3", 1)
	s.next.give("2", 1)
	s.next.see("2 分没有保存：王老师 刚把这份作答评为 3 分")
	s.next.excuse(http.StatusConflict)
	s.lead.open(s.exam + "/review/answers?student=" + student(held[1]))
	s.first.give("6", 1)
	s.lead.give("0", 1)
	s.lead.see("0 分没有保存：李老师 刚把这份作答评为 6 分")
	s.lead.excuse(http.StatusConflict)
	s.lead.keys("k\x1b")
	s.next.keys("k\x1b")

	s.next.follow("暂停评卷")
	s.first.give("4", 1)
	s.first.see("还有 3 份等你评")
	s.first.press("\r")
	s.first.give("4", 3)
	s.first.see("本题没有等你评的作答了", "我已评 6")
	marks := strings.Fields(s.owner.marksOf(s.exam, staffsAnswers))
	slices.Sort(marks)
	same(t, "the marks", strings.Join(marks, " "), "1 3 4 4 4 4 4 6")
	s.lead.tab("/markers")
	s.lead.see("已定分 8 / 8 份", "6 份", "评得还少")
	s.first.open(s.exam + "/export/csv")
	s.first.see("考试不存在，或未共享给你")
	s.first.excuse(http.StatusNotFound)
}

func doubleMarking(t *testing.T, s staff) {
	s.assign("double", "[name=limit]", "1")
	same(t, "the first box", s.first.text(`document.querySelector(".card [name=score]").value`), "")
	disputed := s.first.answers()[0]
	s.first.give("asdp要点齐全"+kb.Escape+"l都答到了", 1)
	s.first.keys("ap")
	s.first.see("要点齐全")
	s.first.keys(kb.Escape)
	s.first.give("3", staffsAnswers-1)
	s.first.see("本题没有等你评的作答了")
	s.lead.tab("/finish")
	s.lead.see("8 份缺第二评", "要评完才能定稿")

	s.next.open("/exams")
	s.next.follow("去评卷")
	s.next.neverSees("要点齐全", `aria-checked="true"`, "李老师", "机器评分", "<mark", "zb-right")
	s.next.lookOnPhone("desk-phone")
	s.next.look("desk-blind")
	s.next.give("a", staffsAnswers)
	s.next.see("本题没有等你评的作答了")
	s.lead.tab("/finish")
	s.lead.see("1 份待仲裁")
	s.lead.look("finish-markers")

	s.lead.follow("查看进度")
	s.lead.see("已定分 7 / 8 份", "88%")
	s.lead.look("markers")
	s.lead.follow("去仲裁")
	same(t, "the dispute", strings.Join(s.lead.answers(), " "), disputed)
	s.lead.see("李老师", "6 分", "评语：要点齐全", "理由：都答到了", "0 / 2", "张老师", "2 分")
	same(t, "her comment to begin with", s.lead.text(`document.querySelector("[name=comment]").value`), "要点齐全")
	s.lead.look("desk-arbiter")
	s.lead.give("ad", 1)
	s.lead.see("现在没有需要仲裁的作答")
	same(t, "the marks", s.owner.marksOf(s.exam, staffsAnswers), strings.TrimSpace(strings.Repeat("2.5 ", int(disputed[0]-'1'))+"4 "+strings.Repeat("2.5 ", int('8'-disputed[0]))))
	s.lead.open(s.exam + "/markers")
	s.lead.follow("评分记录")
	s.lead.see("王老师 定为 4 分", "李老师、张老师 定为 2.5 分")
	s.lead.look("records")
	s.lead.tab("/finish")
	s.lead.see("分配出去的作答都已定分")
	s.lead.follow("定稿并锁定成绩")
	s.lead.see("成绩已定稿")
}

func ownerMarksBlind(t *testing.T, s staff) {
	s.assign("double")
	s.first.give("5", staffsAnswers)
	swap := func() {
		s.lead.click(`#assign [name=marker][value="王老师"]`)
		s.lead.click(`#assign [name=marker][value="张老师"]`)
		s.lead.follow("#assign button")
	}
	blindAt := func(tab string) {
		s.lead.tab(tab)
		s.lead.see("你正在双评第1题")
		s.lead.excuse(http.StatusForbidden)
	}
	s.next.follow("暂停评卷")
	s.lead.open(s.exam + "/markers?q=1")
	swap()
	blindAt("/report")
	s.lead.follow(`main [href*="/markers"]`)
	swap()
	s.lead.tab("/review")
	s.lead.neverSees("你正在双评")

	s.lead.open(s.exam + "/markers?q=1")
	swap()
	s.lead.look("markers-blind")
	blindAt("/finish")
	blindAt("/review")
	s.lead.follow("去评卷")
	s.lead.give("5", staffsAnswers)
	s.lead.open(s.exam + "/finish")
	s.lead.follow("定稿并锁定成绩")
	s.lead.see("成绩已定稿")
}

func markingWithTheMachine(t *testing.T, s staff) {
	s.assign("machine")
	s.first.neverSees("机器评分", "<mark")
	machine := marks(*s.owner.score(s.exam, fmt.Sprintf("s0%c", s.first.answers()[0][0]-1), "1").MachineScore)
	s.first.give(machine, 1)
	s.next.give("6", 1)
	s.lead.open("/exams")
	s.lead.look("assignments")
	s.lead.follow("去仲裁")
	s.lead.see("张老师", "6 分", "机器", "待评 1")
	s.lead.give("1", 1)
	s.lead.open(s.exam + "/markers")
	s.lead.see("已定分 2 / 8 份")
	s.lead.follow("收回")
	s.first.give("1", 1)
	s.first.see("没有保存：考试不存在")
	s.first.keys("k\x1b")
	s.first.excuse(http.StatusNotFound)
}
