package regrades

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/asking"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// ScoreChange is a score before and after a regrade.
type ScoreChange = store.ScoreChange

// Preview starts grading again with the paper as edited, the latest dictionaries and all the marks so far, as far as the
// scope allows. No score changes until [Service.Apply]. A later edit or preview cancels this one.
func (s *Service) Preview(ctx context.Context, a access.Actor, examID string, scope Scope) (jobs.Job, error) {
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (jobs.Job, error) {
		next, report, err := s.plan(tx, *e, scope)
		if err != nil {
			return jobs.Job{}, err
		}
		return s.start(ctx, tx, a, *e, next, jobs.RegradeState{Report: report})
	})
}

// start begins a regrade that would pin the next paper, and cancels any other.
func (s *Service) start(ctx context.Context, tx *store.Tx, a access.Actor, e store.Exam, next *papers.Paper, state jobs.RegradeState) (jobs.Job, error) {
	tallies, err := tx.Tallies(e.ID)
	if err := cmp.Or(err, jobs.CheckIdle(tx, e.ID)); err != nil {
		return jobs.Job{}, err
	}
	j := s.jobs.NewRow(a, e.ID, jobs.RegradeJob, exams.Summarise(e, tallies).Tally.Answers)
	next.ID, state.Began, state.Previewed = j.ID, e.Clock, e.Clock
	j.Detail.Regrade, j.Detail.Pace.Total = &state, j.Total
	if err := cmp.Or(s.jobs.CancelAll(tx, e.ID, jobs.RegradeJob, jobs.Superseded), tx.DeleteUnusedPapers(e), next.Add(tx, e.ID)); err != nil {
		return jobs.Job{}, err
	}
	return s.jobs.Start(ctx, tx, j)
}

// Changes lists the scores that a ready preview would change.
func (s *Service) Changes(ctx context.Context, a access.Actor, examID, jobID string, page paging.Page) (paging.List[ScoreChange], error) {
	return papers.ReadScores(ctx, s.papers, a, examID, papers.AnyQuestion, func(tx *store.Tx, e store.Exam, _ *papers.Paper) (paging.List[ScoreChange], error) {
		if _, err := s.readyRegrade(tx, e.ID, jobID); err != nil {
			return paging.List[ScoreChange]{}, err
		}
		return paging.After(page, func(c ScoreChange) scores.Cell { return c.Cell }, func(after scores.Cell, limit int) ([]ScoreChange, error) {
			return tx.ScoreChanges(e.ID, jobID, after, limit)
		})
	})
}

func (s *Service) readyRegrade(tx *store.Tx, examID, jobID string) (jobs.Row, error) {
	j, err := jobs.Of(tx, examID, jobID)
	if err != nil || j.State != jobs.Ready {
		return j, cmp.Or(err, notReady.With(j.State))
	}
	return j, s.checkMarksStand(tx, j)
}

// Apply starts putting a ready preview in place, all at once. Answers that arrived since are graded likewise.
// Teachers' totals stay, their marks by point are rescaled, and the old scores go into the history.
func (s *Service) Apply(ctx context.Context, a access.Actor, examID, jobID string) (jobs.Job, error) {
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (jobs.Job, error) {
		j, err := s.readyRegrade(tx, e.ID, jobID)
		if err != nil {
			return jobs.Job{}, err
		}
		state := progress{j.Detail.Regrade}
		state.Report.Applying, state.AppliedBy, state.Since, state.Began = true, a.Signature(), state.Began, e.Clock
		return s.jobs.Start(ctx, tx, j)
	})
}

func (s *Service) step(ctx context.Context, j *jobs.Row) error {
	state := progress{j.Detail.Regrade}
	var next *papers.Paper
	err := s.db.Read(ctx, func(tx *store.Tx) (err error) { next, err = s.papers.Get(tx, j.ID); return err })
	if err != nil {
		return err
	}
	// Suggestions are accepted as they were shown, so the second marker is asked nothing more.
	if !state.Accepting {
		if over, err := s.asking.Step(ctx, j, asking.Work{Paper: next, Total: j.Total, Next: asking.Stored(j.ExamID, 0, state.concerns), Essential: true}); !over {
			return err
		}
	}
	compiled, err := s.papers.LearnStep(ctx, j, next)
	if compiled == nil {
		return err
	}
	if state.Caught {
		return s.lastStep(ctx, j, next, compiled)
	}
	began := time.Now()
	answers, err := s.db.Peek(ctx).Answers(j.ExamID, store.AnswerFilter{ChangedAfter: state.Since, After: state.After}, jobs.ChunkSize)
	if err != nil {
		return err
	}
	read, err := s.papers.ReadAhead(ctx, next, compiled, lists.Map(answers, state.toGrade))
	if err != nil {
		return err
	}
	proposals, err := s.propose(ctx, next, compiled, state, answers[:read])
	if err != nil {
		return err
	}
	return s.jobs.Commit(ctx, j, 0, func(tx *store.Tx, e *store.Exam, j *jobs.Row) error {
		state := progress{j.Detail.Regrade}
		err := tx.SaveProposals(j.ID, proposals)
		j.Detail.Pace.Advance(read, began)
		if !state.Report.Applying {
			state.Report.Unfitting += state.countUnfitting(compiled, answers[:read])
		}
		switch {
		case len(answers) == jobs.ChunkSize || read < len(answers):
			state.After, j.Done = answers[read-1].Cell, min(j.Done+read, j.Total)
		case state.Report.Applying:
			state.After, state.Since, state.Caught = scores.Cell{}, state.Began, true
		case err == nil:
			state.After, j.Done, j.State = scores.Cell{}, j.Total, jobs.Ready
			state.Report.ChangeCounts, err = tx.CountChanges(e.ID, j.ID)
		}
		return err
	})
}

// lastStep has the model read the late answers before the transaction. If more come meanwhile, it is tried again.
func (s *Service) lastStep(ctx context.Context, j *jobs.Row, next *papers.Paper, compiled *exam.Paper) error {
	state := progress{j.Detail.Regrade}
	if next.Versions.Meaning != "" {
		late, err := state.late(s.db.Peek(ctx), j.ExamID)
		if err == nil {
			err = s.papers.ReadAll(ctx, next, compiled, lists.Map(late, state.toGrade))
		}
		if err != nil {
			return err
		}
	}
	return s.jobs.Commit(ctx, j, 1, func(tx *store.Tx, e *store.Exam, j *jobs.Row) error {
		err := s.finishRegrade(tx, e, j, next, compiled, func(late []store.Answer) ([]store.Proposal, error) {
			return s.propose(modelhost.Manner{InTransaction: true}.In(ctx), next, compiled, state, late)
		})
		if err == nil && next.Versions.Second != nil {
			// Answers that came after the preview began have not been asked about.
			_, err = s.asking.FollowUp(ctx, tx, *e, state.AppliedBy, state.Previewed)
		}
		return err
	})
}

// progress is how far a regrade has come.
type progress struct{ *jobs.RegradeState }

func (state progress) late(tx *store.Tx, examID string) ([]store.Answer, error) {
	return tx.Answers(examID, store.AnswerFilter{ChangedAfter: state.Since}, math.MaxInt32)
}

func (state progress) concerns(a store.Answer) bool {
	return slices.Contains(state.Report.Questions, a.QuestionID)
}

// toGrade gives an answer that the regrade does not concern as absent, so that nothing reads it.
func (state progress) toGrade(a store.Answer) exam.Answer {
	return exam.Answer{Student: exam.Student{ID: a.StudentID}, QuestionID: a.QuestionID, Text: a.Text, Absent: a.Absent || !state.concerns(a)}
}

// propose grades those of the answers that the regrade concerns.
func (s *Service) propose(ctx context.Context, next *papers.Paper, compiled *exam.Paper, state progress, answers []store.Answer) ([]store.Proposal, error) {
	answers = slices.DeleteFunc(slices.Clone(answers), func(a store.Answer) bool { return !state.concerns(a) })
	gradings, err := s.scores.Gradings(ctx, next, compiled, lists.Map(answers, state.toGrade))
	var proposals []store.Proposal
	for i, g := range gradings {
		g, err := state.settle(answers[i], g)
		if err != nil {
			return nil, err
		}
		// A later pass must overwrite any proposal for an earlier text.
		old, rescaled := answers[i].Grading, rescaledScore(compiled, answers[i])
		if state.Since > 0 || rescaled != nil || g.Group != old.Group || g.Status != old.Status || g.Flagged != old.Flagged ||
			!store.SameScore(g.Machine, old.Machine) || !bytes.Equal(g.Result, old.Result) {
			proposals = append(proposals, store.Proposal{Cell: answers[i].Cell, Grading: g, Rescaled: rescaled})
		}
	}
	return proposals, err
}

func (s *Service) finishRegrade(tx *store.Tx, e *store.Exam, j *jobs.Row, next *papers.Paper, compiled *exam.Paper, propose func([]store.Answer) ([]store.Proposal, error)) error {
	state := progress{j.Detail.Regrade}
	if err := s.checkMarksStand(tx, *j); err != nil {
		return err
	}
	late, err := state.late(tx, e.ID)
	if err != nil {
		return err
	}
	proposals, err := propose(late)
	if err == nil {
		err = tx.SaveProposals(j.ID, proposals)
	}
	if err == nil {
		state.Report.ChangeCounts, err = tx.CountChanges(e.ID, j.ID)
	}
	if err == nil {
		next, err = s.rescale(tx, *e, state, next, compiled)
	}
	if err != nil {
		return err
	}
	err = tx.ApplyProposals(*e, j.ID, scores.Cause{At: s.db.Now(), By: state.AppliedBy, Reason: scores.Regraded, Note: j.ID})
	if err == nil && state.Report.Changed > 0 {
		_, err = tx.DeleteDocument(e.ID, marking.SampleName)
	}
	e.PinnedID, j.State = next.ID, jobs.Done
	return cmp.Or(err, tx.SaveExam(*e))
}

var notReady = refusal.New(refusal.Conflict, "preview_not_ready", "the job is not a preview that is ready; its state is %s", "这次预览当前不可用%.0s，请重新预览")
