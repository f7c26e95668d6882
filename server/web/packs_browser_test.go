package web

import (
	"os"
	"strings"
	"testing"

	"zhubi/internal/service/access"
)

func TestTryingAnOntologyInABrowser(t *testing.T) {
	a := newApp(t)
	teacher := a.user("teacher", access.Admin)
	a.user("expert", access.Expert)
	exam := teacher.example()
	c := newChromium(t, a)
	c.open("/login")
	c.fill("[name=name]", "expert", "[name=password]", password)
	c.follow("登录")
	c.follow("在考试上试用")
	c.see("还没有可以试用的考试")

	teacher.act(exam+"/share", "user", "expert", "access", "view")
	c.open("/ontologies/trial?name=power-systems")
	c.click("试用")
	c.see("原来：不用本体", "还没有人工评分", "新的评分理由")
	c.look("pack-trial")
	c.lookOnPhone("pack-trial-phone")

	c.choose(`[action="/ontologies/trial"]`, "术语.csv", "术语,同义词\n变压器,\n")
	c.click("试用")
	c.wait(`!document.getElementById("result").innerText.includes("不用本体")`)
	draft, err := os.ReadFile(c.download("下载草稿", "示例：电力系统分析-术语表.xlsx"))
	check(t, err)
	if terms := workbookText(t, string(draft), ""); !strings.Contains(terms, "无功功率") {
		t.Errorf("the draft has %s", terms)
	}
}
