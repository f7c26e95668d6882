package papers

import (
	"context"
	"slices"

	"zhubi/internal/service/access"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// AnyQuestion stands for a question's id where the scores of the whole exam are shown.
const AnyQuestion = ""

// BlindQuestions lists the questions on which the actor still has answers to mark blind. Whatever her access to the
// exam, she is kept from their scores until she has finished. An API key is kept from none, like a webhook: an
// administrator issued it to a program, which must not stall because its user was given a duty.
func (s *Service) BlindQuestions(tx *store.Tx, a access.Actor, e store.Exam) (ids []string, _ error) {
	if a.Key != "" || !e.FinalisedAt.IsZero() {
		return nil, nil
	}
	plans, err := tx.BlindPlans(e.ID, a.User.ID)
	if err != nil || len(plans) == 0 {
		return nil, err
	}
	pinned, err := s.Get(tx, e.PinnedID)
	if err != nil {
		return nil, err
	}
	for _, q := range pinned.Questions {
		if i := slices.IndexFunc(plans, func(p store.Plan) bool { return p.QuestionID == q.ID }); i >= 0 {
			left, err := tx.Left(store.Round{Plan: plans[i], MaxScore: q.MaxScore}.Seat(a.User.ID, store.Marker, s.db.Now()))
			if err != nil {
				return nil, err
			}
			if left != (store.Left{}) {
				ids = append(ids, q.ID)
			}
		}
	}
	return ids, nil
}

// BlindError refuses a look at scores that the actor has yet to give her own for.
type BlindError struct {
	error
	QuestionID string
}

// Unwrap returns the refusal.
func (e BlindError) Unwrap() error { return e.error }

// CheckSight refuses with a [BlindError] if one of some questions is among the actor's [Service.BlindQuestions].
// All that shows a stored score to a teacher must call it.
func (s *Service) CheckSight(tx *store.Tx, a access.Actor, e store.Exam, questionIDs ...string) error {
	blind, err := s.BlindQuestions(tx, a, e)
	for _, id := range blind {
		if slices.Contains(questionIDs, id) || slices.Contains(questionIDs, AnyQuestion) {
			return BlindError{stillBlind.With(id), id}
		}
	}
	return err
}

// ReadScores is [ReadPinned] for what shows the scores on one question, or on [AnyQuestion].
func ReadScores[T any](ctx context.Context, s *Service, a access.Actor, examID, questionID string, read func(*store.Tx, store.Exam, *Paper) (T, error)) (T, error) {
	return ReadPinned(ctx, s, a, examID, func(tx *store.Tx, e store.Exam, pinned *Paper) (none T, _ error) {
		if err := s.CheckSight(tx, a, e, questionID); err != nil {
			return none, err
		}
		return read(tx, e, pinned)
	})
}

// AuthorizeScores refuses an actor who may not see all of an exam's scores.
func (s *Service) AuthorizeScores(ctx context.Context, a access.Actor, examID string) error {
	return access.ErrorOf(ReadScores(ctx, s, a, examID, AnyQuestion, func(*store.Tx, store.Exam, *Paper) (access.None, error) { return access.None{}, nil }))
}

var stillBlind = refusal.New(refusal.Forbidden, "marking_blind", "you have answers to question %q to mark blind; finish those first",
	"你正在双评第 %s 题，评完自己的任务之后才能查看机器和别人的评分")
