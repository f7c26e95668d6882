package web

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/simplifiedchinese"

	"zhubi/internal/exam"
)

const typedPaper = `高二生物测验
1. 植物进行光合作用的场所是（2分）
A. 线粒体
B. 叶绿体
答案：B
2. 简述光合作用的意义。（6分）
答案：①制造有机物 ②把光能转化为化学能 ③释放氧气
`

const script = `<script>alert(1)</script>`

// surveySheet is laid out as 问卷星 exports. The first student answered twice, and the class has an unhelpful header.
const surveySheet = `序号,提交答卷时间,所用时间,来源,来源详情,来自IP,1、你的姓名,2、你的学号,3、你在哪儿上课,4、植物进行光合作用的场所是,5、简述光合作用的意义。
1,2026/5/6 10:00:01,61秒,微信,N/A,192.0.2.1,示例学生01,001,示例1班,A,(空)
2,2026/5/6 10:01:01,95秒,微信,N/A,192.0.2.1,示例学生01,001,示例1班,B,制造有机物，把光能转化为化学能，释放氧气。
3,2026/5/6 10:02:01,88秒,微信,N/A,192.0.2.2,示例学生02,002,示例1班,B,让空气更清新
4,2026/5/6 10:03:01,70秒,微信,N/A,192.0.2.3,示例学生03,003,示例1班,A,` + script + `
5,2026/5/6 10:04:01,73秒,微信,N/A,192.0.2.4,示例学生04,004,示例1班,B,=1+1
6,2026/5/6 10:05:01,52秒,微信,N/A,192.0.2.5,示例学生05,005,示例1班,A,[图片]
7,2026/5/6 10:06:01,64秒,微信,N/A,192.0.2.6,示例学生06,006,示例1班,B,制造有机物，把光能转化为化学能，释放氧气
`

const terms = `@prefix : <http://example.org/biology#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:细胞器 rdfs:label "细胞器" .
:叶绿体 rdfs:label "叶绿体" ; rdfs:subClassOf :细胞器 .
:线粒体 rdfs:label "线粒体" ; rdfs:subClassOf :细胞器 .
:光合作用 rdfs:label "光合作用" ; :先学 :叶绿体 .
`

func TestATeacherMarksAClassInTheBrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	a := newApp(t)
	c := newChromium(t, a)
	token, err := a.service.Accounts.SetupToken(t.Context())
	check(t, err)
	c.start(token)
	c.setPaper()
	c.uploadAnswers()
	c.review()
	regraded := c.regrade(c.acceptPhrase())
	c.understand()
	c.finalise(regraded)
	c.sitAgain()
	c.keepOntology()
	c.administer()
	c.tourExample()
}

func (c *chromium) start(token string) {
	c.open("/setup?token=" + token)
	c.look("setup")
	c.fill("[name=name]", "示例教师", "[name=password]", password, "[name=again]", password)
	c.follow("创建并进入")
	c.follow("退出")
	c.fill("[name=name]", "示例教师", "[name=password]", "not the password")
	c.click("登录")
	c.refused("用户名或密码不正确")
	c.look("login")
	c.fill("[name=password]", password)
	c.follow("登录")
	c.look("welcome")
	c.download("题目表模板", "题目表模板.xlsx")
	c.fill("[name=title]", "生物测验")
	c.follow("新建考试")
}

func (c *chromium) setPaper() {
	c.look("paper-empty")
	c.fill("[name=text]", typedPaper)
	c.follow("读入题目")
	c.see("共 2 道题", "把光能转化为化学能")
	c.follow("[name=ontology][value=data-structures]")
	c.wait(`document.querySelector("[name=ontology][value=data-structures]").checked`)
	c.follow("修改与试评")
	point := func(row int, field string) string { return fmt.Sprintf(".way tr:nth-child(%d) [name$=%s]", row, field) }
	c.fill("[name=knowledge]", "光合作用", point(1, "variants"), "合成淀粉", point(1, "marks"), "3", point(2, "marks"), "1", "[name=trial]", "合成淀粉")
	c.wait(`/合成淀粉.*\/ 3$/s.test(document.querySelector("#trial tr.zb-right").innerText.trim())`)
	c.look("question-edited")
	c.follow("保存")
	c.wait(element(point(1, "variants")) + `.value === "合成淀粉"`)
	c.follow("上一题")
	c.fill("[name=knowledge]", "细胞器")
	c.look("question-choice")
	c.follow("保存")
}

func (c *chromium) uploadAnswers() {
	c.tab("/answers")
	c.look("answers-empty")
	roster := "学号,姓名\n"
	for n := 1; n <= 7; n++ {
		roster += fmt.Sprintf("00%d,示例学生0%d\n", n, n)
	}
	c.upload(`[action$="/roster"]`, "名单.csv", roster)
	c.previewSurvey()
	c.see("缺考 1 人：示例学生07")
	c.look("preview")
	c.follow("导入并评分")
	c.see("评分完成", "新增 12 份作答")
	c.look("imported")
}

func (c *chromium) previewSurvey() {
	sheet, err := simplifiedchinese.GBK.NewEncoder().String(surveySheet)
	check(c, err)
	c.upload(`[action$="/upload"]`, "问卷星.csv", sheet)
	c.see("还不能导入")
	c.look("preview-problem")
	c.navigate(func() { c.fill("[name=column-I]", "class") })
	c.see("第 3 行", "已在第 2 行作答")
	c.navigate(func() { c.fill("select[name=attempt]", "last") })
}

// moveTo goes down the cards with the keyboard, from the first, to the one with the text.
func (c *chromium) moveTo(text string) {
	c.Helper()
	c.keys(strings.Repeat(kb.ArrowUp, listedCards))
	c.until("a card with "+text, func() bool {
		found := strings.Contains(c.text(`document.querySelector(".card.current .card-answer").innerText`), text)
		if !found {
			c.keys(kb.ArrowDown)
		}
		return found
	})
}

func (c *chromium) review() {
	c.follow("下一步：复核")
	c.follow(`[href*="show=unmarked"]`)
	c.see(script, "=1+1", "等 2 份相近作答", "示例学生02")
	c.follow("[name=hide]")
	c.wait(`!document.body.innerText.includes("示例学生")`)
	c.follow("[name=hide]")

	c.moveTo("[图片]")
	c.keys("5\r")
	c.see("评为 5 分")
	c.keys("u")
	c.see("已撤销第2题 1 份")
	c.keys("3.5\r")
	c.moveTo("等 2 份")
	c.keys("\r")
	c.see("已将 2 份作答评为 6 分", "机器与你平均相差")
	for _, answer := range []string{script, "=1+1"} {
		c.moveTo(answer)
		c.keys("0\r")
	}
}

func (c *chromium) number(expression string) float64 {
	c.Helper()
	n, err := strconv.ParseFloat(c.text(expression), 64)
	check(c, err)
	return n
}

// acceptPhrase returns the score that the machine gave the answer before its wording was accepted.
func (c *chromium) acceptPhrase() float64 {
	c.moveTo("让空气更清新")
	before := c.number(element(".card.current [name=score]") + ".value")
	c.text(`getSelection().selectAllChildren(document.querySelector(".card.current [data-part=answer] .zb-written"))`)
	c.wait(`document.querySelector(".card.current [name=phrase]").value === "让空气更清新"`)
	c.fill(".card.current [name=point]", "释放氧气")
	c.look("review-phrase")
	c.click("加入评分标准")
	c.see("评分标准改过")

	c.tab("/answers")
	c.previewSurvey()
	c.follow("导入并评分")
	c.see("新增 0 份作答，12 份没有变化")
	return before
}

// regrade returns the new score of the answer whose wording was accepted.
func (c *chromium) regrade(before float64) float64 {
	c.tab("/regrade")
	c.look("regrades")
	c.follow("预览分数变化")
	c.see("示例学生02")
	after := c.number(element("td.zb-number b") + ".innerText")
	if after <= before {
		c.Fatalf("the accepted wording takes its answer from %v to %v", before, after)
	}
	c.see("↑ +" + marks(after-before))
	c.follow("采用新的分数")
	c.see("改变了 1 个分数")
	c.look("regraded")
	return after
}

func (c *chromium) understand() {
	c.tab("/report")
	c.see("生物测验（草稿）", "平均分")
	c.follow("练习题库")
	c.upload("#bank", "题库.csv", "题号,题干,分值,参考答案,知识点\nP1,光合作用的原料有哪些？,4,二氧化碳；水,光合作用\nP2,叶绿体有几层膜？,2,两层,细胞器\n")
	c.upload("#results", "练习.csv", "学号,P1,P2\n001,4,2\n002,2,2\n004,0,1\n")
	c.see("2 道题，其中 2 道标有知识点", "3 名学生")
	c.wait(`!document.querySelector(".zb-alert")`)
	c.look("bank")
	c.follow("回到报告")
	c.follow(`[href$="student?id=003"]`)
	c.see("个人学习报告", script, "推荐练习")
}

func (c *chromium) finalise(regraded float64) {
	c.tab("/finish")
	c.look("finish")
	c.download(`[href$="/export/xlsx"]`, "生物测验（草稿）-成绩.xlsx")
	c.follow("开始抽查")
	for c.text(`document.querySelector(".card.current") !== null`) == "true" {
		c.keys("\r")
	}
	c.see("抽查完毕")
	c.press("\r")
	if c.text(`document.querySelector("[name=accept_unreviewed]") !== null`) == "true" {
		c.click("不再复核")
	}
	c.follow("定稿并锁定成绩")
	c.see("成绩已定稿")
	c.look("finalised")

	book, err := excelize.OpenFile(c.download("下载成绩单", "生物测验-成绩.xlsx"))
	check(c, err)
	defer book.Close()
	rows, err := book.GetRows("成绩")
	check(c, err)
	total := slices.IndexFunc(rows[0], func(header string) bool { return strings.HasPrefix(header, "总分") })
	var got []string
	for _, row := range rows[1:] {
		got = append(got, row[0]+" "+row[2]+" "+row[total])
	}
	want := []string{"001 示例1班 8", "002 示例1班 " + marks(2+regraded), "003 示例1班 0", "004 示例1班 2", "005 示例1班 3.5", "006 示例1班 8", "007  缺考"}
	if !slices.Equal(got, want) {
		c.Errorf("the totals are %q, want %q", got, want)
	}
	for _, answer := range []string{script, "=1+1"} {
		cells, err := book.SearchSheet("明细", answer)
		if err != nil || len(cells) != 1 {
			c.Fatalf("the answer %s is in the cells %v: %v", answer, cells, err)
		}
		if formula, err := book.GetCellFormula("明细", cells[0]); formula != "" || err != nil {
			c.Errorf("the answer %s became the formula %q: %v", answer, formula, err)
		}
	}
}

func (c *chromium) sitAgain() {
	c.follow("概览")
	c.follow("用这份试卷新建考试")
	c.see("生物测验（副本）", "合成淀粉")
	c.follow("下一步：上传作答")
	c.upload(`[action$="/upload"]`, "作答.csv", "学号,姓名,第1题,第2题\n005,示例学生05,B,释放氧气\n")
	c.follow("导入并评分")
	c.see("评分完成")
	c.tab("/report")
	c.follow("打印个人报告")
	c.see("以往的考试", "3.5 / 8")
	c.text(`document.querySelector(".sheet > section").scrollIntoView({block: "center"})`)
	c.look("earlier")
	c.open("/exams/none")
	c.see("考试不存在")
	c.excuse(http.StatusNotFound)
	c.look("error")
}

func (c *chromium) keepOntology() {
	c.follow("领域本体")
	c.look("ontologies")
	c.choose("#add", "生物.ttl", terms)
	c.see("未识别")
	c.fill(`[name$="先学"]`, "requires")
	c.wait(`!document.body.innerText.includes("未识别")`)
	c.text(`document.querySelector("#add").scrollIntoView()`)
	c.look("ontology-upload")
	c.follow("保存本体")
	c.click("叶绿体")
	c.wait(`/后续知识\s+光合作用/.test(document.querySelector("#concept").innerText)`)
	c.fill("[name=search]", "线粒")
	c.follow("搜索")
	c.fill("[name=second]", "叶绿体")
	c.click("计算")
	c.see("按本体计算", "线粒体 → 细胞器")
	c.follow("检查报告")
	c.wait(element(`[name$="先学"]`) + `.value === "requires"`)
	c.look("ontology-check")
}

func (c *chromium) administer() {
	c.follow("用户与密钥")
	c.fill("#add [name=name]", "示例同事", "#add [name=password]", password)
	c.follow("添加用户")
	c.see("示例同事")
	c.click(".user summary")
	c.look("users")
	c.follow(`[href="/admin/keys"]`)
	c.fill("[name=name]", "考试平台")
	c.click("新建密钥")
	c.see("zk_")
	c.look("keys")
	c.follow("吊销")
	c.see("已吊销")
	c.follow(".account")
	c.look("account")
}

// tourExample sees the pages at a real class's size. The guide's pictures come from it.
func (c *chromium) tourExample() {
	c.follow("我的考试")
	c.follow("打开示例考试")
	// A slow import shows its progress first, on a page that keeps reloading.
	c.wait(`!document.querySelector("progress")`)
	c.follow("概览")
	c.see("已收到 780 份作答，另有 20 份缺考")
	c.look("exam")
	c.tab("/paper")
	c.look("paper")
	c.follow(`[href$="q=15"]`)
	c.fill("[name=trial]", "可以调节发电机的励磁，也可以改变变压器的分接头，或者进行有功功率补偿。")
	c.wait(element("#trial .zb-total"))
	c.look("question")
	c.tab("/answers")
	c.look("answers")
	c.follow(`[href$="student=000103"]`)
	c.look("marking")
	c.tab("/review")
	c.follow(`.questions [href$="q=1"]`)
	c.press("n")
	c.wait(`document.querySelector(".questions [aria-current] .warn")`)
	c.follow(`.questions [href$="q=20"]`)
	c.follow(`[href*="show=unmarked"]`)
	c.look("review")
	c.follow(`.questions [href$="q=15"]`)
	c.follow(`[href*="show=unmarked"]`)
	c.see("评过几份之后")
	for range exam.SettledAfter {
		c.keys("\r")
	}
	c.see("机器与你平均相差")
	c.look("review-agreement")
	c.keys("1\r")
	c.follow("记录")
	c.look("history")
	c.tab("/regrade")
	c.follow("预览分数变化")
	c.see("会改变的分数")
	c.look("regrade")
	c.tab("/report")
	c.see("班级对比")
	c.look("report")
	c.follow(`[href$="student?id=000103"]`)
	c.look("student")
	c.tab("/finish")
	c.look("finish-early")
	c.follow("去评分")
	c.keys("3\r")
	c.see("每份作答都有分数了")
	c.press("\r")
	c.follow("开始抽查")
	c.look("sample")
	c.follow("我的考试")
	c.look("exams")
	c.follow("领域本体")
	c.follow("电力系统分析")
	c.click(".tree .tree summary small")
	c.click("潮流计算")
	c.fill("[name=first]", "有功功率", "[name=second]", "无功功率")
	c.click("计算")
	c.see("按本体计算")
	c.look("browse")
}
