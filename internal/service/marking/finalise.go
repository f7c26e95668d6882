package marking

import (
	"cmp"
	"context"
	"time"

	"zhubi/internal/service/access"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Waivers are the checks that a teacher chooses to finalise without. Unscored and incomplete answers cannot be waived.
type Waivers struct {
	Sample     bool `json:"skip_sample,omitempty" doc:"Finalise without checking the whole sample."`
	Unreviewed bool `json:"accept_unreviewed,omitempty" doc:"Keep the machine's scores for the answers that need review."`
	Assigned   bool `json:"skip_assigned,omitempty" doc:"Keep the machine's scores for the answers that assigned markers have not begun on."`
	Edits      bool `json:"ignore_edits,omitempty" doc:"Keep the scores although edited questions have not been regraded."`
}

// Finalise locks the answers, marks and paper, and takes the draft label off exports.
func (s *Service) Finalise(ctx context.Context, a access.Actor, examID string, waive Waivers) (exams.Exam, error) {
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (exams.Exam, error) {
		e.FinalisedAt, e.FinalisedBy = s.db.Now(), a.Signature()
		state, err := s.exams.Describe(tx, *e)
		sample, sampleErr := s.sample(tx, *e)
		pinned, paperErr := s.papers.Get(tx, e.PinnedID)
		if err := cmp.Or(err, sampleErr, paperErr, jobs.CheckIdle(tx, e.ID)); err != nil {
			return exams.Exam{}, err
		}
		switch err := checkRounds(tx, *e, pinned, waive); {
		case err != nil:
			return exams.Exam{}, err
		case state.Tally.Unscored > 0:
			return exams.Exam{}, stillUnscored.With(state.Tally.Unscored)
		case state.Tally.ToReview > 0 && !waive.Unreviewed:
			return exams.Exam{}, stillUnreviewed.With(state.Tally.ToReview)
		case len(state.Pending.Edited) > 0 && !waive.Edits:
			return exams.Exam{}, editsPending.With()
		}
		if err := checkComplete(tx, e.ID); err != nil {
			return exams.Exam{}, err
		}
		if !waive.Sample && (len(sample.Answers) == 0 || sample.Checked < len(sample.Answers)) {
			// With nothing to draw from, there is nothing to check.
			if left, err := tx.Draw(e.ID, 1); err != nil || len(left) > 0 {
				return exams.Exam{}, cmp.Or(err, sampleUnchecked.With())
			}
		}
		return state, cmp.Or(s.jobs.CancelAll(tx, e.ID, jobs.RegradeJob, access.Finalised), tx.DeleteUnusedPapers(*e), tx.SaveExam(*e))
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
				return cmp.Or(err, stillIncomplete.With(answer.QuestionID))
			}
		}
		filter.After = answers[len(answers)-1].Cell
	}
}

// Reopen unlocks a finalised exam. Only its owner may.
func (s *Service) Reopen(ctx context.Context, a access.Actor, examID string) (exams.Exam, error) {
	return access.LockExam(ctx, s.db, a, examID, access.Owns, func(tx *store.Tx, e *store.Exam) (exams.Exam, error) {
		e.FinalisedAt, e.FinalisedBy = time.Time{}, ""
		if err := tx.SaveExam(*e); err != nil {
			return exams.Exam{}, err
		}
		return s.exams.Describe(tx, *e)
	})
}

var (
	stillUnscored   = refusal.New(refusal.Conflict, "unscored_answers", "%d answers have no score; mark them first", "还有 %d 份作答没有分数，请先人工评分")
	stillIncomplete = refusal.New(refusal.Conflict, "incomplete_answers", "question %q has a part that only a person can mark; mark its answers first", "第 %s 题有小题无法自动评分，请先人工评阅该题待复核的作答")
	stillUnreviewed = refusal.New(refusal.Conflict, "unreviewed_answers", "%d answers need review; mark them, or accept them unreviewed", "还有 %d 份作答需要复核，请先复核，或确认直接采用自动评分")
	editsPending    = refusal.New(refusal.Conflict, "edits_pending", "questions were edited after grading; regrade, or choose to ignore the edits", "题目修改后尚未重新评分，请先重新评分，或确认忽略这些修改")
	sampleUnchecked = refusal.New(refusal.Conflict, "sample_unchecked", "draw the random sample and mark its answers, or choose to skip it", "请先完成随机抽查，或确认跳过抽查")
)
