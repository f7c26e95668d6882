package quizzes

import (
	"cmp"
	"errors"

	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Move has attempts and marked examples follow their students. NewIDs holds the ids that the moves change.
func (s *Service) Move(tx *store.Tx, examID string, moves []store.Move, newIDs map[string]string) error {
	rows, err := store.Quizzes[QuizSettings](tx, examID, store.Window{Limit: MaxQuizzes})
	if err != nil {
		return err
	}
	for _, row := range rows {
		for _, m := range moves {
			if err := moveAttempt(tx, row.ID, row.Body.Title, m); err != nil {
				return err
			}
		}
		p, err := s.papers.Get(tx, row.PaperID)
		if err != nil {
			return err
		}
		if p, changed := p.Renamed(newIDs); changed {
			if err := cmp.Or(p.Add(tx, examID), tx.SetQuizPaper(row.ID, p.ID)); err != nil {
				return err
			}
		}
	}
	return nil
}

// moveAttempt lets an attempt that has not begun give way to the other student's.
func moveAttempt(tx *store.Tx, quizID, title string, m store.Move) error {
	attempt, err := store.Attempt[attemptBody](tx, quizID, m.From.ID)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err == nil {
		_, err = tx.DeleteAttempt(quizID, m.From.ID)
	}
	if err != nil {
		return err
	}
	switch other, err := store.Attempt[attemptBody](tx, quizID, m.To.ID); {
	case errors.Is(err, store.ErrNotFound):
	case err != nil || attempt.State == AttemptWaiting:
		return err
	case other.State != AttemptWaiting:
		return twoAttempts.With(m.From.ID, m.To.ID, title)
	}
	attempt.Student = m.To
	return store.SaveAttempt(tx, attempt)
}

var twoAttempts = refusal.New(refusal.Conflict, "two_attempts", "%q and %q have both begun the quiz %q; delete one of their attempts first",
	"%s 和 %s 都做过测验“%s”，请先删除其中一份测验记录")
