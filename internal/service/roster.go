package service

import (
	"bytes"
	"slices"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/sheet"
)

// readRoster reads a list of students as an answer sheet whose one question nobody has answered, so that the two name
// students alike.
func readRoster(file File) ([]exam.Student, []exam.Problem, error) {
	questions := []exam.Question{{ID: "roster", Question: grader.Question{MaxScore: 1}}}
	table, err := sheet.ReadAnswerTable(file.Name, bytes.NewReader(file.Data), questions, sheet.AnswerOptions{})
	if err != nil {
		return nil, nil, err
	}
	// Without rows, no column can look like answers.
	mapping, err := sheet.DetectMapping(sheet.Table{File: table.File, Sheet: table.Sheet, Header: table.Header}, questions, nil)
	if err != nil {
		return nil, nil, err
	}
	for i, column := range mapping.Columns {
		if !slices.Contains([]sheet.Role{sheet.StudentID, sheet.StudentName, sheet.StudentClass}, column.Role) {
			mapping.Columns[i].Role = sheet.Ignored
		}
	}
	width := len(mapping.Columns)
	for _, row := range table.Rows {
		if err := table.CheckWidth(row, width); err != nil {
			return nil, nil, err
		}
	}
	for i, row := range table.Rows {
		cells := make([]string, width, width+1)
		copy(cells, row.Cells)
		if !row.IsNote(0) {
			table.Rows[i].Cells = append(cells, "roster")
		}
	}
	mapping = sheet.Mapping{Columns: append(mapping.Columns, sheet.Column{Role: sheet.AnswerText, Question: "roster"})}
	answers, warnings, err := mapping.Read(table, questions, sheet.LastAttempt)
	return mapped(answers, func(a exam.Answer) exam.Student { return a.Student }), warnings, err
}
