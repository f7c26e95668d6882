package web

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"zhubi/internal/report"
	"zhubi/internal/service/access"
	"zhubi/internal/service/paging"
)

func TestAClassReportPrintsEveryStudent(t *testing.T) {
	teacher := newApp(t).user("teacher")
	var rows []string
	for n := range report.PageSize + 5 {
		rows = append(rows, fmt.Sprintf("s%03d,A,B", n))
	}
	exam := teacher.choiceExam("测验", rows...)
	first := teacher.await(exam+"/report", "只列出 55 名学生中的 50 名")
	whole := teacher.await(found(t, `href="([^"]*)">列出全部学生`, first), "打印本页")
	if got := strings.Count(whole, "/report/student?id="); got != len(rows) {
		t.Errorf("the report for printing has %d students", got)
	}
}

func TestAPersonalReportPrintsOnOneSheet(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a browser")
	}
	a := newApp(t)
	teacher := a.user("示例教师", access.Admin)
	exam := teacher.example()
	teacher.await(exam + "/report")
	d, err := a.service.Reports.Diagnoses(t.Context(), teacher.actor, idOf(exam), nil, paging.Page{})
	check(t, err)
	// Whoever loses the most marks has the most to print.
	weakest := d.Students.Items[0]
	for _, s := range d.Students.Items {
		if s.Complete && s.Total < weakest.Total {
			weakest = s
		}
	}
	c := newChromium(t, a)
	c.open(address("/login", "next", address(exam+"/report/student", "id", weakest.Student.ID)))
	c.fill("[name=name]", "示例教师", "[name=password]", password)
	c.follow("登录")
	c.see("逐题讲评")
	printed, err := chromedp.Call(c.ctx, page.PrintToPDF, page.PrintToPDFParams{PreferCSSPageSize: new(true)})
	check(t, err)
	if pages := bytes.Count(printed.Data, []byte("/Type /Page\n")); pages < 1 || pages > 2 {
		t.Errorf("the report takes %d pages", pages)
	}
}
