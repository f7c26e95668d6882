package sheet

import (
	"fmt"
	"slices"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/exam"
)

const (
	partsSheet = "小题得分"
	// incompleteSuffix follows a score that leaves out a part which nobody has marked yet.
	incompleteSuffix = "（未评完）"
)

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
	parts := sheetWriter{book: g.workbookWriter, name: partsSheet, frozen: 2, columns: slices.Clone(studentColumnSpecs)}
	widths := make([]int, len(g.questions))
	for i := range g.questions {
		for _, item := range exam.ByPart(g.questions[i : i+1]) {
			parts.columns = append(parts.columns, columnSpec{fmt.Sprintf("%s（%s分）", item.ID, exam.FormatMarks(item.MaxScore)), 15})
			widths[i]++
		}
	}
	for _, student := range g.students {
		row := []any{g.text(student.ID), student.Name, student.Class}
		for i, mark := range student.marks {
			cells := mark.parts
			if cells == nil {
				cells = slices.Repeat([]markCell{mark}, widths[i])
			}
			for _, cell := range cells {
				row = append(row, g.markValue(cell, g.questions[i].Optional))
			}
		}
		if err := parts.add(row...); err != nil {
			return err
		}
	}
	return parts.finish()
}

// markValue shows a score, or why there is none, in yellow if it needs a person.
func (g *gradebook) markValue(mark markCell, optional bool) (value any) {
	switch {
	case mark.status == "":
	case mark.status == exam.Unscored || mark.status == exam.Absent:
		value = exam.StatusText(mark.status, optional)
	case mark.incomplete:
		value = exam.FormatMarks(mark.score) + incompleteSuffix
	default:
		value = mark.score
	}
	if mark.review || mark.status == exam.Unscored {
		return excelize.Cell{StyleID: g.styles.attention, Value: value}
	}
	return value
}
