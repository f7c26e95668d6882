package web

import (
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/sheet"
)

func TestQuizInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	a := newApp(t)
	teacher := a.user("示例教师", access.Admin)
	exam := teacher.example()
	lacking := teacher.examOf(grading.Question{Text: "选出正确的一项。", MaxScore: 1, References: []string{"B"}}, "通分", "通分 约分", "通分 约分 分数加减")
	c := newChromium(t, a)
	signIn := func(next string) {
		c.open(address("/login", "next", next))
		c.fill("[name=name]", "示例教师", "[name=password]", password)
		c.follow("登录")
	}
	signIn("/design")
	c.fill("[name=chains]", "整数运算 > 通分、约分\n通分 > 分数加减\n约分 > 分数乘除")
	c.navigate(func() { c.do(chromedp.Reload()) })
	c.click("给出方案")
	c.see("方案 1", "的学生全部判对", "分数乘除")
	c.download("下载题目表", "题目表.xlsx")
	c.look("design")
	c.open(lacking + "/check")
	c.see("有盲区", "全卷")
	c.look("paper-check")
	c.open(exam)
	c.see("✓ 能诊断")
	c.look("paper-panel")

	c.tab("/quizzes")
	c.fill("[name=title]", "电力系统课后自测")
	c.click("答完后让学生看")
	c.look("quizzes")
	c.follow("创建")
	quiz := c.text("location.pathname")
	c.follow("给学生发链接")
	c.click("[name=class]")
	c.click("生成链接")
	c.see("链接只显示这一次")
	c.look("quiz-links")
	link := c.text(`document.querySelector(".quiz-links code").innerText`)
	workbook, err := os.Open(c.download("下载 Excel", "测验链接.xlsx"))
	check(t, err)
	defer workbook.Close()
	table, err := sheet.ReadTable("links.xlsx", workbook, sheet.TableSpec{Rate: func(sheet.Row) int { return 1 }})
	if err != nil || table.Rows[0].Cell(3) != link {
		t.Fatalf("the workbook lacks %s: %v", link, err)
	}
	c.follow("退出")

	c.do(chromedp.EmulateViewport(375, 720))
	c.open(strings.TrimPrefix(link, c.site))
	c.see("开始之前")
	c.lookOnPhone("quiz-welcome")
	c.follow("开始测验")
	field := func() string {
		c.wait(`document.querySelector("#quiz section")`)
		return c.text(`document.querySelector("#quiz [name=answer]")?.type ?? ""`)
	}
	c.follow("不会，跳过")
	// The longest answer that the field takes must fit the form.
	written := strings.Repeat("长", 4000)
	for kind := field(); kind != ""; kind = field() {
		if c.click("[name=answer]"); kind == "textarea" {
			c.fill("textarea", written)
			// Closing a tab loses its session's storage.
			c.text("sessionStorage.clear()")
			c.navigate(func() { c.do(chromedp.Reload()) })
			c.wait(`document.querySelector("textarea")?.value.startsWith("` + written[:3] + `")`)
			written = "提高功率因数，减少无功功率的传输。<script>alert(1)</script>"
		}
		c.lookOnPhone("quiz-" + kind)
		c.follow("提交")
	}
	c.see("测验完成", "参考答案")
	c.lookOnPhone("quiz-result")
	c.open("/quiz#zq_wrong")
	c.refused("请向老师索取新的链接")
	lacks(t, c.text("document.body.innerText"), "正在打开")

	c.do(chromedp.EmulateViewport(1366, 768))
	signIn(quiz)
	c.see("已完成 1 人")
	c.look("quiz")
	c.follow("tr:has(.pill.good) a")
	c.see("诊断结果", "按作答顺序")
	c.look("quiz-attempt")
}
