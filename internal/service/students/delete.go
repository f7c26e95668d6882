package students

import (
	"cmp"
	"context"

	"zhubi/internal/service/access"
	"zhubi/internal/service/banks"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// Delete deletes a student's answers, scores and history for good, with the exam's waiting uploads, job reports and
// diagnosis, which may mention them. Other students' scores stay as they are. A finalised exam keeps those who are in
// its scores until it is reopened.
func (s *Service) Delete(ctx context.Context, a access.Actor, examID, studentID string) error {
	return s.db.Erased(ctx, access.ErrorOf(access.LockExam(ctx, s.db, a, examID, access.Owns, func(tx *store.Tx, e *store.Exam) (access.None, error) {
		if err := cmp.Or(limits.CheckName("student_id", studentID, true), jobs.CheckIdle(tx, e.ID)); err != nil {
			return access.None{}, err
		}
		found, err := tx.StudentsAmong(e.ID, []string{studentID})
		pinned, paperErr := s.papers.Get(tx, e.PinnedID)
		inBank, bankErr := banks.Forget(tx, e.ID, studentID)
		inQuiz, quizErr := s.quizzes.Forget(tx, e.ID, studentID)
		inFeed, feedErr := tx.ForgetEvents(e.ID, studentID)
		if err := cmp.Or(err, feedErr, paperErr, bankErr, quizErr); err != nil {
			return access.None{}, err
		}
		pinned, taught := without(pinned, func(cell store.Cell) bool { return cell.StudentID == studentID })
		switch {
		case len(found) > 0 && !e.FinalisedAt.IsZero():
			return access.None{}, access.Finalised.With()
		case len(found) == 0 && !inBank && !inQuiz && !inFeed && !taught:
			return access.None{}, scores.NoStudent.With(studentID)
		}
		if e.FinalisedAt.IsZero() {
			err = discardSample(tx, e.ID)
		}
		return access.None{}, cmp.Or(err, discardDiagnosis(tx, e.ID), s.asking.Outlast(ctx, tx, e, func() error {
			return cmp.Or(tx.DeleteStudent(e.ID, studentID), s.papers.Repin(tx, e, pinned))
		}))
	})))
}
