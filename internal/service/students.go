package service

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/internal/exam"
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

// Students lists an exam's students in the roster's order, and then the others as they arrived.
func (s *Service) Students(ctx context.Context, a Actor, examID string, f StudentFilter, page Page) (List[Student], error) {
	return readExam(ctx, s, a, examID, CanView, func(tx *store.Tx, e store.Exam) (List[Student], error) {
		return pageAfter(page, func(student Student) *int64 { return &student.Position }, func(after *int64, limit int) ([]Student, error) {
			return tx.Students(e.ID, store.StudentFilter{ID: f.ID, Class: f.Class, Absent: f.Absent, After: after}, limit)
		})
	})
}

// Roster counts the students who are expected.
type Roster struct {
	Students int      `json:"students"`
	Warnings []Notice `json:"warnings"`
}

// SetRoster replaces the list of those who are expected. Anyone on it without answers is absent, never zero.
// An empty list removes the roster; nil is refused.
func (s *Service) SetRoster(ctx context.Context, a Actor, examID string, students []exam.Student) (Roster, error) {
	return writeExam(ctx, s, a, examID, CanEdit, func(tx *store.Tx, e *store.Exam) (Roster, error) {
		if students == nil {
			return Roster{}, missingField.with("students")
		}
		if len(students) > MaxRoster {
			return Roster{}, tooMany.with("students", MaxRoster)
		}
		var roster roll
		for _, student := range students {
			student.ID = strings.TrimSpace(student.ID)
			if err := checkStudent(student, true); err != nil {
				return Roster{}, err
			}
			roster.add(student)
		}
		return Roster{len(roster.list), []Notice{}}, tx.SetRoster(*e, roster.list)
	})
}

// ImportRoster is SetRoster from a CSV or XLSX sheet with a column of students' numbers or names.
func (s *Service) ImportRoster(ctx context.Context, a Actor, examID string, file File) (Roster, error) {
	release, err := s.admitFile(ctx, a, examID, file)
	if err != nil {
		return Roster{}, err
	}
	defer release()
	students, warnings, err := answersheet.ReadRoster(file.Name, bytes.NewReader(file.Data))
	if err != nil {
		return Roster{}, err
	}
	roster, err := s.SetRoster(ctx, a, examID, students)
	roster.Warnings = notices(warnings)
	return roster, err
}

// DeleteStudent deletes a student's answers, scores and history for good, even from a finalised exam, with the exam's
// waiting uploads, job reports and diagnosis, which may mention them. Other students' scores stay as they are.
func (s *Service) DeleteStudent(ctx context.Context, a Actor, examID, studentID string) error {
	return s.erased(ctx, errorOf(lockExam(ctx, s, a, examID, Owns, func(tx *store.Tx, e *store.Exam) (none, error) {
		if err := firstError(checkName("student_id", studentID, true), checkIdle(tx, e.ID)); err != nil {
			return none{}, err
		}
		found, err := tx.Students(e.ID, store.StudentFilter{ID: studentID}, 1)
		pinned, paperErr := s.paper(tx, e.PinnedID)
		inBank, bankErr := forgetInBank(tx, e.ID, studentID)
		inQuiz, quizErr := s.forgetInQuizzes(tx, e.ID, studentID)
		if err := firstError(err, paperErr, bankErr, quizErr); err != nil {
			return none{}, err
		}
		known := len(found) > 0 || inBank || inQuiz
		pinned = pinned.successor()
		for questionID, marks := range pinned.Examples {
			if i := slices.IndexFunc(marks, func(m grader.Mark) bool { return m.ID == studentID }); i >= 0 {
				pinned.Examples[questionID], known = slices.Replace(slices.Clone(marks), i, i+1, grader.Mark{}), true
			}
		}
		if !known {
			return none{}, noStudent.with(studentID)
		}
		_, err = tx.DeleteDocument(e.ID, sampleName)
		_, diagnosisErr := tx.DeleteDocument(e.ID, diagnosisName)
		_, keyErr := tx.DeleteDocument(e.ID, diagnosisKeyName)
		return none{}, firstError(err, diagnosisErr, keyErr, tx.SetDiagnoses(e.ID, nil), tx.DeleteStudent(e.ID, studentID), s.repin(tx, e, pinned))
	})))
}

// DeleteExam deletes an exam and all that it holds for good. Only its owner may.
func (s *Service) DeleteExam(ctx context.Context, a Actor, examID string) error {
	return s.erased(ctx, errorOf(lockExam(ctx, s, a, examID, Owns, func(tx *store.Tx, e *store.Exam) (none, error) { return none{}, tx.DeleteExam(e.ID) })))
}

// erased follows a deletion, clearing the places where its rows could linger.
func (s *Service) erased(ctx context.Context, err error) error {
	if err != nil {
		return err
	}
	s.papers.clear()
	s.diagnoses.clear()
	s.unscrubbed.Store(true)
	return s.scrub(ctx)
}

// scrub is tried again with the housekeeping until it succeeds.
func (s *Service) scrub(ctx context.Context) error {
	if !s.unscrubbed.Swap(false) {
		return nil
	}
	done, err := s.db.Scrub(ctx)
	if !done {
		s.unscrubbed.Store(true)
	}
	return err
}

var noStudent = refusal{NotFound, "student_not_found", "the exam has no student %q", "本场考试没有学生 %s"}
