package web

import (
	"net/http"
	"testing"

	"zhubi/internal/exam"
	w "zhubi/internal/paper/docx/docxtest"
	"zhubi/internal/service/access"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/files"
)

func wordPaper() string {
	blank := w.Run("<w:u/>", "      ")
	return string(w.File(
		w.Paragraph("示例小测"+script),
		w.Item(w.Sections, "0", "选择题（每题2分）"),
		w.Paragraph("观察下图，完成1～2题。"), w.Paragraph(w.Figure),
		w.Item(w.Questions, "0", "能进行光合作用的是"), w.Table([]string{"A．线粒体", "B．叶绿体"}),
		w.Item(w.Questions, "0", "储存遗传信息的是"), w.Table([]string{"A．细胞核", "B．液泡"}),
		w.Item(w.Sections, "0", "非选择题"),
		w.Item(w.Questions, "0", "回答下列问题。"),
		w.Paragraph("（1）光合作用释放的气体是", blank, "。（2分）"),
		w.Paragraph("（2）说出两种提高产量的措施。（4分）"),
		w.Paragraph("参考答案"),
		w.Table([]string{"题号", "1", "2"}, []string{"答案", "B", "E"}),
		w.Paragraph("3．（1）氧气（2）①延长光照时间；②合理密植"),
		w.Paragraph("【解析】考查光合作用。"),
	))
}

func TestPicturesGoWithTheirExam(t *testing.T) {
	teacher := newApp(t).user("示例教师", access.Teacher)
	created, err := teacher.service.Exams.Create(t.Context(), teacher.actor, exams.NewExam{Title: "小测"})
	check(t, err)
	paper, err := teacher.service.Editing.ImportQuestions(t.Context(), teacher.actor, created.ID, files.File{Data: []byte(wordPaper())}, "")
	check(t, err)
	picture := "/pictures/" + exam.PictureTag.FindStringSubmatch(paper.Questions[1].Material)[1]
	copied, err := teacher.service.Exams.Copy(t.Context(), teacher.actor, created.ID, "副本")
	check(t, err)
	get := func(id string, status int) {
		t.Helper()
		reply := teacher.send(http.MethodGet, examAddress(id, picture), "", nil)
		if expect(t, reply, status); status == http.StatusOK && (reply.Body.String() != string(w.Picture()) || reply.Header().Get("Content-Type") != "image/png") {
			t.Errorf("got %s", reply.Header())
		}
	}
	get(created.ID, http.StatusOK)
	teacher.act(examAddress(created.ID, "/paper/paste"), "text", typedPaper, "version", paper.Version)
	get(created.ID, http.StatusNotFound)
	get(copied.ID, http.StatusOK)
	teacher.see(examAddress(copied.ID, "/paper/reading"), picture, "&lt;script&gt;")
	expect(t, teacher.upload(examAddress(copied.ID, "/paper/upload"), "试卷.pdf", "%PDF-1.7"), http.StatusUnprocessableEntity, "无法读取 PDF")
}

func TestAWordPaperGivesScoresByPartInTheBrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	a := newApp(t)
	teacher := a.user("示例教师", access.Admin)
	created, err := a.service.Exams.Create(t.Context(), teacher.actor, exams.NewExam{Title: "小测"})
	check(t, err)
	c := newChromium(t, a)
	c.open(address("/login", "next", examAddress(created.ID, "/paper")))
	c.fill("[name=name]", "示例教师", "[name=password]", password)
	c.follow("登录")
	c.upload(`[action$="/paper/upload"]`, "小测.docx", wordPaper())
	c.see("共 3 道题", "第 2 题的答案“E”与题型或选项不符")
	c.look("paper-word")

	c.follow("对照原文")
	c.wait(`document.querySelector(".read-material img").naturalWidth === 60`)
	c.wait(`[...document.querySelectorAll(".stretches .read-passed_over")].some((e) => e.innerText.includes("考查光合作用"))`)
	c.look("paper-reading")
	c.follow(`.read [href$="q=2"]`)
	c.look("question-read")
	c.fill("[name=reference]", "A")
	c.follow("保存")
	c.wait(`!document.body.innerText.includes("与题型或选项不符") && document.querySelector("[name=material]").value.includes("观察下图")`)
	c.follow("全部题目")
	c.download("导出题目表", "题目表.xlsx")

	c.tab("/answers")
	c.upload(`[action$="/answers/upload"]`, "作答.csv", "学号,姓名,1,2,3(1),3(2)\n001,示例学生01,B,A,二氧化碳,延长光照时间，合理密植\n002,示例学生02,A,A,氧气,\n")
	c.follow("导入并评分")
	c.see("评分完成")
	c.open(examAddress(created.ID, "/review", "q", "3", "show", "all"))
	same(t, "the parts", c.text(`[...document.querySelectorAll(".part-row .earned")].map((e) => e.innerText).sort().join()`), "0 / 2,0 / 4,2 / 2,4 / 4")
	if c.keys("w"); c.text(currentScore) != "0" && c.text(currentScore) != "6" {
		t.Errorf("after the second part's key, the total is %s", c.text(currentScore))
	}
	c.look("review-parts")
}
