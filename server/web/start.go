package web

import (
	"cmp"
	"slices"

	"zhubi/internal/service/access"
	"zhubi/internal/service/courses"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/files"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/markers"
	"zhubi/internal/service/paging"
)

func startRoutes() []route {
	return []route{
		{pattern: "GET /", handle: home},
		{pattern: "GET /exams", handle: showExams, role: access.Teacher},
		{pattern: "POST /exams", handle: createExam, role: access.Teacher},
		{pattern: "POST /example", handle: openExample, role: access.Teacher},
		{pattern: "GET /templates/:name", handle: downloadTemplate},
	}
}

// home is the first part of the site that the visitor may use.
func home(v *visit) error {
	for _, t := range siteTabs() {
		if t.shownTo(v.actor) {
			return v.redirect(t.Path)
		}
	}
	return v.redirect("/account")
}

const listedExams = 20

type examsPage struct {
	Exams []exams.ExamSummary
	Pager pager
	// Copyable are all the exams whose paper the visitor may copy, on whatever page.
	Copyable    []exams.ExamSummary
	Assignments []markers.Assignment
	// Courses are those that the visitor may put an exam into.
	Courses []courses.Summary
}

func showExams(v *visit) error {
	exams, err := v.service.Exams.List(v.ctx, v.actor, exams.Filter{}, paging.Numbered(v.pageNumber(), listedExams))
	copyable, copyableErr := v.service.Exams.Viewable(v.ctx, v.actor)
	editable, coursesErr := v.courses()
	editable = slices.DeleteFunc(editable, func(c courses.Summary) bool { return c.Access == access.CanView })
	assignments, assignmentsErr := v.assignments()
	if err := cmp.Or(err, copyableErr, assignmentsErr, coursesErr); err != nil {
		return err
	}
	return v.page("exams", examsPage{exams.Items, v.numberedPager(exams.Next), copyable, assignments, editable})
}

func createExam(v *visit) (err error) {
	var created exams.Exam
	courseID, news := v.field("course"), ""
	if courseID != "" {
		if err := v.service.Courses.Authorize(v.ctx, v.actor, courseID, access.CanEdit); err != nil {
			return err
		}
	}
	if from := v.field("from"); from != "" {
		created, err = v.service.Exams.Copy(v.ctx, v.actor, from, v.text("title"))
		news = "已复制试卷和评分标准，不含学生和作答。"
	} else {
		created, err = v.service.Exams.Create(v.ctx, v.actor, exams.NewExam{Title: v.text("title")})
	}
	if err == nil && courseID != "" {
		_, err = v.service.Courses.PlaceExam(v.ctx, v.actor, courseID, created.ID, "")
	}
	return v.done(err, examAddress(created.ID, "/paper"), news)
}

func openExample(v *visit) error {
	job, err := v.service.CreateExample(v.ctx, v.actor)
	if err == nil {
		job, err = v.service.Jobs.Wait(v.ctx, v.actor, job.ExamID, job.ID, exampleWait)
	}
	if err == nil && job.State != jobs.Done {
		return v.redirect(jobAddress(job))
	}
	return v.done(err, examAddress(job.ExamID, ""), "示例考试已评好分。题目、作答和学生都是虚构的，可以放心尝试。")
}

func downloadTemplate(v *visit) error { return v.download(files.Template(v.gin.Param("name"))) }
