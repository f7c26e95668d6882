package export

import (
	"slices"
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/sheet/workbook"
)

// Appeal is one row of a workbook's record of appeals. DecidedAt is zero while it is open.
type Appeal struct {
	Student             exam.Student
	QuestionID          string
	Before, After       *float64
	Reason, Reply, By   string
	OpenedAt, DecidedAt time.Time
}

func (g *gradebook) writeAppeals() error {
	if len(g.report.Appeals) == 0 {
		return nil
	}
	appeals := workbook.Sheet{Book: g.Writer, Name: "申诉", Frozen: 2, Columns: slices.Concat(studentColumnSpecs, []workbook.Column{
		column("申诉的题目", 12), column("申诉前", 8), column("申诉后", 8), column("申诉理由", 40), column("申诉时间", 18), column("答复", 40), column("答复人", 12), column("答复时间", 18),
	})}
	const minute = "2006-01-02 15:04"
	for _, a := range g.report.Appeals {
		var before, after, decided any = nil, "待答复", nil
		if a.Before != nil {
			before = *a.Before
		}
		if !a.DecidedAt.IsZero() {
			if after, decided = nil, a.DecidedAt.Local().Format(minute); a.After != nil {
				after = *a.After
			}
		}
		err := appeals.Add(g.Text(a.Student.ID), a.Student.Name, a.Student.Class, exam.QuestionTitle(a.QuestionID), before, after, a.Reason, a.OpenedAt.Local().Format(minute), a.Reply, a.By, decided)
		if err != nil {
			return err
		}
	}
	return appeals.Finish()
}
