package web

import (
	"path"
	"strings"
	"sync/atomic"
	"testing"

	"zhubi/internal/exam"
	"zhubi/internal/llm/llmtest"
	"zhubi/internal/service/access"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/scores"
)

func TestSecondMarkerInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	const key, reworded = "sk-never-to-be-seen", "植物晒太阳，自己造出养料"
	marker := llmtest.Marker(map[string]float64{reworded: 1})
	var hanging atomic.Bool
	var givenUp atomic.Int32
	model := llmtest.New(t, func(r llmtest.Request) llmtest.Response {
		switch {
		case hanging.Swap(false):
			<-r.Done
			givenUp.Add(1)
		case r.Key != key:
			return llmtest.Response{Status: 401}
		case r.Points == nil, strings.Contains(r.Prompt, "写评语"):
			return llmtest.Response{Content: `{"comment": "再想想<产物>。", "parts": [{"points": [{"text": "吸收光能", "marks": 2, "wordings": ["利用阳光"], "wrong": ["吸收热量"]}, {"text": "合成有机物", "marks": 2}]}]}`}
		case strings.Contains(r.Prompt, "蒸腾"):
			return r.Credits(1)
		}
		return marker(r)
	})
	a := newApp(t)
	teacher := a.user("示例教师", access.Admin)
	e, err := a.service.Exams.Create(t.Context(), teacher.actor, exams.NewExam{Title: "示例考试", Questions: []grading.Question{
		{ID: "1", Text: "简述光合作用的过程。", MaxScore: 4, References: []string{"①叶绿体吸收光能（2分）②把二氧化碳和水合成有机物（2分）"}},
		{ID: "2", Text: "蒸腾作用有什么意义？", MaxScore: 2, References: []string{"促进水和无机盐的运输"}},
	}})
	check(t, err)
	var answers []grading.Submission
	for _, given := range [][3]string{{"S001", "1", reworded}, {"S002", "1", "叶子是绿色的"}, {"S001", "2", "让水往上走"}} {
		answers = append(answers, grading.Submission{Answer: exam.Answer{Student: exam.Student{ID: given[0]}, QuestionID: given[1], Text: given[2]}})
	}
	_, err = a.service.Imports.Submit(t.Context(), teacher.actor, e.ID, answers)
	check(t, err)
	home := path.Join("/exams", e.ID)

	c := newChromium(t, a)
	c.open(address("/login", "next", home+"/second"))
	c.fill("[name=name]", "示例教师", "[name=password]", password)
	c.follow("登录")
	tab := `href="` + home + `/second"`
	if strings.Contains(teacher.see(home), tab) {
		t.Error("an exam has a tab for a language model that nobody has set")
	}
	c.follow("设置大模型")
	c.see("会发送什么", "不发送学生的姓名")
	c.fill("[name=url]", model.URL, "[name=model]", "stand-in", "[name=key]", "sk-wrong")
	c.follow("保存")
	c.click("测试连接")
	c.see("拒绝了密钥")
	c.fill("[name=key]", key)
	c.follow("保存")
	c.click("测试连接")
	c.see("连接正常", "已保存密钥")
	c.look("second-settings")
	if strings.Contains(c.text("document.documentElement.outerHTML"), key) {
		t.Error("the page has the key")
	}

	c.open(home)
	c.tab("/second")
	c.fill("[name=notes]", "意思对即可", "[name=cap]", "50")
	c.follow("开启")
	c.wait(`document.getElementById("requests")?.textContent === "7"`)
	c.click("#plan summary")
	c.see("现在的分数还没有用到大模型", `教师的说明："意思对即可"`, reworded)
	c.look("second-plan")
	c.follow("先试 5 份")
	c.see("大模型 4 分", "<b>意思对</b>", "第 2 题：大模型没有通过试评")
	c.look("second-try")
	c.follow("返回")
	c.follow("请大模型评分并预览")
	c.see("用到了大模型 stand-in", "会改变的分数")
	c.follow("采用新的分数")
	c.see("已重新评分")

	c.open(home + "/review?q=1")
	c.wait(`/大模型：4 分[^]*<b>意思对<\/b>[^]*本地评分/.test(document.querySelector(".card .both-markers").innerText)`)
	c.look("second-review")
	c.lookOnPhone("second-review-phone")
	stop := func(start, stop string) {
		before := givenUp.Load()
		hanging.Store(true)
		c.click(start)
		c.until("the model is asked", func() bool { return !hanging.Load() })
		// The page is busy, which a click would wait out.
		c.peek(element(stop) + ".click()")
		c.until("the request is given up", func() bool { return givenUp.Load() > before })
		c.wait(`!document.querySelector("form[aria-busy], .problem")`)
	}
	c.keys("3")
	stop("起草评语", "停止起草")
	c.click("起草评语")
	c.wait(`document.querySelector(".card [name=comment]").value === "再想想<产物>。"`)
	c.look("second-comment")
	comment := func() string {
		score, err := a.service.Scores.Get(t.Context(), teacher.actor, e.ID, scores.Cell{StudentID: "S001", QuestionID: "1"})
		check(t, err)
		return score.Comment
	}
	if comment() != "" {
		t.Error("the draft was stored before the teacher confirmed it")
	}
	c.keys("\r")
	c.until("the mark is saved with its comment", func() bool { return comment() == "再想想<产物>。" })
	c.tab("/second")
	c.see("25%", "未通过")
	c.look("second-standing")
	c.lookOnPhone("second-standing-phone")

	c.open(home + "/paper/question?q=1")
	stop("起草得分点", "停止")
	c.click("起草得分点")
	c.see("吸收热量")
	c.look("second-draft")
	c.fill("#accept [name=knowledge]", "光合作用")
	c.follow("采用草稿")
	c.wait(`document.querySelector("[name$=variants]").value === "利用阳光" && document.querySelector("[name=knowledge]").value === "光合作用"`)
	c.wait(`document.querySelector("[name$=-text]").value === "吸收光能（答“吸收热量”不给分）"`)
}
