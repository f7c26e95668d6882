package asking

import (
	"context"
	"errors"
	"slices"
	"time"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// Work is the answers that a job puts to the model before it grades any.
type Work struct {
	Paper *papers.Paper
	Total int
	// Next returns the answers that follow those gone through, and none at the end.
	Next func(tx *store.Tx, state jobs.AskingState) ([]exam.Answer, error)
	// Essential fails the job when the settings or the account are at fault. Otherwise it goes on with local scores.
	Essential bool
}

// readAtOnce bounds the stored answers that one step looks through.
const readAtOnce = 200

// Stored is a [Work.Next] over the stored answers whose version is above since. Only the chosen ones are sent.
func Stored(examID string, since int64, chosen func(store.Answer) bool) func(*store.Tx, jobs.AskingState) ([]exam.Answer, error) {
	return func(tx *store.Tx, state jobs.AskingState) ([]exam.Answer, error) {
		stored, err := tx.Answers(examID, store.AnswerFilter{ChangedAfter: since, After: state.After}, readAtOnce)
		return lists.Map(stored, func(a store.Answer) exam.Answer {
			answer := AnswerOf(a)
			if !chosen(a) {
				answer.Absent, answer.TeacherScore = true, nil
			}
			return answer
		}), err
	}
}

// AnswerOf keeps the student's name and class, which are needed to hide them in the text.
func AnswerOf(a store.Answer) exam.Answer {
	return exam.Answer{Student: exam.Student{ID: a.StudentID, Name: a.Name, Class: a.Class}, QuestionID: a.QuestionID, Text: a.Text, Absent: a.Absent, TeacherScore: a.Mark}
}

// Step asks about some of the answers, as a step of the job. Once nothing is left to ask, it does nothing and says so.
func (s *Service) Step(ctx context.Context, j *jobs.Row, work Work) (over bool, err error) {
	switch state := j.Detail.Asking; {
	case work.Paper.Versions.Second == nil && !j.Detail.IsAsking():
		return true, nil
	case state == nil || state.PaperID != work.Paper.ID:
		return false, s.jobs.Commit(ctx, j, 0, func(_ *store.Tx, _ *store.Exam, next *jobs.Row) error {
			begin(next, work)
			return nil
		})
	case !state.Report.Asking:
		return true, nil
	}
	err = s.askSome(ctx, j, work)
	if errors.Is(err, context.DeadlineExceeded) {
		// A slow model has outlasted the turn. What it said is kept.
		err = modelhost.ErrStillReading
	}
	return false, err
}

// begin starts from the first answer, and keeps the counts of any earlier pass.
func begin(j *jobs.Row, work Work) {
	report := jobs.AskingReport{Warnings: []refusal.Notice{}}
	if j.Detail.Asking != nil {
		report = j.Detail.Asking.Report
	}
	report.Asking, report.Answers = work.Paper.Versions.Second != nil, jobs.Progress{Total: work.Total}
	j.Detail.Asking = &jobs.AskingState{Report: report, PaperID: work.Paper.ID, Pace: jobs.Pace{Total: work.Total}}
}

func (s *Service) askSome(ctx context.Context, j *jobs.Row, work Work) error {
	began, state := time.Now(), *j.Detail.Asking
	answers, err := work.Next(s.db.Peek(ctx), state)
	if err != nil {
		return err
	}
	r, err := s.newRun(ctx, j, work.Paper)
	if err != nil {
		return err
	}
	var open []exam.Answer
	taken, portion := 0, r.portion()
	for ; taken < len(answers) && len(open) < portion; taken++ {
		a := answers[taken]
		if m := r.seconded.Marker(a.QuestionID); m != nil && m.Brief() != nil && !a.Absent && !grader.IsBlank(a.Text) && !slices.Contains(state.Untried, a.QuestionID) {
			open = append(open, a)
		}
	}
	if open, err = r.seconded.WantingOpinions(ctx, open); err != nil {
		return err
	}
	if fit := fitting(open, portion, r.awaitsTrial); fit < len(open) {
		taken = slices.IndexFunc(answers, func(a exam.Answer) bool { return scores.CellOf(a) == scores.CellOf(open[fit]) })
		open = open[:fit]
	}
	err = r.ask(ctx, open)
	if err != nil && (work.Essential || !isSettingsFault(err)) {
		return err
	} else if err != nil {
		r.stopped = err
	}
	tried, err := s.papers.CompileUnmarked(ctx, work.Paper)
	if err != nil {
		return err
	}
	return s.jobs.Commit(ctx, j, 0, func(tx *store.Tx, _ *store.Exam, next *jobs.Row) error {
		state := next.Detail.Asking
		state.UnderWay = nil
		for _, a := range open {
			if tried.Marker(a.QuestionID).Trial().State != grader.TrialPassed && !slices.Contains(state.Untried, a.QuestionID) {
				state.Untried = append(state.Untried, a.QuestionID)
			}
		}
		if state.Pace.Advance(taken, began); taken > 0 {
			state.After, state.Report.Answers.Done = scores.CellOf(answers[taken-1]), min(state.Pace.Done, work.Total)
		}
		if r.stopped != nil {
			warn(&state.Report, r.stopped)
		} else if r.tally.LastError != nil {
			warn(&state.Report, r.tally.LastError)
		}
		if taken == 0 || r.stopped != nil {
			state.Report.Asking = false
			for _, q := range work.Paper.Questions {
				if trouble, found := exam.TrialProblem(q.ID, tried.Marker(q.ID).Trial()); found {
					state.Report.Warnings = addOnce(state.Report.Warnings, *refusal.NoticeOf(trouble), sameNotice)
				}
			}
		}
		return r.account(tx, next, r.tally, 0)
	})
}

// warn keeps one warning of each kind, since a server may word every failure differently.
func warn(report *jobs.AskingReport, err error) {
	report.Warnings = addOnce(report.Warnings, *refusal.NoticeOf(err), func(a, b refusal.Notice) bool { return a.Code == b.Code })
}

func sameNotice(a, b refusal.Notice) bool { return a == b }

func addOnce(notices []refusal.Notice, notice refusal.Notice, same func(a, b refusal.Notice) bool) []refusal.Notice {
	if slices.ContainsFunc(notices, func(n refusal.Notice) bool { return same(n, notice) }) {
		return notices
	}
	return append(notices, notice)
}
