package api

import (
	"context"
	"net/http"

	"zhubi/internal/service/access"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/publishing"
)

type publishInput struct {
	publishing.Terms
	publishing.LinkRequest
}

// InAppeal is the path of an appeal.
type InAppeal struct {
	InExam
	Appeal string `path:"appeal"`
}

func (r *routes) publishing() {
	const tag, publication = "Giving back", "/exams/{exam}/publication"
	handle(r, route{id: "publish", method: http.MethodPost, path: publication, tag: tag, status: http.StatusCreated, summary: "Publish the results, with a private link for each student"},
		func(ctx context.Context, a access.Actor, in *examBody[*publishInput]) (publishing.IssuedLinks, error) {
			body := orZero(in.Body)
			return r.service.Publishing.Publish(ctx, a, in.Exam, body.Terms, body.LinkRequest)
		})
	handle(r, route{id: "get-publication", method: http.MethodGet, path: publication, tag: tag, summary: "Read the terms, and count links and appeals"},
		func(ctx context.Context, a access.Actor, in *InExam) (publishing.Status, error) {
			return r.service.Publishing.Status(ctx, a, in.Exam)
		})
	handle(r, route{id: "change-publication", method: http.MethodPatch, path: publication, tag: tag, summary: "Show or hide references, or move the deadlines"},
		func(ctx context.Context, a access.Actor, in *examBody[publishing.Terms]) (publishing.Status, error) {
			return r.service.Publishing.Change(ctx, a, in.Exam, in.Body)
		})
	handleEmpty(r, route{id: "withdraw-publication", method: http.MethodDelete, path: publication, tag: tag, summary: "End every link"},
		func(ctx context.Context, a access.Actor, in *InExam) error {
			return r.service.Publishing.Withdraw(ctx, a, in.Exam)
		})
	handle(r, route{id: "issue-result-links", method: http.MethodPost, path: publication + "/links", tag: tag, status: http.StatusCreated, summary: "Give more links, or replace some"},
		func(ctx context.Context, a access.Actor, in *examBody[*publishing.LinkRequest]) (publishing.IssuedLinks, error) {
			return r.service.Publishing.IssueLinks(ctx, a, in.Exam, orZero(in.Body))
		})
	handle(r, route{id: "list-result-links", method: http.MethodGet, path: publication + "/links", tag: tag, summary: "List who has a link, and who has opened it"},
		func(ctx context.Context, a access.Actor, in *examPage) (paging.List[publishing.Link], error) {
			return r.service.Publishing.Links(ctx, a, in.Exam, "", in.Page)
		})
	handleEmpty(r, route{id: "revoke-result-link", method: http.MethodDelete, path: publication + "/links/{student}", tag: tag, summary: "End one student's link"},
		func(ctx context.Context, a access.Actor, in *InStudent) error {
			return r.service.Publishing.RevokeLink(ctx, a, in.Exam, in.Student)
		})
	handle(r, route{id: "get-result", method: http.MethodGet, path: "/exams/{exam}/students/{student}/result", tag: tag, summary: "Read what a student's link shows"},
		func(ctx context.Context, a access.Actor, in *InStudent) (publishing.Result, error) {
			return r.service.Publishing.Result(ctx, a, in.Exam, in.Student)
		})
	r.appeals(tag, "/exams/{exam}/appeals")
}

func (r *routes) appeals(tag, appeals string) {
	handle(r, route{id: "appeal", method: http.MethodPost, path: appeals, tag: tag, status: http.StatusCreated, summary: "Enter an appeal for a student"},
		func(ctx context.Context, a access.Actor, in *examBody[publishing.NewAppeal]) (publishing.Appeal, error) {
			return r.service.Publishing.Appeal(ctx, a, in.Exam, in.Body)
		})
	handle(r, route{id: "list-appeals", method: http.MethodGet, path: appeals, tag: tag, summary: "List appeals with their answers, the oldest first"},
		func(ctx context.Context, a access.Actor, in *struct {
			InExam
			publishing.AppealFilter
			paging.Page
		}) (paging.List[publishing.QueuedAppeal], error) {
			return r.service.Publishing.Appeals(ctx, a, in.Exam, in.AppealFilter, in.Page)
		})
	handle(r, route{id: "get-appeal", method: http.MethodGet, path: appeals + "/{appeal}", tag: tag, summary: "Read one appeal"},
		func(ctx context.Context, a access.Actor, in *InAppeal) (publishing.QueuedAppeal, error) {
			return r.service.Publishing.GetAppeal(ctx, a, in.Exam, in.Appeal)
		})
	handle(r, route{id: "decide-appeal", method: http.MethodPost, path: appeals + "/{appeal}/decision", tag: tag, summary: "Answer an appeal, with or without a new mark, even after finalising"},
		func(ctx context.Context, a access.Actor, in *struct {
			InAppeal
			Body publishing.Ruling
		}) (publishing.QueuedAppeal, error) {
			return r.service.Publishing.Decide(ctx, a, in.Exam, in.Appeal, in.Body)
		})
}
