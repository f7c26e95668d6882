package service

import (
	"context"
	"errors"
	"math"
	"time"

	"zhubi/grader"
	"zhubi/internal/store"
)

const (
	// SampleSize is how many unflagged answers are offered for checking before an exam is finalised.
	SampleSize = 20
	sampleName = "sample"
)

// Sample is a random draw from the automatic scores that nobody was asked to review. Marking an answer checks it.
type Sample struct {
	Drawn       bool    `json:"drawn"`
	Answers     []Score `json:"answers"`
	Checked     int     `json:"checked"`
	LargeErrors int     `json:"large_errors" doc:"Checked answers whose mark is more than three tenths of full marks from the machine's score."`
}

// DrawSample draws the sample, unless there is one. A regrade that changes scores discards it.
func (s *Service) DrawSample(ctx context.Context, a Actor, examID string) (Sample, error) {
	return writeExam(ctx, s, a, examID, CanEdit, func(tx *store.Tx, e *store.Exam) (Sample, error) {
		if sample, err := s.sample(tx, *e); err != nil || len(sample.Answers) > 0 {
			return sample, err
		}
		drawn, err := tx.Draw(e.ID, SampleSize)
		if err == nil {
			err = tx.SaveDocument(e.ID, sampleName, drawn, time.Time{})
		}
		if err != nil {
			return Sample{}, err
		}
		return s.sample(tx, *e)
	})
}

// Sample reads the sample, which is empty until it is drawn.
func (s *Service) Sample(ctx context.Context, a Actor, examID string) (Sample, error) {
	return readExam(ctx, s, a, examID, CanView, s.sample)
}

func (s *Service) sample(tx *store.Tx, e store.Exam) (Sample, error) {
	sample := Sample{Answers: []Score{}}
	var drawn []store.Point
	err := tx.Document(e.ID, sampleName, &drawn)
	if errors.Is(err, store.ErrNotFound) {
		return sample, nil
	}
	pinned, paperErr := s.paper(tx, e.PinnedID)
	stored, answersErr := tx.AnswersAt(e.ID, mapped(drawn, func(p store.Point) Cell { return p.Cell }))
	if err := firstError(err, paperErr, answersErr); err != nil {
		return sample, err
	}
	sample.Drawn = true
	for _, point := range drawn {
		answer := stored[point.Cell]
		score, err := pinned.scoreOf(answer)
		if err != nil {
			return sample, err
		}
		if sample.Answers = append(sample.Answers, score); answer.Mark != nil {
			if sample.Checked++; math.Abs(*answer.Mark-*point.Score) > grader.LargeError*score.MaxScore+1e-9 {
				sample.LargeErrors++
			}
		}
	}
	return sample, nil
}

// Waivers are the checks that a teacher chooses to finalise without. Unscored and incomplete answers cannot be waived.
type Waivers struct {
	Sample     bool `json:"skip_sample,omitempty" doc:"Finalise without checking the whole sample."`
	Unreviewed bool `json:"accept_unreviewed,omitempty" doc:"Keep the machine's scores for the answers that need review."`
	Edits      bool `json:"ignore_edits,omitempty" doc:"Keep the scores although edited questions have not been regraded."`
}

// Finalise locks the answers, marks and paper, and takes the draft label off exports.
func (s *Service) Finalise(ctx context.Context, a Actor, examID string, waive Waivers) (Exam, error) {
	return writeExam(ctx, s, a, examID, CanEdit, func(tx *store.Tx, e *store.Exam) (Exam, error) {
		e.FinalisedAt, e.FinalisedBy = s.now(), a.signature()
		state, err := s.describeExam(tx, *e)
		sample, sampleErr := s.sample(tx, *e)
		switch err := firstError(err, sampleErr, checkIdle(tx, e.ID)); {
		case err != nil:
			return Exam{}, err
		case state.Tally.Unscored > 0:
			return Exam{}, stillUnscored.with(state.Tally.Unscored)
		case state.Tally.ToReview > 0 && !waive.Unreviewed:
			return Exam{}, stillUnreviewed.with(state.Tally.ToReview)
		case len(state.Pending.Edited) > 0 && !waive.Edits:
			return Exam{}, editsPending.with()
		}
		if err := checkComplete(tx, e.ID); err != nil {
			return Exam{}, err
		}
		if !waive.Sample && (len(sample.Answers) == 0 || sample.Checked < len(sample.Answers)) {
			// With nothing to draw from, there is nothing to check.
			if left, err := tx.Draw(e.ID, 1); err != nil || len(left) > 0 {
				return Exam{}, firstError(err, sampleUnchecked.with())
			}
		}
		return state, firstError(s.cancelJobs(tx, e.ID, RegradeJob, finalised), tx.DeleteUnusedPapers(*e), tx.SaveExam(*e))
	})
}

// answersAtOnce bounds the explanations in memory while an exam is looked through.
const answersAtOnce = 1000

// checkComplete refuses while some answer's score leaves out a part that nobody has marked.
func checkComplete(tx *store.Tx, examID string) error {
	for filter := (store.AnswerFilter{ToReview: true}); ; {
		answers, err := tx.Answers(examID, filter, answersAtOnce)
		if err != nil || len(answers) == 0 {
			return err
		}
		for _, answer := range answers {
			if e, err := answer.Explanation(); err != nil || e.Incomplete() {
				return firstError(err, stillIncomplete.with(answer.QuestionID))
			}
		}
		filter.After = answers[len(answers)-1].Cell
	}
}

// Reopen unlocks a finalised exam. Only its owner may.
func (s *Service) Reopen(ctx context.Context, a Actor, examID string) (Exam, error) {
	return lockExam(ctx, s, a, examID, Owns, func(tx *store.Tx, e *store.Exam) (Exam, error) {
		e.FinalisedAt, e.FinalisedBy = time.Time{}, ""
		if err := tx.SaveExam(*e); err != nil {
			return Exam{}, err
		}
		return s.describeExam(tx, *e)
	})
}

var (
	stillUnscored   = refusal{Conflict, "unscored_answers", "%d answers have no score; mark them first", "还有 %d 份作答没有分数，请先人工评分"}
	stillIncomplete = refusal{Conflict, "incomplete_answers", "question %q has a part that only a person can mark; mark its answers first", "第 %s 题有小题无法自动评分，请先人工评阅该题待复核的作答"}
	stillUnreviewed = refusal{Conflict, "unreviewed_answers", "%d answers need review; mark them, or accept them unreviewed", "还有 %d 份作答需要复核，请先复核，或确认直接采用自动评分"}
	editsPending    = refusal{Conflict, "edits_pending", "questions were edited after grading; regrade, or choose to ignore the edits", "题目修改后尚未重新评分，请先重新评分，或确认忽略这些修改"}
	sampleUnchecked = refusal{Conflict, "sample_unchecked", "draw the random sample and mark its answers, or choose to skip it", "请先完成随机抽查，或确认跳过抽查"}
)
