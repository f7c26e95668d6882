package sheet

import (
	"fmt"
	"io"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// workbookWriter streams sheets. Strings are stored as text, never as formulas.
type workbookWriter struct {
	file *excelize.File
	// sheetRows is how many rows fit on a sheet, the header included.
	sheetRows int
	styles    struct{ header, text, wrapped, attention, percent, hundredths, mastered, uncertain, weak int }
}

// newWorkbookWriter starts a workbook whose first sheet has this name. The caller closes its file.
func newWorkbookWriter(firstSheet string) (*workbookWriter, error) {
	b := &workbookWriter{file: excelize.NewFile(), sheetRows: excelize.TotalRows}
	const textFormat, hundredthsFormat, percentFormat = 49, 2, 9
	fill := func(colour string) excelize.Fill {
		return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
	}
	for _, style := range []struct {
		id *int
		excelize.Style
	}{
		{&b.styles.header, excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}, Fill: fill("EDEDED")}},
		{&b.styles.text, excelize.Style{NumFmt: textFormat}},
		{&b.styles.wrapped, excelize.Style{Alignment: &excelize.Alignment{WrapText: true, Vertical: "top"}}},
		{&b.styles.attention, excelize.Style{Fill: fill("FFF2CC")}},
		{&b.styles.percent, excelize.Style{NumFmt: percentFormat}},
		{&b.styles.hundredths, excelize.Style{NumFmt: hundredthsFormat}},
		{&b.styles.mastered, excelize.Style{NumFmt: percentFormat, Fill: fill("A9C8E2")}},
		{&b.styles.uncertain, excelize.Style{NumFmt: percentFormat, Fill: fill("EDEDED"), Font: &excelize.Font{Italic: true}}},
		{&b.styles.weak, excelize.Style{NumFmt: percentFormat, Fill: fill("F6CB9C")}},
	} {
		var err error
		if *style.id, err = b.file.NewStyle(&style.Style); err != nil {
			return nil, err
		}
	}
	return b, b.file.SetSheetName(b.file.GetSheetName(0), firstSheet)
}

// text is a cell that stays text when it is edited, so that a student number keeps its digits.
func (b *workbookWriter) text(value string) any {
	return excelize.Cell{StyleID: b.styles.text, Value: value}
}

type columnSpec struct {
	header string
	width  float64
}

// sheetWriter streams one table, and continues on “name 2” when a sheet is full.
type sheetWriter struct {
	book    *workbookWriter
	name    string
	columns []columnSpec
	// frozen is how many columns stay in view.
	frozen      int
	stream      *excelize.StreamWriter
	sheets, row int
}

func (s *sheetWriter) add(cells ...any) error {
	if s.stream == nil || s.row == s.book.sheetRows {
		if err := s.nextSheet(); err != nil {
			return err
		}
	}
	s.row++
	return s.stream.SetRow("A"+strconv.Itoa(s.row), cells)
}

func (s *sheetWriter) nextSheet() (err error) {
	name := s.name
	if s.sheets++; s.sheets > 1 {
		name = fmt.Sprintf("%s %d", s.name, s.sheets)
		if err := s.stream.Flush(); err != nil {
			return err
		}
	}
	if _, err := s.book.file.NewSheet(name); err != nil {
		return err
	}
	if s.stream, err = s.book.file.NewStreamWriter(name); err != nil {
		return err
	}
	header := make([]any, len(s.columns))
	for i, column := range s.columns {
		header[i] = excelize.Cell{StyleID: s.book.styles.header, Value: column.header}
		if err := s.stream.SetColWidth(i+1, i+1, column.width); err != nil {
			return err
		}
	}
	panes := excelize.Panes{Freeze: true, XSplit: s.frozen, YSplit: 1, TopLeftCell: columnLetter(s.frozen) + "2", ActivePane: "bottomRight"}
	if s.frozen == 0 {
		panes.ActivePane = "bottomLeft"
	}
	if err := s.stream.SetPanes(&panes); err != nil {
		return err
	}
	s.row = 1
	return s.stream.SetRow("A1", header)
}

// finish ends the table, which has its header even when it has no rows.
func (s *sheetWriter) finish() error {
	if s.stream == nil {
		if err := s.nextSheet(); err != nil {
			return err
		}
	}
	return s.stream.Flush()
}

func writeWorkbookTable(w io.Writer, header []string, rows [][]any) error {
	const name = "结果"
	book, err := newWorkbookWriter(name)
	if err != nil {
		return err
	}
	defer book.file.Close()
	table := sheetWriter{book: book, name: name}
	for _, title := range header {
		table.columns = append(table.columns, columnSpec{title, 20})
	}
	for _, row := range rows {
		cells := append([]any(nil), row...)
		for i, cell := range cells {
			// Excel shows a long cell in the text format as ####.
			if text, ok := cell.(string); ok && len(text) < 255 {
				cells[i] = book.text(text)
			}
		}
		if err := table.add(cells...); err != nil {
			return err
		}
	}
	if err := table.finish(); err != nil {
		return err
	}
	return book.file.Write(w)
}
