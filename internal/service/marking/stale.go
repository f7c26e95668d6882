package marking

import (
	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// Stale words one way in which an answer has changed since a teacher read it.
func Stale(english, chinese string) refusal.Kind {
	return refusal.New(refusal.Conflict, "version_conflict", english, chinese)
}

// What has changed, in words that name no student.
var (
	Rewritten     = Stale("the answer's text has been replaced", "这份作答的内容已被替换")
	MarkedSince   = Stale("%s has since given it %s", "%s 刚把这份作答评为 %s 分")
	UnmarkedSince = Stale("%s has since taken its mark away", "%s 刚取消了这份作答的评分")
	regradedSince = Stale("a regrade has since changed it, and its score is now %s", "这份作答刚被重新评分，现在是 %s 分")
	changedSince  = Stale("%s has since changed it", "%s 刚修改过这份作答")

	markConflict  = Stale("student %q, question %q: %s; read it again", "学生 %s 第 %s 题：%s，请刷新后再评")
	groupConflict = Stale("the group has changed since that version; read it again", "这组作答已有变动，请刷新后再评")
)

// Present is an answer as it is now.
type Present struct {
	scores.Cell
	Version int64 `json:"version"`
	scores.State
}

// StaleError refuses a mark that was made without seeing the answer as it is now.
type StaleError struct {
	error
	Present Present
}

// Unwrap returns the refusal.
func (e StaleError) Unwrap() error { return e.error }

// stale says what has become of an answer since it was read.
func stale(now store.Answer) error {
	state := scores.StateOf(now)
	what := WhatChanged(now.Cause, state.Score, now.Teacher)
	wording := problem.Wording{English: what.Message(problem.English), Chinese: what.Message(problem.Chinese)}
	return StaleError{markConflict.With(now.StudentID, now.QuestionID, wording), Present{now.Cell, now.Version, state}}
}

// WhatChanged words an answer's latest change. Teacher is empty if its score is the machine's.
func WhatChanged(cause scores.Cause, score *float64, teacher string) problem.Problem {
	switch {
	case cause.Reason == scores.Resubmitted:
		return Rewritten.Problem()
	case cause.Reason == scores.Regraded && score != nil:
		return regradedSince.Problem(exam.FormatMarks(*score))
	case teacher != "":
		return MarkedSince.Problem(teacher, exam.FormatMarks(*score))
	case cause.Reason == scores.Unmarked, cause.Reason == scores.Undone:
		return UnmarkedSince.Problem(cause.By)
	}
	return changedSince.Problem(cause.By)
}
