package store

import (
	"cmp"
	"slices"
)

// seesScores picks the shares whose users get an exam's events.
const seesScores = `access IN ('view', 'edit')`

// audience lists the users who get an exam's events.
func (tx *Tx) audience(examID string) ([]string, error) {
	return all(tx, itself[string], `SELECT owner_id FROM exams WHERE id = $1 UNION SELECT user_id FROM shares WHERE exam_id = $1 AND `+seesScores, examID)
}

// changeAudience runs a change, and tells each user who gains or loses sight of the exam by it.
func (tx *Tx) changeAudience(examID string, change func() error) error {
	before, err := tx.audience(examID)
	if err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	after, err := tx.audience(examID)
	tell := func(kind EventType, users, except []string) error {
		for _, userID := range users {
			if !slices.Contains(except, userID) {
				if err := tx.emitTo(userID, examID, kind, EventData{}); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return cmp.Or(err, tell(ExamUnshared, before, after), tell(ExamShared, after, before))
}

// emitExamChange takes a zero exam as old for one that is new.
func (tx *Tx) emitExamChange(old, e Exam) error {
	switch {
	case old.ID == "":
		return tx.emitExam(e.ID, ExamCreated)
	case old.FinalisedAt.IsZero() && !e.FinalisedAt.IsZero():
		return tx.Emit(e.ID, ExamFinalised, EventData{By: e.FinalisedBy})
	case !old.FinalisedAt.IsZero() && e.FinalisedAt.IsZero():
		return tx.Emit(e.ID, ExamReopened, EventData{})
	case old.Title != e.Title || old.ExternalID != e.ExternalID || old.OwnerID != e.OwnerID:
		return tx.emitExam(e.ID, ExamUpdated)
	}
	return nil
}

// emitExam describes an exam as it is now stored.
func (tx *Tx) emitExam(examID string, kind EventType) error {
	e, err := tx.Exam(examID, "")
	return cmp.Or(err, tx.Emit(examID, kind, EventData{Title: e.Title, Owner: e.Owner}))
}

// forgetExam replaces an exam's events with the news of its deletion. Those who had lost sight of it still learn that.
func (tx *Tx) forgetExam(examID string) error {
	users, err := tx.audience(examID)
	// Once the exam is gone, an event for no user is in the school's feed alone.
	for _, userID := range append(users, "") {
		err = cmp.Or(err, tx.emitTo(userID, examID, ExamDeleted, EventData{}))
	}
	return cmp.Or(err, tx.exec(`DELETE FROM events WHERE exam_id = $1 AND type <> $2`, examID, string(ExamUnshared)))
}
