package web

import (
	"bytes"
	"image"
	"image/png"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"zhubi/internal/llm"
	"zhubi/internal/llm/llmtest"
	"zhubi/internal/picture"
	"zhubi/internal/picture/picturetest"
	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/llmhost"
	"zhubi/internal/service/servicetest"
	"zhubi/internal/store/storetest"
)

const (
	leafPaper = "题号,题目,分值,参考答案,知识点\n1,简述光合作用的过程。,4,①叶绿体吸收光能（2分）②把二氧化碳和水合成有机物（2分）,光合作用\n2,植物通过____吸收水分。,2,根毛,水分的吸收\n"
	leafTyped = "学号,姓名,1,2\n001,学生甲,,叶片\n002,学生乙,,根毛\n003,学生丙,叶绿体吸收光能,根毛\n"
)

func TestPicturesAndGivingBackInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	model := llmtest.New(t, func(llmtest.Request) llmtest.Response {
		return llmtest.Response{Content: `{"text": "叶绿体吸收光熊"}`}
	})
	svc := servicetest.Idle(t, storetest.SQLite(t), service.Config{LLM: llmhost.Config{Default: llm.Server{URL: model.URL, Model: "stand-in"}, Images: true}})
	servicetest.Work(t, svc)
	a := appOn(t, svc)
	teacher := a.user("示例教师", access.Admin)
	exam := strings.TrimSuffix(teacher.act("/exams", "title", "生物月考"), "/paper")
	teacher.led(teacher.upload(exam+"/paper/upload", "题目.csv", leafPaper))
	c := newChromium(t, a)
	signIn := func(next string) {
		c.open(address("/login", "next", next))
		c.fill("[name=name]", "示例教师", "[name=password]", password)
		c.follow("登录")
	}
	signIn(exam + "/answers")
	c.upload(`form[action$="/answers/upload"]`, "作答.csv", leafTyped)
	c.follow("导入并评分")
	c.see("评分完成")
	transcribeScans(c)
	links := publishResults(c)
	c.follow("退出")

	c.do(chromedp.EmulateViewport(375, 720))
	c.open(links[0])
	c.see("学生甲", "得分点 2", "未得分", "老师已核对")
	c.wait(`document.querySelector(".picture img").naturalWidth > 0`)
	c.wait(`document.querySelector(".picture img").style.transform.includes("rotate(90deg)")`) // as the teacher left it
	lacks(t, c.text("document.documentElement.outerHTML"), "二氧化碳", "根毛", "学生乙", "参考答案")
	c.click("放大")
	c.click("#appeal-0 summary")
	c.fill("[name=reason]", "第二点写在图的右下角<script>alert(1)</script>")
	c.lookOnPhone("result")
	c.click("#appeal-0 button")
	c.see("等待老师答复", "<script>")

	own, _ := picture.Identify(picture.File{Data: picturetest.PNG("001_1.png")})
	others, _ := picture.Identify(picture.File{Data: picturetest.PNG("学生乙/第1题.png")})
	_, token, _ := strings.Cut(links[0], "#")
	expect(t, a.visitor().post("/result/picture", "token", token, "id", own.ID), http.StatusOK)
	expect(t, a.visitor().post("/result/picture", "token", token, "id", others.ID, "student", "002"), http.StatusNotFound)
	expect(t, a.visitor().send(http.MethodGet, address(exam+"/review/picture", "student", "002", "q", "1", "id", others.ID), "", nil), http.StatusSeeOther)
	lacks(t, expect(t, a.visitor().post("/result", "token", token, "student", "002"), http.StatusOK, "学生甲"), "学生乙", others.ID)

	c.do(chromedp.EmulateViewport(1366, 768))
	signIn(exam)
	c.see("1 条申诉等待答复")
	c.follow(`a[href$="/publish/appeals"]`)
	c.see("第二点写在图的右下角")
	c.fill("[name=score]", "3。5", "[name=reply]", "确实写了，但不完整")
	c.look("appeals")
	c.click(".queued .primary")
	c.see("已改分：2 → 3.5")
	if totals := workbookText(t, teacher.see(exam+"/export/xlsx"), ""); !strings.Contains(totals, "[001 学生甲  3.5 ") {
		t.Errorf("the final workbook has %s", totals)
	}
	c.tab("/publish")
	c.see("已查看")
	c.click("让学生看参考答案")
	c.follow("保存设置")
	c.look("published")
	c.open(links[0])
	c.see("已改分：2 → 3.5", "确实写了，但不完整", "参考答案：根毛")
	c.lookOnPhone("result-decided")
	c.open(exam + "/publish")
	c.follow("收回全部链接")
	c.open(links[0])
	c.refused("请向老师索取新的链接")
}

func TestAPhotographOfAWholePage(t *testing.T) {
	m := newMarker(t, 1)
	var page bytes.Buffer
	check(t, png.Encode(&page, image.NewGray(image.Rect(0, 0, 1200, 2400))))
	m.open(m.exam + "/answers/pictures")
	m.upload(`form[action$="/answers/upload"]`, "扫描.zip", string(picturetest.Zip("s00_1.png", page.String())))
	m.follow("导入并评分")
	m.see("评分完成")
	m.open(m.exam + "/review?q=1")
	m.wait(`document.querySelector(".picture img").naturalWidth > 0`)
	frame := func(expression string) string {
		return m.text(`(({scrollTop, scrollLeft, scrollWidth, scrollHeight, clientWidth, clientHeight}) => ` + expression + `)(document.querySelector(".picture-frame"))`)
	}
	const whole = "scrollHeight <= clientHeight + 1 && scrollWidth <= clientWidth + 1"
	same(t, "it shows whole", frame(whole), "true")
	m.text(`document.querySelector(".checklist").scrollIntoView({block: "end"}) ?? ""`)
	same(t, "the score is in sight at its foot", m.text(`((box) => { const {x, y} = box.getBoundingClientRect(); return document.elementFromPoint(x + 9, y + 9) === box; })(document.querySelector("[name=score]"))`), "true")
	m.text(`scrollTo(0, 0) ?? ""`)
	m.click("放大")
	same(t, "enlarged from where the writing starts", frame("[scrollLeft, scrollTop, scrollWidth > clientWidth].join()"), "0,0,true")
	m.click("缩小")
	m.click("旋转")
	m.lookOnPhone("picture-turned")
	same(t, "it follows the window", frame(whole+" && Math.abs(clientWidth - 2 * clientHeight) < 3"), "true")

	// A marker finds it as it was left, and turns it for the others.
	m.teacher.act(m.exam+"/markers", "q", "1", "marker", "王老师", "mode", "machine")
	m.open(m.exam + "/review?q=1&show=all")
	m.excuse(http.StatusForbidden)
	m.follow("去评卷")
	m.wait(`document.querySelector(".picture img").style.transform.includes("rotate(90deg)")`)
	m.click("旋转")
	m.wait(`performance.getEntriesByType("resource").some((r) => r.initiatorType === "fetch" && r.name.includes("/review/picture"))`)
	m.teacher.act(m.exam+"/markers/end", "q", "1")
	same(t, "the rotation", strconv.Itoa(m.teacher.score(m.exam, "s00", "1").Attachments[0].Rotation), "180")
}

// transcribeScans takes a ZIP in, has it read, and corrects the first student's transcript.
func transcribeScans(c *chromium) {
	c.tab("/answers")
	c.follow(`a[href$="/answers/pictures"]`)
	c.upload(`form[action$="/answers/upload"]`, "扫描.zip", string(picturetest.ZipOf("001_1.png", "学生乙/第1题.png", "封面.png")))
	c.see("学生乙/第1题.png", "看不出是哪名学生")
	c.look("zip-preview")
	c.follow("导入并评分")
	c.see("评分完成")
	c.follow(`a[href$="/answers/pictures"]`)
	c.see("准确率没有测量过")
	c.click("[name=agree]")
	c.look("pictures")
	c.follow("开始识别")
	c.see("识别完成", "已识别 2 份")

	c.tab("/answers")
	c.follow(`a[href$="student=001"]`)
	c.see("未核对")
	c.wait(`document.querySelector(".picture img").naturalWidth > 0`)
	size := `(({width, height}) => Math.round(width) + "×" + Math.round(height))(document.querySelector(".picture img").getBoundingClientRect())`
	c.click("旋转")
	c.wait(size + ` === "160×320"`)
	c.click("放大")
	c.wait(size + ` === "240×480"`)
	c.fill(".transcript textarea", "叶绿体吸收光能")
	c.look("review-picture")
	c.follow("文字无误")
	c.see("示例教师 已核对")
	c.wait(size + ` === "160×320"`) // the page is new, and the turn is kept
	c.wait(`document.querySelector("[name=score]").value === "2"`)
}

// publishResults finalises and publishes, and returns the students' links.
func publishResults(c *chromium) []string {
	c.tab("/finish")
	c.text(`document.querySelectorAll("[form=finalise]").forEach((box) => box.checked = true) ?? ""`)
	c.follow("#finalise button")
	c.tab("/publish")
	c.look("publish")
	c.click("发布并生成链接")
	c.see("3 条链接", "链接只显示这一次")
	printing := func(media string) {
		_, err := chromedp.Call(c.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: media})
		check(c, err)
	}
	printing("print")
	c.wait(`[...document.querySelectorAll(".slips svg, #issued table")].filter((e) => e.checkVisibility()).length === 3`)
	c.look("slips")
	printing("")
	links := strings.Fields(c.text(`[...document.querySelectorAll("#issued td code")].map((link) => link.innerText).join(" ")`))
	workbook, err := os.ReadFile(c.download("下载 Excel", "成绩链接.xlsx"))
	if check(c, err); !strings.Contains(workbookText(c, string(workbook), ""), "学生甲  "+links[0]) {
		c.Errorf("the workbook lacks %s", links[0])
	}
	for i, link := range links {
		links[i] = strings.TrimPrefix(link, c.site)
	}
	return links
}
