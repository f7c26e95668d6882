package questionsheet

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/nlp"
)

// questionRows are the rows of one question.
type questionRows struct {
	id string
	// section counts the headings and sheets that came before the question.
	section int
	rows    []sheet.Row
}

// laterPoint is a reference that goes on from another: ②…, （2）… or 2.….
var laterPoint = regexp.MustCompile(`(?s)^(?:[②-⑳]|\((?:[2-9]|\d\d)\)|[2-9][、.]\D)`)

// continuesAbove reports whether a row adds to the question on the row above instead of starting one.
func (c questionColumns) continuesAbove(row sheet.Row) bool {
	if row.Cell(c.id) != "" {
		return row.Notes[c.id].Merged
	}
	if row.Cell(c.stem) != "" && !row.Notes[c.stem].Merged {
		return c.id >= 0 && (laterPoint.MatchString(celltext.Fold(row.Cell(c.stem))) || row.Cell(c.partNumber) != "")
	}
	return row.Cell(c.partStem) != "" || c.hasReference(row) && (c.id >= 0 || c.stem >= 0)
}

func (c questionColumns) hasReference(row sheet.Row) bool {
	return slices.ContainsFunc(c.references, func(column int) bool { return row.Cell(column) != "" })
}

// groupRows gathers the rows of each question. Before is how many questions earlier sheets have.
func (r *questionReader) groupRows(before int) ([]*questionRows, error) {
	var groups []*questionRows
	var current *questionRows
	byID, section, c := map[string]*questionRows{}, 0, r.columns
	for _, row := range r.Rows {
		if err := r.CheckWidth(row, len(r.Header.Cells)); err != nil {
			return nil, err
		}
		id := celltext.Identifier(row.Cell(c.id))
		switch {
		case current != nil && c.continuesAbove(row):
			id = current.id
		case !c.hasReference(row) && isSectionHeading(row):
			byID, section = map[string]*questionRows{}, section+exam.OneIf(current != nil)
			current = nil
			fallthrough
		case !c.hasReference(row) && row.IsNote(c.id):
			r.warn.Add(r.Skipped(row))
			continue
		case c.id < 0:
			id = strconv.Itoa(before + len(groups) + 1)
		case id == "":
			return nil, sheet.NoQuestionID.At(r.At(row, c.id))
		}
		if current = byID[id]; current == nil {
			current = &questionRows{id: id, section: section}
			byID[id], groups = current, append(groups, current)
		}
		current.rows = append(current.rows, row)
	}
	if len(groups) == 0 {
		return nil, sheet.NoRows.At(r.At(r.Header, -1))
	}
	return groups, nil
}

func isSectionHeading(row sheet.Row) bool {
	last := len(row.Cells) - 1
	return celltext.Trim(strings.Join(row.Cells[:last], "")) == "" && headings.IsSectionName(row.Cell(last))
}

// prepare checks a question's cells, and makes one row of rows that are its points or parts.
func (r *questionReader) prepare(group *questionRows) error {
	c := r.columns
	for _, row := range group.rows {
		for _, column := range slices.Concat(c.references, c.options, []int{c.stem}) {
			if err := r.CheckCell(row, column, &r.warn); err != nil {
				return err
			}
		}
	}
	if c.isSpread(group.rows) {
		joined, err := r.gather(group)
		group.rows = []sheet.Row{joined}
		return err
	}
	for _, row := range group.rows[1:] {
		if row.Cell(c.id) == "" {
			r.warn.Add(furtherReference.At(r.At(row, -1), group.id))
		}
	}
	return nil
}

// isSpread tells one reference that is spread over rows, a point or a part on each, from several whole references.
func (c questionColumns) isSpread(rows []sheet.Row) bool {
	return c.hasPartStems(rows) ||
		slices.ContainsFunc(rows[1:], func(row sheet.Row) bool {
			reference := celltext.Fold(row.Cell(c.references[0]))
			return row.Notes[c.id].Merged || row.Notes[c.stem].Merged || laterPoint.MatchString(reference) || row.Cell(c.partNumber) != "" ||
				laterPoint.MatchString(celltext.Fold(row.Cell(c.stem))) && row.Cell(c.stem) != rows[0].Cell(c.stem) ||
				row.Cell(c.id) == "" && (row.Cell(c.maxScore) != "" || headings.MarksInStem.MatchString(reference))
		})
}

func (c questionColumns) hasPartStems(rows []sheet.Row) bool {
	return slices.ContainsFunc(rows, func(row sheet.Row) bool { return row.Cell(c.partStem) != "" })
}

// own is a cell that does not just repeat the one above.
func own(row sheet.Row, column int) string {
	if row.Notes[column].Merged {
		return ""
	}
	return row.Cell(column)
}

// gather makes one row of a question whose points or parts have a row each.
func (r *questionReader) gather(group *questionRows) (sheet.Row, error) {
	c, rows := r.columns, group.rows
	joined := sheet.Row{Number: rows[0].Number}
	for column := range r.Header.Cells {
		var cells []string
		for _, row := range rows {
			cells = append(cells, row.Cell(column))
		}
		switch cells = nlp.Distinct(cells); {
		case column == c.knowledge || column == c.analysis:
			joined.Put(column, strings.Join(cells, "\n"), sheet.CellNote{})
		case column == c.kind && (len(cells) > 1 || c.hasPartStems(rows)):
		case cells != nil:
			joined.Put(column, cells[0], sheet.CellNote{})
		}
	}
	marks, total, err := r.marksOfRows(rows)
	if err != nil {
		return joined, err
	}
	if total > 0 {
		joined.Put(c.maxScore, celltext.AllDigitsOf(total), sheet.CellNote{})
	}
	r.gatherTexts(&joined, rows, marks)
	r.warn.Add(rowsJoined.At(r.At(rows[0], -1), group.id, len(rows)))
	return joined, nil
}

// marksOfRows returns each row's marks as a note such as （2分）, and their sum, where the rows have marks of their own.
func (r *questionReader) marksOfRows(rows []sheet.Row) (notes []string, total float64, err error) {
	notes = make([]string, len(rows))
	// A row that repeats the question's number and stem repeats its total too.
	c := r.columns
	repeats := func(row sheet.Row) bool {
		return own(row, c.id) != "" && c.partOf(row) == nil && row.Cell(c.stem) == rows[0].Cell(c.stem) && sameSetting(row.Cell(c.maxScore), rows[0].Cell(c.maxScore))
	}
	if !slices.ContainsFunc(rows[1:], func(row sheet.Row) bool { return own(row, c.maxScore) != "" && !repeats(row) }) {
		return notes, 0, nil
	}
	for i, row := range rows {
		// A first row with nothing to answer gives the total.
		if own(row, r.columns.maxScore) == "" || i == 0 && !r.columns.hasReference(row) {
			continue
		}
		marks, err := r.Number(row, r.columns.maxScore)
		if err != nil {
			return nil, 0, err
		}
		notes[i], total = "（"+celltext.AllDigitsOf(marks)+"分）", total+marks
	}
	return notes, total, nil
}

// gatherTexts joins the rows' stems and references, and numbers those that are parts.
func (r *questionReader) gatherTexts(joined *sheet.Row, rows []sheet.Row, marks []string) {
	c := r.columns
	var stems []string
	references, parts := make([][]string, len(c.references)), 0
	for i, row := range rows {
		stem, label := own(row, c.stem), ""
		if part := c.partOf(row); part != nil {
			parts++
			label = fmt.Sprintf("（%d）", parts)
			if row.Cell(c.partStem) != "" {
				stems = append(stems, stem)
			}
			stem = label + withoutPartLabel(*part) + marks[i]
			kind, _ := headings.ParseType(row.Cell(c.partKind))
			if keys := r.keysInOptions(kind, row); keys != "" && c.references[0] >= 0 {
				row.Put(c.references[0], keys, sheet.CellNote{})
			} else {
				stem = r.withOptions(stem, func(int) sheet.Row { return row })
			}
			for _, column := range c.options {
				joined.Put(column, "", sheet.CellNote{})
			}
		}
		stems = append(stems, stem)
		for n, column := range c.references {
			if text := own(row, column); text != "" && label != "" {
				references[n] = append(references[n], label+withoutPartLabel(text))
			} else if text != "" && headings.MarksInStem.MatchString(celltext.Fold(text)) {
				references[n] = append(references[n], text)
			} else if text != "" {
				references[n] = append(references[n], strings.TrimRight(text, "；;")+marks[i])
			}
		}
	}
	if c.stem >= 0 {
		joined.Put(c.stem, strings.Join(nlp.Distinct(stems), "\n"), sheet.CellNote{})
	}
	for n, column := range c.references {
		if column >= 0 {
			joined.Put(column, joinPoints(references[n], parts > 0), sheet.CellNote{})
		}
	}
}

// partOf returns the stem of the part that a row holds, or nil if it holds a point.
func (c questionColumns) partOf(row sheet.Row) *string {
	if row.Cell(c.partStem) != "" {
		return new(row.Cell(c.partStem))
	} else if own(row, c.partNumber) != "" {
		return new(own(row, c.stem))
	}
	return nil
}

var leadingPartLabel = regexp.MustCompile(`^[(（]\d{1,2}[)）]\s*`)

func withoutPartLabel(text string) string { return leadingPartLabel.ReplaceAllString(text, "") }

// joinPoints ends each point with ；, since a line break alone may fall inside a sentence.
func joinPoints(points []string, areParts bool) string {
	for i := 0; i < len(points)-1 && !areParts; i++ {
		if !strings.HasSuffix(points[i], "。") && !strings.HasSuffix(points[i], "；") {
			points[i] += "；"
		}
	}
	return strings.Join(points, "\n")
}
