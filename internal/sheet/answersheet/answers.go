// Package answersheet reads students' answers and teachers' marks from a table.
package answersheet

import (
	"io"
	"iter"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/internal/sheet/questionid"
	"zhubi/internal/sheet/roster"
)

// Attempt says which of a student's repeated rows counts, by their order in the file.
type Attempt string

// The choices. By default a repeat is refused.
const (
	OnlyAttempt  Attempt = ""
	FirstAttempt Attempt = "first"
	LastAttempt  Attempt = "last"
)

// Options correct what [Read] would work out for itself.
type Options struct {
	// Sheet names the sheet of a workbook.
	Sheet string
	// Columns maps a header or column letter to a question's id, to the id and ":score" for its marks, or to a [Role].
	Columns map[string]string
	Attempt Attempt
}

// Read reads an answer sheet, in the long or the wide layout. Answers keep the file's order and the
// question sheet's spelling of ids.
func Read(name string, r io.Reader, questions []exam.Question, options Options) ([]exam.Answer, []problem.Problem, error) {
	t, err := ReadTable(name, r, questions, options)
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
func (m Mapping) Read(t sheet.Table, questions []exam.Question, attempt Attempt) ([]exam.Answer, []problem.Problem, error) {
	if attempt != OnlyAttempt && attempt != FirstAttempt && attempt != LastAttempt {
		return nil, nil, unknownAttempt.At(problem.Place{}, string(attempt))
	}
	r := answerReader{Table: t, questions: questions, index: questionid.NewIndex(questions), attempt: attempt, tallies: make([]tally, len(questions))}
	r.warn.Add(t.Warnings...)
	r.warn.Add(m.Warnings...)
	var err error
	if r.layout, err = m.layout(t, r.index); err != nil {
		return nil, nil, err
	}
	for _, row := range t.Rows {
		if err := t.CheckWidth(row, len(m.Columns)); err != nil {
			return nil, nil, err
		}
	}
	r.student.Repeats = attempt != OnlyAttempt
	if r.roster, err = roster.Read(t, r.student, &r.warn); err != nil {
		return nil, nil, err
	}
	counted, err := r.countedRows()
	if err != nil {
		return nil, nil, err
	}
	r.findAbsences(counted)
	answers := make([]exam.Answer, 0, len(counted)*len(r.slots))
	for d, err := range r.drafts(counted) {
		var answer exam.Answer
		if err == nil {
			answer, err = r.answer(d)
		}
		if err != nil {
			return nil, nil, err
		}
		answers = append(answers, answer)
	}
	r.spellChoices(answers)
	r.reportBlanks()
	return answers, r.warn.List(), nil
}

type answerReader struct {
	sheet.Table
	layout
	roster    roster.Roster
	questions []exam.Question
	index     questionid.Index
	attempt   Attempt
	tallies   []tally
	warn      sheet.Warnings
	// wrote says of each student that they answered something, and away of each row that its student was not there.
	wrote, away  []bool
	pictureBytes int
}

// tally counts the answers to one question.
type tally struct {
	all, absent, blank int
	// column holds some of the blanks.
	column int
}

// drafts gathers the cells of each answer, in the file's order.
func (r *answerReader) drafts(counted []sourceRow) iter.Seq2[draft, error] {
	type answerKey struct{ student, question int }
	// A long sheet may have a row for each part.
	parts := map[answerKey][]sourceRow{}
	for _, source := range counted {
		if key := (answerKey{r.roster.OfRow[source.row], source.question}); source.Position != (headings.Position{}) {
			parts[key] = append(parts[key], source)
		}
	}
	return func(yield func(draft, error) bool) {
		firstRow := make(map[answerKey]int, len(counted))
		for _, source := range counted {
			student := r.roster.OfRow[source.row]
			sources := []sourceRow{source}
			if source.Position != (headings.Position{}) {
				if sources = parts[answerKey{student, source.question}]; sources[0] != source {
					continue
				}
			}
			for _, s := range r.slots {
				d, found := r.draft(sources, s)
				if !found {
					continue
				}
				var err error
				if earlier, repeated := firstRow[answerKey{student, d.question}]; repeated {
					err = r.repeatOf(r.Rows[earlier], r.Rows[d.row], r.roster.Students[student].ID)
				}
				if firstRow[answerKey{student, d.question}] = d.row; !yield(d, err) {
					return
				}
			}
		}
	}
}

// draft gathers a slot's cells on the rows of one answer. It finds none where the student was not given the question.
func (r *answerReader) draft(sources []sourceRow, s slot) (d draft, found bool) {
	d = draft{row: sources[0].row, question: s.question, options: s.options}
	row := r.Rows[d.row]
	switch found = s.isOn(row); {
	case r.questionID >= 0:
		d.question = sources[0].question
	case s.draw != nil && r.away[d.row] && celltext.IsNoValue(row.Cell(s.draw.stems)):
		d.question, found = s.draw.first, found && s.draw.first >= 0
	case s.draw != nil:
		d.question, found = s.draw.questions[row.Cell(s.draw.stems)]
	}
	for _, source := range sources {
		d.add(&r.Rows[source.row], s, source.Position)
	}
	return d, found
}

func (r *answerReader) answer(d draft) (answer exam.Answer, err error) {
	answer = exam.Answer{Student: r.roster.Students[r.roster.OfRow[d.row]], QuestionID: r.questions[d.question].ID}
	if answer.Text, answer.Absent, err = r.text(d); err != nil {
		return answer, err
	}
	if err := r.attachPictures(d, &answer); err != nil {
		return answer, err
	}
	if answer.TeacherScore, err = r.teacherMark(d); err != nil {
		return answer, err
	}
	markedAbsent := slices.ContainsFunc(d.marks, func(c cell) bool { return celltext.IsAbsentMarker(c.text()) })
	answer.Absent = answer.Absent || answer.Text == "" && (r.away[d.row] || markedAbsent)
	count := &r.tallies[d.question]
	count.all++
	switch {
	case answer.Absent:
		count.absent++
	case d.answers == nil && answer.TeacherScore == nil:
		return answer, noMarkOrAnswer.At(r.At(*d.marks[0].Row, d.marks[0].column), answer.QuestionID)
	case d.answers != nil && answer.Text == "":
		count.blank, count.column = count.blank+1, d.answers[0].column
	}
	return answer, nil
}

// reportBlanks warns of questions whose answers may have been lost in the export.
func (r *answerReader) reportBlanks() {
	const fewest = 3
	for i, count := range r.tallies {
		question, sat := r.questions[i], count.all-count.absent
		if count.all == 0 {
			r.warn.Add(questionNotAnswered.At(r.At(sheet.Row{}, -1), question.ID))
		} else if !question.Optional && count.blank >= fewest && 2*count.blank > sat {
			r.warn.Add(mostlyBlank.At(r.At(sheet.Row{}, count.column), question.ID, count.blank, sat))
		}
	}
}
