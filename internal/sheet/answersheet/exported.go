package answersheet

import (
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/headings"
)

// exportedAnswers returns the details of a workbook that Zhubi exported, with a row for each answer, or nil for any other
// file. The machine's scores are left out, since they would pass for a teacher's marks.
func exportedAnswers(tables []sheet.Table) (details []sheet.Table) {
	for _, t := range tables {
		at := func(header string) int { return slices.Index(t.Header.Cells, header) }
		score, status, answer := at(headings.ScoreColumn), at(headings.StatusColumn), at(headings.AnswerColumn)
		if min(score, status, answer, at(headings.PointColumn)) < 0 {
			continue
		}
		// The columns after the answer explain its points, on rows of their own.
		t.Rows = slices.DeleteFunc(t.Rows, func(row sheet.Row) bool { return row.Cell(status) == "" && row.Cell(answer) == "" })
		for i := range t.Rows {
			row := &t.Rows[i]
			switch row.Cell(status) {
			case exam.StatusText(exam.Auto, false), exam.StatusText(exam.Blank, false):
				row.Put(score, "", sheet.CellNote{})
			case exam.StatusText(exam.Absent, false), exam.StatusText(exam.Absent, true):
				if row.Cell(answer) == "" {
					row.Put(answer, exam.StatusText(exam.Absent, false), sheet.CellNote{})
				}
			}
		}
		t.Header.Cells[score] = exam.StatusText(exam.Teacher, false)
		t.Warnings = nil
		if details == nil {
			t.Warnings = []problem.Problem{ownWorkbook.At(t.At(sheet.Row{}, -1))}
		}
		details = append(details, t.Only(func(column int) bool { return column <= score || column == answer }))
	}
	return details
}

var ownWorkbook = problem.NewKind("exported_workbook",
	"this workbook was exported by Zhubi, so only this sheet's answers and teachers' marks are read, without their points or comments; to give a mark here, set its 状态 to 教师评分",
	"这是朱笔导出的成绩单，只读取这张表里的作答和教师评分，不读机器的分数、得分点和评语。要在表里给分，请改“得分”，并把“状态”改为“教师评分”")
