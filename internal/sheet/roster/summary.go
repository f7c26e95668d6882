package roster

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/nlp"
)

// statistic is a word that no student is called. It settles what the shape of a row cannot.
var statistic = regexp.MustCompile(`平均|均分|均值|[合总小]计|人数|最[高低大小][分值]|标准差|方差|中位数|众数|难度|区分度|\p{Han}{2}率|^(?:mean|median|sd|max|min)$`)

// isNumberLike tells a student number, such as 07, S1 or 借读3, from a label such as 1班平均.
func isNumberLike(id string) bool {
	return id != "" && (nlp.IsDigit(rune(id[len(id)-1])) || !nlp.HasHan(id) && strings.ContainsFunc(id, nlp.IsDigit) && !strings.Contains(id, " "))
}

// summaryRows says which rows have no student: notes, and rows of figures under a label that is not like the students' own.
func (c Columns) summaryRows(t sheet.Table) []bool {
	summary := make([]bool, len(t.Rows))
	for start, end := 0, 0; start < len(t.Rows); start = end {
		for end < len(t.Rows) && t.Rows[end].From == t.Rows[start].From {
			end++
		}
		c.markSummaries(t.Rows[start:end], summary[start:end])
	}
	return summary
}

func (c Columns) markSummaries(rows []sheet.Row, summary []bool) {
	var ordinary []int
	for i, row := range rows {
		student := c.read(row)
		numbered := c.ID >= 0 && isNumberLike(student.ID)
		if summary[i] = row.IsNote(c.Key()) || !numbered && c.isStatistic(row); !summary[i] && numbered {
			ordinary = append(ordinary, i)
		}
	}
	if ordinary == nil || c.Long {
		return
	}
	first, last := ordinary[0], ordinary[len(ordinary)-1]
	named := c.read(rows[first]).Name != ""
	// A student's name among the numbers shows that a label need not be a summary's.
	uniform := !slices.ContainsFunc(rows[first:last], func(row sheet.Row) bool {
		id := c.read(row).ID
		return !isNumberLike(id) && !row.IsNote(c.ID) && !c.isStatistic(row)
	})
	closing := slices.Contains(summary[last:], true) || slices.ContainsFunc(rows[last+1:], hasOddFigure)
	for i, row := range rows {
		student := c.read(row)
		switch {
		case summary[i] || isNumberLike(student.ID) || !c.holdsFigures(row):
		case student.ID != "":
			summary[i] = student.Name == "" && (named || i > last && uniform && (closing || nlp.HasHan(student.ID)))
		default:
			// With a name and no number, this may be a student who has lost it.
			summary[i] = i > last && (student.Name == "" || closing)
		}
	}
}

// label is the first cell of a row, if it stands no further right than the student would.
func (c Columns) label(row sheet.Row) string {
	for column := range max(c.ID, c.Class, slices.Max(append([]int{0}, c.Names...))) + 1 {
		if cell := row.Cell(column); cell != "" && column != c.Class && !celltext.AllDigits(cell) {
			return cell
		}
	}
	return row.Cell(c.Class)
}

func (c Columns) isStatistic(row sheet.Row) bool {
	return statistic.MatchString(celltext.Marker(c.label(row))) && (c.ID < 0 || row.Cell(c.ID) == "" || c.read(row).Name == "")
}

// holdsFigures reports whether a row has nothing but numbers beside its label, and at least one.
func (c Columns) holdsFigures(row sheet.Row) bool {
	some := false
	for column := range row.Cells {
		switch cell := row.Cell(column); {
		case column == c.ID || column == c.Class || cell == c.label(row) || celltext.IsNoValue(cell):
		case celltext.IsFigure(cell) || celltext.IsSpreadsheetError(cell) || row.Notes[column].Uncomputed:
			some = true
		default:
			return false
		}
	}
	return some
}

// hasOddFigure finds a number that is no mark, but an average or a rate.
func hasOddFigure(row sheet.Row) bool {
	return slices.ContainsFunc(row.Cells, func(cell string) bool {
		figure, _ := celltext.ParseNumber(cell)
		return math.Mod(figure, 0.5) != 0 || strings.HasSuffix(cell, "%")
	})
}
