package web

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// inSight waits until a click on the middle of an element would reach it.
func (c *chromium) inSight(selector string) {
	c.Helper()
	c.wait(`(e => { const r = e.getBoundingClientRect(); return e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)); })(` +
		"document.querySelector(`" + selector + "`))")
}

func TestALongPaperHidesNothingThatIsNeeded(t *testing.T) {
	m := newMarker(t, 1)
	stem := strings.Repeat("阅读下面的材料，回答问题。\n", 14)
	reference := "①制造有机物 ②储存能量 ③释放氧气 ④吸收二氧化碳 ⑤形成臭氧层 ⑥提供燃料 ⑦调节气候 ⑧养活动物"
	exam := m.teacher.gradedExam("题号,题干,分值,参考答案\n1,\""+stem+"\",8,"+reference+"\n2,\""+stem+"\",8,"+reference+"\n",
		"学号,题号,作答\ns01,1,制造有机物\ns02,1,释放氧气\ns01,2,储存能量\ns02,2,调节气候\n")

	m.do(chromedp.EmulateViewport(1366, 768))
	m.open(exam + "/review?q=1&show=unmarked")
	m.inSight(".card.current .who")
	m.inSight("#outlook")

	m.do(chromedp.EmulateViewport(375, 720))
	m.open(exam + "/publish/preview?student=s01")
	m.inSight(".exam-tabs [aria-current]")
	m.click(`[data-jump="answer-1"]`)
	m.inSight("#answer-1 h2")
}
