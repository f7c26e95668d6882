package sheet

import (
	"io"
	"slices"
	"strings"

	"zhubi/cdm"
	"zhubi/internal/exam"
	"zhubi/internal/problem"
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

// pointSeparators divide the knowledge points of a question.
const pointSeparators = ";；,，、|\n"

// splitPoints reads a cell that lists knowledge points.
func splitPoints(cell, separators string) (points []string) {
	for _, point := range strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		points = append(points, trim(point))
	}
	return nlp.Distinct(points)
}

// ReadQMatrix reads which knowledge points each item needs: a 0/1 column a point, or one column that lists them, as in a
// question sheet. The items' full marks are 0.
func ReadQMatrix(name string, r io.Reader) (points []string, items []cdm.Item, problems []problem.Problem, err error) {
	var warn warnings
	points, rows, err := readQMatrix(name, r, &warn)
	return points, plainItems(rows), warn.list(), err
}

// readQMatrixTable finds the table and its column of item ids.
func readQMatrixTable(name string, r io.Reader) (t Table, id int, err error) {
	t, err = ReadTable(name, r, TableSpec{NoHeader: noQMatrixHeader, anchors: itemIDNames, anyLabels: true, turned: itemsAlongTop, corner: "item_id",
		Rate: func(row Row) int { return oneIf(len(nlp.Distinct(row.Cells)) > 1 && rowHas(row, itemIDNames)) }})
	if err == nil {
		id, err = t.Column(itemIDNames)
	}
	return t, id, err
}

func readQMatrix(name string, r io.Reader, warn *warnings) ([]string, []itemRow, error) {
	t, id, err := readQMatrixTable(name, r)
	if err != nil {
		return nil, nil, err
	}
	warn.add(t.Warnings...)
	var points pointList
	listed := slices.IndexFunc(t.Header.Cells, knowledgeNames.Has)
	read := func(row Row, item *itemRow) error {
		for _, name := range splitPoints(row.Cell(listed), pointSeparators) {
			item.Points = append(item.Points, points.add(name))
		}
		slices.Sort(item.Points)
		item.Points = slices.Compact(item.Points)
		return nil
	}
	if listed < 0 || t.holdsFlags(listed, id) {
		columns, err := pointColumns(t, id, &points, warn)
		if err != nil {
			return nil, nil, err
		}
		read = func(row Row, item *itemRow) error { return readFlags(t, row, columns, item) }
	}
	items, err := readItemRows(t, id, warn, read)
	for _, item := range items {
		if !item.Labelled() {
			warn.add(itemWithoutPoints.At(item.place, item.ID))
		}
	}
	return points.names, items, err
}

// pointColumns adds the header's knowledge points to the list, and returns the column of each.
func pointColumns(t Table, id int, points *pointList, warn *warnings) (columns []int, err error) {
	for column, filled := range t.filled() {
		switch header := t.Header.Cell(column); {
		case column == id, header == "" && !filled:
		case header == "":
			return nil, unnamedColumn.At(t.At(t.Header, column))
		case isSummaryLabel(header), Key(header) == "maxscore", (isMetadata(header) || questionMetadata.Has(header) || remarkNames.Has(header)) && !t.holdsFlags(column, id):
			warn.add(columnNotRead.At(t.At(t.Header, column)))
		default:
			if k := points.add(header); k < len(columns) {
				return nil, t.repeated(columns[k], column)
			}
			columns = append(columns, column)
		}
	}
	return columns, nil
}

func readFlags(t Table, row Row, columns []int, item *itemRow) error {
	for k, column := range columns {
		needed, isFlag := parseFlag(row.Cell(column))
		if !isFlag {
			return unclearChoice.At(t.At(row, column), excerpt(row.Cell(column)), "1 / 0")
		}
		if needed {
			item.Points = append(item.Points, k)
		}
	}
	return nil
}

// parseFlag refuses x and ×, which some people write for yes and others for no.
func parseFlag(cell string) (set, isFlag bool) {
	if number, ok := parseNumber(cell); ok {
		return number == 1, number == 0 || number == 1
	}
	word := marker(cell)
	set = slices.Contains(yesWords, word)
	return set, set || cell == "" || isBlankMarker(cell) || word != "×" && slices.Contains(noWords, word)
}

func (t Table) holdsFlags(column, id int) bool {
	return !slices.ContainsFunc(t.Rows, func(row Row) bool {
		_, isFlag := parseFlag(row.Cell(column))
		return !isFlag && !row.IsNote(id)
	})
}
