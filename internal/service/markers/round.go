package markers

import (
	"cmp"
	"context"
	"errors"
	"time"

	"zhubi/grader"
	"zhubi/internal/exam/raters"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// round is one question that is shared out, within a transaction.
type round struct {
	store.Round
	tx       *store.Tx
	exam     store.Exam
	pinned   *papers.Paper
	question grading.Question
	now      time.Time
	// scheme is set for whatever shows tasks or settles answers.
	scheme *grader.Marker
}

func (s *Service) roundOf(tx *store.Tx, e store.Exam, plan store.Plan) (*round, error) {
	pinned, err := s.papers.Get(tx, e.PinnedID)
	if err != nil {
		return nil, err
	}
	q, err := pinned.Question(plan.QuestionID)
	return &round{Round: store.Round{Plan: plan, MaxScore: q.MaxScore}, tx: tx, exam: e, pinned: pinned, question: q, now: s.db.Now()}, err
}

// roundAt reads a question's round, and refuses a question that is not shared out.
func (s *Service) roundAt(tx *store.Tx, e store.Exam, questionID string) (*round, error) {
	plan, err := tx.Plan(e.ID, questionID)
	plan.QuestionID = questionID
	r, questionErr := s.roundOf(tx, e, plan)
	return r, cmp.Or(questionErr, notShared.IfMissing(err, questionID))
}

func (r *round) step() float64 { return r.question.Exam().ScoreStep() }

// limit is the largest gap between two marks that needs no arbiter.
func (r *round) limit() float64 {
	if r.Limit != nil {
		return *r.Limit
	}
	return raters.DefaultLimit(r.MaxScore, r.step())
}

// withScheme runs a transaction that needs the question compiled, which cannot be done within it. Find checks the actor's
// rights, and the transaction calls ready on its own round.
func withScheme[T any](ctx context.Context, s *Service, find func() (*papers.Paper, error), run func(ready func(*round) error) (T, error)) (result T, err error) {
	for {
		found, err := find()
		if err != nil {
			return result, err
		}
		compiled, err := s.papers.CompileUnmarked(ctx, found.ByWords())
		if err != nil {
			return result, err
		}
		result, err = run(func(r *round) error {
			if r.scheme = compiled.Marker(r.QuestionID); r.pinned.ID != found.ID {
				return storage.ErrRepinned
			}
			return nil
		})
		if !errors.Is(err, storage.ErrRepinned) {
			return result, err
		}
	}
}

var notShared = refusal.New(refusal.NotFound, "not_shared_out", "question %q has no markers assigned", "第 %s 题还没有分配给评卷教师")
