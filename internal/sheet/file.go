package sheet

import (
	"bytes"
	"io"

	"zhubi/internal/problem"
	"zhubi/internal/sheet/celltext"
)

// The limits on a file that is read.
const (
	// MaxFileBytes bounds a file, a workbook's contents once unzipped, and the text of all cells.
	MaxFileBytes = 512 << 20
	MaxColumns   = 4096
	// MaxCells counts each row up to its last filled cell, or the header's.
	MaxCells     = 25_000_000
	MaxCellBytes = 1 << 20
	// MaxRowBytes bounds a row of a CSV file.
	MaxRowBytes = 8 << 20
)

// grid is a CSV file or one sheet of a workbook, before its header is known.
type grid struct {
	place    problem.Place
	hidden   bool
	rows     []Row
	warnings []problem.Problem
	// turnedFrom has the number of the row behind each column, if rows and columns were exchanged.
	turnedFrom []int
	// usage includes the workbook's earlier sheets.
	usage
}

// usage counts towards the limits. A small workbook can show one long text in any number of cells.
type usage struct{ cells, textBytes int }

// add keeps a row unless it is empty, and enforces the limits.
func (g *grid) add(row Row) error {
	number, cells := row.Number, row.Cells
	for len(cells) > 0 && celltext.Trim(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	if len(cells) == 0 {
		return nil
	}
	if err := g.reserve(number, len(cells), len(cells)); err != nil {
		return err
	}
	for i, cell := range cells {
		if len(cell) > MaxCellBytes {
			return cellTooLarge.At(g.at(number, celltext.ColumnLetter(i)), MaxCellBytes>>20)
		}
		g.textBytes += len(cell)
	}
	if g.textBytes > MaxFileBytes {
		return fileTooLarge.At(g.place, MaxFileBytes>>20)
	}
	row.Cells = cells
	g.rows = append(g.rows, row)
	return nil
}

// reserve accounts for more cells on a row that will then have the given width.
func (g *grid) reserve(number, width, more int) error {
	if width > MaxColumns {
		return tooManyColumns.At(g.at(number, ""), MaxColumns)
	}
	if g.cells += more; g.cells > MaxCells {
		return TooManyCells.At(g.place, MaxCells)
	}
	return nil
}

func (g *grid) at(row int, column string) problem.Place {
	place := g.place
	place.Row, place.Column = row, column
	return place
}

// readGrids tells a file's format by its first bytes, since exports often carry the wrong extension.
func readGrids(name string, r io.Reader) ([]grid, error) {
	place := problem.Place{File: name}
	file, err := rereadable(r)
	if err != nil {
		return nil, Unreadable.At(place, err)
	}
	magic, err := io.ReadAll(io.NewSectionReader(file, 0, 4))
	switch {
	case err != nil:
		return nil, Unreadable.At(place, err)
	case file.Size() > MaxFileBytes:
		return nil, fileTooLarge.At(place, MaxFileBytes>>20)
	case string(magic) == "PK\x03\x04":
		return readWorkbook(place, file)
	case string(magic) == "\xd0\xcf\x11\xe0":
		return nil, oldWorkbook.At(place)
	case string(magic) == "%PDF":
		return nil, notATable.At(place)
	}
	text, err := readCSV(place, file)
	return []grid{text}, err
}

// rereadable gives random access to what is left of r. Only a stream is copied into memory.
func rereadable(r io.Reader) (*io.SectionReader, error) {
	if file, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	}); ok {
		if start, err := file.Seek(0, io.SeekCurrent); err == nil {
			end, err := file.Seek(0, io.SeekEnd)
			return io.NewSectionReader(file, start, end-start), err
		}
	}
	data, err := io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}
