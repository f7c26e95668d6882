package web

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// The pages serve Chromium 88, Safari 15 and Firefox 91. What is newer may refine a page, but no task may need it.
func TestAssetsDoWithoutWhatOlderBrowsersLack(t *testing.T) {
	tooNew := map[string]*regexp.Regexp{
		".js": regexp.MustCompile(`\.(at|findLast|findLastIndex|toSorted|toReversed|toSpliced|requestSubmit|checkVisibility|showModal|showPicker|randomUUID)\(|` +
			`AbortSignal\.|structuredClone|Object\.(hasOwn|groupBy)|withResolvers|\.submitter|:has\(|\(\?<[=!]`),
		// Safari drops a text-decoration that gives a thickness.
		".css": regexp.MustCompile(`@layer|@container|&|color-mix|\d(lh|[dsl]vh)\b|text-decoration:[^;]*\d|display: none; }\n.*:has\(.*display: (grid|flex|block)`),
	}
	v, err := loadViews()
	check(t, err)
	for extension, pattern := range tooNew {
		for name, content := range v.assets {
			if found := pattern.Find(content); found != nil && strings.HasSuffix(name, extension) {
				t.Errorf("%s uses %s", name, found)
			}
		}
	}
	for name, content := range v.assets {
		if name != "browser.js" && strings.Contains(string(content), "beforeunload") {
			t.Errorf("%s does not use guardLeaving", name)
		}
	}
}

func TestTheAppsStylesOutrankTheReports(t *testing.T) {
	for sheet, want := range map[string]string{
		"/* a, b { */ a,b :is(c, d) { e: f(1, 2); }":   " #zhubi a,#zhubi b :is(c, d) { e: f(1, 2); }",
		"@media (a), (b) {\n  table { }\n  .top { } }": "@media (a), (b) {\n  #zhubi table { }\n  #zhubi .top { } }",
		"html { } @keyframes a { 50% { } to { } }":     "html { } @keyframes a { 50% { } to { } }",
	} {
		same(t, sheet, outrankingReport(sheet), want)
	}
}

// age takes from the browser's later pages what Safari 15 or Chromium 88 lacks.
func (c *chromium) age() {
	c.Helper()
	_, err := chromedp.Call(c.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		delete AbortSignal.timeout; delete Array.prototype.at; delete Array.prototype.findLastIndex;
		delete HTMLFormElement.prototype.requestSubmit; delete SubmitEvent.prototype.submitter;`})
	check(c, err)
}

func TestMarkingAndAStudentsLinkInAnOlderBrowser(t *testing.T) {
	m := newMarker(t, 3)
	m.age()
	m.open(m.exam + "/review?q=1&show=all")
	student := m.text(currentStudent)
	m.keys("5\r")
	same(t, "a mark", m.stored(1), "5")

	m.open(m.exam + "/review/answers?q=1&student=" + student)
	m.click("取消评分")
	m.see("已保存")
	same(t, "after the form's second button", m.stored(1), "-")

	issued := expect(t, m.teacher.post(m.exam+"/publish", "expires_at", time.Now().AddDate(0, 1, 0).Format(time.DateOnly)), http.StatusOK)
	m.open(regexp.MustCompile(`/result#\w+`).FindString(issued))
	m.see("各题得分")
}

// compose presses a letter's key as a Chinese input method does, which types it whether or not the page takes the key.
func (c *chromium) compose(letter, shown string) {
	c.Helper()
	_, err := chromedp.Call(c.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "rawKeyDown", Key: "Process", Code: "Key" + letter, WindowsVirtualKeyCode: 229})
	check(c, err)
	_, err = chromedp.Call(c.ctx, input.ImeSetComposition, input.ImeSetCompositionParams{Text: shown, SelectionStart: 1, SelectionEnd: 1})
	check(c, err)
}

func TestAnInputMethodTypesNoCommand(t *testing.T) {
	m := newMarker(t, 2)
	student := m.text(currentStudent)
	m.compose("S", "s")
	m.compose("D", "ｄ")
	same(t, "the total", m.text(currentScore), "6")
	m.compose("P", "p")
	same(t, "the comment's box", m.text(`document.activeElement.name + "=" + document.activeElement.value`), "comment=")
	m.compose("P", "p")
	same(t, "a comment that starts with that letter", m.text(`document.activeElement.value`), "p")
	_, err := chromedp.Call(m.ctx, input.InsertText, input.InsertTextParams{Text: "漂亮"})
	check(t, err)
	m.keys("\r")
	same(t, "the mark", m.ticks(student)+m.teacher.score(m.exam, student, "1").Comment, "[2 2 2]漂亮")
}
