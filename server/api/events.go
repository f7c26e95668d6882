package api

import (
	"context"
	"net/http"

	"zhubi/internal/service/access"
	"zhubi/internal/service/feed"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/webhooks"
)

// InWebhook is the path of a webhook.
type InWebhook struct {
	Webhook string `path:"webhook"`
}

func (r *routes) events() {
	const tag = "Events and webhooks"
	handle(r, route{id: "list-events", method: http.MethodGet, path: "/events", tag: tag, summary: "Read what has changed in one's exams since a cursor"},
		func(ctx context.Context, a access.Actor, q *feed.Query) (feed.Events, error) {
			return r.service.Feed.Read(ctx, a, *q)
		})

	handle(r, route{id: "list-webhooks", method: http.MethodGet, path: "/webhooks", tag: tag, summary: "List the webhooks, for an administrator"},
		func(ctx context.Context, a access.Actor, page *paging.Page) (paging.List[webhooks.Webhook], error) {
			return r.service.Webhooks.List(ctx, a, *page)
		})
	handle(r, route{id: "create-webhook", method: http.MethodPost, path: "/webhooks", tag: tag, status: http.StatusCreated, summary: "Send a user's events to a URL"},
		func(ctx context.Context, a access.Actor, in *struct{ Body webhooks.NewWebhook }) (webhooks.Issued, error) {
			return r.service.Webhooks.Create(ctx, a, in.Body)
		})
	handle(r, route{id: "get-webhook", method: http.MethodGet, path: "/webhooks/{webhook}", tag: tag, summary: "Read a webhook's state"},
		func(ctx context.Context, a access.Actor, in *InWebhook) (webhooks.Webhook, error) {
			return r.service.Webhooks.Get(ctx, a, in.Webhook)
		})
	handle(r, route{id: "update-webhook", method: http.MethodPatch, path: "/webhooks/{webhook}", tag: tag, summary: "Change, disable, enable or rewind a webhook, and try again at once"},
		func(ctx context.Context, a access.Actor, in *struct {
			InWebhook
			Body webhooks.Change
		}) (webhooks.Webhook, error) {
			return r.service.Webhooks.Update(ctx, a, in.Webhook, in.Body)
		})
	handleEmpty(r, route{id: "delete-webhook", method: http.MethodDelete, path: "/webhooks/{webhook}", tag: tag, summary: "Delete a webhook with its log"},
		func(ctx context.Context, a access.Actor, in *InWebhook) error {
			return r.service.Webhooks.Delete(ctx, a, in.Webhook)
		})
	handle(r, route{id: "test-webhook", method: http.MethodPost, path: "/webhooks/{webhook}/test", tag: tag, pure: true, summary: "Send a test event, and say how it went"},
		func(ctx context.Context, a access.Actor, in *InWebhook) (webhooks.Delivery, error) {
			return r.service.Webhooks.Test(ctx, a, in.Webhook)
		})
	handle(r, route{id: "skip-event", method: http.MethodPost, path: "/webhooks/{webhook}/skip", tag: tag, summary: "Pass over the event that the receiver keeps refusing"},
		func(ctx context.Context, a access.Actor, in *InWebhook) (webhooks.Webhook, error) {
			return r.service.Webhooks.Skip(ctx, a, in.Webhook)
		})
	handle(r, route{id: "rotate-secret", method: http.MethodPost, path: "/webhooks/{webhook}/secret", tag: tag, summary: "Replace the secret; the former one signs too for 24 hours"},
		func(ctx context.Context, a access.Actor, in *InWebhook) (webhooks.Issued, error) {
			return r.service.Webhooks.Rotate(ctx, a, in.Webhook)
		})
	handle(r, route{id: "list-deliveries", method: http.MethodGet, path: "/webhooks/{webhook}/deliveries", tag: tag, summary: "List the attempts to deliver, the newest first"},
		func(ctx context.Context, a access.Actor, in *struct {
			InWebhook
			paging.Page
			Failed bool `query:"failed" doc:"Only the attempts that failed."`
		}) (paging.List[webhooks.Delivery], error) {
			return r.service.Webhooks.Deliveries(ctx, a, in.Webhook, in.Failed, in.Page)
		})
}
