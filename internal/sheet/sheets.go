package sheet

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"zhubi/internal/problem"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
)

// className is a sheet's name such as 2班, 高一(3) or 301.
var className = regexp.MustCompile(`班|class|^[高初小大]?[一二三四五六七八九\d]+(?:年级)?[\s.(-]*\d*\)?$`)

// ReadStudentTable reads a table with a row for each student. A workbook may spread it over a sheet for each class, or for each
// type of question: the rows then follow one another, and columns with the same header are one.
func ReadStudentTable(name string, r io.Reader, spec TableSpec) (Table, error) {
	tables, err := ReadTables(name, r, spec)
	if err != nil {
		return Table{}, err
	}
	return Join(name, tables)
}

// Join makes one table of a file's sheets, as [ReadStudentTable] does.
func Join(name string, tables []Table) (Table, error) {
	if len(tables) == 1 {
		return tables[0], nil
	}
	j := joiner{Table: Table{File: name, Sheet: sheetNames(tables), Header: Row{Number: tables[0].Header.Number}}, columnOf: map[columnKey]int{}}
	byClass := !slices.ContainsFunc(tables, func(t Table) bool { return !className.MatchString(celltext.Marker(t.Sheet)) })
	for _, t := range tables {
		if err := j.add(t, byClass); err != nil {
			return Table{}, err
		}
	}
	return j.Table, nil
}

type joiner struct {
	Table
	columnOf map[columnKey]int
}

// columnKey tells apart the columns of one sheet that have the same header.
type columnKey struct {
	meaning string
	repeat  int
}

func (j *joiner) add(t Table, namesClass bool) error {
	from, repeats := &Origin{t.Sheet, map[int]bool{}}, map[string]int{}
	place := func(header string) int {
		meaning := meaningOf(header)
		key := columnKey{meaning, repeats[meaning]}
		repeats[meaning]++
		if _, known := j.columnOf[key]; !known {
			j.columnOf[key], j.Header.Cells = len(j.Header.Cells), append(j.Header.Cells, header)
		}
		from.columns[j.columnOf[key]] = true
		return j.columnOf[key]
	}
	var columns []int
	for i := range t.Filled() {
		header := t.Header.Cell(i)
		// Each type of question may be numbered from 1.
		if h := headings.Parse(header); h.Number != "" && h.Section == (headings.Section{}) && headings.IsSectionName(t.Sheet) {
			header = t.Sheet + " " + header
		}
		columns = append(columns, place(header))
	}
	class := -1
	if namesClass && !RowHas(t.Header, headings.ClassNames) {
		class = place("班级")
	}
	switch whole := (problem.Place{File: j.File}); {
	case len(j.Header.Cells) > MaxColumns:
		return tooManyColumns.At(whole, MaxColumns)
	case (len(j.Rows)+len(t.Rows))*len(j.Header.Cells) > MaxCells:
		return TooManyCells.At(whole, MaxCells)
	}
	for _, row := range t.Rows {
		moved := Row{Number: row.Number, From: from}
		for i, cell := range row.Cells {
			moved.Put(columns[i], cell, row.Notes[i])
		}
		if class >= 0 && !row.IsNote(0) {
			moved.Put(class, t.Sheet, CellNote{Merged: true})
		}
		j.Rows = append(j.Rows, moved)
	}
	j.Warnings = append(j.Warnings, t.Warnings...)
	return nil
}

// meaningOf is equal for the ways in which two sheets may head one column: 学号 and 考号, or 第1题 and Q1.
func meaningOf(header string) string {
	for _, same := range []celltext.Names{headings.StudentNumberNames, headings.NameNames, headings.ClassNames} {
		if same.Has(header) {
			return same[0]
		}
	}
	return headings.QuestionKey(header)
}

// SheetOf is the name of the sheet that a row stands on.
func (t Table) SheetOf(row Row) string {
	if row.From != nil {
		return row.From.sheet
	}
	return t.Sheet
}

func sheetNames(tables []Table) string {
	var names []string
	for _, t := range tables {
		names = append(names, t.Sheet)
	}
	return strings.Join(names, ", ")
}
