package web

import (
	"net/http"
	"strings"
	"testing"

	"zhubi/internal/service/access"
)

func TestKeepingStudentsApartInABrowser(t *testing.T) {
	a := newApp(t)
	teacher := a.user("teacher", access.Admin)
	exam := strings.TrimSuffix(teacher.act("/exams", "title", "示例测验"), "/paper")
	teacher.led(teacher.upload(exam+"/paper/upload", "题目.csv", "题号,题干,分值,参考答案\n1,简述光合作用的意义,4,①制造有机物②释放氧气\n"))
	c := newChromium(t, a)
	c.open("/login")
	c.fill("[name=name]", "teacher", "[name=password]", password)
	c.follow("登录")
	upload := func(name, content string) {
		c.open(exam + "/answers")
		c.upload(`[action$="/answers/upload"]`, name, content)
	}
	const students = `[...document.querySelectorAll("tbody tr")].map((row) => row.cells[0].innerText + row.cells[1].innerText).join(" ")`
	listed := func(want string) {
		t.Helper()
		if got := c.text(students); got != want {
			t.Fatalf("the students are %q, want %q", got, want)
		}
	}

	upload("1班.csv", "座号,姓名,第1题\n1,示例甲,制造有机物\n2,示例乙,释放氧气\n")
	c.follow("导入并评分")
	c.see("评分完成")
	teacher.act(exam+"/review/mark", teacher.markForm(exam, "1", "1", "score", "3.25")...)

	upload("2班.csv", "座号,姓名,第1题\n1,示例丙,不知道\n2,示例丁,放出氧气\n")
	c.see("表中的“1 示例丙”与已有的“1 示例甲”学号相同，姓名不同", "1 个人工评分")
	c.click("导入并评分")
	c.refused("还有 2 名学生需要确认")
	c.look("doubts")
	c.click(`[name="who-1"][value="update:1"]`)
	c.fill("[name=otherwise]", "new")
	c.follow("导入并评分")
	c.see("1 份已评分的作答内容变了")
	c.look("undo-import")
	c.follow("撤销这次导入")
	c.see("导入已撤销", "删去 1 份作答，1 份恢复")
	c.follow("查看学生")
	listed("1示例甲 2示例乙")

	upload("2班.csv", "座号,姓名,第1题\n1,示例丙,不知道\n2,示例丁,放出氧气\n")
	c.navigate(func() { c.fill("#mapping ~ * [name=class]:not([type=hidden])", "2班") })
	c.fill("[name=otherwise]", "new")
	c.follow("导入并评分")
	c.see("评分完成")
	c.follow("查看学生")
	listed("1示例甲 2示例乙 2班-1示例丙 2班-2示例丁")

	c.upload(`[action$="/answers/roster"]`, "名单.csv", "学号,姓名\n2401,示例甲\n")
	c.see("可能是已有的“1 示例甲”，但学号不同")
	c.look("roster-doubts")
	c.click(`[value="update:1"]`)
	c.follow("使用这份名单")
	c.see("名单上有 1 名学生")
	c.look("students")
	c.follow("清除名单")
	c.see("名单已清除", "上传名单")

	c.fill("[name=search]", "例乙")
	c.click("[name=search]")
	c.press("\r")
	listed("2示例乙")
	c.follow("更正")
	c.fill("[name=number]", "2401")
	c.click("保存")
	c.refused("已属于“2401 示例甲”")
	c.fill("[name=number]", "2402")
	c.follow("保存")
	listed("2402示例乙")

	c.follow("更正")
	c.fill("[name=search]", "示例甲")
	c.follow("查找")
	c.look("identity")
	c.follow("与这名学生合并")
	c.see("3.25 分")
	c.look("merge")
	c.click(`[name=into][value="2402"]`)
	c.click(`[name=keep][value="2401"]`)
	c.follow("form button.primary")
	c.see("已合并")
	if score := teacher.score(exam, "2402", "1"); *score.Score != 3.25 || score.Answer != "制造有机物" || score.Name != "示例乙" {
		t.Errorf("the merged student has %+v", score)
	}

	const deletion = "从本场考试中删除"
	teacher.see(address(exam+"/review/answers", "student", "2402"), deletion)
	teacher.act(exam+"/finish", "skip_sample", "on", "accept_unreviewed", "on")
	expect(t, teacher.post(exam+"/answers/forget", "student", "2402"), http.StatusConflict, "已定稿")
	if strings.Contains(teacher.see(address(exam+"/review/answers", "student", "2402")), deletion) {
		t.Error("a finalised exam offers to delete a student")
	}
}
