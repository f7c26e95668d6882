package service

import (
	"bytes"
	"context"
	"math"
	"slices"
	"time"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/store"
)

// RegradeReport says what a regrade would change, or has changed. The counts are filled once the preview is ready.
type RegradeReport struct {
	store.ChangeCounts
	Questions []string `json:"questions" doc:"The questions that are graded again."`
	From      Versions `json:"from"`
	To        Versions `json:"to"`
	Applying  bool     `json:"applying" doc:"Someone has asked for the preview to be applied."`
}

// A regrade passes over the answers once for its preview. Applying passes over those that have changed since, and then,
// in one transaction, grades the last few and puts every result in place. The new paper has the job's id.
type regradeState struct {
	Report RegradeReport
	// A pass takes the answers whose version is above Since, from After on. Began is the exam's clock at its start.
	Since, Began int64
	After        Cell
	// Caught is set when only the last transaction is left.
	Caught    bool
	AppliedBy string
}

// ScoreChange is a score before and after a regrade.
type ScoreChange = store.ScoreChange

// PreviewRegrade starts grading again with the paper as edited, the latest dictionaries and all the marks so far.
// No score changes until [Service.ApplyRegrade]. A later edit or preview cancels this one.
func (s *Service) PreviewRegrade(ctx context.Context, a Actor, examID string) (Job, error) {
	return writeExam(ctx, s, a, examID, CanEdit, func(tx *store.Tx, e *store.Exam) (Job, error) {
		draft, pinned, err := s.papersOf(tx, *e)
		if err != nil {
			return Job{}, err
		}
		tallies, err := tx.Tallies(e.ID)
		versions, versionsErr := s.resolve(tx, draft.Settings)
		if err := firstError(err, versionsErr, checkIdle(tx, e.ID)); err != nil {
			return Job{}, err
		}
		j := s.newJob(a, e.ID, RegradeJob, summarise(*e, tallies).Tally.Answers)
		next := &paper{ID: j.ID, Questions: draft.Questions, Versions: versions, Examples: map[string][]grader.Mark{}}
		report := RegradeReport{Questions: []string{}, From: pinned.Versions, To: versions}
		for i, q := range draft.Questions {
			marked, err := markedAnswers(tx, e.ID, q.ID)
			if err := firstError(err, checkMarksFit(tx, e.ID, q)); err != nil {
				return Job{}, err
			}
			next.Examples[q.ID] = mapped(marked, markOf)
			if fingerprint(versions) != fingerprint(pinned.Versions) || q.scoring() != pinned.Questions[i].scoring() || !slices.Equal(next.Examples[q.ID], pinned.Examples[q.ID]) {
				report.Questions = append(report.Questions, q.ID)
			}
		}
		j.Detail.Regrade, j.Detail.Pace.Total = &regradeState{Report: report, Began: e.Clock}, j.Total
		if err := firstError(s.cancelJobs(tx, e.ID, RegradeJob, superseded), tx.DeleteUnusedPapers(*e), next.add(tx, e.ID)); err != nil {
			return Job{}, err
		}
		return s.start(ctx, tx, j)
	})
}

// RegradeChanges lists the scores that a ready preview would change.
func (s *Service) RegradeChanges(ctx context.Context, a Actor, examID, jobID string, page Page) (List[ScoreChange], error) {
	return readExam(ctx, s, a, examID, CanView, func(tx *store.Tx, e store.Exam) (List[ScoreChange], error) {
		if _, err := readyRegrade(tx, e.ID, jobID); err != nil {
			return List[ScoreChange]{}, err
		}
		return pageAfter(page, func(c ScoreChange) Cell { return c.Cell }, func(after Cell, limit int) ([]ScoreChange, error) {
			return tx.ScoreChanges(e.ID, jobID, after, limit)
		})
	})
}

func readyRegrade(tx *store.Tx, examID, jobID string) (job, error) {
	j, err := jobOf(tx, examID, jobID)
	if err == nil && j.State != Ready {
		err = notReady.with(j.State)
	}
	return j, err
}

// ApplyRegrade starts putting a ready preview in place, all at once. Answers that arrived since are graded likewise.
// Teachers' marks stay, and the old scores go into the history.
func (s *Service) ApplyRegrade(ctx context.Context, a Actor, examID, jobID string) (Job, error) {
	return writeExam(ctx, s, a, examID, CanEdit, func(tx *store.Tx, e *store.Exam) (Job, error) {
		j, err := readyRegrade(tx, e.ID, jobID)
		if err != nil {
			return Job{}, err
		}
		state := j.Detail.Regrade
		state.Report.Applying, state.AppliedBy, state.Since, state.Began = true, a.signature(), state.Began, e.Clock
		return s.start(ctx, tx, j)
	})
}

func (s *Service) regradeStep(ctx context.Context, j *job) error {
	state := j.Detail.Regrade
	var next *paper
	err := s.db.Read(ctx, func(tx *store.Tx) (err error) { next, err = s.paper(tx, j.ID); return err })
	if err != nil {
		return err
	}
	compiled, err := s.learnStep(ctx, j, next)
	if compiled == nil {
		return err
	}
	if state.Caught {
		return s.lastRegradeStep(ctx, j, next, compiled)
	}
	began := time.Now()
	answers, err := s.db.Peek(ctx).Answers(j.ExamID, store.AnswerFilter{ChangedAfter: state.Since, After: state.After}, chunkSize)
	if err != nil {
		return err
	}
	read, err := s.readAhead(ctx, next, compiled, mapped(answers, state.toGrade))
	if err != nil {
		return err
	}
	proposals, err := s.propose(ctx, next, compiled, *state, answers[:read])
	if err != nil {
		return err
	}
	return s.commit(ctx, j, 0, func(tx *store.Tx, e *store.Exam, j *job) error {
		state := j.Detail.Regrade
		err := tx.SaveProposals(j.ID, proposals)
		j.Detail.Pace.advance(read, began)
		switch {
		case len(answers) == chunkSize || read < len(answers):
			state.After, j.Done = answers[read-1].Cell, min(j.Done+read, j.Total)
		case state.Report.Applying:
			state.After, state.Since, state.Caught = Cell{}, state.Began, true
		case err == nil:
			state.After, j.Done, j.State = Cell{}, j.Total, Ready
			state.Report.ChangeCounts, err = tx.CountChanges(e.ID, j.ID)
		}
		return err
	})
}

// lastRegradeStep has the model read the late answers before the transaction. If more come meanwhile, it is tried again.
func (s *Service) lastRegradeStep(ctx context.Context, j *job, next *paper, compiled *exam.Paper) error {
	state := j.Detail.Regrade
	if next.Versions.Meaning != "" {
		late, err := state.late(s.db.Peek(ctx), j.ExamID)
		if err == nil {
			err = s.readAll(ctx, next, compiled, mapped(late, state.toGrade))
		}
		if err != nil {
			return err
		}
	}
	return s.commit(ctx, j, 1, func(tx *store.Tx, e *store.Exam, j *job) error {
		return s.finishRegrade(tx, e, j, next, func(late []store.Answer) ([]store.Proposal, error) {
			return s.propose(manner{inTransaction: true}.in(ctx), next, compiled, *state, late)
		})
	})
}

func (state regradeState) late(tx *store.Tx, examID string) ([]store.Answer, error) {
	return tx.Answers(examID, store.AnswerFilter{ChangedAfter: state.Since}, math.MaxInt32)
}

func (state regradeState) concerns(a store.Answer) bool {
	return slices.Contains(state.Report.Questions, a.QuestionID)
}

// toGrade gives an answer that the regrade does not concern as absent, so that nothing reads it.
func (state regradeState) toGrade(a store.Answer) exam.Answer {
	return exam.Answer{Student: exam.Student{ID: a.StudentID}, QuestionID: a.QuestionID, Text: a.Text, Absent: a.Absent || !state.concerns(a)}
}

// propose grades those of the answers that the regrade concerns.
func (s *Service) propose(ctx context.Context, next *paper, compiled *exam.Paper, state regradeState, answers []store.Answer) ([]store.Proposal, error) {
	answers = slices.DeleteFunc(slices.Clone(answers), func(a store.Answer) bool { return !state.concerns(a) })
	gradings, err := s.gradings(ctx, next, compiled, mapped(answers, state.toGrade))
	var proposals []store.Proposal
	for i, g := range gradings {
		// A later pass must overwrite any proposal for an earlier text.
		old := answers[i].Grading
		if state.Since > 0 || g.Group != old.Group || g.Status != old.Status || !sameScore(g.Machine, old.Machine) || !bytes.Equal(g.Result, old.Result) {
			proposals = append(proposals, store.Proposal{Cell: answers[i].Cell, Grading: g})
		}
	}
	return proposals, err
}

func (s *Service) finishRegrade(tx *store.Tx, e *store.Exam, j *job, next *paper, propose func([]store.Answer) ([]store.Proposal, error)) error {
	state := j.Detail.Regrade
	for _, q := range next.Questions {
		if err := checkMarksFit(tx, e.ID, q); err != nil {
			return err
		}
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
		err = tx.ApplyProposals(*e, j.ID, Cause{At: s.now(), By: state.AppliedBy, Reason: Regraded, Note: j.ID})
	}
	if err == nil && state.Report.Changed > 0 {
		_, err = tx.DeleteDocument(e.ID, sampleName)
	}
	e.PinnedID, j.State = next.ID, Done
	return firstError(err, tx.SaveExam(*e))
}

var notReady = refusal{Conflict, "preview_not_ready", "the job is not a preview that is ready; its state is %s", "该预览当前不可用（状态：%s），请重新预览"}
