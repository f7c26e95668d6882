package students

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/service/access"
	"zhubi/internal/service/banks"
	"zhubi/internal/service/files"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/reports"
	"zhubi/internal/service/scores"
	"zhubi/internal/sheet/answersheet"
	"zhubi/internal/store"
)

// Student is someone who has answered or is on the roster.
type Student = store.Student

// StudentFilter chooses among an exam's students. Zero fields choose all.
type StudentFilter struct {
	ID     string `query:"student_id"`
	Class  string `query:"class"`
	Absent bool   `query:"absent" doc:"Only those who sat none of the questions."`
}

// List lists an exam's students in the roster's order, and then the others as they arrived.
func (s *Service) List(ctx context.Context, a access.Actor, examID string, f StudentFilter, page paging.Page) (paging.List[Student], error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (paging.List[Student], error) {
		return paging.After(page, func(student Student) *int64 { return &student.Position }, func(after *int64, limit int) ([]Student, error) {
			return tx.Students(e.ID, store.StudentFilter{ID: f.ID, Class: f.Class, Absent: f.Absent, After: after}, limit)
		})
	})
}

// Roster counts the students who are expected.
type Roster struct {
	Students int              `json:"students"`
	Warnings []refusal.Notice `json:"warnings"`
}

// SetRoster replaces the list of those who are expected. Anyone on it without answers is absent, never zero.
// An empty list removes the roster; nil is refused.
func (s *Service) SetRoster(ctx context.Context, a access.Actor, examID string, students []exam.Student) (Roster, error) {
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (Roster, error) {
		if students == nil {
			return Roster{}, refusal.MissingField.With("students")
		}
		if len(students) > limits.MaxRoster {
			return Roster{}, refusal.TooManyItems.With("students", limits.MaxRoster)
		}
		var roster exam.Roll
		for _, student := range students {
			student.ID = strings.TrimSpace(student.ID)
			if err := limits.CheckStudent(student, true); err != nil {
				return Roster{}, err
			}
			roster.Add(student)
		}
		return Roster{len(roster.Students), []refusal.Notice{}}, tx.SetRoster(*e, roster.Students)
	})
}

// ImportRoster is SetRoster from a CSV or XLSX sheet with a column of students' numbers or names.
func (s *Service) ImportRoster(ctx context.Context, a access.Actor, examID string, file files.File) (Roster, error) {
	release, err := s.files.Admit(ctx, a, examID, file)
	if err != nil {
		return Roster{}, err
	}
	defer release()
	students, warnings, err := answersheet.ReadRoster(file.Name, bytes.NewReader(file.Data))
	if err != nil {
		return Roster{}, err
	}
	roster, err := s.SetRoster(ctx, a, examID, students)
	roster.Warnings = refusal.Notices(warnings)
	return roster, err
}

// Delete deletes a student's answers, scores and history for good, even from a finalised exam, with the exam's
// waiting uploads, job reports and diagnosis, which may mention them. Other students' scores stay as they are.
func (s *Service) Delete(ctx context.Context, a access.Actor, examID, studentID string) error {
	return s.db.Erased(ctx, access.ErrorOf(access.LockExam(ctx, s.db, a, examID, access.Owns, func(tx *store.Tx, e *store.Exam) (access.None, error) {
		if err := cmp.Or(limits.CheckName("student_id", studentID, true), jobs.CheckIdle(tx, e.ID)); err != nil {
			return access.None{}, err
		}
		found, err := tx.Students(e.ID, store.StudentFilter{ID: studentID}, 1)
		pinned, paperErr := s.papers.Get(tx, e.PinnedID)
		inBank, bankErr := banks.Forget(tx, e.ID, studentID)
		inQuiz, quizErr := s.quizzes.Forget(tx, e.ID, studentID)
		if err := cmp.Or(err, paperErr, bankErr, quizErr); err != nil {
			return access.None{}, err
		}
		known := len(found) > 0 || inBank || inQuiz
		pinned = pinned.Successor()
		for questionID, marks := range pinned.Examples {
			if i := slices.IndexFunc(marks, func(m grader.Mark) bool { return m.ID == studentID }); i >= 0 {
				pinned.Examples[questionID], known = slices.Replace(slices.Clone(marks), i, i+1, grader.Mark{}), true
			}
		}
		if !known {
			return access.None{}, scores.NoStudent.With(studentID)
		}
		_, err = tx.DeleteDocument(e.ID, marking.SampleName)
		_, diagnosisErr := tx.DeleteDocument(e.ID, reports.DiagnosisName)
		_, keyErr := tx.DeleteDocument(e.ID, reports.DiagnosisKeyName)
		return access.None{}, cmp.Or(err, diagnosisErr, keyErr, tx.SetDiagnoses(e.ID, nil), tx.DeleteStudent(e.ID, studentID), s.papers.Repin(tx, e, pinned))
	})))
}
