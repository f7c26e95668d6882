package workbook

import (
	"encoding/xml"
	"fmt"
	"strconv"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/sheet/celltext"
)

// Column is a column's header, and its width in characters.
type Column struct {
	Header string
	Width  float64
}

// Sheet streams one table, and continues on “name 2” when a sheet is full. It must be finished before another is begun.
type Sheet struct {
	Book    *Writer
	Name    string
	Columns []Column
	// Frozen is how many columns stay in view.
	Frozen      int
	letters     []string
	sheets, row int
	buffer      []byte
}

// Add writes a row. A cell is a string, int, float64, bool, [Cell] or nil.
func (s *Sheet) Add(cells ...any) error {
	if s.sheets == 0 || s.row == s.Book.SheetRows {
		if err := s.nextSheet(); err != nil {
			return err
		}
	}
	return s.writeRow(cells)
}

func (s *Sheet) writeRow(cells []any) error {
	for len(s.letters) < len(cells) {
		letters, err := excelize.ColumnNumberToName(len(s.letters) + 1)
		if err != nil {
			return err
		}
		s.letters = append(s.letters, letters)
	}
	s.row++
	number := strconv.Itoa(s.row)
	out := appendAll(s.buffer[:0], `<row r="`, number, `">`)
	for i, cell := range cells {
		if cell != nil {
			out = appendCell(out, s.letters[i], number, cell)
		}
	}
	s.buffer = append(out, "</row>"...)
	_, err := s.Book.part.Write(s.buffer)
	return err
}

func (s *Sheet) nextSheet() error {
	name := s.Name
	if s.sheets++; s.sheets > 1 {
		name = fmt.Sprintf("%s %d", s.Name, s.sheets)
		if err := s.endSheet(); err != nil {
			return err
		}
	}
	if err := s.Book.startPart(name); err != nil {
		return err
	}
	pane := "bottomRight"
	if s.Frozen == 0 {
		pane = "bottomLeft"
	}
	fmt.Fprintf(s.Book.part, `%s<worksheet xmlns="%s"><sheetViews><sheetView workbookViewId="0">`+
		`<pane xSplit="%d" ySplit="1" topLeftCell="%s2" activePane="%s" state="frozen"/></sheetView></sheetViews><cols>`,
		xml.Header, excelize.NameSpaceSpreadSheet.Value, s.Frozen, celltext.ColumnLetter(s.Frozen), pane)
	header := make([]any, len(s.Columns))
	for i, column := range s.Columns {
		header[i] = Cell{s.Book.Styles.header, column.Header}
		fmt.Fprintf(s.Book.part, `<col min="%d" max="%[1]d" width="%g" customWidth="1"/>`, i+1, column.Width)
	}
	fmt.Fprint(s.Book.part, "</cols><sheetData>")
	s.row = 0
	return s.writeRow(header)
}

func (s *Sheet) endSheet() error {
	fmt.Fprint(s.Book.part, "</sheetData></worksheet>")
	return s.Book.part.Flush()
}

// Finish ends the table, which has its header even when it has no rows.
func (s *Sheet) Finish() error {
	if s.sheets == 0 {
		if err := s.nextSheet(); err != nil {
			return err
		}
	}
	return s.endSheet()
}
