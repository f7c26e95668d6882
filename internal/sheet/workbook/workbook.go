// Package workbook streams rows into an XLSX file.
package workbook

import (
	"fmt"
	"io"
	"strconv"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/sheet/celltext"
)

// Writer streams sheets. Strings are stored as text, never as formulas.
type Writer struct {
	File *excelize.File
	// SheetRows is how many rows fit on a sheet, the header included.
	SheetRows int
	Styles    struct{ header, text, Wrapped, Attention, Percent, Hundredths, Mastered, Uncertain, Weak int }
}

// New starts a workbook whose first sheet has this name. The caller closes its file.
func New(firstSheet string) (*Writer, error) {
	b := &Writer{File: excelize.NewFile(), SheetRows: excelize.TotalRows}
	const textFormat, hundredthsFormat, percentFormat = 49, 2, 9
	fill := func(colour string) excelize.Fill {
		return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
	}
	for _, style := range []struct {
		id *int
		excelize.Style
	}{
		{&b.Styles.header, excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}, Fill: fill("EDEDED")}},
		{&b.Styles.text, excelize.Style{NumFmt: textFormat}},
		{&b.Styles.Wrapped, excelize.Style{Alignment: &excelize.Alignment{WrapText: true, Vertical: "top"}}},
		{&b.Styles.Attention, excelize.Style{Fill: fill("FFF2CC")}},
		{&b.Styles.Percent, excelize.Style{NumFmt: percentFormat}},
		{&b.Styles.Hundredths, excelize.Style{NumFmt: hundredthsFormat}},
		{&b.Styles.Mastered, excelize.Style{NumFmt: percentFormat, Fill: fill("A9C8E2")}},
		{&b.Styles.Uncertain, excelize.Style{NumFmt: percentFormat, Fill: fill("EDEDED"), Font: &excelize.Font{Italic: true}}},
		{&b.Styles.Weak, excelize.Style{NumFmt: percentFormat, Fill: fill("F6CB9C")}},
	} {
		var err error
		if *style.id, err = b.File.NewStyle(&style.Style); err != nil {
			return nil, err
		}
	}
	return b, b.File.SetSheetName(b.File.GetSheetName(0), firstSheet)
}

// Text is a cell that stays text when it is edited, so that a student number keeps its digits.
func (b *Writer) Text(value string) any {
	return excelize.Cell{StyleID: b.Styles.text, Value: value}
}

type Column struct {
	Header string
	Width  float64
}

// Sheet streams one table, and continues on “name 2” when a sheet is full.
type Sheet struct {
	Book    *Writer
	Name    string
	Columns []Column
	// Frozen is how many columns stay in view.
	Frozen      int
	stream      *excelize.StreamWriter
	sheets, row int
}

func (s *Sheet) Add(cells ...any) error {
	if s.stream == nil || s.row == s.Book.SheetRows {
		if err := s.nextSheet(); err != nil {
			return err
		}
	}
	s.row++
	return s.stream.SetRow("A"+strconv.Itoa(s.row), cells)
}

func (s *Sheet) nextSheet() (err error) {
	name := s.Name
	if s.sheets++; s.sheets > 1 {
		name = fmt.Sprintf("%s %d", s.Name, s.sheets)
		if err := s.stream.Flush(); err != nil {
			return err
		}
	}
	if _, err := s.Book.File.NewSheet(name); err != nil {
		return err
	}
	if s.stream, err = s.Book.File.NewStreamWriter(name); err != nil {
		return err
	}
	header := make([]any, len(s.Columns))
	for i, column := range s.Columns {
		header[i] = excelize.Cell{StyleID: s.Book.Styles.header, Value: column.Header}
		if err := s.stream.SetColWidth(i+1, i+1, column.Width); err != nil {
			return err
		}
	}
	panes := excelize.Panes{Freeze: true, XSplit: s.Frozen, YSplit: 1, TopLeftCell: celltext.ColumnLetter(s.Frozen) + "2", ActivePane: "bottomRight"}
	if s.Frozen == 0 {
		panes.ActivePane = "bottomLeft"
	}
	if err := s.stream.SetPanes(&panes); err != nil {
		return err
	}
	s.row = 1
	return s.stream.SetRow("A1", header)
}

// Finish ends the table, which has its header even when it has no rows.
func (s *Sheet) Finish() error {
	if s.stream == nil {
		if err := s.nextSheet(); err != nil {
			return err
		}
	}
	return s.stream.Flush()
}

func WriteTable(w io.Writer, header []string, rows [][]any) error {
	const name = "结果"
	book, err := New(name)
	if err != nil {
		return err
	}
	defer book.File.Close()
	table := Sheet{Book: book, Name: name}
	for _, title := range header {
		table.Columns = append(table.Columns, Column{title, 20})
	}
	for _, row := range rows {
		cells := append([]any(nil), row...)
		for i, cell := range cells {
			// Excel shows a long cell in the text format as ####.
			if text, ok := cell.(string); ok && len(text) < 255 {
				cells[i] = book.Text(text)
			}
		}
		if err := table.Add(cells...); err != nil {
			return err
		}
	}
	if err := table.Finish(); err != nil {
		return err
	}
	return book.File.Write(w)
}
