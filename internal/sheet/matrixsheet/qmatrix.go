package matrixsheet

import (
	"io"
	"slices"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/nlp"
)

// pointList gathers knowledge points in order of first mention. Letter case, width and spaces do not tell two apart.
type pointList struct {
	names []string
	index map[string]int
}

func (l *pointList) add(name string) int {
	k, known := l.index[exam.PointKey(name)]
	if !known {
		if l.index == nil {
			l.index = map[string]int{}
		}
		k = len(l.names)
		l.index[exam.PointKey(name)], l.names = k, append(l.names, name)
	}
	return k
}

// ReadQMatrix reads which knowledge points each item needs: a 0/1 column a point, or one column that lists them, as in a
// question sheet. The items' full marks are 0.
func ReadQMatrix(name string, r io.Reader) (points []string, items []cdm.Item, problems []problem.Problem, err error) {
	var warn sheet.Warnings
	points, rows, err := readQMatrix(name, r, &warn)
	return points, plainItems(rows), warn.List(), err
}

// readQMatrixTable finds the table and its column of item ids.
func readQMatrixTable(name string, r io.Reader) (t sheet.Table, id int, err error) {
	t, err = sheet.ReadTable(name, r, sheet.TableSpec{NoHeader: noQMatrixHeader, Anchors: itemIDNames, AnyLabels: true, Turned: itemsAlongTop, Corner: "item_id",
		Rate: func(row sheet.Row) int {
			return exam.OneIf(len(nlp.Distinct(row.Cells)) > 1 && sheet.RowHas(row, itemIDNames))
		}})
	if err == nil {
		id, err = t.Column(itemIDNames)
	}
	return t, id, err
}

func readQMatrix(name string, r io.Reader, warn *sheet.Warnings) ([]string, []itemRow, error) {
	t, id, err := readQMatrixTable(name, r)
	if err != nil {
		return nil, nil, err
	}
	warn.Add(t.Warnings...)
	var points pointList
	listed := slices.IndexFunc(t.Header.Cells, headings.KnowledgeNames.Has)
	read := func(row sheet.Row, item *itemRow) error {
		for _, name := range celltext.SplitPoints(row.Cell(listed), celltext.PointSeparators) {
			item.Points = append(item.Points, points.add(name))
		}
		slices.Sort(item.Points)
		item.Points = slices.Compact(item.Points)
		return nil
	}
	if listed < 0 || holdsFlags(t, listed, id) {
		columns, err := pointColumns(t, id, &points, warn)
		if err != nil {
			return nil, nil, err
		}
		read = func(row sheet.Row, item *itemRow) error { return readFlags(t, row, columns, item) }
	}
	items, err := readItemRows(t, id, warn, read)
	for _, item := range items {
		if !item.Labelled() {
			warn.Add(itemWithoutPoints.At(item.place, item.ID))
		}
	}
	return points.names, items, err
}

// pointColumns adds the header's knowledge points to the list, and returns the column of each.
func pointColumns(t sheet.Table, id int, points *pointList, warn *sheet.Warnings) (columns []int, err error) {
	for column, filled := range t.Filled() {
		switch header := t.Header.Cell(column); {
		case column == id, header == "" && !filled:
		case header == "":
			return nil, unnamedColumn.At(t.At(t.Header, column))
		case celltext.IsSummaryLabel(header), celltext.Key(header) == "maxscore", (headings.IsMetadata(header) || headings.QuestionMetadata.Has(header) || remarkNames.Has(header)) && !holdsFlags(t, column, id):
			warn.Add(sheet.ColumnNotRead.At(t.At(t.Header, column)))
		default:
			if k := points.add(header); k < len(columns) {
				return nil, t.Repeated(columns[k], column)
			}
			columns = append(columns, column)
		}
	}
	return columns, nil
}

func readFlags(t sheet.Table, row sheet.Row, columns []int, item *itemRow) error {
	for k, column := range columns {
		needed, isFlag := celltext.ParseFlag(row.Cell(column))
		if !isFlag {
			return sheet.UnclearChoice.At(t.At(row, column), celltext.Excerpt(row.Cell(column)), "1 / 0")
		}
		if needed {
			item.Points = append(item.Points, k)
		}
	}
	return nil
}

func holdsFlags(t sheet.Table, column, id int) bool {
	return !slices.ContainsFunc(t.Rows, func(row sheet.Row) bool {
		_, isFlag := celltext.ParseFlag(row.Cell(column))
		return !isFlag && !row.IsNote(id)
	})
}
