package matrixsheet

import (
	"regexp"
	"slices"
	"strings"

	"zhubi/cdm"
	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/internal/sheet/roster"
	"zhubi/nlp"
)

var (
	fullMarksNames = celltext.List("maxscore 满分 分值 滿分 题目分值 fullmarks maxmarks")
	remarkNames    = celltext.List("备注 说明 评语 remark remarks note notes comment comments")
	// A header such as 第1题（5分） or 第1题得分.
	itemHeader = regexp.MustCompile(`(?s)^(.+?)(?:\s*得分)?\s*(?:\(\s*(?:满分)?\s*(\d+(?:\.\d+)?)\s*分\s*\))?$`)
)

// scoreSheet is a file of scores, before it meets the other files.
type scoreSheet struct {
	students []string
	items    []itemRow
	// cells has a row a student and a column an item.
	cells [][]float64
	// placeOf says where a cell came from.
	placeOf func(student, item int) problem.Place
}

// rateScoresHeader passes over the details sheet of a graded workbook, whose totals sheet has the same scores.
func rateScoresHeader(row sheet.Row) int {
	if len(nlp.Distinct(row.Cells)) < 2 || slices.Contains(row.Cells, "该点得分") {
		return 0
	}
	return 2*exam.OneIf(sheet.RowHas(row, headings.StudentIDNames)) + exam.OneIf(sheet.RowHas(row, headings.NameNames))
}

// readScores takes a column as an item if labelled says so, even when its header could be something else.
func readScores(source Source, labelled map[string]bool, warn *sheet.Warnings) (*scoreSheet, error) {
	t, err := sheet.ReadStudentTable(source.Name, source.Reader, sheet.TableSpec{NoHeader: noScoresHeader, Rate: rateScoresHeader,
		Anchors: headings.StudentNames, Turned: studentsAlongTop, Corner: "student_id"})
	if err != nil {
		return nil, err
	}
	if strings.TrimSuffix(t.Sheet, headings.DraftSuffix) != headings.TotalsSheet || !slices.Contains(t.Header.Cells, "需复核题数") {
		warn.Add(t.Warnings...)
	}
	columns, err := t.ColumnsOf(headings.StudentIDNames, headings.ClassNames, headings.NameNames, slices.Concat(headings.QuestionIDNames, celltext.List("item")))
	if err != nil {
		return nil, err
	}
	who := roster.Columns{ID: columns[0], Class: columns[1], Long: columns[3] >= 0}
	if columns[2] >= 0 {
		who.Names = columns[2:3]
	}
	// A row of full marks under the header is no student.
	var fullMarks sheet.Row
	t.Rows = slices.DeleteFunc(t.Rows, func(row sheet.Row) bool {
		states := row.Cell(who.Key()) == "满分" || row.Cell(who.Key()) == "分值"
		for column := 0; states && column < len(row.Cells); column++ {
			if row.Cell(column) != "" {
				fullMarks.Number = row.Number
				fullMarks.Put(column, row.Cell(column), row.Notes[column])
			}
		}
		return states
	})
	class, err := roster.Read(t, who, warn)
	if err != nil {
		return nil, err
	}
	s := &scoreSheet{students: make([]string, len(class.Students))}
	for i, student := range class.Students {
		s.students[i] = student.ID
	}
	if columns[3] >= 0 {
		return s, s.readLong(t, class, columns[3])
	}
	itemColumns, err := s.readItemHeaders(t, columns, labelled, fullMarks)
	if err != nil {
		return nil, err
	}
	return s, s.readWide(t, class, itemColumns)
}

// readItemHeaders returns the column of each item.
func (s *scoreSheet) readItemHeaders(t sheet.Table, taken []int, labelled map[string]bool, fullMarks sheet.Row) (columns []int, err error) {
	seen := map[string]int{}
	for column, filled := range t.Filled() {
		header := celltext.Identifier(t.Header.Cell(column))
		switch {
		case slices.Contains(taken, column), header == "" && !filled:
			continue
		case header == "":
			return nil, unnamedColumn.At(t.At(t.Header, column))
		case !labelled[header] && (headings.IsMetadata(header) || headings.TotalNames.Has(header) || remarkNames.Has(header) || headings.StudentIDNames.Has(header)):
			continue
		}
		item := itemRow{Item: cdm.Item{ID: header}, place: t.At(t.Header, column)}
		if !labelled[header] {
			match := itemHeader.FindStringSubmatch(header)
			item.ID = match[1]
			item.MaxScore, _ = celltext.ParseNumber(match[2])
		}
		if first, repeat := seen[item.ID]; repeat {
			return nil, t.Repeated(first, column)
		}
		if err := item.readMaxScore(t, fullMarks, column); err != nil {
			return nil, err
		}
		seen[item.ID], columns, s.items = column, append(columns, column), append(s.items, item)
	}
	return columns, nil
}

// makeCells starts with every score missing. It returns a function that reads one, and refuses a second for the same cell.
func (s *scoreSheet) makeCells(t sheet.Table, columnOf func(item int) int) func(row, student, item int) error {
	s.cells = cdm.NewMatrix(len(s.students), len(s.items), cdm.Missing())
	rows := slices.Repeat([]int32{-1}, len(s.students)*len(s.items))
	s.placeOf = func(student, item int) problem.Place {
		return t.At(t.Rows[rows[student*len(s.items)+item]], columnOf(item))
	}
	return func(row, student, item int) (err error) {
		earlier := &rows[student*len(s.items)+item]
		if *earlier >= 0 {
			return repeatedScore.At(t.At(t.Rows[row], -1), s.students[student], t.Rows[*earlier].Number)
		}
		*earlier = int32(row)
		s.cells[student][item], err = scoreCell(t, t.Rows[row], columnOf(item))
		return err
	}
}

func (s *scoreSheet) readWide(t sheet.Table, class roster.Roster, columns []int) error {
	read := s.makeCells(t, func(item int) int { return columns[item] })
	for n, row := range t.Rows {
		for j, column := range columns {
			if class.OfRow[n] < 0 || !row.Has(column) {
				continue
			}
			if err := read(n, class.OfRow[n], j); err != nil {
				return err
			}
		}
	}
	return nil
}

// readLong reads a row a score, as grading writes them.
func (s *scoreSheet) readLong(t sheet.Table, class roster.Roster, itemColumn int) error {
	columns, err := t.ColumnsOf(headings.ScoreNames, headings.TypeNames, fullMarksNames, celltext.List("flags"))
	if err != nil {
		return err
	}
	if columns[0] < 0 {
		return noScoreColumn.At(t.At(t.Header, -1))
	}
	index, itemOfRow := map[string]int{}, make([]int, len(t.Rows))
	for n, row := range t.Rows {
		if class.OfRow[n] < 0 {
			continue
		}
		id := celltext.Identifier(row.Cell(itemColumn))
		if id == "" {
			return sheet.NoQuestionID.At(t.At(row, itemColumn))
		}
		j, known := index[id]
		if !known {
			j = len(s.items)
			index[id], s.items = j, append(s.items, itemRow{Item: cdm.Item{ID: id}, place: t.At(row, itemColumn)})
			if len(s.items)*len(s.students) > sheet.MaxCells {
				return sheet.TooManyCells.At(t.At(row, -1), sheet.MaxCells)
			}
			err = itemFacts{columns[1], columns[2]}.read(t, row, &s.items[j])
		} else {
			err = s.items[j].readMaxScore(t, row, columns[2])
		}
		if itemOfRow[n] = j; err != nil {
			return err
		}
	}
	read := s.makeCells(t, func(int) int { return columns[0] })
	for n, row := range t.Rows {
		if class.OfRow[n] < 0 {
			continue
		}
		if err := read(n, class.OfRow[n], itemOfRow[n]); err != nil {
			return err
		}
		if slices.Contains(strings.Fields(row.Cell(columns[3])), string(why.Incomplete)) {
			s.cells[class.OfRow[n]][itemOfRow[n]] = cdm.Missing()
		}
		if err := t.CheckWidth(row, len(t.Header.Cells)); err != nil {
			return err
		}
	}
	return nil
}

// scoreCell reads a score. An empty, absent or unscored cell is missing, and never 0.
func scoreCell(t sheet.Table, row sheet.Row, column int) (float64, error) {
	cell := row.Cell(column)
	if len(cell) == 1 && nlp.IsDigit(rune(cell[0])) {
		return float64(cell[0] - '0'), nil
	}
	if celltext.IsNoValue(cell) || celltext.IsAbsentMarker(cell) || cell == "未选做" || strings.Contains(cell, strings.Trim(headings.IncompleteSuffix, "（）")) {
		return cdm.Missing(), nil
	}
	return t.Number(row, column)
}
