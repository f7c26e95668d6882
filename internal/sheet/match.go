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
	// question is the position in the paper, or -1.
	question int
}

// matchQuestions gives the open columns of a wide sheet to questions.
// A survey numbers the name and student number as questions too, so stems are trusted before numbers.
func (d *detector) matchQuestions() {
	items, shifted := d.items()
	stems := make([]string, len(d.questions))
	for i, question := range d.questions {
		stems[i] = stemKey(question.Text)
		if h := parseHeading(question.Text); h.number != "" && h.part == "" {
			stems[i] = h.stem
		}
	}
	for _, it := range items {
		numbered := d.numbered(it)
		it.question = matchStem(it.stem, stems, numbered, shifted)
		shifted = shifted || it.question >= 0 && it.number != "" && it.question != numbered
	}
	items = slices.DeleteFunc(items, func(it *item) bool { return it.number == "" && it.question < 0 })
	inOrder := len(items) == len(d.questions)
	taken := map[int]bool{}
	for i, it := range items {
		inOrder = inOrder && (it.question < 0 || it.question == i)
		taken[it.question] = true
	}
	for i, it := range items {
		if it.question < 0 {
			guess := d.numbered(it)
			if shifted {
				guess = -1
				if inOrder {
					guess = i
				}
			}
			if guess < 0 || taken[guess] && it.answers != nil {
				continue
			}
			it.question = guess
			if it.answers != nil && (shifted || it.stem != "" && stems[guess] != "") {
				column := it.answers[0]
				d.warnings = append(d.warnings, columnGuessed.At(d.At(d.Header, column), d.questions[guess].ID, columnLetter(column)))
			}
		}
		for _, column := range it.answers {
			d.assign(column, AnswerText, it.question)
		}
		for _, column := range it.marks {
			d.assign(column, TeacherMark, it.question)
		}
	}
	d.markUnmatched(items)
}

// markUnmatched leaves a survey's extra questions open, to be passed over, only once the whole paper is accounted for.
func (d *detector) markUnmatched(items []*item) {
	answered := map[string]bool{}
	for _, column := range d.columns {
		if column.Role == AnswerText {
			answered[column.Question] = true
		}
	}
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

// items groups the open columns by number. Shifted says that the sheet's numbers may not be the paper's.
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
			d.columns[i].Role, it.stem = Ignored, d.commonStem(i)
		case h.holds == holdsMark:
			it.marks = append(it.marks, i)
		default:
			it.answers = append(it.answers, i)
		}
	}
	return items, shifted
}

// commonStem is the stem in a column that repeats it on every row, as Moodle's 题目1 does.
func (d *detector) commonStem(column int) string {
	for _, row := range d.Rows {
		if cell := row.Cell(column); !isNoValue(cell) {
			return stemKey(cell)
		}
	}
	return ""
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
