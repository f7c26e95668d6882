package sheet

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"zhubi/internal/exam"
)

// Attempt says which of a student's repeated rows counts, by their order in the file.
type Attempt string

// The choices. By default a repeat is refused.
const (
	OnlyAttempt  Attempt = ""
	FirstAttempt Attempt = "first"
	LastAttempt  Attempt = "last"
)

// AnswerOptions correct what [ReadAnswers] would work out for itself.
type AnswerOptions struct {
	// Sheet names the sheet of a workbook.
	Sheet string
	// Columns maps a header or column letter to a question's id, to the id and ":score" for its marks, or to a [Role].
	Columns map[string]string
	Attempt Attempt
}

// ReadAnswers reads an answer sheet, in the long or the wide layout. Answers keep the file's order and the
// question sheet's spelling of ids.
func ReadAnswers(name string, r io.Reader, questions []exam.Question, options AnswerOptions) ([]exam.Answer, []exam.Problem, error) {
	t, err := ReadAnswerTable(name, r, questions, options)
	if err != nil {
		return nil, nil, err
	}
	mapping, err := DetectMapping(t, questions, options.Columns)
	if err != nil {
		return nil, nil, err
	}
	return mapping.Read(t, questions, options.Attempt)
}

// Read returns a table's answers, with the table's and the mapping's warnings and its own.
func (m Mapping) Read(t Table, questions []exam.Question, attempt Attempt) ([]exam.Answer, []exam.Problem, error) {
	if attempt != OnlyAttempt && attempt != FirstAttempt && attempt != LastAttempt {
		return nil, nil, unknownAttempt.At(exam.Place{}, string(attempt))
	}
	r := answerReader{Table: t, questions: questions, index: IndexQuestions(questions), attempt: attempt, tallies: make([]tally, len(questions))}
	r.warn.add(t.Warnings...)
	r.warn.add(m.Warnings...)
	var err error
	if r.layout, err = m.layout(t, r.index); err != nil {
		return nil, nil, err
	}
	for _, row := range t.Rows {
		if err := t.CheckWidth(row, len(m.Columns)); err != nil {
			return nil, nil, err
		}
	}
	if r.roster, err = readRoster(t, r.student, &r.warn); err != nil {
		return nil, nil, err
	}
	counted, err := r.countedRows()
	if err != nil {
		return nil, nil, err
	}
	answers := make([]exam.Answer, 0, len(counted)*len(r.slots))
	for _, source := range counted {
		if answers, err = r.appendRow(answers, source); err != nil {
			return nil, nil, err
		}
	}
	r.reportBlanks()
	return answers, r.warn.list(), nil
}

type answerReader struct {
	Table
	layout
	roster    roster
	questions []exam.Question
	index     QuestionIndex
	attempt   Attempt
	tallies   []tally
	warn      warnings
}

// tally counts the answers to one question.
type tally struct{ all, absent, blank int }

// sourceRow is a position in the table's rows and, in the long layout, the position of its question.
type sourceRow struct{ row, question int }

// countedRows leaves one row for each student, or in the long layout for each student and question.
func (r *answerReader) countedRows() ([]sourceRow, error) {
	counted := make([]sourceRow, 0, len(r.Rows))
	positions := make(map[int]int, len(r.Rows))
	spellings := map[string]int{}
	for i, row := range r.Rows {
		student := r.roster.ofRow[i]
		if student < 0 {
			continue
		}
		source := sourceRow{row: i}
		if r.questionID >= 0 {
			id := row.Cell(r.questionID)
			var seen bool
			if source.question, seen = spellings[id]; !seen {
				source.question = r.index.Find(Identifier(id))
				spellings[id] = source.question
			}
			if id == "" {
				return nil, noQuestionID.At(r.At(row, r.questionID))
			} else if source.question < 0 {
				return nil, unknownQuestion.At(r.At(row, r.questionID), excerpt(id))
			}
		}
		key := student*len(r.questions) + source.question
		position, repeated := positions[key]
		if !repeated {
			positions[key], counted = len(counted), append(counted, source)
			continue
		}
		id, earlier := r.roster.students[student].ID, r.Rows[counted[position].row]
		switch r.attempt {
		case FirstAttempt:
			r.warn.add(attemptNotCounted.At(r.At(row, -1), id, earlier.Number))
		case LastAttempt:
			r.warn.add(attemptNotCounted.At(r.At(earlier, -1), id, row.Number))
			counted[position] = source
		default:
			return nil, repeatedStudent.At(r.At(row, r.student.key()), id, earlier.Number)
		}
	}
	return counted, nil
}

func (r *answerReader) appendRow(answers []exam.Answer, source sourceRow) ([]exam.Answer, error) {
	row, start := r.Rows[source.row], len(answers)
	questionOf := func(s slot) int {
		if r.questionID >= 0 {
			return source.question
		}
		return s.question
	}
	wrote := false
	for _, s := range r.slots {
		question := &r.questions[questionOf(s)]
		answer := exam.Answer{Student: r.roster.students[r.roster.ofRow[source.row]], QuestionID: question.ID}
		answer.Text, answer.Absent = r.text(row, s.answers, question)
		if isAbsentMarker(row.Cell(s.mark)) {
			answer.Absent = answer.Text == ""
		} else {
			var err error
			if answer.TeacherScore, err = r.mark(row, s.mark, question); err != nil {
				return nil, err
			}
		}
		wrote = wrote || answer.Text != ""
		answers = append(answers, answer)
	}
	// Teachers write 缺考 once for a row: under the first question, the total or the remarks.
	absent := !wrote && slices.ContainsFunc(row.Cells, func(cell string) bool { return isAbsentMarker(trim(cell)) })
	for i, s := range r.slots {
		answer, count := &answers[start+i], &r.tallies[questionOf(s)]
		answer.Absent = answer.Absent || absent
		count.all++
		switch markedOnPaper := s.answers[0] < 0; {
		case answer.Absent:
			count.absent++
		case markedOnPaper && answer.TeacherScore == nil:
			return nil, noMarkOrAnswer.At(r.At(row, s.mark), answer.QuestionID)
		case !markedOnPaper && answer.Text == "":
			count.blank++
		}
	}
	return answers, nil
}

// text joins the columns of one answer, a line each. A part that follows a blank one is numbered, to keep its place.
func (r *answerReader) text(row Row, columns []int, question *exam.Question) (text string, absent bool) {
	if len(columns) == 1 {
		return r.part(row, columns[0], question)
	}
	var plain, numbered []string
	gap := false
	for i, column := range columns {
		part, partAbsent := r.part(row, column, question)
		absent = absent || partAbsent
		numbered = append(numbered, fmt.Sprintf("(%d)%s", i+1, part))
		if part != "" {
			gap = gap || len(plain) < i
			plain = append(plain, part)
		}
	}
	if gap {
		plain = numbered
	}
	return strings.Join(plain, "\n"), absent && plain == nil
}

func (r *answerReader) part(row Row, column int, question *exam.Question) (text string, absent bool) {
	switch cell := row.Cell(column); {
	case cell == "":
		return "", false
	case isBlankMarker(cell) || isAbsentMarker(cell):
		// A minus sign is an answer where it is the key.
		if !slices.ContainsFunc(question.References, func(reference string) bool { return marker(reference) == marker(cell) }) {
			return "", isAbsentMarker(cell)
		}
	case isSpreadsheetError(cell):
		r.warn.add(spreadsheetError.At(r.At(row, column), cell))
	}
	// 问卷星 joins choices and blanks with a bar of its own.
	return strings.ReplaceAll(row.raw(column), "┋", "；"), false
}

// reportBlanks warns of questions whose answers may have been lost in the export.
func (r *answerReader) reportBlanks() {
	const fewest = 3
	for i, count := range r.tallies {
		question, sat := r.questions[i], count.all-count.absent
		if count.all == 0 {
			r.warn.add(questionNotAnswered.At(r.At(Row{}, -1), question.ID))
		} else if !question.Optional && count.blank >= fewest && 2*count.blank > sat {
			s := r.slots[max(0, slices.IndexFunc(r.slots, func(s slot) bool { return s.question == i }))]
			r.warn.add(mostlyBlank.At(r.At(Row{}, s.answers[0]), question.ID, count.blank, sat))
		}
	}
}
