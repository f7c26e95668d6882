package web

import (
	"context"
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	devtools "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"zhubi/internal/sharedtest"
)

var screenshots = flag.String("screenshots", "", "save a picture of each page that the browser tests see in this `folder`")

// patience is far longer than anything takes, even on a busy machine.
const patience = time.Minute

// chromium is a headless browser on one app. Its methods do what a person would, and wait for what they need.
type chromium struct {
	*testing.T
	ctx       context.Context
	site      string
	downloads string
	lastKey   time.Time

	mu sync.Mutex
	// complaints are the console's errors, and any dialog but a confirmation.
	complaints []string
}

func newChromium(t *testing.T, a *app) *chromium {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		sharedtest.Unavailable(t, "chromium")
	}
	server := httptest.NewServer(a.handler)
	t.Cleanup(server.Close)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.StartTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("lang", "zh-CN"),
		// Chromium otherwise drops input to a page that has loaded but is not yet painted, which no person could aim at.
		chromedp.Flag("allow-pre-commit-input", true))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	c := &chromium{T: t, ctx: ctx, site: server.URL, downloads: t.TempDir()}
	var watching sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		stop()
		watching.Wait()
		for _, complaint := range c.complaints {
			t.Errorf("the browser complained: %s", complaint)
		}
	})
	messages, dialogs := chromedp.Console(ctx), chromedp.Events(ctx, page.JavascriptDialogOpening)
	watching.Go(func() {
		for message, err := range messages {
			if err == nil && (message.Type == "error" || message.Type == chromedp.ConsoleException) {
				c.complain(message.Text)
			}
		}
	})
	watching.Go(func() {
		for dialog, err := range dialogs {
			if err == nil {
				if dialog.Type != page.DialogTypeConfirm {
					c.complain("a dialog of the type " + string(dialog.Type))
				}
				_, _ = chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
			}
		}
	})
	_, err = chromedp.CallBrowser(ctx, devtools.SetDownloadBehavior, devtools.SetDownloadBehaviorParams{Behavior: devtools.SetDownloadBehaviorBehaviorAllow, DownloadPath: c.downloads})
	check(t, err)
	c.do(chromedp.EmulateViewport(1366, 768))
	return c
}

func (c *chromium) complain(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.complaints = append(c.complaints, text)
}

func (c *chromium) do(steps ...chromedp.Action[chromedp.Void]) {
	c.Helper()
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	defer cancel()
	check(c, chromedp.Do(ctx, steps...))
}

// peek evaluates an expression at once. It gives nothing between two pages.
func (c *chromium) peek(expression string) string {
	text, _ := chromedp.Run(c.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	return text
}

// still is true of a page that has loaded and expects no fragment, whose arrival would move its controls.
const still = `document.readyState === "complete" && !document.querySelector("[aria-busy], :not(details:not([open])) > [data-load]")`

// text evaluates an expression once the page is still, and has what the expression needs.
func (c *chromium) text(expression string) (text string) {
	c.Helper()
	c.until(expression, func() (found bool) {
		text, found = strings.CutPrefix(c.peek(still+` && "=" + (`+expression+`)`), "=")
		return found
	})
	return text
}

func (c *chromium) until(what string, condition func() bool) {
	c.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			c.Fatalf("waited in vain for %s at %s:\n%s", what, c.peek("location.href"), c.peek(`document.body.innerText.replace(/\s+/g, " ")`))
		}
	}
}

// wait waits until a page is still, is not being left, and makes the expression true.
func (c *chromium) wait(expression string) {
	c.Helper()
	c.until(expression, func() bool { return c.peek(still+` && !window.leaving && Boolean(`+expression+`)`) == "true" })
}

// see waits for texts on the page. A toast counts even once it has faded.
func (c *chromium) see(texts ...string) {
	c.Helper()
	for _, text := range texts {
		c.wait(fmt.Sprintf(`(document.body.innerText + document.querySelector(".toast")?.textContent).includes(%q)`, text))
	}
}

// navigate does something that must lead to a new page, and waits for that.
func (c *chromium) navigate(act func()) {
	c.Helper()
	c.wait("true")
	c.text(`window.leaving = true`)
	act()
	c.wait("true")
}

func (c *chromium) open(path string) { c.Helper(); c.do(chromedp.Navigate(c.site + path)) }

// element finds a control by a selector, or a visible one by the start of its words.
func element(target string) string {
	if target[0] < 0x80 {
		return fmt.Sprintf("document.querySelector(%q)", target)
	}
	return fmt.Sprintf(`[...document.querySelectorAll("a, button, summary, label")].findLast((e) => e.checkVisibility() && e.innerText.trim().startsWith(%q))`, target)
}

// click presses the mouse on the middle of a control, so that one which is covered or out of reach fails the test.
func (c *chromium) click(target string) {
	c.Helper()
	var x, y float64
	_, err := fmt.Sscan(c.text(`((e) => { e.scrollIntoView({block: "nearest"}); const r = e.getClientRects()[0]; return (r.x + r.width / 2) + " " + (r.y + r.height / 2); })(`+element(target)+`)`), &x, &y)
	check(c, err)
	c.do(chromedp.MouseClickXY(x, y))
}

func (c *chromium) follow(target string) {
	c.Helper()
	c.wait(element(target))
	c.navigate(func() { c.click(target) })
}

func (c *chromium) tab(path string) { c.Helper(); c.follow(`.exam-tabs [href$="` + path + `"]`) }

// keys types without waiting for the page. The keys are dated a second apart, so that how hasty they seem does not
// depend on the machine.
func (c *chromium) keys(keys string) {
	c.Helper()
	for _, key := range keys {
		if now := time.Now(); c.lastKey.Before(now) {
			c.lastKey = now
		}
		c.lastKey = c.lastKey.Add(time.Second)
		c.keysAtOnce(string(key))
	}
}

// keysAtOnce types at the same instant as the last key.
func (c *chromium) keysAtOnce(keys string) {
	c.Helper()
	c.do(chromedp.KeyEvent(keys, func(key *input.DispatchKeyEventParams) {
		key.Timestamp = input.TimeSinceEpoch(c.lastKey.UnixMilli()) / 1000
	}))
}

// press types keys, the last of which leads to a new page.
func (c *chromium) press(keys string) {
	c.Helper()
	c.navigate(func() { c.keys(keys) })
}

// fill takes pairs of selector and text.
func (c *chromium) fill(pairs ...string) {
	c.Helper()
	for i := 0; i < len(pairs); i += 2 {
		c.text(fmt.Sprintf(`((e) => { e.value = %q; for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, {bubbles: true})); return ""; })(%s)`, pairs[i+1], element(pairs[i])))
	}
}

func (c *chromium) choose(form, name, content string) {
	c.Helper()
	path := filepath.Join(c.TempDir(), name)
	check(c, os.WriteFile(path, []byte(content), 0o600))
	c.text(element(form+" [type=file]") + ".name")
	c.do(chromedp.SetUploadFiles(chromedp.CSS(form+" [type=file]"), []string{path}))
}

// upload chooses a file in a form that then leads to a new page.
func (c *chromium) upload(form, name, content string) {
	c.Helper()
	c.navigate(func() { c.choose(form, name, content) })
}

func (c *chromium) download(target, name string) string {
	c.Helper()
	c.click(target)
	path := filepath.Join(c.downloads, name)
	c.until("the file "+name, func() bool { info, err := os.Stat(path); return err == nil && info.Size() > 0 })
	return path
}

// refused waits for a refusal beside a form.
func (c *chromium) refused(text string) {
	c.Helper()
	c.wait(fmt.Sprintf(`[...document.querySelectorAll(".problem")].some((e) => e.checkVisibility() && e.innerText.includes(%q))`, text))
	c.excuse(4)
}

// excuse takes back the browser's complaints about a status that the test asked for, given whole or by its first digit.
func (c *chromium) excuse(status int) {
	c.Helper()
	c.until("the refusal's status in the console", func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		before := len(c.complaints)
		c.complaints = slices.DeleteFunc(c.complaints, func(complaint string) bool { return strings.Contains(complaint, fmt.Sprint("status of ", status)) })
		return len(c.complaints) < before
	})
}

// look checks that the page fits a tablet's and a laptop's width, and saves its pictures if they are wanted.
func (c *chromium) look(name string) {
	c.Helper()
	c.lookAt(name+"-tablet", 768, 1024)
	c.lookAt(name, 1366, 768)
}

// lookOnPhone is look for a page that must serve on a phone. It leaves the browser that small.
func (c *chromium) lookOnPhone(name string) { c.Helper(); c.lookAt(name, 375, 720) }

func (c *chromium) lookAt(name string, width, height int64) {
	c.Helper()
	c.do(chromedp.EmulateViewport(width, height))
	c.wait(fmt.Sprint("innerWidth === ", width))
	if c.text("document.documentElement.scrollWidth <= innerWidth") != "true" {
		c.Errorf("the page %q is wider than %d pixels", name, width)
	}
	if *screenshots != "" {
		c.text(`document.querySelector(".toast")?.remove()`)
		picture, err := chromedp.Run(c.ctx, chromedp.CaptureScreenshot())
		check(c, err)
		check(c, os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o600))
	}
}
