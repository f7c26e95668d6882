package access

import (
	"context"

	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// Write runs a transaction at most once for the actor's idempotency key, saving its result in the same transaction.
// A result about an exam names it, so as to be deleted with it.
func Write[T any](ctx context.Context, db *storage.DB, a Actor, examID string, work func(*store.Tx) (T, error)) (T, error) {
	var result, nothing T
	err := db.Write(ctx, func(tx *store.Tx) (err error) {
		if a.retryKey == "" {
			result, err = work(tx)
			return err
		}
		earlier, err := tx.ClaimReply(a.retryKey, a.request, a.User.SchoolID, examID, db.Now().Add(limits.Retention), &result)
		switch {
		case err != nil || earlier == a.request:
			return err
		case earlier != "":
			return keyReused.With()
		}
		if result, err = work(tx); err != nil {
			return err
		}
		return tx.SaveReply(a.retryKey, result)
	})
	if err != nil {
		return nothing, err
	}
	return result, nil
}

// None is the result of a write that has nothing to say.
type None = struct{}

// ErrorOf drops the result of a write that has none.
func ErrorOf(_ None, err error) error { return err }

var keyReused = refusal.New(refusal.Invalid, "idempotency_key_reused", "this idempotency key was used for a different request", "该请求编号已用于另一个请求，请刷新后重试")
