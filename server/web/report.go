package web

import (
	"cmp"
	"context"
	"fmt"
	"html/template"
	"io"
	"net/url"

	"zhubi/internal/exam"
	"zhubi/internal/exam/models"
	"zhubi/internal/report"
	"zhubi/internal/service/access"
	"zhubi/internal/service/banks"
	"zhubi/internal/service/files"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/reports"
)

func reportRoutes() []route {
	return []route{
		{pattern: "GET /exams/:exam/report", handle: withDiagnosis(showReport("/report", report.PageSize))},
		{pattern: "GET /exams/:exam/report/whole", handle: withDiagnosis(showReport("/report/whole", paging.MaxSize))},
		{pattern: "GET /exams/:exam/report/student", handle: withDiagnosis(showStudent)},
		{pattern: "GET /exams/:exam/report/students", handle: withDiagnosis(showAllStudents)},
		{pattern: "GET /exams/:exam/report/settings", handle: showReportSettings},
		{pattern: "POST /exams/:exam/report/model", handle: useDefaultModel, access: access.CanEdit},
		{pattern: "POST /exams/:exam/report/bank", handle: uploadToBank(fromSheet((*banks.Service).Set)), access: access.CanEdit, upload: true},
		{pattern: "POST /exams/:exam/report/bank/results", handle: uploadToBank((*banks.Service).SetResults), access: access.CanEdit, upload: true},
		{pattern: "POST /exams/:exam/report/bank/delete", handle: deleteBank, access: access.CanEdit},
	}
}

// withDiagnosis brings the analysis up to date before a page shows it, so that a teacher never has to ask for one.
// While that takes time, the address names the job. Its result is then shown even if answers are still arriving.
func withDiagnosis(show func(*visit) error) func(*visit) error {
	return func(v *visit) error {
		if v.exam.Tally.Answers == 0 {
			return v.page("analysing", nil)
		}
		id, err := v.diagnosisJob()
		if err != nil {
			return err
		}
		if id == "" {
			return show(v)
		}
		job, err := v.service.Jobs.Wait(v.ctx, v.actor, v.exam.ID, id, jobWait)
		switch {
		case err != nil:
			return err
		case job.State == jobs.Done:
			return show(v)
		case job.State == jobs.Running:
			v.gin.Header("Refresh", "1; url="+v.with("job", id))
		}
		return v.page("analysing", job)
	}
}

// diagnosisJob returns the id of the job to wait for, or nothing if the analysis is up to date.
func (v *visit) diagnosisJob() (string, error) {
	if v.checked("job") {
		return v.field("job"), nil
	}
	last, err := v.service.Reports.Diagnosis(v.ctx, v.actor, v.exam.ID)
	if err == nil && !last.Stale || err != nil && !hasCode(err, "no_diagnosis") {
		return "", err
	}
	job, err := v.service.Reports.Diagnose(v.ctx, v.actor, v.exam.ID, last.Model)
	return job.ID, err
}

// chosenClass is nil for everyone. An empty name is the students who have no class.
func (v *visit) chosenClass() *string {
	if !v.gin.Request.Form.Has("class") {
		return nil
	}
	return new(v.field("class"))
}

// reportAt is the address of a page of one class, or of everyone.
func (v *visit) reportAt(path string, class *string, page int) string {
	query := url.Values{"page": {fmt.Sprint(page)}}
	if class != nil {
		query.Set("class", *class)
	}
	return v.at(path) + "?" + query.Encode()
}

func (v *visit) diagnoses(size int) (reports.DiagnosisPage, error) {
	return v.service.Reports.Diagnoses(v.ctx, v.actor, v.exam.ID, v.chosenClass(), paging.Numbered(v.pageNumber(), size))
}

// reportTitle carries the draft label onto paper.
func (v *visit) reportTitle() string {
	if v.exam.FinalisedAt == nil {
		return v.exam.Title + "（草稿）"
	}
	return v.exam.Title
}

type reportPage struct {
	View template.HTML
	// Students is the address of the listed students' own pages.
	Students string
	// Whole is the address of the report with every student, for printing, if this one has a page of them.
	Whole string
	Stale bool
}

// showReport serves the report at a path, with so many students to a page.
func showReport(path string, size int) func(*visit) error {
	return func(v *visit) error { return v.classReport(path, size) }
}

func (v *visit) classReport(path string, size int) error {
	d, err := v.diagnoses(size)
	if err != nil {
		return err
	}
	class := v.chosenClass()
	view := report.ClassView{Title: v.reportTitle(), Summary: &d.Summary, Students: d.Students.Items, Page: v.pageNumber(), Size: size, Links: report.Links{
		Everyone: v.at(path),
		Class:    func(name string) string { return v.reportAt(path, &name, 1) },
		Student:  func(id string) string { return v.at("/report/student", "id", id) },
		Page:     func(page int) string { return v.reportAt(path, class, page) },
	}}
	if class != nil {
		if view.Class = d.Class(*class); view.Class == nil {
			return noPage()
		}
	}
	html, err := markup(func(w io.Writer) error { return report.WriteClass(w, view) })
	if err != nil {
		return err
	}
	page := reportPage{View: html, Students: v.reportAt("/report/students", class, (view.Page-1)*size/report.PageSize+1), Stale: d.Stale}
	if size == report.PageSize && (view.Page > 1 || d.Students.Next != "") {
		page.Whole = v.reportAt("/report/whole", class, 1)
	}
	return v.page("report", page)
}

type studentSheet struct {
	exam.Student
	View    template.HTML
	Earlier []reports.EarlierResult
	Stale   bool
}

type studentsSheets struct {
	Sheets []studentSheet
	Pager  pager
}

func (v *visit) sheetOf(id string) (sheet studentSheet, err error) {
	d, err := v.service.Reports.StudentDiagnosis(v.ctx, v.actor, v.exam.ID, id)
	if err != nil {
		return sheet, err
	}
	sheet.Student, sheet.Stale = d.Student.Student, d.Stale
	if sheet.Earlier, err = v.service.Reports.EarlierResults(v.ctx, v.actor, v.exam.ID, sheet.Student); err != nil {
		return sheet, err
	}
	sheet.View, err = markup(func(w io.Writer) error {
		return report.WriteStudent(w, report.StudentView{Title: v.reportTitle(), Summary: &d.Summary, Student: &d.Student, Scores: d.Scores})
	})
	return sheet, err
}

func showStudent(v *visit) error {
	sheet, err := v.sheetOf(v.field("id"))
	if err != nil {
		return err
	}
	return v.page("student", studentsSheets{Sheets: []studentSheet{sheet}})
}

// showAllStudents is for printing a class's pages at once.
func showAllStudents(v *visit) error {
	d, err := v.diagnoses(report.PageSize)
	if err != nil {
		return err
	}
	page := studentsSheets{Pager: v.numberedPager(d.Students.Next)}
	for _, student := range d.Students.Items {
		sheet, err := v.sheetOf(student.Student.ID)
		if err != nil {
			return err
		}
		page.Sheets = append(page.Sheets, sheet)
	}
	return v.page("student", page)
}

type reportSettings struct {
	Bank banks.Bank
	// OtherModel names the model of the last diagnosis, unless that was the default.
	OtherModel string
}

func showReportSettings(v *visit) error {
	bank, err := v.service.Banks.Get(v.ctx, v.actor, v.exam.ID)
	last, lastErr := v.service.Reports.Diagnosis(v.ctx, v.actor, v.exam.ID)
	if err != nil || lastErr != nil && !hasCode(lastErr, "no_diagnosis") {
		return cmp.Or(err, lastErr)
	}
	page := reportSettings{Bank: bank}
	if last.Model != models.Default {
		page.OtherModel = last.Model
	}
	return v.page("bank", page)
}

func useDefaultModel(v *visit) error {
	job, err := v.service.Reports.Diagnose(v.ctx, v.actor, v.exam.ID, models.Default)
	return v.done(err, v.at("/report", "job", job.ID), "")
}

// fromSheet gives an uploaded file to a method that takes practice items in any form.
func fromSheet[S, B any](set func(S, context.Context, access.Actor, string, banks.Items) (B, error)) func(S, context.Context, access.Actor, string, files.File) (B, error) {
	return func(service S, ctx context.Context, a access.Actor, id string, file files.File) (B, error) {
		return set(service, ctx, a, id, banks.Items{Sheet: &file})
	}
}

func uploadToBank(set func(*banks.Service, context.Context, access.Actor, string, files.File) (banks.Bank, error)) func(*visit) error {
	return func(v *visit) error {
		file, err := v.file()
		if err != nil {
			return err
		}
		bank, err := set(v.service.Banks, v.ctx, v.actor, v.exam.ID, file)
		return v.done(err, v.at("/report/settings"), "已上传，每名学生的推荐练习会随之更新。", bank.Warnings...)
	}
}

func deleteBank(v *visit) error {
	return v.done(v.service.Banks.Delete(v.ctx, v.actor, v.exam.ID), v.at("/report/settings"), "练习题库已删除。")
}
