package export

import (
	"io"
	"iter"
	"slices"

	"zhubi/cdm"
	"zhubi/internal/exam/models"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
)

// fourDecimals rounds a probability or an expected score to the four decimals that are written.
func fourDecimals(value float64) float64 { return rounded(value, 1e4) }

// WriteDiagnosis writes the whole diagnosis as JSON. As a table it has a row a student, with each point's mastery and
// then each one's uncertainty; these are empty for a student with no scores.
func WriteDiagnosis(w io.Writer, format sheet.Format, d *models.Diagnosis) error {
	if format == sheet.JSON {
		return writeDiagnosisJSON(w, d)
	}
	header := slices.Concat([]string{"student_id"}, d.Points)
	for _, point := range d.Points {
		header = append(header, point+" (sd)")
	}
	return streamTable(w, format, append(header, "answered"), len(d.Students), func(yield func([]any) bool) {
		for i, student := range d.Students {
			row := make([]any, len(header)+1)
			if row[0], row[len(header)] = student, d.Evidence.Answered[i]; d.Evidence.Answered[i] > 0 {
				for k := range d.Points {
					row[1+k], row[1+len(d.Points)+k] = fourDecimals(d.Mastery[i][k]), fourDecimals(d.Uncertainty[i][k])
				}
			}
			if !yield(row) {
				return
			}
		}
	})
}

// WritePredictions writes the expected score of every student on every labelled item.
func WritePredictions(w io.Writer, format sheet.Format, r *cdm.Result) error {
	return streamTable(w, format, []string{"student_id", "item_id", "predicted"}, len(r.Students)*len(r.Items), func(yield func([]any) bool) {
		for i, row := range r.Predicted {
			for j, score := range row {
				if !cdm.IsMissing(score) && !yield([]any{r.Students[i], r.Items[j].ID, fourDecimals(score)}) {
					return
				}
			}
		}
	})
}

// mostHeldRows bounds a table in the formats that are built in memory.
const mostHeldRows = 1_000_000

var tooManyOutputRows = problem.NewKind("too_many_output_rows",
	"the table has more than %d rows; write it as .csv",
	"表格超过 %d 行，请改为输出 .csv")

// streamTable is [sheet.WriteTable] for about the given number of rows. CSV is written as they arrive.
func streamTable(w io.Writer, format sheet.Format, header []string, about int, rows iter.Seq[[]any]) error {
	if format != sheet.CSV && format != sheet.PlainCSV {
		if about > mostHeldRows {
			return tooManyOutputRows.At(problem.Place{}, mostHeldRows)
		}
		return sheet.WriteTable(w, format, header, slices.Collect(rows))
	}
	out, cells := sheet.NewCSVWriter(w, format, header), make([]string, len(header))
	for row := range rows {
		for n, cell := range row {
			cells[n] = sheet.CellText(cell)
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	return out.Flush()
}
