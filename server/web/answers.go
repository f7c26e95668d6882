package web

import (
	"slices"
	"strconv"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/imports"
	"zhubi/internal/service/jobs"
	"zhubi/internal/sheet/answersheet"
)

func answerRoutes() []route {
	return []route{
		{pattern: "GET /exams/:exam/answers/template", handle: downloadAnswerTemplate},
		{pattern: "POST /exams/:exam/answers/upload", handle: uploadAnswers, access: access.CanEdit, upload: true},
		{pattern: "GET /exams/:exam/answers/preview", handle: showPreview, access: access.CanEdit},
		{pattern: "POST /exams/:exam/answers/import", handle: importAnswers, access: access.CanEdit},
		{pattern: "GET /exams/:exam/answers/jobs/:job", handle: showImport},
		{pattern: "POST /exams/:exam/jobs/:job/cancel", handle: cancelJob, access: access.CanEdit},
		{pattern: "POST /exams/:exam/jobs/:job/undo", handle: undoImport, access: access.CanEdit},
	}
}

func downloadAnswerTemplate(v *visit) error {
	return v.download(v.service.Editing.AnswerTemplate(v.ctx, v.actor, v.exam.ID))
}

func uploadAnswers(v *visit) error {
	file, opened, err := v.stream()
	if err != nil {
		return err
	}
	defer opened.Close()
	id, err := v.service.Imports.Upload(v.ctx, v.actor, v.exam.ID, file)
	return v.done(err, v.at("/answers/preview", "upload", id), "")
}

// columnField starts the name of the field that corrects a column, and the column's letter ends it.
const columnField = "column-"

func (v *visit) importOptions() imports.ImportOptions {
	options := imports.ImportOptions{Sheet: v.text("sheet"), Attempt: answersheet.Attempt(v.field("attempt")), Columns: map[string]string{},
		Class: v.text("class"), Decisions: v.decisions()}
	for name := range v.gin.Request.Form {
		if letter, ok := strings.CutPrefix(name, columnField); ok && v.checked(name) {
			options.Columns[letter] = v.field(name)
		}
	}
	return options
}

type previewPage struct {
	imports.Preview
	Options  imports.ImportOptions
	Rows     []columnRow
	Attempts []choice
	// HasClasses is set if a column names them.
	HasClasses bool
}

type columnRow struct {
	imports.Column
	Choices []choice
}

// Feeds names the part or blank that the column is for, if it is not for the whole question.
func (c columnRow) Feeds() string {
	numbers := lists.Map(slices.DeleteFunc([]int{c.Part, c.Blank}, func(n int) bool { return n == 0 }), strconv.Itoa)
	return exam.PartTitle(strings.Join(numbers, "."), c.Blank > 0)
}

// mappedColumns bounds the page, on which each column lists every question.
const mappedColumns = 300

func showPreview(v *visit) error {
	options := v.importOptions()
	preview, err := v.service.Imports.PreviewUpload(v.ctx, v.actor, v.exam.ID, v.field("upload"), options)
	if err != nil {
		return err
	}
	page := previewPage{Preview: preview, Options: options, Attempts: choices(options.Attempt, "", "先提醒我", "last", "以最后一次为准", "first", "以第一次为准")}
	page.HasClasses = slices.ContainsFunc(preview.Columns, func(c imports.Column) bool { return c.Role == answersheet.StudentClass })
	targets := v.columnTargets()
	for _, column := range preview.Columns[:min(len(preview.Columns), mappedColumns)] {
		chosen, automatic := options.Columns[column.Letter], "自动识别"
		if i := slices.Index(targets, targetOf(column)); chosen == "" && i >= 0 && i%2 == 0 {
			automatic = targets[i+1] + "（自动）"
		} else if chosen == "" {
			automatic = "请选择"
		}
		page.Rows = append(page.Rows, columnRow{column, append(choices(chosen, "", automatic), choices(chosen, targets...)...)})
	}
	// A survey's export starts with columns of no use, which would push the others out of sight.
	rank := map[answersheet.Role]int{answersheet.Unmatched: -1, answersheet.Ignored: 1}
	slices.SortStableFunc(page.Rows, func(a, b columnRow) int { return rank[a.Role] - rank[b.Role] })
	return v.page("preview", page)
}

// columnTargets lists what a column can be, as pairs of value and text.
func (v *visit) columnTargets() []string {
	var answers, scores []string
	for _, q := range v.exam.Questions {
		answers, scores = append(answers, q.ID, exam.QuestionTitle(q.ID)+"的作答"), append(scores, q.ID+":score", exam.QuestionTitle(q.ID)+"的教师评分")
	}
	return slices.Concat(
		[]string{string(answersheet.Ignored), "不导入", string(answersheet.StudentID), "学号", string(answersheet.StudentName), "姓名", string(answersheet.StudentClass), "班级"}, answers, scores,
		[]string{string(answersheet.QuestionID), "题号，一题一行", string(answersheet.AnswerText), "作答，一题一行", string(answersheet.TeacherMark), "教师评分，一题一行"})
}

func targetOf(column imports.Column) string {
	switch {
	case column.QuestionID == "":
		return string(column.Role)
	case column.Role == answersheet.TeacherMark:
		return column.QuestionID + ":score"
	}
	return column.QuestionID
}

func importAnswers(v *visit) error {
	return v.follow(v.service.Imports.StartImport(v.ctx, v.actor, v.exam.ID, v.field("upload"), v.importOptions()))
}

func showImport(v *visit) error {
	job, err := v.job(jobs.ImportJob)
	if err != nil {
		return err
	}
	return v.page("import", job)
}

func undoImport(v *visit) error {
	return v.follow(v.service.Imports.Undo(v.ctx, v.actor, v.exam.ID, v.gin.Param("job"), imports.UndoOptions{DiscardMarks: v.checked("discard_marks")}))
}
