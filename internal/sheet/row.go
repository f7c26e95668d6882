package sheet

// Row is a row that has something in it, up to its last filled cell.
type Row struct {
	// Number counts from 1, as a spreadsheet shows it.
	Number int
	Cells  []string
	// notes has an entry for each column whose cell has a note.
	notes map[int]cellNote
	// from is nil unless the row's table was joined from several sheets.
	from *origin
}

// cellNote is what a workbook knows about a cell beyond its text.
type cellNote struct {
	// number is the bare number behind a fraction or a unit that the format adds.
	number string
	// alias is another way to mean the cell: a number as shown, where its format hides decimals, or a date in words.
	alias string
	// maybeNotDate marks a day or a time such as Excel makes out of 1/2, 3-5 and 1:2.
	maybeNotDate bool
	// uncomputed marks a formula with no stored value. The cell's text is the formula.
	uncomputed bool
	// merged marks a cell that repeats the one above, with which it is merged.
	merged bool
}

// origin is one of the sheets that a table was joined from.
type origin struct {
	sheet string
	// columns are the table's columns that the sheet has.
	columns map[int]bool
}

// Cell returns a cell without surrounding space. It is empty outside the row, so -1 can stand for a missing column.
func (r Row) Cell(column int) string { return trim(r.raw(column)) }

func (r Row) raw(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// has tells an empty cell from a column that the row's own sheet lacks.
func (r Row) has(column int) bool { return r.from == nil || r.from.columns[column] }

func (r *Row) put(column int, text string, note cellNote) {
	r.Cells = append(r.Cells, make([]string, max(0, column+1-len(r.Cells)))...)
	r.Cells[column] = text
	if note == (cellNote{}) {
		delete(r.notes, column)
		return
	}
	if r.notes == nil {
		r.notes = map[int]cellNote{}
	}
	r.notes[column] = note
}
