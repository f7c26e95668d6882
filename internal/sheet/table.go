package sheet

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/sheet/celltext"
	"zhubi/nlp"
)

// headerSearchRows is how many filled rows are searched for the header.
const headerSearchRows = 30

// Table is the rows under a header.
type Table struct {
	File string
	// Sheet is empty for a CSV file, and lists the sheets of a table that was joined from several.
	Sheet  string
	Header Row
	// Rows leaves out empty rows and repeats of the header.
	Rows []Row
	// Warnings name what was passed over in finding the table.
	Warnings []problem.Problem
	// turnedFrom has the number of the row behind each column, if rows and columns were exchanged.
	turnedFrom []int
}

// TableSpec says which table of a file is wanted.
type TableSpec struct {
	// Sheet names the sheet of a workbook. When it is empty, every visible sheet is tried.
	Sheet string
	// Rate says how much a row looks like the header: 0 if it cannot be. The first of the best rows wins.
	Rate func(Row) int
	// NoHeader is the refusal, with no arguments, when every row rates 0.
	NoHeader problem.Kind
	// Anchors head the columns that say what a row is about. With them, a header may take several rows.
	Anchors celltext.Names
	// AnyLabels admits any words in a second row of the header.
	AnyLabels bool
	// Turned, if set, makes the table a matrix. It tells from the labels whether rows and columns are exchanged,
	// and corner is the header to give a first column that has none.
	Turned func(corner string, top, side []string) bool
	Corner string
}

// ReadTable reads a CSV, TSV or XLSX file and finds its table, below any title rows. Name is used only in messages.
func ReadTable(name string, r io.Reader, spec TableSpec) (Table, error) {
	tables, err := ReadTables(name, r, spec)
	if err != nil {
		return Table{}, err
	}
	if len(tables) > 1 {
		return Table{}, severalSheets.At(problem.Place{File: name}, sheetNames(tables))
	}
	return tables[0], nil
}

// ReadTables returns the table of each sheet that has one: at least one table.
func ReadTables(name string, r io.Reader, spec TableSpec) (tables []Table, err error) {
	grids, err := readGrids(name, r)
	if err != nil {
		return nil, err
	}
	if grids, err = spec.wanted(grids); err != nil {
		return nil, err
	}
	var passedOver []problem.Place
	var refusal error = spec.NoHeader.At(problem.Place{File: name})
	for _, g := range grids {
		if !g.hidden {
			if err := spec.asMatrix(&g); err != nil {
				return nil, err
			}
		}
		header := spec.findHeader(g.rows)
		if g.hidden || header < 0 {
			passedOver = append(passedOver, g.place)
			continue
		}
		switch t := spec.table(g, header); {
		case len(t.Rows) == 0: // an unused template, if another sheet is filled
			refusal, passedOver = NoRows.At(t.At(t.Header, -1)), append(passedOver, g.place)
		case len(t.Rows)*len(t.Header.Cells) > MaxCells:
			return nil, TooManyCells.At(g.place, MaxCells)
		default:
			tables = append(tables, t)
		}
	}
	if tables == nil {
		return nil, refusal
	}
	for _, place := range passedOver {
		tables[0].Warnings = append(tables[0].Warnings, sheetNotRead.At(place, tables[0].Sheet))
	}
	return tables, nil
}

// wanted leaves the sheet that the spec names, even if it is hidden, or else all that have something in them.
func (spec TableSpec) wanted(grids []grid) ([]grid, error) {
	file := problem.Place{File: grids[0].place.File}
	if spec.Sheet != "" && grids[0].place.Sheet != "" {
		var names []string
		for _, g := range grids {
			names = append(names, g.place.Sheet)
		}
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(celltext.Trim(name), celltext.Trim(spec.Sheet)) })
		if i < 0 {
			return nil, noSuchSheet.At(file, spec.Sheet, strings.Join(names, ", "))
		}
		grids, grids[i].hidden = grids[i:i+1], false
	}
	grids = slices.DeleteFunc(grids, func(g grid) bool { return g.rows == nil })
	if !slices.ContainsFunc(grids, func(g grid) bool { return !g.hidden }) {
		return nil, emptyFile.At(file)
	}
	return grids, nil
}

// table takes the rows under a header, without repeats of it.
func (spec TableSpec) table(g grid, best int) Table {
	header, from, to := spec.joinHeader(g.rows, best)
	t := Table{File: g.place.File, Sheet: g.place.Sheet, Header: header, Warnings: g.warnings, turnedFrom: g.turnedFrom}
	for _, row := range g.rows[:from] {
		// A title is narrower than the table.
		if len(row.Cells) >= len(header.Cells) && len(nlp.Distinct(row.Cells)) > 2 {
			t.Warnings = append(t.Warnings, t.Skipped(row))
		}
	}
	t.Rows = slices.DeleteFunc(g.rows[to:], func(row Row) bool {
		repeat := slices.ContainsFunc(g.rows[from:to], func(header Row) bool { return slices.Equal(row.Cells, header.Cells) })
		if repeat {
			t.Warnings = append(t.Warnings, t.Skipped(row))
		}
		return repeat
	})
	return t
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
func (t Table) At(row Row, column int) problem.Place {
	place := problem.Place{File: t.File, Sheet: t.SheetOf(row), Row: row.Number}
	if t.turnedFrom != nil && row.Number > 0 {
		place.Row, place.Column = t.turnedFrom[min(max(column, 0), len(t.turnedFrom)-1)], celltext.ColumnLetter(row.Number-1)
		return place
	}
	if column >= 0 {
		place.Column = cmp.Or(celltext.Excerpt(t.Header.Cell(column)), celltext.ColumnLetter(column))
	}
	return place
}

// Column finds the column with the earliest of the names that the header has, or -1. Two with that name are refused.
func (t Table) Column(names celltext.Names) (int, error) {
	ranks := make([]int, len(t.Header.Cells))
	for i, header := range t.Header.Cells {
		ranks[i] = names.Rank(header)
	}
	return t.BestColumn(ranks)
}

// BestColumn returns the column of the highest rank above 0, or -1.
func (t Table) BestColumn(ranks []int) (int, error) {
	best := slices.Max(ranks)
	if best == 0 {
		return -1, nil
	}
	first := slices.Index(ranks, best)
	if next := slices.Index(ranks[first+1:], best); next >= 0 {
		return -1, t.Repeated(first, first+1+next)
	}
	return first, nil
}

func (t Table) Repeated(first, second int) error {
	return repeatedColumn.At(t.At(t.Header, second), celltext.ColumnLetter(first), celltext.ColumnLetter(second))
}

// Number reads a cell as a number: 2.5, ２．５, 2,5 and 2.5分 are the same.
func (t Table) Number(row Row, column int) (float64, error) {
	if err := t.CheckComputed(row, column); err != nil {
		return 0, err
	}
	number, ok := celltext.ParseNumber(cmp.Or(row.Notes[column].number, row.Cell(column)))
	if !ok {
		return 0, notANumber.At(t.At(row, column), celltext.Excerpt(row.Cell(column)))
	}
	return number, nil
}

// CheckComputed refuses a formula that has no stored value, which would otherwise pass for a blank.
func (t Table) CheckComputed(row Row, columns ...int) error {
	for _, column := range columns {
		if row.Notes[column].Uncomputed {
			return uncomputedFormula.At(t.At(row, column), celltext.Excerpt(row.Cell(column)))
		}
	}
	return nil
}

// CheckCell checks a key or an answer for what a spreadsheet may have done to it.
func (t Table) CheckCell(row Row, column int, warn *Warnings) error {
	if row.Notes[column].maybeNotDate {
		warn.Add(maybeNotDate.At(t.At(row, column), row.Cell(column)))
	}
	return t.CheckComputed(row, column)
}

// CheckWidth refuses a CSV row that runs past the given number of columns, since its cells may have shifted.
func (t Table) CheckWidth(row Row, columns int) error {
	if t.Sheet == "" && len(row.Cells) > columns {
		return strayCell.At(t.At(row, len(row.Cells)-1))
	}
	return nil
}

// Filled says, for each column up to the widest row, whether any row under the header uses it.
func (t Table) Filled() []bool {
	filled := make([]bool, len(t.Header.Cells))
	for _, row := range t.Rows {
		filled = append(filled, make([]bool, max(0, len(row.Cells)-len(filled)))...)
		for i := range row.Cells {
			filled[i] = filled[i] || row.Cell(i) != ""
		}
	}
	return filled
}

// Only empties, in place, the columns that are not kept. The others keep their letters.
func (t Table) Only(keep func(column int) bool) Table {
	for _, row := range append(t.Rows, t.Header) {
		for column := range row.Cells {
			if !keep(column) {
				row.Put(column, "", CellNote{})
			}
		}
	}
	return t
}

func (t Table) Skipped(row Row) problem.Problem {
	return rowSkipped.At(t.At(row, -1), celltext.Excerpt(strings.Join(row.Cells, " ")))
}

// ColumnsOf is [Table.Column] for several columns.
func (t Table) ColumnsOf(wanted ...celltext.Names) (columns []int, err error) {
	columns = make([]int, len(wanted))
	for n, names := range wanted {
		if columns[n], err = t.Column(names); err != nil {
			return nil, err
		}
	}
	return columns, nil
}

// Mark reads a number between 0 and a question's full marks, or nil when the cell gives none.
func (t Table) Mark(row Row, column int, q *exam.Question) (*float64, error) {
	if celltext.IsNoValue(row.Cell(column)) {
		return nil, nil
	}
	mark, err := t.Number(row, column)
	if err != nil {
		return nil, err
	}
	if mark < 0 || mark > q.MaxScore {
		return nil, OutOfRange.At(t.At(row, column), mark, q.ID, q.MaxScore)
	}
	return &mark, nil
}
