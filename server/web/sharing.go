package web

import (
	"context"

	"zhubi/internal/service/access"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/paging"
)

// sharer keeps the shares of exams, or of courses.
type sharer interface {
	Shares(ctx context.Context, a access.Actor, id string, page paging.Page) (paging.List[exams.Share], error)
	Share(ctx context.Context, a access.Actor, id, userName string, given access.Access) error
}

// sharing is what the template "shares" shows of an exam or a course.
type sharing struct {
	Shares []exams.Share
	// Action takes the forms, which only an owner gets.
	Action string
	Owns   bool
	// Thing is 这场考试 or 这门课程, and Editing says what a colleague with edit access does there.
	Thing, Editing string
	// TakesAnswers offers an access that only submits them.
	TakesAnswers bool
}

func (v *visit) shares(of sharer, id string) ([]exams.Share, error) {
	return paging.All(func(p paging.Page) (paging.List[exams.Share], error) { return of.Shares(v.ctx, v.actor, id, p) })
}

func (v *visit) share(of sharer, id, back string) error {
	return v.done(of.Share(v.ctx, v.actor, id, v.field("user"), access.Access(v.field("access"))), back, "共享设置已保存。")
}
