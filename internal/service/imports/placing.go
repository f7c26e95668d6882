package imports

import (
	"cmp"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/identity"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/students"
	"zhubi/internal/store"
)

func isStorable(student exam.Student) bool { return limits.CheckStudent(student, true) == nil }

// matchStudents leaves out the rows whose answers the import will refuse.
func (r sheetReading) matchStudents(tx *store.Tx, examID string, decisions identity.Decisions) (students.Matching, error) {
	rows := slices.DeleteFunc(slices.Clone(r.rows), func(row exam.Student) bool { return !isStorable(row) })
	return students.Match(tx, examID, identity.Sheet{Rows: rows, Decisions: decisions})
}

// place gives each answer the student that its row is, and leaves out the rows that are skipped or in doubt.
func place(answers []exam.Answer, placements []identity.Placement, as func(identity.Placement) exam.Student) []exam.Answer {
	students := make(map[string]exam.Student, len(placements))
	for _, p := range placements {
		students[p.Row.ID] = as(p)
	}
	placed := make([]exam.Answer, 0, len(answers))
	for _, answer := range answers {
		if student, found := students[answer.Student.ID]; found || !isStorable(answer.Student) {
			answer.Student = cmp.Or(student, answer.Student)
			placed = append(placed, answer)
		}
	}
	return placed
}

// A row's student as stored now, and as the import will store them.
func asStored(p identity.Placement) exam.Student   { return cmp.Or(p.Was, p.Student) }
func asImported(p identity.Placement) exam.Student { return p.Student }
