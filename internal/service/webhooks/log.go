package webhooks

import (
	"context"
	"time"

	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/feed"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// TestEvent is the type of what [Service.Test] sends. It is in no feed.
const TestEvent store.EventType = "webhook.test"

// Delivery is one attempt to send an event.
type Delivery struct {
	Number       int64           `json:"number"`
	EventID      string          `json:"event_id"`
	Type         store.EventType `json:"type"`
	Attempt      int             `json:"attempt"`
	SentAt       time.Time       `json:"sent_at"`
	Milliseconds int64           `json:"duration_ms"`
	Delivered    bool            `json:"delivered"`
	Status       int             `json:"status,omitempty" doc:"The reply's, if there was one."`
	Error        *refusal.Notice `json:"error,omitempty"`
	Cursor       string          `json:"cursor,omitempty" doc:"Just before the event. Give it to the feed to read the event, or to the webhook to send again from there."`
}

func deliveryOf(w store.Webhook, d store.Delivery) Delivery {
	shown := Delivery{Number: d.Number, EventID: d.EventID, Type: d.Type, Attempt: d.Attempt, SentAt: d.SentAt, Milliseconds: d.Milliseconds, Delivered: d.Failure == "", Status: d.Status}
	for _, kind := range failures {
		if kind.Code == d.Failure {
			shown.Error = refusal.NoticeOf(kind.With())
		}
	}
	if d.Type != TestEvent {
		shown.Cursor = feed.CursorAt(w.School.ID, store.Position{Sequence: d.Event.Sequence - 1, At: d.Event.At})
	}
	return shown
}

// Deliveries lists a webhook's attempts, the newest first.
func (s *Service) Deliveries(ctx context.Context, a access.Actor, id string, onlyFailed bool, page paging.Page) (paging.List[Delivery], error) {
	tx := s.db.Peek(ctx)
	w, err := find(a, id, tx.Webhook)
	if err != nil {
		return paging.List[Delivery]{}, err
	}
	return paging.After(page, func(d Delivery) int64 { return d.Number }, func(before int64, limit int) ([]Delivery, error) {
		found, err := tx.Deliveries(id, onlyFailed, before, limit)
		return lists.Map(found, func(d store.Delivery) Delivery { return deliveryOf(w, d) }), err
	})
}

// Test sends a signed event without data, once, and logs how it went.
func (s *Service) Test(ctx context.Context, a access.Actor, id string) (Delivery, error) {
	w, err := find(a, id, s.db.Peek(ctx).Webhook)
	if err != nil {
		return Delivery{}, err
	}
	attempt, _ := s.send(ctx, w, feed.Event{ID: "evt_" + ids.New(), Type: TestEvent, Timestamp: s.db.Now()})
	attempts := []store.Delivery{attempt}
	err = s.change(ctx, id, func(tx *store.Tx, _ *store.Webhook) error { return tx.LogDeliveries(id, attempts) })
	return deliveryOf(w, attempts[0]), err
}
