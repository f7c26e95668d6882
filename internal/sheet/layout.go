package sheet

import "slices"

// layout is a checked Mapping, arranged for reading rows. Its column indexes are -1 where the sheet has none.
type layout struct {
	student    studentColumns
	questionID int
	// slots are the answers on one row: a single one in the long layout.
	slots []slot
}

type slot struct {
	// question is the position in the paper, or -1 in the long layout.
	question int
	answers  []int
	mark     int
}

func (m Mapping) layout(t Table, index QuestionIndex) (layout, error) {
	l := layout{student: studentColumns{id: -1, class: -1}, questionID: -1}
	long := find(m.Columns, QuestionID) >= 0
	for i, column := range m.Columns {
		var only *int
		switch column.Role {
		case Unmatched:
			return l, unmatchedColumn.At(t.At(t.Header, i), columnLetter(i))
		case StudentID:
			only = &l.student.id
		case StudentClass:
			only = &l.student.class
		case QuestionID:
			only = &l.questionID
		case StudentName:
			l.student.names = append(l.student.names, i)
		case AnswerText, TeacherMark:
			question := -1
			if !long {
				if question = index.Find(column.Question); question < 0 {
					return l, unmatchedColumn.At(t.At(t.Header, i), columnLetter(i))
				}
			}
			if s := l.slotOf(question); column.Role == AnswerText {
				s.answers = append(s.answers, i)
			} else {
				only = &s.mark
			}
		}
		if only != nil {
			if *only >= 0 {
				return l, t.repeated(*only, i)
			}
			*only = i
		}
	}
	if l.student.id < 0 && l.student.names == nil {
		return l, noStudentColumn.At(t.At(t.Header, -1))
	}
	if l.slots == nil {
		return l, noAnswerColumn.At(t.At(t.Header, -1))
	}
	for i, s := range l.slots {
		// A question marked on paper has marks but no answers.
		if s.answers == nil {
			if long {
				return l, noAnswerColumn.At(t.At(t.Header, -1))
			}
			l.slots[i].answers = []int{-1}
		}
	}
	return l, nil
}

func (l *layout) slotOf(question int) *slot {
	i := slices.IndexFunc(l.slots, func(s slot) bool { return s.question == question })
	if i < 0 {
		i, l.slots = len(l.slots), append(l.slots, slot{question: question, mark: -1})
	}
	return &l.slots[i]
}
