package answersheet

import (
	"io"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/roster"
)

// ReadRoster reads a list of students, naming them as an answer sheet with the same columns would.
// Other columns are passed over, and a repeated student counts once.
func ReadRoster(name string, r io.Reader) ([]exam.Student, []problem.Problem, error) {
	t, err := ReadTable(name, r, nil, Options{})
	if err != nil {
		return nil, nil, err
	}
	d := newDetector(t, nil)
	if err := d.findFields(); err != nil {
		return nil, nil, err
	}
	c := Mapping{Columns: d.columns}.studentColumns()
	if c.ID < 0 && c.Names == nil {
		return nil, nil, noStudentColumn.At(t.At(t.Header, -1))
	}
	for _, row := range t.Rows {
		if err := t.CheckWidth(row, len(t.Header.Cells)); err != nil {
			return nil, nil, err
		}
	}
	var warn sheet.Warnings
	warn.Add(t.Warnings...)
	listed, err := roster.Read(t, c, &warn)
	if err != nil {
		return nil, nil, err
	}
	return listed.Students, warn.List(), nil
}
