package web

import (
	"os"
	"strings"
	"testing"

	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
)

func TestCourseInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	a := newApp(t)
	teacher := a.user("示例教师", access.Admin)
	teacher.example()
	teacher.example()
	written := teacher.examOf(grading.Question{Text: "短路有哪些危害？", MaxScore: 4, References: []string{"①烧坏电源（2分）②引起火灾（2分）"}}, "短路")
	if strings.Contains(teacher.see("/exams"), `name="course"`) {
		t.Error("a teacher without a course is asked for one")
	}
	c := newChromium(t, a)
	c.open(address("/login", "next", written+"/paper/question?q=1"))
	c.fill("[name=name]", "示例教师", "[name=password]", password)
	c.follow("登录")
	c.fill("[name=way-0-0-0-knowledge]", "电源、<b>安全</b>")
	c.follow("#save")
	c.wait(`document.querySelector("[name=way-0-0-0-knowledge]").value.startsWith("电源、")`)
	c.look("point-knowledge")

	c.follow("我的课程")
	c.fill("[name=title]", "电力系统（秋季）")
	c.follow("新建课程")
	course := strings.TrimSuffix(c.text("location.pathname"), "/settings")
	for range 3 {
		c.follow("加入课程")
	}
	c.fill("[name=held_on]", "2020-09-01")
	c.follow("[name=held_on] + button")
	c.wait(`document.querySelector("[name=held_on]").defaultValue === "2020-09-01"`)
	bank, err := os.ReadFile("../../examples/power-systems/practice.csv")
	check(t, err)
	c.upload("#bank", "题库.csv", string(bank))
	c.see("0 条练习记录")
	c.look("course-settings")

	c.tab("/points")
	c.fill("[name=prerequisites]", "没有的知识点")
	c.click("保存")
	c.refused("不在列表中")
	c.fill("[name=prerequisites]", "")
	c.follow("保存")
	c.look("course-points")

	c.open(course)
	c.see("知识点的变化", "学生目前的掌握概率")
	c.download("下载 Excel", "电力系统（秋季）-学情.xlsx")
	c.look("course")
	c.follow(".zb-identity a")
	const firstItem = `document.querySelector("#practice [name=item]")?.value`
	item := c.text(firstItem)
	c.look("course-student")
	c.follow("#practice button")
	if c.see("做过的练习"); c.text(firstItem) == item {
		t.Errorf("%s is recommended again", item)
	}
	c.follow("撤销")
	if got := c.text(firstItem); got != item {
		t.Errorf("got %s after undoing, want %s", got, item)
	}
	c.lookOnPhone("course-student-phone")

	next := teacher.act("/exams", "title", "期末", "course", strings.TrimPrefix(course, "/courses/"))
	teacher.see(strings.TrimSuffix(next, "/paper"), "电力系统（秋季）")
}
