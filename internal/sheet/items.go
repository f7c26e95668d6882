package sheet

import (
	"io"
	"slices"

	"zhubi/cdm"
	"zhubi/grader"
	"zhubi/internal/problem"
)

var itemIDNames = slices.Concat(names("itemid"), questionIDNames, names("item 项目"), rowNumberNames, names("question 题目 題目 试题"))

// itemRow is an item as one file gives it. Full marks are 0 where they are not given.
type itemRow struct {
	cdm.Item
	typed bool
	place problem.Place
}

func rowHas(row Row, wanted Names) bool { return slices.ContainsFunc(row.Cells, wanted.Has) }

// readItemRows calls read for each row of a table that has a row an item. Rows that repeat an item must agree,
// as those of a question sheet with several references do.
func readItemRows(t Table, id int, warn *warnings, read func(Row, *itemRow) error) ([]itemRow, error) {
	var items []itemRow
	seen := map[string]int{}
	for _, row := range t.Rows {
		if row.IsNote(id) {
			warn.add(t.skipped(row))
			continue
		}
		item := itemRow{Item: cdm.Item{ID: Identifier(row.Cell(id))}, place: t.At(row, id)}
		if item.ID == "" {
			return nil, noQuestionID.At(item.place)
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
		return nil, noRows.At(t.At(t.Header, -1))
	}
	return items, nil
}

// itemFacts are the columns of an item's type and full marks, or -1.
type itemFacts struct{ kind, maxScore int }

func (c itemFacts) read(t Table, row Row, item *itemRow) error {
	if cell := row.Cell(c.kind); cell != "" {
		kind, known := ParseType(cell)
		if !known {
			return unclearChoice.At(t.At(row, c.kind), excerpt(cell), "objective (客观题) / subjective (主观题)")
		}
		item.Subjective, item.typed = kind == grader.Subjective, true
	}
	return item.readMaxScore(t, row, c.maxScore)
}

func (item *itemRow) readMaxScore(t Table, row Row, column int) error {
	if row.Cell(column) == "" {
		return nil
	}
	full, err := t.Number(row, column)
	if err != nil {
		return err
	}
	if full <= 0 {
		return badMaxScore.At(t.At(row, column), row.Cell(column))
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

func readItems(name string, r io.Reader, warn *warnings) ([]itemRow, error) {
	t, err := ReadTable(name, r, TableSpec{NoHeader: noItemsHeader, Rate: func(row Row) int {
		return oneIf(rowHas(row, itemIDNames) && rowHas(row, maxScoreNames))
	}})
	if err != nil {
		return nil, err
	}
	warn.add(t.Warnings...)
	columns, err := t.columnsOf(itemIDNames, typeNames, maxScoreNames)
	if err != nil {
		return nil, err
	}
	items, err := readItemRows(t, columns[0], warn, func(row Row, item *itemRow) error {
		return itemFacts{columns[1], columns[2]}.read(t, row, item)
	})
	if at := slices.IndexFunc(items, func(item itemRow) bool { return item.MaxScore == 0 }); at >= 0 {
		return nil, noMaxScore.At(items[at].place, items[at].ID)
	}
	return items, err
}

// ReadItems reads each item's type and full marks. The items have no knowledge points.
func ReadItems(name string, r io.Reader) ([]cdm.Item, []problem.Problem, error) {
	var warn warnings
	rows, err := readItems(name, r, &warn)
	return plainItems(rows), warn.list(), err
}

func plainItems(rows []itemRow) []cdm.Item {
	items := make([]cdm.Item, len(rows))
	for j, row := range rows {
		items[j] = row.Item
	}
	return items
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// columnsOf is [Table.Column] for several columns.
func (t Table) columnsOf(wanted ...Names) (columns []int, err error) {
	columns = make([]int, len(wanted))
	for n, names := range wanted {
		if columns[n], err = t.Column(names); err != nil {
			return nil, err
		}
	}
	return columns, nil
}
