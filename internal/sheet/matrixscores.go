package sheet

import (
	"regexp"
	"slices"
	"strings"

	"zhubi/cdm"
	"zhubi/grader/why"
	"zhubi/internal/problem"
	"zhubi/nlp"
)

var (
	scoreNames     = slices.Concat(looseMarkNames, markNames)
	fullMarksNames = names("maxscore 满分 分值 滿分 题目分值 fullmarks maxmarks")
	totalNames     = names("总分 总计 合计 平均分 名次 班级排名 年级排名 班名次 年级名次 客观题 主观题 客观题得分 主观题得分 客观分 主观分 " +
		"待评分题数 需复核题数 totalscore sum rank")
	remarkNames = names("备注 说明 评语 remark remarks note notes comment comments")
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
func rateScoresHeader(row Row) int {
	if len(nlp.Distinct(row.Cells)) < 2 || slices.Contains(row.Cells, "该点得分") {
		return 0
	}
	return 2*oneIf(rowHas(row, studentIDNames)) + oneIf(rowHas(row, nameNames))
}

// readScores takes a column as an item if labelled says so, even when its header could be something else.
func readScores(source Source, labelled map[string]bool, warn *warnings) (*scoreSheet, error) {
	t, err := readStudentTable(source.Name, source.Reader, TableSpec{NoHeader: noScoresHeader, Rate: rateScoresHeader,
		anchors: studentNames, turned: studentsAlongTop, corner: "student_id"})
	if err != nil {
		return nil, err
	}
	if strings.TrimSuffix(t.Sheet, DraftSuffix) != totalsSheet || !slices.Contains(t.Header.Cells, "需复核题数") {
		warn.add(t.Warnings...)
	}
	columns, err := t.columnsOf(studentIDNames, classNames, nameNames, slices.Concat(questionIDNames, names("item")))
	if err != nil {
		return nil, err
	}
	who := studentColumns{id: columns[0], class: columns[1], long: columns[3] >= 0}
	if columns[2] >= 0 {
		who.names = columns[2:3]
	}
	// A row of full marks under the header is no student.
	var fullMarks Row
	t.Rows = slices.DeleteFunc(t.Rows, func(row Row) bool {
		states := row.Cell(who.key()) == "满分" || row.Cell(who.key()) == "分值"
		for column := 0; states && column < len(row.Cells); column++ {
			if row.Cell(column) != "" {
				fullMarks.Number = row.Number
				fullMarks.put(column, row.Cell(column), row.notes[column])
			}
		}
		return states
	})
	class, err := readRoster(t, who, warn)
	if err != nil {
		return nil, err
	}
	s := &scoreSheet{students: make([]string, len(class.students))}
	for i, student := range class.students {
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
func (s *scoreSheet) readItemHeaders(t Table, taken []int, labelled map[string]bool, fullMarks Row) (columns []int, err error) {
	seen := map[string]int{}
	for column, filled := range t.filled() {
		header := Identifier(t.Header.Cell(column))
		switch {
		case slices.Contains(taken, column), header == "" && !filled:
			continue
		case header == "":
			return nil, unnamedColumn.At(t.At(t.Header, column))
		case !labelled[header] && (isMetadata(header) || totalNames.Has(header) || remarkNames.Has(header) || studentIDNames.Has(header)):
			continue
		}
		item := itemRow{Item: cdm.Item{ID: header}, place: t.At(t.Header, column)}
		if !labelled[header] {
			match := itemHeader.FindStringSubmatch(header)
			item.ID = match[1]
			item.MaxScore, _ = parseNumber(match[2])
		}
		if first, repeat := seen[item.ID]; repeat {
			return nil, t.repeated(first, column)
		}
		if err := item.readMaxScore(t, fullMarks, column); err != nil {
			return nil, err
		}
		seen[item.ID], columns, s.items = column, append(columns, column), append(s.items, item)
	}
	return columns, nil
}

// makeCells starts with every score missing. It returns a function that reads one, and refuses a second for the same cell.
func (s *scoreSheet) makeCells(t Table, columnOf func(item int) int) func(row, student, item int) error {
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
		s.cells[student][item], err = t.scoreCell(t.Rows[row], columnOf(item))
		return err
	}
}

func (s *scoreSheet) readWide(t Table, class roster, columns []int) error {
	read := s.makeCells(t, func(item int) int { return columns[item] })
	for n, row := range t.Rows {
		for j, column := range columns {
			if class.ofRow[n] < 0 || !row.has(column) {
				continue
			}
			if err := read(n, class.ofRow[n], j); err != nil {
				return err
			}
		}
	}
	return nil
}

// readLong reads a row a score, as grading writes them.
func (s *scoreSheet) readLong(t Table, class roster, itemColumn int) error {
	columns, err := t.columnsOf(scoreNames, typeNames, fullMarksNames, names("flags"))
	if err != nil {
		return err
	}
	if columns[0] < 0 {
		return noScoreColumn.At(t.At(t.Header, -1))
	}
	index, itemOfRow := map[string]int{}, make([]int, len(t.Rows))
	for n, row := range t.Rows {
		if class.ofRow[n] < 0 {
			continue
		}
		id := Identifier(row.Cell(itemColumn))
		if id == "" {
			return noQuestionID.At(t.At(row, itemColumn))
		}
		j, known := index[id]
		if !known {
			j = len(s.items)
			index[id], s.items = j, append(s.items, itemRow{Item: cdm.Item{ID: id}, place: t.At(row, itemColumn)})
			if len(s.items)*len(s.students) > MaxCells {
				return tooManyCells.At(t.At(row, -1), MaxCells)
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
		if class.ofRow[n] < 0 {
			continue
		}
		if err := read(n, class.ofRow[n], itemOfRow[n]); err != nil {
			return err
		}
		if slices.Contains(strings.Fields(row.Cell(columns[3])), string(why.Incomplete)) {
			s.cells[class.ofRow[n]][itemOfRow[n]] = cdm.Missing()
		}
		if err := t.CheckWidth(row, len(t.Header.Cells)); err != nil {
			return err
		}
	}
	return nil
}

// scoreCell reads a score. An empty, absent or unscored cell is missing, and never 0.
func (t Table) scoreCell(row Row, column int) (float64, error) {
	cell := row.Cell(column)
	if len(cell) == 1 && nlp.IsDigit(rune(cell[0])) {
		return float64(cell[0] - '0'), nil
	}
	if isNoValue(cell) || isAbsentMarker(cell) || cell == "未选做" || strings.Contains(cell, strings.Trim(incompleteSuffix, "（）")) {
		return cdm.Missing(), nil
	}
	return t.Number(row, column)
}
