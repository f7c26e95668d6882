// Package workbook streams rows into an XLSX file.
//
// excelize makes the workbook's frame and styles. The sheets are written here, straight into the archive, since its
// stream writer takes several times as long and spills students' answers into temporary files.
package workbook

import (
	"archive/zip"
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/xuri/excelize/v2"
)

const sheetFolder = "xl/worksheets/"

// Writer streams sheets, one after another. Strings are stored as text, never as formulas.
type Writer struct {
	// SheetRows is how many rows fit on a sheet, the header included.
	SheetRows int
	Styles    struct{ header, text, Wrapped, Attention, Percent, Hundredths, Mastered, Uncertain, Weak int }

	frame   *excelize.File
	archive *zip.Writer
	// part takes the XML of the sheet that is being written. It keeps any error for the next write or the flush.
	part *bufio.Writer
}

// New starts a workbook whose first tab has this name, whenever that sheet is written. [Writer.Finish] completes it.
func New(w io.Writer, firstSheet string) (*Writer, error) {
	b := &Writer{SheetRows: excelize.TotalRows, frame: excelize.NewFile(), archive: zip.NewWriter(w), part: bufio.NewWriterSize(nil, 64<<10)}
	b.archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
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
		if *style.id, err = b.frame.NewStyle(&style.Style); err != nil {
			return nil, err
		}
	}
	return b, b.frame.SetSheetName(b.frame.GetSheetName(0), firstSheet)
}

// Text is a cell that stays text when it is edited, so that a student number keeps its digits.
func (b *Writer) Text(value string) any { return Cell{b.Styles.text, value} }

// startPart adds a tab to the frame, and points part at its place in the archive.
func (b *Writer) startPart(name string) error {
	index, err := b.frame.NewSheet(name)
	if err != nil {
		return err
	}
	w, err := b.archive.Create(fmt.Sprintf("%ssheet%d.xml", sheetFolder, index+1))
	b.part.Reset(w)
	return err
}

// Finish writes the frame around the finished sheets.
func (b *Writer) Finish() error {
	saved, err := b.frame.WriteToBuffer()
	if err != nil {
		return err
	}
	frame, err := zip.NewReader(bytes.NewReader(saved.Bytes()), int64(saved.Len()))
	if err != nil {
		return err
	}
	for _, part := range frame.File {
		if strings.HasPrefix(part.Name, sheetFolder) {
			continue
		}
		if err := b.archive.Copy(part); err != nil {
			return err
		}
	}
	return b.archive.Close()
}

// WriteTable writes a workbook of one table.
func WriteTable(w io.Writer, header []string, rows [][]any) error {
	const name = "结果"
	book, err := New(w, name)
	if err != nil {
		return err
	}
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
	return book.Finish()
}
