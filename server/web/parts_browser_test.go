package web

import (
	"testing"

	"zhubi/internal/service/access"
)

func TestBlanksAreNamedAsATeacherWould(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	a := newApp(t)
	teacher, c := a.user("王老师", access.Admin), newChromium(t, a)
	address := teacher.gradedExam("题号,题干,分值,参考答案\n1,（1）光合作用的原料是____和____。（2）简述它的意义。,6,（1）二氧化碳；水（2）制造有机物\n",
		"学号,第1题\ns1,（1）二氧化碳；土（2）制造有机物\n")
	c.open("/login")
	c.fill("[name=name]", "王老师", "[name=password]", password)
	c.follow("登录")
	for _, page := range []string{"/paper", "/review/answers?student=s1"} {
		c.open(address + page)
		c.see("第（1）小题第1空", "第（1）小题第2空", "第（2）小题")
		c.neverSees("1.1）")
	}
	c.look("blanks")

	// A survey numbers the blanks straight through, and the preview says where each then goes.
	for _, headers := range []string{"1(1)①,1(1)②,1(2)", "1(1),1(2),1(3)"} {
		c.open(teacher.led(teacher.upload(address+"/answers/upload", "作答.csv", "学号,"+headers+"\ns2,二氧化碳,水,制造有机物\n")))
		same(t, headers, c.text(`[...document.querySelectorAll(".picker small")].map((e) => e.textContent).join(" ")`), "第（1）小题第1空 第（1）小题第2空 第（2）小题")
	}
	c.look("preview-parts")
}
