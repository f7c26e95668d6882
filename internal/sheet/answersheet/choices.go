package answersheet

import (
	"slices"
	"strconv"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/internal/sheet/questionid"
	"zhubi/nlp"
)

// isTick reads the cell of a column that stands for one option. 问卷星 writes -2 and -3 for a question not answered.
func isTick(cell string) (ticked, ok bool) {
	if cell == "-2" || cell == "-3" {
		return false, true
	}
	return celltext.ParseFlag(cell)
}

func holdsTicks(t sheet.Table, column int) bool {
	return !slices.ContainsFunc(t.Rows, func(row sheet.Row) bool {
		_, ok := isTick(row.Cell(column))
		return !ok && !celltext.IsAbsentMarker(row.Cell(column)) && !row.IsNote(0)
	})
}

// spelling is one way to name options. It returns the option, or -1.
type spelling func(q questionid.Printed, word string) int

func byNumber(q questionid.Printed, word string) int {
	if n, _ := strconv.Atoi(word); n >= 1 && n <= questionid.MostOptions && (q.Options == nil || n <= len(q.Options)) {
		return n - 1
	}
	return -1
}

func byText(q questionid.Printed, word string) int { return slices.Index(q.Options, word) }

func byLetter(q questionid.Printed, word string) int {
	if celltext.IsLetters(word) && int(slices.Max([]byte(strings.ToUpper(word)))-'A') < len(q.Options) {
		return int(word[0]|0x20) - 'a'
	}
	return -1
}

// read returns the options that an answer names, and false if it is not all in this spelling.
func (s spelling) read(q questionid.Printed, text string) (options []int, ok bool) {
	text = nlp.Normalise(text).String()
	if option := s(q, text); option >= 0 {
		return []int{option}, true
	}
	if (text == "-2" || text == "-3") && s(q, "1") == 0 {
		return nil, true
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(";,、|\n", r) }) {
		options = append(options, s(q, celltext.Trim(word)))
	}
	return options, !slices.Contains(options, -1)
}

// choiceColumn is the filled answers to one choice question.
type choiceColumn struct {
	questionid.Printed
	answers []*exam.Answer
}

func (c choiceColumn) isAll(s spelling) bool {
	return len(c.answers) > 0 && !slices.ContainsFunc(c.answers, func(a *exam.Answer) bool {
		_, ok := s.read(c.Printed, a.Text)
		return !ok
	})
}

func (c choiceColumn) respell(s spelling) {
	for _, answer := range c.answers {
		options, _ := s.read(c.Printed, answer.Text)
		answer.Text = c.Letters(options)
	}
}

// spellChoices turns options into letters where the grader could not tell them from letters or from options' texts: numbers, and
// texts that are letters themselves. One cell cannot say how it is meant, so all of a question's answers must agree.
func (r *answerReader) spellChoices(answers []exam.Answer) {
	columns := make([]choiceColumn, len(r.questions))
	for i, q := range r.index.Printed() {
		columns[i].Printed = q
	}
	for i := range answers {
		if c := &columns[r.index.Exact[answers[i].QuestionID]]; answers[i].Text != "" && (headings.IsChoice(c.Kind) || c.Options != nil) {
			c.answers = append(c.answers, &answers[i])
		}
	}
	numbered := slices.ContainsFunc(columns, func(c choiceColumn) bool { return c.isAll(byNumber) && !c.isAll(byText) })
	for i, c := range columns {
		switch {
		case numbered && c.isAll(byNumber):
			c.respell(byNumber)
			r.warn.Add(optionsByNumber.At(r.At(sheet.Row{}, -1), r.questions[i].ID))
		case slices.ContainsFunc(c.Options, celltext.IsLetters) && c.isAll(byText) && (r.moodle || !c.isAll(byLetter)):
			c.respell(byText)
		}
	}
}
