package sheet

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"zhubi/nlp"
)

// statistic is a word that no student is called. It settles what the shape of a row cannot.
var statistic = regexp.MustCompile(`平均|均分|均值|[合总小]计|人数|最[高低大小][分值]|标准差|方差|中位数|众数|难度|区分度|\p{Han}{2}率|^(?:mean|median|sd|max|min)$`)

func isFigure(cell string) bool {
	_, ok := parseNumber(strings.TrimRight(trim(cell), "%人"))
	return ok
}

// isNumberLike tells a student number, such as 07, S1 or 借读3, from a label such as 1班平均.
func isNumberLike(id string) bool {
	return id != "" && (nlp.IsDigit(rune(id[len(id)-1])) || !nlp.HasHan(id) && strings.ContainsFunc(id, nlp.IsDigit) && !strings.Contains(id, " "))
}

// summaryRows says which rows have no student: notes, and rows of figures under a label that is not like the students' own.
func (c studentColumns) summaryRows(t Table) []bool {
	summary := make([]bool, len(t.Rows))
	for start, end := 0, 0; start < len(t.Rows); start = end {
		for end < len(t.Rows) && t.Rows[end].from == t.Rows[start].from {
			end++
		}
		c.markSummaries(t.Rows[start:end], summary[start:end])
	}
	return summary
}

func (c studentColumns) markSummaries(rows []Row, summary []bool) {
	var ordinary []int
	for i, row := range rows {
		student := c.read(row)
		numbered := c.id >= 0 && isNumberLike(student.ID)
		if summary[i] = row.IsNote(c.key()) || !numbered && c.isStatistic(row); !summary[i] && numbered {
			ordinary = append(ordinary, i)
		}
	}
	if ordinary == nil || c.long {
		return
	}
	first, last := ordinary[0], ordinary[len(ordinary)-1]
	named := c.read(rows[first]).Name != ""
	// A student's name among the numbers shows that a label need not be a summary's.
	uniform := !slices.ContainsFunc(rows[first:last], func(row Row) bool {
		id := c.read(row).ID
		return !isNumberLike(id) && !row.IsNote(c.id) && !c.isStatistic(row)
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
func (c studentColumns) label(row Row) string {
	for column := range max(c.id, c.class, slices.Max(append([]int{0}, c.names...))) + 1 {
		if cell := row.Cell(column); cell != "" && column != c.class && !allDigits(cell) {
			return cell
		}
	}
	return row.Cell(c.class)
}

func (c studentColumns) isStatistic(row Row) bool {
	return statistic.MatchString(marker(c.label(row))) && (c.id < 0 || row.Cell(c.id) == "" || c.read(row).Name == "")
}

// holdsFigures reports whether a row has nothing but numbers beside its label, and at least one.
func (c studentColumns) holdsFigures(row Row) bool {
	some := false
	for column := range row.Cells {
		switch cell := row.Cell(column); {
		case column == c.id || column == c.class || cell == c.label(row) || isNoValue(cell):
		case isFigure(cell) || isSpreadsheetError(cell) || row.notes[column].uncomputed:
			some = true
		default:
			return false
		}
	}
	return some
}

// hasOddFigure finds a number that is no mark, but an average or a rate.
func hasOddFigure(row Row) bool {
	return slices.ContainsFunc(row.Cells, func(cell string) bool {
		figure, _ := parseNumber(cell)
		return math.Mod(figure, 0.5) != 0 || strings.HasSuffix(cell, "%")
	})
}
