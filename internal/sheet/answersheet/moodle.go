package answersheet

import (
	"regexp"
	"slices"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
)

var (
	stateNames     = celltext.List("状态 state status 提交状态 完成状态 作答状态")
	moodleResponse = regexp.MustCompile(`^(?:回答|答案|作答|response)\d+$`)
	clozePart      = regexp.MustCompile(`(?i)(?:^|[;；]\s*)(?:(?:子问题|子題|子题|部分|part)\s*(\d{1,2})|第\s*(\d{1,2})\s*部分)\s*[:：]`)
	bracedBlanks   = regexp.MustCompile(`^(?:\{[^{}]*\}\s*)+$`)
)

// isMoodle recognises a report of responses, which gives an option's text and never its letter.
func isMoodle(header sheet.Row) bool {
	return slices.ContainsFunc(header.Cells, func(cell string) bool { return moodleResponse.MatchString(celltext.Key(cell)) }) &&
		(sheet.RowHas(header, headings.SurnameNames) || slices.ContainsFunc(header.Cells, func(cell string) bool { return headings.GradeOutOf.MatchString(celltext.Marker(cell)) }))
}

// isUnfinished reads a platform's state of an attempt that was never begun or never handed in.
func isUnfinished(state string) bool {
	return state == "-" || unfinishedStates.Has(state)
}

var unfinishedStates = celltext.List("从未提交 未提交 未交 进行中 正在进行 逾期 过期 未开始 尚未开始 未完成 未参加 未作答 待完成 " +
	"neversubmitted inprogress overdue abandoned notstarted notyetstarted")

// clozeBlanks rewrites “part 1: 甲; part 2: 乙” and Moodle's “{甲} {乙}” as blanks. It returns nil for any other answer.
func clozeBlanks(text string, question *exam.Question, moodle bool) (blanks []piece) {
	if moodle && bracedBlanks.MatchString(text) && !strings.Contains(celltext.Fold(strings.Join(question.References, "")), "{") {
		for i, blank := range strings.Split(text, "{")[1:] {
			blanks = append(blanks, piece{headings.Position{Blank: i + 1}, strings.TrimSuffix(celltext.Trim(blank), "}")})
		}
		return blanks
	}
	if !slices.ContainsFunc([]string{"子", "部分", "第", "part", "Part"}, func(word string) bool { return strings.HasPrefix(text, word) }) {
		return nil
	}
	labels := clozePart.FindAllStringSubmatchIndex(text, -1)
	for i, label := range labels {
		end := len(text)
		if i+1 < len(labels) {
			end = labels[i+1][0]
		}
		number := headings.LabelNumber([]string{text[max(label[2], label[4]):max(label[3], label[5])]})
		if labels[0][0] > 0 || number != i+1 {
			return nil
		}
		blanks = append(blanks, piece{headings.Position{Blank: number}, celltext.Trim(text[label[1]:end])})
	}
	return blanks
}

// draw says which question a column answers on each row, where students had them in their own order.
type draw struct {
	// stems is the column that holds the question's text, and questions has the position in the paper of each text.
	stems     int
	questions map[string]int
	// first is the first row's question. It stands in on the row of a student who made no attempt.
	first int
}

// matchStemCells matches an item by the stems in its rows.
func (d *detector) matchStemCells(it *item, match func(stem string) int) error {
	for _, column := range it.stemColumns {
		drawn, differs := &draw{column, map[string]int{}, -1}, false
		var unknown *sheet.Row
		for i, row := range d.Rows {
			cell := row.Cell(column)
			if _, seen := drawn.questions[cell]; seen || celltext.IsNoValue(cell) {
				continue
			}
			it.Stem = headings.StemKey(cell)
			question := match(it.Stem)
			if len(drawn.questions) == 0 {
				drawn.first = question
			}
			differs = differs || len(drawn.questions) > 0 && question != drawn.first
			if drawn.questions[cell], it.question = question, question; question < 0 && unknown == nil {
				unknown = &d.Rows[i]
			}
		}
		if differs && unknown != nil {
			return drawnQuestions.At(d.At(*unknown, column))
		} else if differs {
			it.draw, it.question = drawn, drawn.first
		}
	}
	return nil
}
