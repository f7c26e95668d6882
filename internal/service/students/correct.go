package students

import (
	"cmp"
	"context"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/service/access"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Correction holds what to change. Nil fields stay as they are.
type Correction struct {
	ID    *string `json:"student_id,omitempty"`
	Name  *string `json:"name,omitempty"`
	Class *string `json:"class,omitempty"`
}

// Correct changes a student's number, name or class. Their answers, marks and history go with them, and what is sent
// under the old description still reaches them.
func (s *Service) Correct(ctx context.Context, a access.Actor, examID, studentID string, c Correction) (Student, error) {
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (Student, error) {
		student, err := get(tx, e.ID, studentID)
		if err := cmp.Or(err, jobs.CheckIdle(tx, e.ID)); err != nil {
			return Student{}, err
		}
		given := func(field *string, present string) string { return strings.TrimSpace(*cmp.Or(field, &present)) }
		next := exam.Student{ID: given(c.ID, student.ID), Name: given(c.Name, student.Name), Class: given(c.Class, student.Class)}
		holders, err := tx.StudentsAmong(e.ID, []string{next.ID})
		switch err := cmp.Or(limits.CheckStudent(next, true), err); {
		case err != nil || next == student.Student():
			return student, err
		case len(holders) > 0 && next.ID != student.ID:
			return Student{}, idTaken.With(next.ID, Person(holders[0].Student()).String())
		}
		return s.moveByHand(tx, e, store.Move{From: student.Student(), To: next})
	})
}

func (s *Service) moveByHand(tx *store.Tx, e *store.Exam, m store.Move) (Student, error) {
	if err := s.move(tx, e, []store.Move{m}); err != nil {
		return Student{}, err
	}
	if err := tx.AddAliases(e.ID, "", []store.Alias{{StudentID: m.To.ID, Student: m.From}}); err != nil {
		return Student{}, err
	}
	return get(tx, e.ID, m.To.ID)
}

var idTaken = refusal.New(refusal.Conflict, "student_id_taken", "%q is the id of %q; if the two are one student, merge them",
	"学号 %s 已属于“%s”。如果是同一人，请合并；如果是别班的同号学生，请在学号前加上班级和“-”")
