package sheet

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/workbook"
)

// Format is a kind of output.
type Format string

// The formats.
const (
	// PlainCSV is UTF-8 for other programs.
	PlainCSV Format = "plain-csv"
	// CSV starts with a byte-order mark, without which Chinese Excel reads it as GBK.
	CSV  Format = "csv"
	XLSX Format = "xlsx"
	JSON Format = "json"
)

// FormatOf takes the format from a path's extension. "-", standard output, is plain CSV.
func FormatOf(path string) (Format, error) {
	if path == "-" {
		return PlainCSV, nil
	}
	format := Format(strings.TrimPrefix(strings.ToLower(filepath.Ext(path)), "."))
	if format != CSV && format != XLSX && format != JSON {
		return "", UnknownFormat.At(problem.Place{File: path})
	}
	return format, nil
}

// WriteTable writes a small table. A cell is a string, int, float64, bool or nil, and strings stay text in a workbook.
// JSON is an array of objects keyed by the header.
func WriteTable(w io.Writer, format Format, header []string, rows [][]any) error {
	switch format {
	case PlainCSV, CSV:
		out := NewCSVWriter(w, format, header)
		for _, row := range rows {
			cells := make([]string, len(row))
			for i, cell := range row {
				cells[i] = CellText(cell)
			}
			if err := out.Write(cells); err != nil {
				return err
			}
		}
		return out.Flush()
	case XLSX:
		return workbook.WriteTable(w, header, rows)
	case JSON:
		objects := make([]map[string]any, len(rows))
		for i, row := range rows {
			objects[i] = map[string]any{}
			for j, cell := range row[:min(len(row), len(header))] {
				objects[i][header[j]] = cell
			}
		}
		return json.NewEncoder(w).Encode(objects)
	}
	return UnknownFormat.At(problem.Place{})
}

func CellText(cell any) string {
	switch value := cell.(type) {
	case nil:
		return ""
	case float64:
		return exam.FormatMarks(value)
	}
	return fmt.Sprint(cell)
}

// CSVWriter writes rows whose cells stay text in a spreadsheet.
type CSVWriter struct{ rows *csv.Writer }

// NewCSVWriter writes the header. The buffer keeps any error for the next write or the flush.
func NewCSVWriter(w io.Writer, format Format, header []string) CSVWriter {
	buffer := bufio.NewWriterSize(w, 64<<10)
	if format == CSV {
		_, _ = buffer.WriteString("\ufeff")
	}
	out := CSVWriter{csv.NewWriter(buffer)}
	_ = out.Write(append([]string(nil), header...))
	return out
}

// Write changes cells, putting an apostrophe before any that a spreadsheet would run as a formula.
func (w CSVWriter) Write(cells []string) error {
	for i, cell := range cells {
		if celltext.StartsFormula(cell) {
			cells[i] = "'" + cell
		}
	}
	return w.rows.Write(cells)
}

func (w CSVWriter) Flush() error {
	w.rows.Flush()
	return w.rows.Error()
}
