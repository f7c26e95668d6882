package access

import (
	"cmp"
	"context"
	"slices"

	"zhubi/internal/service/refusal"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// Access is what a user may do with an exam.
type Access = store.Access

// Each level includes those before it.
const (
	// CanSubmit posts answers, and sees no reference or score.
	CanSubmit Access = "submit"
	CanView   Access = "view"
	// CanEdit changes the paper, the answers and the marks, and finalises.
	CanEdit Access = "edit"
	// Owns shares, reopens and deletes.
	Owns Access = "owner"
)

// Level ranks a kind of access, and is negative for an unknown one.
func Level(access Access) int {
	return slices.Index([]Access{CanSubmit, CanView, CanEdit, Owns}, access)
}

// Permit hides an exam from those it is not shared with. Viewers cannot submit, though submitters rank below them.
func (a Actor) Permit(e store.Exam, need Access) error {
	submitter := Actor{User: a.User}
	switch {
	case e.Access == "":
		return NoExam.With()
	case need != CanSubmit || !submitter.Is(Teacher):
		if err := a.Require(Teacher); err != nil {
			return err
		}
	}
	if Level(e.Access) < Level(need) || need == CanSubmit && e.Access == CanView {
		return lacksAccess.With(refusal.Term(e.Access))
	}
	return nil
}

// ReadExam runs read on one snapshot, if the actor has access.
func ReadExam[T any](ctx context.Context, db *storage.DB, a Actor, id string, need Access, read func(*store.Tx, store.Exam) (T, error)) (T, error) {
	var result, nothing T
	err := db.Read(ctx, func(tx *store.Tx) error {
		e, err := tx.Exam(id, a.User.ID)
		if err := cmp.Or(NoExam.IfMissing(err), a.Permit(e, need)); err != nil {
			return err
		}
		result, err = read(tx, e)
		return err
	})
	if err != nil {
		return nothing, err
	}
	return result, nil
}

// Authorize refuses an actor without the given access to an exam.
func Authorize(ctx context.Context, db *storage.DB, a Actor, examID string, need Access) error {
	e, err := db.Peek(ctx).Exam(examID, a.User.ID)
	return cmp.Or(NoExam.IfMissing(err), a.Permit(e, need))
}

// LockExam runs work with the exam locked and its clock advanced, if the actor has access.
func LockExam[T any](ctx context.Context, db *storage.DB, a Actor, id string, need Access, work func(*store.Tx, *store.Exam) (T, error)) (T, error) {
	return Write(ctx, db, a, id, func(tx *store.Tx) (result T, err error) {
		e, err := tx.LockExam(id, a.User.ID, 1)
		if err := cmp.Or(NoExam.IfMissing(err), a.Permit(e, need)); err != nil {
			return result, err
		}
		return work(tx, &e)
	})
}

// WriteExam is LockExam for anything that could change a score, which a finalised exam refuses.
func WriteExam[T any](ctx context.Context, db *storage.DB, a Actor, id string, need Access, work func(*store.Tx, *store.Exam) (T, error)) (T, error) {
	return LockExam(ctx, db, a, id, need, func(tx *store.Tx, e *store.Exam) (result T, err error) {
		if !e.FinalisedAt.IsZero() {
			return result, Finalised.With()
		}
		return work(tx, e)
	})
}

// HoldExam is LockExam for what changes none of the exam's scores, so its clock stands still, and it may be finalised.
func HoldExam[T any](ctx context.Context, db *storage.DB, a Actor, examID string, need Access, work func(*store.Tx, store.Exam) (T, error)) (T, error) {
	return Write(ctx, db, a, examID, func(tx *store.Tx) (result T, err error) {
		e, err := tx.LockExam(examID, a.User.ID, 0)
		if err := cmp.Or(NoExam.IfMissing(err), a.Permit(e, need)); err != nil {
			return result, err
		}
		return work(tx, e)
	})
}

var (
	NoExam      = refusal.New(refusal.NotFound, "exam_not_found", "there is no such exam, or it is not shared with you", "考试不存在，或未共享给你")
	lacksAccess = refusal.New(refusal.Forbidden, "forbidden", "your access to this exam (%s) does not allow that", "你对这场考试的权限（%s）不允许此操作")
	Finalised   = refusal.New(refusal.Conflict, "exam_finalised", "the exam is finalised; its owner can reopen it", "成绩已定稿锁定，如需修改请由考试所有者解除锁定")
)
