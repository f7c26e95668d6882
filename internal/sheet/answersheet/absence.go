package answersheet

import (
	"slices"
	"strings"

	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/nlp"
)

// hasWriting reports whether a row holds some answer.
func (r *answerReader) hasWriting(row sheet.Row) bool {
	return slices.ContainsFunc(r.slots, func(s slot) bool {
		return slices.ContainsFunc(s.answers, func(f field) bool {
			text := row.Cell(f.column)
			return text != "" && (!celltext.IsBlankMarker(text) && !celltext.IsAbsentMarker(text) || s.question >= 0 && isInKey(&r.questions[s.question], text))
		})
	})
}

// isEmpty reports whether a wide sheet's row has neither answer nor mark, nor a platform's word for a blank.
func (r *answerReader) isEmpty(row sheet.Row) bool {
	filled := func(f field) bool { return row.Cell(f.column) != "" }
	return r.questionID < 0 && slices.ContainsFunc(r.slots, func(s slot) bool { return s.answers != nil }) &&
		!slices.ContainsFunc(r.slots, func(s slot) bool {
			return slices.ContainsFunc(s.answers, filled) || slices.ContainsFunc(s.marks, filled)
		})
}

// findAbsences notes who wrote something, and which rows stand for a student who was not there.
func (r *answerReader) findAbsences(counted []sourceRow) {
	r.wrote, r.away = make([]bool, len(r.roster.Students)), make([]bool, len(r.Rows))
	for _, source := range counted {
		student := r.roster.OfRow[source.row]
		r.wrote[student] = r.wrote[student] || r.hasWriting(r.Rows[source.row])
	}
	for _, source := range counted {
		row, student := r.Rows[source.row], r.roster.OfRow[source.row]
		who, unfinished := r.roster.Students[student], isUnfinished(row.Cell(r.state))
		switch {
		case r.hasWriting(row):
			if unfinished {
				r.warn.Add(attemptUnfinished.At(r.At(row, r.state), who.ID))
			}
		// Teachers write 缺考 once for a row: under the first question, the total or the remarks.
		case unfinished, slices.ContainsFunc(row.Cells, func(cell string) bool { return celltext.IsAbsentMarker(celltext.Trim(cell)) }):
			r.away[source.row] = true
		case !r.wrote[student] && r.isEmpty(row):
			r.away[source.row] = true
			r.warn.Add(emptyRow.At(r.At(row, -1), strings.Join(nlp.Distinct([]string{who.ID, who.Name}), " ")))
		}
	}
}
