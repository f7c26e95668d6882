package regrades

import (
	"context"

	"zhubi/internal/exam"
	"zhubi/internal/service/access"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Accept starts putting a question's suggestions in the place of its automatic scores: a regrade that needs no preview,
// since the teacher has had one. If the question is settled, its answers leave review too. Edits go on waiting.
//
// The version is that of the [marking.Outlook] that the teacher saw. If it is empty, the latest is meant.
func (s *Service) Accept(ctx context.Context, a access.Actor, examID, questionID, version string) (jobs.Job, error) {
	outlook, err := s.marking.Outlook(ctx, a, examID, questionID)
	if err != nil {
		return jobs.Job{}, err
	}
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (jobs.Job, error) {
		now, err := marking.OutlookVersion(tx, *e, questionID)
		if err != nil {
			return jobs.Job{}, err
		}
		if now != outlook.Version || version != "" && now != version {
			return jobs.Job{}, suggestionsChanged.With(questionID)
		}
		pinned, err := s.papers.Get(tx, e.PinnedID)
		if err != nil {
			return jobs.Job{}, err
		}
		next := pinned.Successor()
		if next.Examples[questionID], err = marksOn(tx, e.ID, questionID); err != nil {
			return jobs.Job{}, err
		}
		state := jobs.RegradeState{Accepting: true, AppliedBy: a.Signature(),
			Report: jobs.RegradeReport{Questions: []string{questionID}, From: pinned.Versions, To: pinned.Versions, Applying: true}}
		if outlook.Settled {
			state.SettledAt = e.Clock
		}
		return s.start(ctx, tx, a, *e, next, state)
	})
}

// settle takes an answer out of review, if it was among those that the teacher accepted as settled.
func (state progress) settle(a store.Answer, g store.Grading) (store.Grading, error) {
	if !g.Flagged || a.Mark != nil || a.Version >= state.SettledAt || state.SettledAt == 0 {
		return g, nil
	}
	a.Grading = g
	e, err := a.Explanation()
	e.Scored = g.Machine != nil
	g.Flagged = exam.NeedsPerson(e.Result)
	return g, err
}

var suggestionsChanged = refusal.New(refusal.Conflict, "suggestions_changed",
	"question %q has new marks or answers, so its suggestions have changed or are still being worked out; read its outlook again",
	"第 %s 题有新的评分或作答，建议分数已变或还在更新，请看过再采用")
