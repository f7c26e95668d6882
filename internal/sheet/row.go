package sheet

import (
	"slices"
	"strings"

	"zhubi/internal/picture"
	"zhubi/internal/sheet/celltext"
)

// Row is a row that has something in it, up to its last filled cell.
type Row struct {
	// Number counts from 1, as a spreadsheet shows it.
	Number int
	Cells  []string
	// Notes has an entry for each column whose cell has a note.
	Notes map[int]CellNote
	// From is nil unless the row's table was joined from several sheets.
	From *Origin
}

// CellNote is what a workbook knows about a cell beyond its text.
type CellNote struct {
	// number is the bare number behind a fraction or a unit that the format adds.
	number string
	// Alias is another way to mean the cell: a number as shown, where its format hides decimals, or a date in words.
	Alias string
	// maybeNotDate marks a day or a time such as Excel makes out of 1/2, 3-5 and 1:2.
	maybeNotDate bool
	// Uncomputed marks a formula with no stored value. The cell's text is the formula.
	Uncomputed bool
	// Merged marks a cell that repeats the one above, with which it is merged.
	Merged bool
	// pictures is a pointer so that notes can be compared.
	pictures *[]picture.File
}

// Origin is one of the sheets that a table was joined from.
type Origin struct {
	sheet string
	// columns are the table's columns that the sheet has.
	columns map[int]bool
}

// Cell returns a cell without surrounding space. It is empty outside the row, so -1 can stand for a missing column.
func (r Row) Cell(column int) string { return celltext.Trim(r.Raw(column)) }

func (r Row) Raw(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Pictures returns those that are in a cell, or lie on it.
func (r Row) Pictures(column int) []picture.File {
	if pictures := r.Notes[column].pictures; pictures != nil {
		return *pictures
	}
	return nil
}

// Has tells an empty cell from a column that the row's own sheet lacks.
func (r Row) Has(column int) bool { return r.From == nil || r.From.columns[column] }

func (r *Row) Put(column int, text string, note CellNote) {
	r.Cells = append(r.Cells, make([]string, max(0, column+1-len(r.Cells)))...)
	r.Cells[column] = text
	if note == (CellNote{}) {
		delete(r.Notes, column)
		return
	}
	if r.Notes == nil {
		r.Notes = map[int]CellNote{}
	}
	r.Notes[column] = note
}

// IsNote reports whether a row is a remark or a total instead of data. Key is the column that identifies a row.
func (r Row) IsNote(key int) bool {
	first := slices.IndexFunc(r.Cells, func(cell string) bool { return celltext.Trim(cell) != "" })
	text := r.Cell(first)
	if celltext.IsSummaryLabel(r.Cell(key)) || r.Cell(key) == "" && celltext.IsSummaryLabel(text) {
		return true
	}
	// Past the key column, a lone cell is data that has lost its key.
	alone := first == len(r.Cells)-1 && first <= key
	return alone && (celltext.Key(text) == "" || strings.ContainsAny(text, ":：、，。#(（") || strings.Count(text, " ") > 2 || strings.HasPrefix(text, "共"))
}

func RowHas(row Row, wanted celltext.Names) bool { return slices.ContainsFunc(row.Cells, wanted.Has) }
