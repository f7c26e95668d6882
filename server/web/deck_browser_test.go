package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"zhubi/internal/service/access"
)

// network stands between a browser and its server.
type network struct {
	http.Handler
	// slow holds up every request while it is locked.
	slow sync.RWMutex
	// down loses the replies to saves, after the server has acted on them.
	down  atomic.Bool
	loads atomic.Int64
}

func (n *network) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	n.slow.RLock()
	n.slow.RUnlock() //nolint:staticcheck // it only waits
	if r.Header.Get("Sec-Fetch-Dest") == "document" {
		n.loads.Add(1)
	}
	if n.down.Load() && r.Method == http.MethodPost {
		n.Handler.ServeHTTP(httptest.NewRecorder(), r)
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	n.Handler.ServeHTTP(w, r)
}

// stall runs something while no request gets through.
func (n *network) stall(during func()) {
	n.slow.Lock()
	defer n.slow.Unlock()
	during()
}

// marker is a teacher at the review of a class in which no two answers are alike.
type marker struct {
	*chromium
	net                *network
	teacher, colleague person
	exam               string
}

func newMarker(t *testing.T, students int) marker {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	a := newApp(t)
	m := marker{net: &network{Handler: a.handler}, teacher: a.user("王老师", access.Admin), colleague: a.user("李老师")}
	answers := make([]string, students)
	for i := range answers {
		answers[i] = fmt.Sprintf("制造有机物，每天有 %d 克", i+1)
	}
	m.exam = m.teacher.class(answers...)
	m.teacher.act(m.exam+"/share", "user", "李老师", "access", "edit")
	m.chromium = newChromium(t, &app{t, a.service, m.net})
	m.open(address("/login", "next", m.exam+"/review?q=1&show=unmarked"))
	m.fill("[name=name]", "王老师", "[name=password]", password)
	m.follow("登录")
	return m
}

// stored lists the marks that the server has for the page's first cards, with - where there is none.
func (m marker) stored(cards int) string {
	m.Helper()
	students := strings.Fields(m.text(`[...document.querySelectorAll(".card [name=student]")].map((e) => e.value).join(" ")`))
	all := strings.Fields(m.teacher.marksOf(m.exam, m.students()))
	var given []string
	for _, student := range students[:cards] {
		var n int
		_, err := fmt.Sscanf(student, "s%d", &n)
		check(m, err)
		given = append(given, all[n])
	}
	return strings.Join(given, " ")
}

func (m marker) students() int {
	e, err := m.teacher.service.Exams.Get(m.Context(), m.teacher.actor, idOf(m.exam))
	check(m, err)
	return e.Tally.Answers
}

// shows waits for a text, although saves may be outstanding.
func (m marker) shows(text string) {
	m.Helper()
	m.until(text, func() bool { return strings.Contains(m.peek("document.body.innerText"), text) })
}

const currentStudent = `document.querySelector(".card.current [name=student]").value`

func TestTypingAheadOnASlowNetworkLosesNoKey(t *testing.T) {
	const students = listedCards + 3
	m := newMarker(t, students)
	loads := m.net.loads.Load()
	m.net.stall(func() {
		m.keys(strings.Repeat("2.5\r", listedCards-1) + "1\ru3\r")
		m.shows(fmt.Sprintf("%d 项", listedCards+2))
		// The next cards have not come. A whole score is refused aloud, and the start of one is kept.
		m.keys("6\r1.")
		m.shows("刚才的按键没有记分")
	})
	m.wait(`document.querySelector(".card.current [name=score]").value === "1."`)
	m.keys("5\r")
	same(t, "the marks", m.stored(students), strings.Repeat("2.5 ", listedCards-1)+"3 1.5 - -")
	m.see(fmt.Sprint("人工评分 ", listedCards+1))

	m.net.down.Store(true)
	m.keys("4\r5\r")
	m.shows("2 项还没有保存，正在重试")
	m.net.down.Store(false)
	same(t, "after lost replies", m.stored(students), strings.Repeat("2.5 ", listedCards-1)+"3 1.5 4 5")
	m.excuse(http.StatusBadGateway)
	if more := m.net.loads.Load() - loads; more > 0 {
		t.Errorf("marking loaded %d pages", more)
	}

	// The cursor goes through each list once, to its end, whatever a mark does to the list's order.
	for _, show := range []string{"marked", "all"} {
		m.follow(`#filters [href*="show=` + show + `"]`)
		m.keys(strings.Repeat("0\r", listedCards-1))
		m.wait(`!document.querySelector("#more")`)
		m.keys(strings.Repeat("0\r", students-listedCards+1))
		m.wait(`document.querySelector("#end.current")`)
		same(t, show, m.stored(students), strings.TrimSpace(strings.Repeat("0 ", students)))
	}

	// A link waits for the marks before it.
	m.navigate(func() {
		m.net.stall(func() {
			m.keys(kb.ArrowUp + "6\r")
			m.peek(`document.querySelector("#filters [href*='show=marked']").click()`)
		})
	})
	same(t, "the last mark", m.stored(1), "6")
}

func TestAScoreGoesWhereAndAsItWasMeant(t *testing.T) {
	m := newMarker(t, 8)
	m.click(".reference summary")
	m.keys("0。5\r0,5\r7\r")
	m.see("请输入 0 到 6 之间的分数")
	m.keys("2.5\r" + kb.ArrowUp)
	m.click(".card.current [name=score]")
	m.keys("4\r")
	same(t, "typed marks", m.stored(4), "0.5 0.5 4 -")

	m.keys("1\r")
	m.keysAtOnce("\r")
	m.see("按得太快")
	same(t, "after two quick Enters", m.stored(6), "0.5 0.5 4 1 - -")
	offered := m.text(`document.querySelector(".card.current [name=score]").value`)
	m.keys("\r")
	same(t, "after a slow Enter", m.stored(6), "0.5 0.5 4 1 "+offered+" -")
	m.keys("uu2\r")
	same(t, "after undoing twice", m.stored(6), "0.5 0.5 4 2 - -")

	student := m.text(currentStudent)
	m.colleague.act(m.exam+"/review/mark", m.colleague.markForm(m.exam, student, "1", "score", "6")...)
	m.net.stall(func() { m.keys("1\r" + kb.ArrowUp + "2\r") })
	m.see("1 分没有保存", "李老师 评分", "1 份没有保存")
	m.excuse(http.StatusConflict)
	same(t, "after a colleague's mark", m.stored(6), "0.5 0.5 4 2 6 -")
	m.look("review-refused")
	m.lookOnPhone("review-phone-refused")
	m.click("#unsaved")
	m.keys("\r")

	student = m.text(currentStudent)
	m.keys("3\r")
	m.wait(`document.querySelector(".reference").open`)
	m.navigate(func() { m.do(chromedp.Reload()) })
	m.wait(`document.querySelector(".reference").open`)
	m.keys("u")
	same(t, "the cursor after undoing an earlier page's mark", m.text(currentStudent), student)
	m.keys("5\r")
	m.see("评为 5 分")
	same(t, "the mark after it", marks(m.teacher.score(m.exam, student, "1").Exam().Score), "5")

	m.open(m.exam + "/review?q=1&show=all")
	m.lookOnPhone("review-phone")
	m.wait(element(".card-answer") + ".offsetWidth > 340")
	m.open(m.exam + "/paper/question?q=1")
	m.fill("[name=trial]", "释放氧气")
	m.text(element(".way") + `.scrollIntoView({block: "center"})`)
	m.lookOnPhone("question-phone")
	m.wait(element(".way [name$=text]") + ".offsetWidth > 280")
}
