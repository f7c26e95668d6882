package answersheet

import (
	"slices"

	"zhubi/internal/sheet"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/internal/sheet/questionid"
	"zhubi/internal/sheet/roster"
)

// layout is a checked Mapping, arranged for reading rows. Its column indexes are -1 where the sheet has none.
type layout struct {
	student    roster.Columns
	questionID int
	// state is a platform's word on whether an attempt was handed in.
	state  int
	moodle bool
	// slots are the answers on one row: a single one in the long layout.
	slots []slot
}

type slot struct {
	// question is the position in the paper, or -1 in the long layout or where draw decides.
	question int
	draw     *draw
	// answers is empty for a question that was marked on paper.
	answers, marks []field
	// options has the option of each answer column, if they hold ticks.
	options []int
}

// field is a column, and the place in its question that it holds.
type field struct {
	column int
	headings.Position
}

func (s slot) isOn(row sheet.Row) bool {
	has := func(f field) bool { return row.Has(f.column) }
	return slices.ContainsFunc(s.answers, has) || slices.ContainsFunc(s.marks, has)
}

func (m Mapping) layout(t sheet.Table, index questionid.Index) (layout, error) {
	l := layout{questionID: find(m.Columns, QuestionID), state: slices.IndexFunc(t.Header.Cells, stateNames.Has), moodle: isMoodle(t.Header)}
	l.student = m.studentColumns()
	for i, column := range m.Columns {
		switch column.Role {
		case Unmatched:
			return l, unmatchedColumn.At(t.At(t.Header, i), celltext.ColumnLetter(i))
		case StudentID, StudentClass, QuestionID:
			if first := find(m.Columns, column.Role); first < i {
				return l, t.Repeated(first, i)
			}
		case AnswerText, TeacherMark:
			if err := l.add(t, i, column, index); err != nil {
				return l, err
			}
		}
	}
	switch {
	case l.student.ID < 0 && l.student.Names == nil:
		return l, noStudentColumn.At(t.At(t.Header, -1))
	case l.slots == nil || l.questionID >= 0 && l.slots[0].answers == nil:
		return l, noAnswerColumn.At(t.At(t.Header, -1))
	}
	for i := range l.slots {
		if err := l.slots[i].arrange(t, index); err != nil {
			return l, err
		}
	}
	return l, nil
}

func (m Mapping) studentColumns() roster.Columns {
	c := roster.Columns{ID: find(m.Columns, StudentID), Class: find(m.Columns, StudentClass), Long: find(m.Columns, QuestionID) >= 0}
	for i, column := range m.Columns {
		if column.Role == StudentName {
			c.Names = append(c.Names, i)
		}
	}
	return c
}

func (l *layout) add(t sheet.Table, i int, column Column, index questionid.Index) error {
	question := -1
	if l.questionID < 0 && column.draw == nil {
		if question = index.Find(column.Question); question < 0 {
			return unmatchedColumn.At(t.At(t.Header, i), celltext.ColumnLetter(i))
		}
	}
	at := slices.IndexFunc(l.slots, func(s slot) bool { return s.question == question && s.draw == column.draw })
	if at < 0 {
		at, l.slots = len(l.slots), append(l.slots, slot{question: question, draw: column.draw})
	}
	s := &l.slots[at]
	if column.Role == AnswerText {
		s.answers = append(s.answers, field{i, column.Position})
		return nil
	}
	if same := slices.IndexFunc(s.marks, func(f field) bool { return f.Position == column.Position }); same >= 0 {
		return t.Repeated(s.marks[same].column, i)
	}
	s.marks = append(s.marks, field{i, column.Position})
	return nil
}

// arrange settles what a question's several answer columns are: its options, or its parts in order if their headers do not say.
func (s *slot) arrange(t sheet.Table, index questionid.Index) error {
	if len(s.answers) < 2 {
		return nil
	}
	var headers []string
	for _, f := range s.answers {
		headers = append(headers, t.Header.Cell(f.column))
	}
	if s.question >= 0 && headings.IsChoice(index.Printed()[s.question].Kind) && !slices.ContainsFunc(s.answers, func(f field) bool { return !holdsTicks(t, f.column) }) {
		if s.options = index.Printed()[s.question].OptionsOf(headers); s.options == nil {
			return unmatchedColumn.At(t.At(t.Header, s.answers[0].column), celltext.ColumnLetter(s.answers[0].column))
		}
	}
	if slices.ContainsFunc(s.answers, func(f field) bool { return f.Position == headings.Position{} }) {
		for i := range s.answers {
			s.answers[i].Position = headings.Position{Part: i + 1}
		}
	}
	return nil
}
