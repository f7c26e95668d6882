package matrixsheet

import (
	"io"
	"slices"

	"zhubi/cdm"
	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
)

var itemIDNames = slices.Concat(celltext.List("itemid"), headings.QuestionIDNames, celltext.List("item 项目"), headings.RowNumberNames, celltext.List("question 题目 題目 试题"))

// itemRow is an item as one file gives it. Full marks are 0 where they are not given.
type itemRow struct {
	cdm.Item
	typed bool
	place problem.Place
}

// readItemRows calls read for each row of a table that has a row an item. Rows that repeat an item must agree,
// as those of a question sheet with several references do.
func readItemRows(t sheet.Table, id int, warn *sheet.Warnings, read func(sheet.Row, *itemRow) error) ([]itemRow, error) {
	var items []itemRow
	seen := map[string]int{}
	for _, row := range t.Rows {
		if row.IsNote(id) {
			warn.Add(t.Skipped(row))
			continue
		}
		item := itemRow{Item: cdm.Item{ID: celltext.Identifier(row.Cell(id))}, place: t.At(row, id)}
		if item.ID == "" {
			return nil, sheet.NoQuestionID.At(item.place)
		}
		if err := t.CheckWidth(row, len(t.Header.Cells)); err != nil {
			return nil, err
		}
		if err := read(row, &item); err != nil {
			return nil, err
		}
		at, repeat := seen[item.ID]
		if !repeat {
			seen[item.ID], items = len(items), append(items, item)
		} else if first := items[at]; item.Labelled() && !slices.Equal(item.Points, first.Points) ||
			item.MaxScore != 0 && item.MaxScore != first.MaxScore || item.typed && item.Subjective != first.Subjective {
			return nil, repeatedItem.At(item.place, item.ID, first.place.Row)
		}
	}
	if len(items) == 0 {
		return nil, sheet.NoRows.At(t.At(t.Header, -1))
	}
	return items, nil
}

// itemFacts are the columns of an item's type and full marks, or -1.
type itemFacts struct{ kind, maxScore int }

func (c itemFacts) read(t sheet.Table, row sheet.Row, item *itemRow) error {
	if cell := row.Cell(c.kind); cell != "" {
		kind, known := headings.ParseType(cell)
		if !known {
			return sheet.UnclearChoice.At(t.At(row, c.kind), celltext.Excerpt(cell), "objective (客观题) / subjective (主观题)")
		}
		item.Subjective, item.typed = kind == grader.Subjective, true
	}
	return item.readMaxScore(t, row, c.maxScore)
}

func (item *itemRow) readMaxScore(t sheet.Table, row sheet.Row, column int) error {
	if row.Cell(column) == "" {
		return nil
	}
	full, err := t.Number(row, column)
	if err != nil {
		return err
	}
	if full <= 0 {
		return sheet.BadMaxScore.At(t.At(row, column), row.Cell(column))
	}
	return item.setMaxScore(full, t.At(row, column))
}

func (item *itemRow) setMaxScore(full float64, place problem.Place) error {
	if item.MaxScore != 0 && item.MaxScore != full {
		return conflictingMaxScore.At(place, item.ID, full, item.MaxScore)
	}
	item.MaxScore = full
	return nil
}

func readItems(name string, r io.Reader, warn *sheet.Warnings) ([]itemRow, error) {
	t, err := sheet.ReadTable(name, r, sheet.TableSpec{NoHeader: noItemsHeader, Rate: func(row sheet.Row) int {
		return exam.OneIf(sheet.RowHas(row, itemIDNames) && sheet.RowHas(row, headings.MaxScoreNames))
	}})
	if err != nil {
		return nil, err
	}
	warn.Add(t.Warnings...)
	columns, err := t.ColumnsOf(itemIDNames, headings.TypeNames, headings.MaxScoreNames)
	if err != nil {
		return nil, err
	}
	items, err := readItemRows(t, columns[0], warn, func(row sheet.Row, item *itemRow) error {
		return itemFacts{columns[1], columns[2]}.read(t, row, item)
	})
	if at := slices.IndexFunc(items, func(item itemRow) bool { return item.MaxScore == 0 }); at >= 0 {
		return nil, sheet.NoMaxScore.At(items[at].place, items[at].ID)
	}
	return items, err
}

// ReadItems reads each item's type and full marks. The items have no knowledge points.
func ReadItems(name string, r io.Reader) ([]cdm.Item, []problem.Problem, error) {
	var warn sheet.Warnings
	rows, err := readItems(name, r, &warn)
	return plainItems(rows), warn.List(), err
}

func plainItems(rows []itemRow) []cdm.Item {
	items := make([]cdm.Item, len(rows))
	for j, row := range rows {
		items[j] = row.Item
	}
	return items
}
