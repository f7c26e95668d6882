package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"zhubi/nlp"
)

// A matrix of numbers need not say what its rows are: R and pandas leave the corner empty, and a teacher may put the items
// down the side or along the top.

// namedItem is a label that can only be an item's, unlike a bare number.
var namedItem = regexp.MustCompile(`^(?:(?:item|question|q|t|题目?)[\s._#]*\d+|第.{1,3}题)`)

func allAre(labels []string, is func(string) bool) bool {
	return len(labels) > 0 && !slices.ContainsFunc(labels, func(label string) bool { return !is(label) })
}

func isNamedItem(label string) bool { return namedItem.MatchString(marker(label)) }

// itemsAlongTop recognises a Q matrix with a row for each knowledge point.
func itemsAlongTop(corner string, top, side []string) bool {
	top = slices.DeleteFunc(slices.Clone(top), isSummaryLabel)
	if knowledgeNames.Has(corner) || Key(corner) == "属性" || Key(corner) == "attribute" {
		return !slices.ContainsFunc(top, itemIDNames.Has)
	}
	numbered := allAre(top, func(label string) bool { return parseHeading(label).number != "" })
	return allAre(top, isNamedItem) && !slices.ContainsFunc(side, isNamedItem) ||
		numbered && !strings.ContainsFunc(fold(strings.Join(side, "")), nlp.IsDigit)
}

// studentsAlongTop recognises scores with a row for each item.
func studentsAlongTop(corner string, top, side []string) bool {
	if slices.ContainsFunc(top, func(label string) bool { return studentNames.Has(label) || scoreNames.Has(label) || isNamedItem(label) }) {
		return false
	}
	return questionIDNames.Has(corner) || slices.ContainsFunc(side, isNamedItem)
}

// asMatrix gives a grid the header that the spec looks for, if the grid is a matrix that is turned or has a nameless first column.
func (spec TableSpec) asMatrix(g *grid) error {
	start := slices.IndexFunc(g.rows, func(row Row) bool { return len(row.Cells) > 1 })
	if spec.turned == nil || start < 0 || start == len(g.rows)-1 {
		return nil
	}
	rows := g.rows[start:]
	header := &rows[0]
	// write.table leaves the corner out altogether.
	if spec.Rate(*header) == 0 && header.Cell(0) != "" && g.place.Sheet == "" &&
		!slices.ContainsFunc(rows[1:], func(row Row) bool { return len(row.Cells) != len(header.Cells)+1 || isNoValue(row.Cell(0)) }) {
		header.Cells = slices.Insert(header.Cells, 0, "")
	}
	side := make([]string, len(rows)-1)
	for i, row := range rows[1:] {
		side[i] = row.Cell(0)
	}
	switch corner := header.Cell(0); {
	case spec.turned(corner, header.Cells[1:], side):
		if err := g.turn(rows); err != nil {
			return err
		}
		if !spec.anchors.Has(corner) {
			g.rows[0].Cells[0] = spec.corner
		}
	case corner != "" && !strings.ContainsAny(corner, `\/`) && corner != "Unnamed: 0" || len(nlp.Distinct(side)) < len(side):
		spec.numberRows(g, rows, side)
	case spec.findHeader(rows) < 0:
		header.Cells[0] = spec.corner
	case spec.findHeader(rows) == 0:
		header.Cells[0] = "序号" // row names beside a column of ids
	}
	return nil
}

// numberRows gives ids to the rows of a bare matrix. A first column without repeats could be ids under an unknown header.
func (spec TableSpec) numberRows(g *grid, rows []Row, side []string) {
	isFigure := func(cell string) bool { return trim(cell) == "" || isFigure(cell) || isNoValue(trim(cell)) }
	if len(nlp.Distinct(side)) == len(side) || spec.findHeader(g.rows) >= 0 || slices.ContainsFunc(rows[0].Cells, isFigure) ||
		slices.ContainsFunc(rows[1:], func(row Row) bool { return !allAre(row.Cells, isFigure) || row.notes != nil }) {
		return
	}
	g.warnings = append(g.warnings, rowsNumbered.At(g.place))
	rows[0].Cells = slices.Insert(rows[0].Cells, 0, spec.corner)
	for i := 1; i < len(rows); i++ {
		rows[i].Cells = slices.Insert(rows[i].Cells, 0, strconv.Itoa(i))
	}
}

// turn replaces the grid's rows with the columns of the given ones.
func (g *grid) turn(rows []Row) error {
	width := 0
	for _, row := range rows {
		width, g.turnedFrom = max(width, len(row.Cells)), append(g.turnedFrom, row.Number)
	}
	if err := g.reserve(rows[0].Number, len(rows), width*len(rows)); err != nil {
		return err
	}
	g.rows = nil
	for column := range width {
		turned := Row{Number: column + 1}
		for i, row := range rows {
			if row.Cell(column) != "" || i+column == 0 {
				turned.put(i, row.raw(column), row.notes[column])
			}
		}
		if turned.Cells != nil {
			g.rows = append(g.rows, turned)
		}
	}
	return nil
}
