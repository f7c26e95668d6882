package export

import (
	"fmt"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/sheet/headings"
	"zhubi/internal/sheet/workbook"
)

const partsSheet = "小题得分"

func countParts(question exam.Question) int {
	if question.Parts == nil {
		return 0
	}
	return len(exam.ByPart([]exam.Question{question}))
}

// keepParts notes the score of each part of the question at a position, if it has any.
func (g *gradebook) keepParts(student *studentMarks, at int, s exam.Score) {
	student.parts = append(student.parts, make([]markCell, g.partsFrom[len(g.questions)]-len(student.parts))...)
	if question := g.questions[at]; question.Parts != nil {
		for n, part := range s.ByPart(question) {
			cell := markOf(part)
			cell.incomplete = false // only a whole question is left half marked
			student.parts[g.partsFrom[at]+n] = cell
		}
	}
}

// writeParts gives each part and blank a column, if some question has any.
func (g *gradebook) writeParts() error {
	if !slices.ContainsFunc(g.questions, func(q exam.Question) bool { return q.Parts != nil }) {
		return nil
	}
	parts := workbook.Sheet{Book: g.Writer, Name: partsSheet, Frozen: 2, Columns: slices.Clone(studentColumnSpecs)}
	for _, item := range exam.ByPart(g.questions) {
		parts.Columns = append(parts.Columns, column(fmt.Sprintf("%s（%s分）", item.ID, exam.FormatMarks(item.MaxScore)), 15))
	}
	for _, student := range g.students {
		row := []any{g.Text(student.ID), student.Name, student.Class}
		for i := range student.marks {
			cells := student.marks[i : i+1]
			if g.questions[i].Parts != nil {
				cells = student.parts[g.partsFrom[i]:g.partsFrom[i+1]]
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
	case mark.unscored:
		value = exam.StatusText(exam.Unscored, optional)
	case mark.absent:
		value = exam.StatusText(exam.Absent, optional)
	case mark.incomplete:
		value = exam.FormatMarks(mark.score) + headings.IncompleteSuffix
	case mark.scored:
		value = mark.score
	}
	if mark.review || mark.unscored {
		return workbook.Cell{Style: g.Styles.Attention, Value: value}
	}
	return value
}
