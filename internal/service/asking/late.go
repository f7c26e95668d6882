package asking

import (
	"cmp"
	"context"
	"slices"

	"zhubi/grader/opinion"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// Lack returns why a stored answer has no verdict, or "" if it has one or needs none.
func Lack(a store.Answer) opinion.Failure {
	if e, err := a.Explanation(); err == nil && e.Second != nil {
		return e.Second.Failure
	}
	return ""
}

// Awaits reports whether an answer was graded before the model could be asked about it, or while its server was away.
func Awaits(a store.Answer) bool {
	failure := Lack(a)
	return failure == opinion.NotAsked || failure == opinion.Unavailable
}

// FollowUp sees that a job asks about the waiting answers whose version is above since, and returns its id. Their scores
// then change without a preview, since the paper behind them stays the same. It needs the exam's lock.
func (s *Service) FollowUp(ctx context.Context, tx *store.Tx, e store.Exam, by string, since int64) (jobID string, err error) {
	open, err := store.OpenJobs[jobs.Detail](tx, e.ID)
	// A job that is under way will come to them.
	if at := slices.IndexFunc(open, func(j jobs.Row) bool { return j.Kind == jobs.LateJob && j.Detail.Late.Began <= since }); at >= 0 {
		return open[at].ID, nil
	}
	total, countErr := tx.CountChanged(e.ID, since)
	if err := cmp.Or(err, countErr); err != nil || total == 0 {
		return "", err
	}
	j := s.jobs.NewRow(access.Actor{}, e.ID, jobs.LateJob, total)
	j.CreatedBy, j.Detail.Late = by, &jobs.LateState{Since: since, Began: e.Clock}
	started, err := s.jobs.Start(ctx, tx, j)
	return started.ID, err
}

// Outlast makes a change that deletes an exam's jobs, and then starts anew on the answers that they had yet to ask about.
func (s *Service) Outlast(ctx context.Context, tx *store.Tx, e *store.Exam, change func() error) error {
	open, err := store.OpenJobs[jobs.Detail](tx, e.ID)
	late := slices.DeleteFunc(open, func(j jobs.Row) bool { return j.Kind != jobs.LateJob })
	if err := cmp.Or(err, change()); err != nil || len(late) == 0 {
		return err
	}
	widest := slices.MinFunc(late, func(a, b jobs.Row) int { return cmp.Compare(a.Detail.Late.Since, b.Detail.Late.Since) })
	_, err = s.FollowUp(ctx, tx, *e, widest.CreatedBy, widest.Detail.Late.Since)
	return err
}

func (s *Service) lateStep(ctx context.Context, j *jobs.Row) error {
	var e store.Exam
	var pinned *papers.Paper
	err := s.db.Read(ctx, func(tx *store.Tx) (err error) {
		if e, err = tx.Exam(j.ExamID, ""); err == nil {
			pinned, err = s.papers.Get(tx, e.PinnedID)
		}
		return err
	})
	if err != nil {
		return err
	}
	if !e.FinalisedAt.IsZero() {
		return access.Finalised.With()
	}
	state := j.Detail.Late
	if over, err := s.Step(ctx, j, Work{Paper: pinned, Total: j.Total, Next: Stored(e.ID, state.Since, Awaits)}); !over {
		return err
	}
	compiled, err := s.papers.LearnStep(ctx, j, pinned)
	if compiled == nil {
		return err
	}
	read, err := s.db.Peek(ctx).Answers(e.ID, store.AnswerFilter{ChangedAfter: state.Since, After: state.After}, jobs.ChunkSize)
	if err != nil {
		return err
	}
	waiting := slices.DeleteFunc(slices.Clone(read), func(a store.Answer) bool { return !Awaits(a) })
	gradings, err := s.scores.Gradings(ctx, pinned, compiled, lists.Map(waiting, AnswerOf))
	if err != nil {
		return err
	}
	return s.jobs.Commit(ctx, j, exam.OneIf(len(waiting) > 0), func(tx *store.Tx, e *store.Exam, next *jobs.Row) error {
		if e.PinnedID != pinned.ID || !e.FinalisedAt.IsZero() {
			return storage.ErrRepinned
		}
		if err := s.replace(tx, *e, next, waiting, gradings); err != nil {
			return err
		}
		if next.Done = min(next.Done+len(read), next.Total); len(read) == jobs.ChunkSize {
			next.Detail.Late.After = read[len(read)-1].Cell
			return nil
		}
		return endPass(tx, *e, next)
	})
}

// replace puts new gradings in the place of those that answers had, unless their texts have changed meanwhile.
func (s *Service) replace(tx *store.Tx, e store.Exam, j *jobs.Row, answers []store.Answer, gradings []store.Grading) error {
	now, err := tx.AnswersAt(e.ID, lists.Map(answers, func(a store.Answer) store.Cell { return a.Cell }))
	var proposals []store.Proposal
	for i, a := range answers {
		if present, known := now[a.Cell]; known && present.Text == a.Text && present.Absent == a.Absent {
			proposals = append(proposals, store.Proposal{Cell: a.Cell, Grading: gradings[i]})
		}
	}
	if err != nil || proposals == nil {
		return err
	}
	if err := tx.SaveProposals(j.ID, proposals); err != nil {
		return err
	}
	return cmp.Or(tx.ApplyProposals(e, j.ID, scores.Cause{At: s.db.Now(), By: j.CreatedBy, Reason: scores.Regraded, Note: j.ID}), tx.DeleteProposals(j.ID))
}

// endPass ends the job, or starts another pass if answers have changed during this one.
func endPass(tx *store.Tx, e store.Exam, j *jobs.Row) error {
	since := j.Detail.Late.Began
	changed, err := tx.CountChanged(e.ID, since)
	if changed == 0 || j.Detail.Asking == nil {
		j.State, j.Done = jobs.Done, j.Total
		return err
	}
	j.Detail.Late, j.Detail.Asking.PaperID, j.Done, j.Total = &jobs.LateState{Since: since, Began: e.Clock}, "", 0, changed
	return err
}
