package service

import (
	"context"
	"errors"
	"time"

	"zhubi/internal/problem"
	"zhubi/internal/store"
)

// Class is the broad kind of an error, from which an interface takes its status.
type Class int

// The classes.
const (
	Internal Class = iota
	Invalid
	Unauthenticated
	Forbidden
	NotFound
	Conflict
	TooLarge
	TooMany
	Unavailable
)

// Error is a refusal that is fit to show.
type Error struct {
	Class Class
	problem.Problem
	// RetryAfter is set for TooMany and Unavailable.
	RetryAfter time.Duration
	// Hidden says that the message leaves out the cause, so that the original error should be logged.
	Hidden bool
}

// Explain classifies any error from this package.
func Explain(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	if problem, ok := errors.AsType[problem.Problem](err); ok {
		return &Error{Class: Invalid, Problem: problem}
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) || store.IsTransient(err) {
		e := ErrBusy()
		e.Hidden = !errors.Is(err, context.Canceled)
		return e
	}
	e := internal.with()
	e.Hidden = true
	return e
}

// ErrBusy asks the caller to come back shortly.
func ErrBusy() *Error {
	e := busy.with()
	e.RetryAfter = time.Second
	return e
}

// Notice is a problem or a warning as data.
type Notice struct {
	Code    string `json:"code"`
	Message string `json:"message"`
	Chinese string `json:"message_zh"`
	Row     int    `json:"row,omitempty"`
	Column  string `json:"column,omitempty"`
}

// NoticeOf puts an error into words.
func NoticeOf(err error) *Notice {
	p := Explain(err).Problem
	return &Notice{p.Code, p.Message(problem.English), p.Message(problem.Chinese), p.Row, p.Column}
}

func notices(problems []problem.Problem) []Notice {
	list := make([]Notice, len(problems))
	for i, problem := range problems {
		list[i] = *NoticeOf(problem)
	}
	return list
}

// refusal is one way in which the service says no.
type refusal struct {
	class                  Class
	code, english, chinese string
}

func (r refusal) with(args ...any) *Error {
	kind := problem.Kind{Code: r.code, Wording: problem.Wording{English: r.english, Chinese: r.chinese}}
	return &Error{Class: r.class, Problem: kind.At(problem.Place{}, args...)}
}

// ifMissing turns the store's ErrNotFound into the refusal.
func (r refusal) ifMissing(err error, args ...any) error {
	if errors.Is(err, store.ErrNotFound) {
		return r.with(args...)
	}
	return err
}

var (
	internal = refusal{Internal, "internal", "the server failed; its log has the cause", "服务器出错，原因见服务器日志"}
	busy     = refusal{Unavailable, "busy", "the server is busy; try again shortly", "服务器繁忙，请稍后再试"}

	missingField = refusal{Invalid, "missing_field", "%s is required", "请填写 %s"}
	badName      = refusal{Invalid, "bad_name", "%s must be plain text of at most %d characters", "%s 必须是不超过 %d 字的普通文字"}
	badChoice    = refusal{Invalid, "bad_choice", "%s must be one of: %s", "%s 只能是：%s"}
	badCursor    = refusal{Invalid, "bad_cursor", "the cursor is not one that this list gave", "分页位置无效，请回到第一页"}
	tooMany      = refusal{TooLarge, "too_many", "at most %[2]d %[1]s are allowed; send fewer at a time", "数量超过上限 %[2]d（%[1]s），请分批提交"}
	tooLong      = refusal{TooLarge, "too_long", "%s may have at most %d characters", "%s 最多 %d 字"}
	tooLarge     = refusal{TooLarge, "too_large", "%s may have at most %d MiB", "%s 最大 %d MiB"}
)
