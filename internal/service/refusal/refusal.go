// Package refusal gives every error a class, a stable code and a message in English and Chinese.
package refusal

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
	if store.IsFull(err) {
		e := diskFull.After(time.Minute)
		e.Hidden = true
		return e
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) || store.IsTransient(err) {
		e := ErrBusy()
		e.Hidden = !errors.Is(err, context.Canceled)
		return e
	}
	e := Failure.After(0)
	e.Hidden = true
	return e
}

// ErrBusy asks the caller to come back shortly.
func ErrBusy() *Error { return Busy.After(time.Second) }

// Kind is one way in which the service says no.
type Kind struct {
	class Class
	problem.Kind
}

// New takes the wording as fmt formats over the same arguments.
func New(class Class, code, english, chinese string) Kind {
	return Kind{class, problem.NewKind(code, english, chinese)}
}

// With returns the refusal as an [*Error].
func (r Kind) With(args ...any) error { return r.After(0, args...) }

// Problem returns the refusal as a warning.
func (r Kind) Problem(args ...any) problem.Problem { return r.At(problem.Place{}, args...) }

// After is With for a refusal that says when to try again.
func (r Kind) After(wait time.Duration, args ...any) *Error {
	return &Error{Class: r.class, Problem: r.Problem(args...), RetryAfter: wait}
}

// IfMissing turns the store's ErrNotFound into the refusal.
func (r Kind) IfMissing(err error, args ...any) error {
	if errors.Is(err, store.ErrNotFound) {
		return r.With(args...)
	}
	return err
}

var (
	Failure  = New(Internal, "internal", "the server failed; its log has the cause", "服务器出错，原因见服务器日志")
	Busy     = New(Unavailable, "busy", "the server is busy; try again shortly", "服务器繁忙，请稍后再试")
	diskFull = New(Unavailable, "disk_full", "the server's disk is full or cannot be written, so this was not saved; its administrator must make room", "服务器磁盘已满或无法写入，本次操作没有保存，请联系管理员清理磁盘")

	BadCursor = New(Invalid, "bad_cursor", "the cursor is not one that this list gave", "分页位置无效，请回到第一页")
)
