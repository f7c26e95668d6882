package export

import (
	"fmt"
	"slices"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/exam"
	"zhubi/internal/sheet/headings"
	"zhubi/internal/sheet/workbook"
)

const partsSheet = "小题得分"

// partCells returns a score's cell for each of its question's parts, if it has any.
func partCells(s exam.Score, question exam.Question) (cells []markCell) {
	if question.Parts == nil {
		return nil
	}
	for _, part := range s.ByPart(question) {
		cells = append(cells, markCell{score: part.Score, status: part.Status, review: part.NeedsReview})
	}
	return cells
}

// writeParts gives each part and blank a column, if some question has any.
func (g *gradebook) writeParts() error {
	if !slices.ContainsFunc(g.questions, func(q exam.Question) bool { return q.Parts != nil }) {
		return nil
	}
	parts := workbook.Sheet{Book: g.Writer, Name: partsSheet, Frozen: 2, Columns: slices.Clone(studentColumnSpecs)}
	widths := make([]int, len(g.questions))
	for i := range g.questions {
		for _, item := range exam.ByPart(g.questions[i : i+1]) {
			parts.Columns = append(parts.Columns, column(fmt.Sprintf("%s（%s分）", item.ID, exam.FormatMarks(item.MaxScore)), 15))
			widths[i]++
		}
	}
	for _, student := range g.students {
		row := []any{g.Text(student.ID), student.Name, student.Class}
		for i, mark := range student.marks {
			cells := mark.parts
			if cells == nil {
				cells = slices.Repeat([]markCell{mark}, widths[i])
			}
			for _, cell := range cells {
				row = append(row, g.markValue(cell, g.questions[i].Optional))
			}
		}
		if err := parts.Add(row...); err != nil {
			return err
		}
	}
	return parts.Finish()
}

// markValue shows a score, or why there is none, in yellow if it needs a person.
func (g *gradebook) markValue(mark markCell, optional bool) (value any) {
	switch {
	case mark.status == "":
	case mark.status == exam.Unscored || mark.status == exam.Absent:
		value = exam.StatusText(mark.status, optional)
	case mark.incomplete:
		value = exam.FormatMarks(mark.score) + headings.IncompleteSuffix
	default:
		value = mark.score
	}
	if mark.review || mark.status == exam.Unscored {
		return excelize.Cell{StyleID: g.Styles.Attention, Value: value}
	}
	return value
}
