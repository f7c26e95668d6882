package students

import (
	"cmp"
	"context"

	"zhubi/internal/service/access"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// Student is someone who has answered or is on the roster.
type Student = store.Student

// StudentFilter chooses among an exam's students. Zero fields choose all.
type StudentFilter struct {
	ID         string `query:"student_id"`
	ExternalID string `query:"external_id"`
	Class      string `query:"class"`
	Search     string `query:"search" doc:"Part of an id, a name or a class."`
	Absent     bool   `query:"absent" doc:"Only those who sat none of the questions."`
	OnRoster   bool   `query:"on_roster" doc:"Only those on the roster."`
}

// List lists an exam's students in the roster's order, and then the others as they arrived.
func (s *Service) List(ctx context.Context, a access.Actor, examID string, f StudentFilter, page paging.Page) (paging.List[Student], error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (paging.List[Student], error) {
		if err := limits.CheckName("search", f.Search, false); err != nil {
			return paging.List[Student]{}, err
		}
		return paging.After(page, func(student Student) *int64 { return &student.Position }, func(after *int64, limit int) ([]Student, error) {
			return tx.Students(e.ID, store.StudentFilter{ID: f.ID, ExternalID: f.ExternalID, Class: f.Class, Search: f.Search, Absent: f.Absent, OnRoster: f.OnRoster, After: after}, limit)
		})
	})
}

// Get reads one student.
func (s *Service) Get(ctx context.Context, a access.Actor, examID, studentID string) (Student, error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (Student, error) { return get(tx, e.ID, studentID) })
}

func get(tx *store.Tx, examID, studentID string) (Student, error) {
	found, err := tx.StudentsAmong(examID, []string{studentID})
	if len(found) == 0 {
		return Student{}, cmp.Or(err, scores.NoStudent.With(studentID))
	}
	return found[0], nil
}
