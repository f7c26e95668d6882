package courses

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/students"
	"zhubi/internal/sheet/answersheet"
	"zhubi/internal/store"
)

// Roster reads a course's roster.
func (s *Service) Roster(ctx context.Context, a access.Actor, id string) ([]exam.Student, error) {
	return read(ctx, s, a, id, func(tx *store.Tx, c store.Course) ([]exam.Student, error) { return tx.CourseRoster(c.ID) })
}

// SetRoster replaces a course's roster, and changes none of its exams. An empty list removes it; nil is refused.
func (s *Service) SetRoster(ctx context.Context, a access.Actor, id string, listed []exam.Student) (students.Roster, error) {
	return s.setRoster(ctx, a, id, listed, nil)
}

// ImportRoster is [Service.SetRoster] for a CSV or XLSX sheet.
func (s *Service) ImportRoster(ctx context.Context, a access.Actor, id string, file files.File) (students.Roster, error) {
	release, err := s.files.Admit(ctx, a, id, file)
	if err != nil {
		return students.Roster{}, err
	}
	defer release()
	listed, warnings, err := answersheet.ReadRoster(file.Name, bytes.NewReader(file.Data))
	if err != nil {
		return students.Roster{}, err
	}
	return s.setRoster(ctx, a, id, listed, warnings)
}

func (s *Service) setRoster(ctx context.Context, a access.Actor, id string, listed []exam.Student, warnings []problem.Problem) (students.Roster, error) {
	return write(ctx, s, a, id, access.CanEdit, func(tx *store.Tx, c store.Course) (students.Roster, error) {
		switch {
		case listed == nil:
			return students.Roster{}, refusal.MissingField.With("students")
		case len(listed) > MaxStudents:
			return students.Roster{}, courseFull.With(MaxStudents, refusal.Term("students"))
		}
		var roster exam.Roll
		for _, student := range listed {
			student.ID = strings.TrimSpace(student.ID)
			if err := limits.CheckStudent(student, true); err != nil {
				return students.Roster{}, err
			}
			roster.Add(student)
		}
		return students.Roster{Students: len(roster.Students), Warnings: refusal.Notices(warnings)}, tx.SetCourseRoster(c.ID, roster.Students)
	})
}

// lendRoster gives the course's roster to an exam that has no students, so that its sheets are matched to them.
func lendRoster(tx *store.Tx, courseID, examID string) error {
	roster, err := tx.CourseRoster(courseID)
	present, presentErr := tx.Students(examID, store.StudentFilter{}, 1)
	wasDeleted, deletedErr := tx.Deleted(examID)
	if err := cmp.Or(err, presentErr, deletedErr); err != nil || len(roster) == 0 || len(present) > 0 {
		return err
	}
	e, err := tx.LockExam(examID, "", 1)
	if err != nil || !e.FinalisedAt.IsZero() {
		return err
	}
	return tx.SetRoster(e, slices.DeleteFunc(roster, func(s exam.Student) bool { return wasDeleted(s.ID) }))
}

// DeleteStudent deletes a student's place on the roster and their results on the bank for good. Their scores belong to
// the exams, and go when they are deleted there.
func (s *Service) DeleteStudent(ctx context.Context, a access.Actor, id, studentID string) error {
	return s.db.Erased(ctx, s.change(ctx, a, id, access.Owns, func(tx *store.Tx, c store.Course) error {
		found, err := tx.DeleteCourseStudent(c.ID, studentID)
		if err == nil && !found {
			err = notListed.With(studentID)
		}
		return err
	}))
}

var (
	noStudent = refusal.New(refusal.NotFound, "student_not_found", "the course has no student %q", "本课程没有学号为 %s 的学生")
	notListed = refusal.New(refusal.NotFound, "student_not_found",
		"the student %q is not on the course's roster and has no results on its bank; delete their scores in each exam", "学生 %s 不在课程名单上，也没有练习记录。其成绩请到各场考试中删除")
)
