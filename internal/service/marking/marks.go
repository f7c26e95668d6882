package marking

import (
	"cmp"
	"context"
	"math"

	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// Mark is a teacher's decision on one answer.
type Mark struct {
	scores.Cell
	Score   *float64 `json:"score" doc:"Kept exactly as given. Null removes the mark, and sends the answer back to review."`
	Version int64    `json:"version" doc:"The answer's version when the teacher read it."`
}

// GroupMark is one decision on near-identical answers.
type GroupMark struct {
	QuestionID string  `json:"question_id"`
	Group      string  `json:"group"`
	Score      float64 `json:"score"`
	Version    int64   `json:"version" doc:"The group's version when the teacher read it."`
	Replace    bool    `json:"replace,omitempty" doc:"Also change the members that have marks."`
}

// Marking is one act of marking or undoing.
type Marking struct {
	Version int64         `json:"version" doc:"The new version of the answers that changed, which also names the act for undoing."`
	Changed []scores.Cell `json:"changed"`
	Skipped int           `json:"skipped" doc:"Answers left alone because they have changed since."`
}

// marking runs one act of marking: decide returns the changes, and how many answers it left alone.
func (s *Service) marking(ctx context.Context, a access.Actor, examID, note string, decide func(*store.Tx, store.Exam, *papers.Paper) ([]store.Change, int, error)) (Marking, error) {
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (Marking, error) {
		pinned, err := s.papers.Get(tx, e.PinnedID)
		if err != nil {
			return Marking{}, err
		}
		changes, skipped, err := decide(tx, *e, pinned)
		if err != nil {
			return Marking{}, err
		}
		var undoable []store.Change
		for i := range changes {
			next := &changes[i].New
			if next.Version, next.At, next.By, next.Note = e.Clock, s.db.Now(), a.Signature(), note; next.Reason != scores.Undone {
				next.Marking, undoable = e.Clock, append(undoable, changes[i])
			}
		}
		if err := tx.AddMarking(*e, a.User.ID, undoable); err != nil {
			return Marking{}, err
		}
		return Marking{e.Clock, lists.Map(changes, func(c store.Change) scores.Cell { return c.New.Cell }), skipped}, tx.SaveAnswers(*e, changes)
	})
}

// remark appends the change that gives an answer a mark, unless it has that mark.
func remark(changes []store.Change, old store.Answer, score *float64) []store.Change {
	if scores.SameScore(old.Mark, score) {
		return changes
	}
	next := old
	if next.Mark, next.Recheck, next.Reason = score, false, scores.Marked; score == nil {
		next.Recheck, next.Reason = true, scores.Unmarked
	}
	return append(changes, store.Change{Old: &old, New: next})
}

// Mark gives marks, all or none. To accept the machine's score, give that score. Other scores change only in a regrade.
func (s *Service) Mark(ctx context.Context, a access.Actor, examID string, marks []Mark, note string) (Marking, error) {
	return s.marking(ctx, a, examID, note, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (changes []store.Change, _ int, err error) {
		if err := limits.CheckBatch(marks); err != nil {
			return nil, 0, err
		}
		stored, err := tx.AnswersAt(e.ID, lists.Map(marks, func(m Mark) scores.Cell { return m.Cell }))
		if err != nil {
			return nil, 0, err
		}
		seen := map[scores.Cell]bool{}
		for _, m := range marks {
			old, known := stored[m.Cell]
			switch err := pinned.CheckMark(m.Cell, m.Score, note); {
			case err != nil:
				return nil, 0, err
			case !known:
				return nil, 0, scores.NoAnswer.With(m.StudentID, m.QuestionID)
			case seen[m.Cell]:
				return nil, 0, markedTwice.With(m.StudentID, m.QuestionID)
			case old.Version != m.Version:
				return nil, 0, markConflict.With(m.StudentID, m.QuestionID, old.By)
			}
			seen[m.Cell], changes = true, remark(changes, old, m.Score)
		}
		return changes, 0, nil
	})
}

// MarkGroup gives one mark to those of a group's answers that the teacher could have seen.
func (s *Service) MarkGroup(ctx context.Context, a access.Actor, examID string, m GroupMark, note string) (Marking, error) {
	return s.marking(ctx, a, examID, note, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (changes []store.Change, skipped int, err error) {
		if err := cmp.Or(pinned.CheckMark(scores.Cell{QuestionID: m.QuestionID}, &m.Score, note), limits.CheckName("group", m.Group, true)); err != nil {
			return nil, 0, err
		}
		members, err := tx.Answers(e.ID, store.AnswerFilter{QuestionID: m.QuestionID, Group: m.Group}, math.MaxInt32)
		if err != nil {
			return nil, 0, err
		}
		for _, old := range members {
			if old.Version > m.Version {
				skipped++
			} else if old.Mark == nil || m.Replace {
				changes = remark(changes, old, &m.Score)
			}
		}
		if len(changes) == 0 && (skipped > 0 || len(members) == 0) {
			return nil, 0, groupConflict.With()
		}
		return changes, skipped, nil
	})
}

// Undo reverses one of the actor's acts of marking, named by its version, or their latest if version is 0.
// Answers that have changed since are left alone. Acts can be undone one after another, back to the first.
func (s *Service) Undo(ctx context.Context, a access.Actor, examID string, version int64) (Marking, error) {
	return s.marking(ctx, a, examID, "", func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (changes []store.Change, skipped int, err error) {
		undos, err := tx.TakeMarking(e.ID, a.User.ID, version)
		if len(undos) == 0 {
			return nil, 0, cmp.Or(err, nothingToUndo.With())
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
			// If the machine has learnt this very mark, its score is only an echo of it.
			next.Recheck = next.Recheck || pinned.LearntFrom(old.Cell)
			changes = append(changes, store.Change{Old: &old, New: next})
		}
		return changes, skipped, err
	})
}

var (
	markedTwice   = refusal.New(refusal.Invalid, "marked_twice", "student %q, question %q is in the list twice", "学生 %s 第 %s 题重复出现")
	markConflict  = refusal.New(refusal.Conflict, "version_conflict", "student %q, question %q was changed by %s since that version; read it again", "学生 %s 第 %s 题刚被 %s 修改过，请刷新后再评")
	groupConflict = refusal.New(refusal.Conflict, "version_conflict", "the group has changed since that version; read it again", "这组作答已有变动，请刷新后再评")
	nothingToUndo = refusal.New(refusal.NotFound, "nothing_to_undo", "you have no such marking to undo", "没有可撤销的评分")
)
