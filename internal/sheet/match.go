package sheet

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// shortestStem is the fewest characters with which part of a stem identifies a question.
const shortestStem = 5

// item is one question as the answer sheet numbers it, with all its columns.
type item struct {
	heading
	answers, marks []int
	// stemColumns repeat the stem on every row, as Moodle's 题目1 does.
	stemColumns []int
	// question is the position in the paper, or -1.
	question int
	// guessed asks the teacher to check the match.
	guessed bool
}

// matchQuestions gives the open columns of a wide sheet to questions.
// A survey numbers the name and student number as questions too, so stems are trusted before numbers.
func (d *detector) matchQuestions() error {
	m := matcher{detector: d}
	m.items, m.shifted = d.items()
	for _, question := range d.questions {
		stem := stemKey(question.Text)
		if h := parseHeading(question.Text); h.number != "" && h.part == "" {
			stem = h.stem
		}
		m.stems = append(m.stems, stem)
	}
	if err := m.byStem(); err != nil {
		return err
	}
	m.byNumberOrPosition()
	for _, it := range m.items {
		if it.question < 0 {
			continue
		}
		for _, column := range it.answers {
			d.assign(column, AnswerText, it.question)
		}
		for _, column := range it.marks {
			d.assign(column, TeacherMark, it.question)
		}
		if it.guessed && it.answers != nil {
			column := it.answers[0]
			d.warnings = append(d.warnings, columnGuessed.At(d.At(d.Header, column), d.questions[it.question].ID, columnLetter(column)))
		}
	}
	d.markUnmatched(m.items)
	return nil
}

type matcher struct {
	*detector
	items []*item
	// stems are the paper's, as stemKey reduces them.
	stems []string
	// shifted says that the sheet's numbers may not be the paper's.
	shifted bool
}

func (m *matcher) byStem() error {
	exact := map[int]bool{}
	for _, it := range m.items {
		match := func(stem string) int { return matchStem(stem, m.stems, m.numbered(it), m.shifted) }
		it.question = match(it.stem)
		if err := m.matchStemCells(it, match); err != nil {
			return err
		}
		exact[it.question] = exact[it.question] || it.question >= 0 && it.stem == m.stems[it.question]
	}
	for _, it := range m.items {
		if it.question < 0 {
			continue
		}
		// A header may be cut short or lack the options, but one that says more may be another question.
		if stem := m.stems[it.question]; it.stem != stem && exact[it.question] {
			it.question = -1
		} else {
			it.guessed = len(it.stem) > len(stem) && it.stemColumns == nil
			m.shifted = m.shifted || it.number != "" && it.question != m.numbered(it)
		}
	}
	m.items = slices.DeleteFunc(m.items, func(it *item) bool { return it.number == "" && it.question < 0 })
	return nil
}

func (m *matcher) byNumberOrPosition() {
	inOrder := len(m.items) == len(m.questions)
	taken := m.answered()
	for i, it := range m.items {
		inOrder = inOrder && (it.question < 0 || it.question == i)
		taken[it.question] = taken[it.question] || it.answers != nil
	}
	for i, it := range m.items {
		if it.question >= 0 || m.shifted && !inOrder {
			continue
		}
		question := i
		if !m.shifted {
			question = m.numbered(it)
		}
		if question < 0 || taken[question] && it.answers != nil {
			continue
		}
		it.question, it.guessed = question, m.shifted || it.stem != "" && m.stems[question] != ""
		taken[question] = taken[question] || it.answers != nil
	}
}

// answered holds the positions of the questions that have an answer column so far.
func (d *detector) answered() map[int]bool {
	answered := map[int]bool{}
	for _, column := range d.columns {
		if question, found := d.index.exact[column.Question]; found && column.Role == AnswerText {
			answered[question] = true
		}
	}
	return answered
}

// markUnmatched leaves a survey's extra questions open, to be passed over, only once the whole paper is accounted for.
func (d *detector) markUnmatched(items []*item) {
	answered := d.answered()
	for _, it := range items {
		if it.question >= 0 || it.stem != "" && len(answered) == len(d.questions) {
			continue
		}
		for _, column := range slices.Concat(it.answers, it.marks) {
			if d.inUse[column] {
				d.columns[column].Role = Unmatched
			}
		}
	}
}

// items groups the open columns by number. It reports them shifted when a name or class has a question's number.
func (d *detector) items() (items []*item, shifted bool) {
	headings := make([]heading, len(d.columns))
	answered := map[string]bool{}
	for i, column := range d.columns {
		h := parseHeading(column.Header)
		headings[i] = h
		answered[h.number] = answered[h.number] || h.holds == holdsAnswer
		identity := column.Role == StudentID || column.Role == StudentName || column.Role == StudentClass
		// Numbered after the paper's last question, a name shifts nothing.
		shifted = shifted || identity && h.number != "" && (h.number == "1" || d.index.Find(h.number) >= 0)
	}
	byNumber := map[string]*item{}
	for i, h := range headings {
		header := d.columns[i].Header
		if d.columns[i].Role != "" || header == "" {
			continue
		}
		isStem := h.holds == holdsStemOrAnswer && answered[h.number]
		if _, exact := d.index.exact[header]; (exact || h.number == "") && !isStem && d.assignByID(i, header) {
			if slices.Contains(d.columns[:i], d.columns[i]) {
				d.columns[i] = Column{Header: header, Role: Unmatched}
			}
			continue
		}
		if h.holds == holdsKey || h.number == "" && isMetadata(header) {
			d.columns[i].Role = Ignored
			continue
		}
		if h.part != "" && d.index.Find(h.number+"-"+h.part) >= 0 {
			h.number += "-" + h.part
		}
		it := byNumber[h.number]
		// The same number twice is a further part or the marks. Otherwise it is a section that starts again from 1.
		if it == nil || h.number == "" || h.holds != holdsMark && h.part == "" && it.answers != nil && !isStem {
			it = &item{heading: h}
			byNumber[h.number], items = it, append(items, it)
		}
		switch {
		case isStem:
			d.columns[i].Role, it.stemColumns = Ignored, append(it.stemColumns, i)
		case h.holds == holdsMark:
			it.marks = append(it.marks, i)
		default:
			it.answers = append(it.answers, i)
		}
	}
	return items, shifted
}

// matchStemCells matches an item by the stems in its rows, and refuses a column of randomly drawn questions.
func (d *detector) matchStemCells(it *item, match func(stem string) int) error {
	for _, column := range it.stemColumns {
		seen := map[string]bool{}
		for _, row := range d.Rows {
			cell := row.Cell(column)
			if seen[cell] || isNoValue(cell) {
				continue
			}
			seen[cell], it.stem = true, stemKey(cell)
			question := match(it.stem)
			if len(seen) > 1 && question != it.question {
				return drawnQuestions.At(d.At(row, column))
			}
			it.question = question
		}
	}
	return nil
}

func (d *detector) numbered(it *item) int {
	if it.number == "" {
		return -1
	}
	return d.index.Find(it.number)
}

// matchStem returns the one question with this stem, or with a stem that contains it or is contained in it, or -1.
// Among several, the one with the column's number wins, if numbers can be trusted.
func matchStem(stem string, stems []string, numbered int, shifted bool) int {
	if stem == "" {
		return -1
	}
	within := func(part, whole string) bool {
		return strings.Contains(whole, part) && utf8.RuneCountInString(part) >= shortestStem
	}
	for _, matches := range []func(string) bool{
		func(other string) bool { return other == stem },
		func(other string) bool { return within(stem, other) || within(other, stem) },
	} {
		var found []int
		for i, other := range stems {
			if matches(other) {
				found = append(found, i)
			}
		}
		switch {
		case len(found) == 1:
			return found[0]
		case !shifted && slices.Contains(found, numbered):
			return numbered
		case len(found) > 1:
			return -1
		}
	}
	return -1
}
