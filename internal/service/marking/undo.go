package marking

import (
	"cmp"
	"context"

	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// Undo reverses one of the actor's acts of marking, named by its version, or their latest if version is 0.
// Answers that have changed since are left alone. Acts can be undone one after another, back to the first.
func (s *Service) Undo(ctx context.Context, a access.Actor, examID string, version int64) (Marking, error) {
	return s.marking(ctx, a, examID, "", reversal(a, version))
}

// Undoing is what became of an act: Phrase is set if it was the accepting of a phrase, and otherwise Marking.
type Undoing struct {
	Marking
	Phrase *papers.Withdrawal
}

// UndoLatest reverses whatever the actor last did in review, whether that was to mark or to accept a phrase.
func (s *Service) UndoLatest(ctx context.Context, a access.Actor, examID string) (Undoing, error) {
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (u Undoing, err error) {
		marked, err := tx.LatestMarking(e.ID, a.User.ID)
		if err == nil {
			u.Phrase, err = s.papers.WithdrawPhrase(tx, e, a.User.ID, marked)
		}
		if err == nil && u.Phrase == nil {
			u.Marking, err = s.act(tx, a, *e, "", reversal(a, marked))
		}
		return u, err
	})
}

func reversal(a access.Actor, version int64) decision {
	return func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (changes []store.Change, skipped int, err error) {
		undos, err := tx.TakeMarking(e.ID, a.User.ID, version)
		if len(undos) == 0 {
			return nil, 0, cmp.Or(err, NothingToUndo.With())
		}
		stored, err := tx.AnswersAt(e.ID, lists.Map(undos, func(u store.Undo) scores.Cell { return u.Cell }))
		for _, undo := range undos {
			old := stored[undo.Cell]
			if old.Marking != undo.Marking || pinned.CheckMark(undo.Cell, undo.Mark, "") != nil {
				skipped++
				continue
			}
			next := old
			next.Mark, next.Recheck, next.Marking, next.Reason = undo.Mark, undo.Recheck, undo.EarlierMarking, scores.Undone
			next.MarkDetail = undo.MarkDetail
			// If the machine has learnt this very mark, its score is only an echo of it.
			next.Recheck = next.Recheck || pinned.LearntFrom(old.Cell)
			changes = append(changes, store.Change{Old: &old, New: next})
		}
		return changes, skipped, err
	}
}

var NothingToUndo = refusal.New(refusal.NotFound, "nothing_to_undo", "you have no such marking to undo", "没有可撤销的评分")
