package sheet

import (
	"slices"
	"strconv"
	"strings"

	"zhubi/internal/sheet/celltext"
	"zhubi/nlp"
)

func AllAre(labels []string, is func(string) bool) bool {
	return len(labels) > 0 && !slices.ContainsFunc(labels, func(label string) bool { return !is(label) })
}

// asMatrix gives a grid the header that the spec looks for, if the grid is a matrix that is turned or has a nameless first column.
func (spec TableSpec) asMatrix(g *grid) error {
	start := slices.IndexFunc(g.rows, func(row Row) bool { return len(row.Cells) > 1 })
	if spec.Turned == nil || start < 0 || start == len(g.rows)-1 {
		return nil
	}
	rows := g.rows[start:]
	header := &rows[0]
	// write.table leaves the corner out altogether.
	if spec.Rate(*header) == 0 && header.Cell(0) != "" && g.place.Sheet == "" &&
		!slices.ContainsFunc(rows[1:], func(row Row) bool { return len(row.Cells) != len(header.Cells)+1 || celltext.IsNoValue(row.Cell(0)) }) {
		header.Cells = slices.Insert(header.Cells, 0, "")
	}
	side := make([]string, len(rows)-1)
	for i, row := range rows[1:] {
		side[i] = row.Cell(0)
	}
	switch corner := header.Cell(0); {
	case spec.Turned(corner, header.Cells[1:], side):
		if err := g.turn(rows); err != nil {
			return err
		}
		if !spec.Anchors.Has(corner) {
			g.rows[0].Cells[0] = spec.Corner
		}
	case corner != "" && !strings.ContainsAny(corner, `\/`) && corner != "Unnamed: 0" || len(nlp.Distinct(side)) < len(side):
		spec.numberRows(g, rows, side)
	case spec.findHeader(rows) < 0:
		header.Cells[0] = spec.Corner
	case spec.findHeader(rows) == 0:
		header.Cells[0] = "序号" // row names beside a column of ids
	}
	return nil
}

// numberRows gives ids to the rows of a bare matrix. A first column without repeats could be ids under an unknown header.
func (spec TableSpec) numberRows(g *grid, rows []Row, side []string) {
	isFigure := func(cell string) bool {
		return celltext.Trim(cell) == "" || celltext.IsFigure(cell) || celltext.IsNoValue(celltext.Trim(cell))
	}
	if len(nlp.Distinct(side)) == len(side) || spec.findHeader(g.rows) >= 0 || slices.ContainsFunc(rows[0].Cells, isFigure) ||
		slices.ContainsFunc(rows[1:], func(row Row) bool { return !AllAre(row.Cells, isFigure) || row.Notes != nil }) {
		return
	}
	g.warnings = append(g.warnings, rowsNumbered.At(g.place))
	rows[0].Cells = slices.Insert(rows[0].Cells, 0, spec.Corner)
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
				turned.Put(i, row.Raw(column), row.Notes[column])
			}
		}
		if turned.Cells != nil {
			g.rows = append(g.rows, turned)
		}
	}
	return nil
}
