package sheet

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/exam"
	"zhubi/nlp"
)

// headerSearchRows is how many filled rows are searched for the header.
const headerSearchRows = 30

// Table is the rows under a header.
type Table struct {
	File string
	// Sheet is empty for a CSV file.
	Sheet  string
	Header Row
	// Rows leaves out empty rows and repeats of the header.
	Rows []Row
	// Warnings name what was passed over in finding the table.
	Warnings []exam.Problem
}

// TableSpec says which table of a file is wanted.
type TableSpec struct {
	// Sheet names the sheet of a workbook. When it is empty, exactly one sheet must have a header.
	Sheet string
	// Rate says how much a row looks like the header: 0 if it cannot be. The first of the best rows wins.
	Rate func(Row) int
	// NoHeader is the refusal, with no arguments, when every row rates 0.
	NoHeader exam.ProblemKind
	// SeveralSheets, if set, replaces the refusal when several sheets have a header. Its argument lists them.
	SeveralSheets exam.ProblemKind
}

// ReadTable reads a CSV, TSV or XLSX file and finds its table, below any title rows. Name is used only in messages.
func ReadTable(name string, r io.Reader, spec TableSpec) (Table, error) {
	grids, err := readGrids(name, r)
	if err != nil {
		return Table{}, err
	}
	chosen, header, err := spec.choose(grids)
	if err != nil {
		return Table{}, err
	}
	t := Table{File: name, Sheet: chosen.place.Sheet, Header: chosen.rows[header], Warnings: chosen.warnings}
	for _, other := range grids {
		if spec.Sheet == "" && other.place != chosen.place && len(other.rows) > 0 {
			t.Warnings = append(t.Warnings, sheetNotRead.At(other.place, t.Sheet))
		}
	}
	for _, row := range chosen.rows[:header] {
		// A title is narrower than the table.
		if len(row.Cells) >= len(t.Header.Cells) && len(nlp.Distinct(row.Cells)) > 2 {
			t.Warnings = append(t.Warnings, t.skipped(row))
		}
	}
	t.Rows = slices.DeleteFunc(chosen.rows[header+1:], func(row Row) bool {
		repeat := slices.Equal(row.Cells, t.Header.Cells)
		if repeat {
			t.Warnings = append(t.Warnings, t.skipped(row))
		}
		return repeat
	})
	if len(t.Rows) == 0 {
		return Table{}, noRows.At(t.At(t.Header, -1))
	}
	if len(t.Rows)*len(t.Header.Cells) > MaxCells {
		return Table{}, tooManyCells.At(chosen.place, MaxCells)
	}
	return t, nil
}

// choose returns the wanted sheet and the index of its header.
func (spec TableSpec) choose(grids []grid) (chosen grid, header int, err error) {
	file := exam.Place{File: grids[0].place.File}
	var names, usable []string
	named, filled := false, false
	for _, g := range grids {
		names = append(names, g.place.Sheet)
		if spec.Sheet != "" && g.place.Sheet != "" {
			if !strings.EqualFold(trim(g.place.Sheet), trim(spec.Sheet)) {
				continue
			}
		} else if g.hidden {
			continue
		}
		named, filled = true, filled || len(g.rows) > 0
		i := spec.findHeader(g.rows)
		if i < 0 {
			continue
		}
		// An unused template beside the filled sheet is no rival to it.
		if i < len(g.rows)-1 {
			usable = append(usable, g.place.Sheet)
		} else if len(usable) > 0 {
			continue
		}
		chosen, header = g, i
	}
	switch {
	case !named && spec.Sheet != "":
		err = noSuchSheet.At(file, spec.Sheet, strings.Join(names, ", "))
	case !filled:
		err = emptyFile.At(file)
	case chosen.rows == nil:
		err = spec.NoHeader.At(file)
	case len(usable) > 1:
		err = cmp.Or(spec.SeveralSheets, severalSheets).At(file, strings.Join(usable, ", "))
	}
	return chosen, header, err
}

func (spec TableSpec) findHeader(rows []Row) int {
	header, best := -1, 0
	for i, row := range rows[:min(len(rows), headerSearchRows)] {
		if rating := spec.Rate(row); rating > best {
			header, best = i, rating
		}
	}
	return header
}

// At is the place of a cell, or of the whole row when column is -1.
func (t Table) At(row Row, column int) exam.Place {
	place := exam.Place{File: t.File, Sheet: t.Sheet, Row: row.Number}
	if column >= 0 {
		place.Column = cmp.Or(excerpt(t.Header.Cell(column)), columnLetter(column))
	}
	return place
}

// Column finds the column with the earliest of the names that the header has, or -1. Two with that name are refused.
func (t Table) Column(names Names) (int, error) {
	ranks := make([]int, len(t.Header.Cells))
	for i, header := range t.Header.Cells {
		ranks[i] = names.rank(header)
	}
	return t.bestColumn(ranks)
}

// bestColumn returns the column of the highest rank above 0, or -1.
func (t Table) bestColumn(ranks []int) (int, error) {
	best := slices.Max(ranks)
	if best == 0 {
		return -1, nil
	}
	first := slices.Index(ranks, best)
	if next := slices.Index(ranks[first+1:], best); next >= 0 {
		return -1, t.repeated(first, first+1+next)
	}
	return first, nil
}

func (t Table) repeated(first, second int) error {
	return repeatedColumn.At(t.At(t.Header, second), columnLetter(first), columnLetter(second))
}

// Number reads a cell as a number: 2.5, ２．５, 2,5 and 2.5分 are the same.
func (t Table) Number(row Row, column int) (float64, error) {
	number, ok := parseNumber(row.Cell(column))
	if !ok {
		return 0, notANumber.At(t.At(row, column), excerpt(row.Cell(column)))
	}
	return number, nil
}

// CheckWidth refuses a CSV row that runs past the given number of columns, since its cells may have shifted.
func (t Table) CheckWidth(row Row, columns int) error {
	if t.Sheet == "" && len(row.Cells) > columns {
		return strayCell.At(t.At(row, len(row.Cells)-1))
	}
	return nil
}

// filled says, for each column up to the widest row, whether any row under the header uses it.
func (t Table) filled() []bool {
	filled := make([]bool, len(t.Header.Cells))
	for _, row := range t.Rows {
		filled = append(filled, make([]bool, max(0, len(row.Cells)-len(filled)))...)
		for i := range row.Cells {
			filled[i] = filled[i] || row.Cell(i) != ""
		}
	}
	return filled
}

func (t Table) skipped(row Row) exam.Problem {
	return rowSkipped.At(t.At(row, -1), excerpt(strings.Join(row.Cells, " ")))
}

func columnLetter(column int) string {
	letter, _ := excelize.ColumnNumberToName(column + 1) // empty past a spreadsheet's last column
	return letter
}
