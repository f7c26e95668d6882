package webhooks

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/riverqueue/river"

	"zhubi/internal/service/feed"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// River carries turns at a webhook, and puts back those that must wait to try again. One turn at a time holds a webhook,
// under a lease as jobs have, since River would take an hour to notice a dead server.
const (
	dispatchInterval = 200 * time.Millisecond
	// turnLength is how long a turn sends before it saves its progress, and so bounds what a crash repeats.
	turnLength = time.Second
	// Each wait is twice the last.
	firstWait, longestWait = time.Second, time.Hour
	giveUpAfter            = 5 * 24 * time.Hour
)

type turn struct {
	WebhookID string `json:"webhook_id"`
}

func (turn) Kind() string { return "webhook" }

// dispatch queues a turn for each webhook that has fallen behind.
func (s *Service) dispatch(ctx context.Context) error {
	// On SQLite, no other server can hold a webhook.
	if !s.db.Shared() && !s.resumed.Swap(true) {
		return s.db.Write(ctx, (*store.Tx).ReleaseWebhooks)
	}
	due, err := s.db.Peek(ctx).DueWebhooks(s.db.Now())
	for _, w := range due {
		if stateOf(w) == Paused {
			continue
		}
		err = errors.Join(err, s.change(ctx, w.ID, func(tx *store.Tx, w *store.Webhook) error {
			if w.DueAt.After(s.db.Now()) {
				return nil
			}
			w.Holder, w.DueAt = 0, s.leaseEnd()
			return s.jobs.QueueErrand(ctx, tx, turn{w.ID})
		}))
	}
	if store.IsTransient(err) {
		// Other chores report an outage, and less often.
		return nil
	}
	return err
}

func (s *Service) leaseEnd() time.Time { return s.db.Now().Add(s.jobs.Lease()) }

// change does nothing to a webhook that has been deleted.
func (s *Service) change(ctx context.Context, id string, change func(*store.Tx, *store.Webhook) error) error {
	return s.db.Write(ctx, func(tx *store.Tx) error {
		w, err := tx.LockWebhook(id)
		if errors.Is(err, store.ErrNotFound) {
			return nil
		}
		if err == nil {
			err = change(tx, &w)
		}
		if err != nil {
			return err
		}
		return tx.SaveWebhook(w)
	})
}

// release lets the next turn start at once, and makes any turn under way stop.
func release(w *store.Webhook) { w.Holder, w.DueAt, w.RetryAt = 0, time.Time{}, time.Time{} }

func advance(w *store.Webhook, to store.Position) {
	w.Position, w.Failures, w.FailingSince, w.RetryAt = to, 0, time.Time{}, time.Time{}
}

func (s *Service) takeTurn(ctx context.Context, t *river.Job[turn]) error {
	var held store.Webhook
	err := s.change(ctx, t.Args.WebhookID, func(_ *store.Tx, w *store.Webhook) error {
		if w.Holder == 0 || w.Holder == t.ID {
			w.Holder, w.DueAt = t.ID, s.leaseEnd()
			held = *w
		}
		return nil
	})
	if err != nil || held.ID == "" {
		return err
	}
	stop := s.jobs.Beat(ctx, func(ctx context.Context) error {
		return s.change(ctx, held.ID, func(_ *store.Tx, w *store.Webhook) error {
			if w.Holder == t.ID {
				w.DueAt = s.leaseEnd()
			}
			return nil
		})
	})
	attempts, more := s.sendSome(ctx, &held)
	stop()

	wait := max(held.RetryAt.Sub(s.db.Now()), 0)
	err = s.change(context.WithoutCancel(ctx), held.ID, func(tx *store.Tx, w *store.Webhook) error {
		if more = more && w.Holder == t.ID; w.Holder == t.ID {
			w.Position, w.Stopped, w.Failures, w.FailingSince, w.RetryAt = held.Position, held.Stopped, held.Failures, held.FailingSince, held.RetryAt
			if w.DueAt = s.leaseEnd().Add(wait); !more {
				release(w)
			}
		}
		return tx.LogDeliveries(w.ID, attempts)
	})
	if err == nil && more {
		return river.JobSnooze(wait)
	}
	return err
}

// sendSome sends events in order, noting its progress in w, and reports whether the turn must come again.
func (s *Service) sendSome(ctx context.Context, w *store.Webhook) (attempts []store.Delivery, more bool) {
	for start := time.Now(); time.Since(start) < turnLength; {
		// Each event is read just before it is sent, so that a deletion or a loss of access counts at once.
		var present store.Webhook
		var next feed.Stretch
		err := s.db.Read(ctx, func(tx *store.Tx) (err error) {
			if present, err = tx.Webhook(w.ID); err == nil {
				next, err = nextEvent(tx, *w)
			}
			return err
		})
		switch state := stateOf(present); {
		case err != nil && refusal.Explain(err).Code == feed.Expired.Code:
			w.Stopped = CursorExpired
			return attempts, false
		case err != nil && ctx.Err() == nil && !errors.Is(err, store.ErrNotFound):
			s.log.Warn("a webhook's events could not be read", "webhook", w.ID, "error", err)
			w.RetryAt = s.db.Now().Add(s.jobs.Lease())
			return attempts, true
		case err != nil || present.Holder != w.Holder || state == Paused || state == Disabled:
			return attempts, false
		case len(next.Events) == 0:
			advance(w, next.End)
			return attempts, false
		}
		attempt, asked := s.send(ctx, present, feed.EventOf(w.School.ID, next.Events[0]))
		if ctx.Err() != nil {
			return attempts, false
		}
		attempt.Attempt = w.Failures + 1
		if attempts = append(attempts, attempt); attempt.Failure != "" {
			s.fail(w, attempt, asked)
			return attempts, w.Stopped == ""
		}
		advance(w, next.End)
	}
	return attempts, true
}

func nextEvent(tx *store.Tx, w store.Webhook) (feed.Stretch, error) {
	return feed.After(tx, w.Position, store.EventFilter{SchoolID: w.School.ID, UserID: w.User.ID, AllExams: w.AllExams, Types: w.Types}, 1)
}

// fail sets the time of the next attempt, which is no sooner than the receiver asked, or stops the webhook.
func (s *Service) fail(w *store.Webhook, attempt store.Delivery, asked time.Duration) {
	now := s.db.Now()
	if w.Failures++; w.Failures == 1 {
		w.FailingSince = now
	}
	switch {
	case attempt.Status == http.StatusGone:
		w.Stopped = Gone
	case now.Sub(w.FailingSince) >= giveUpAfter:
		w.Stopped = KeptFailing
	default:
		w.RetryAt = now.Add(backoff(w.Failures, asked))
		return
	}
	s.log.Warn("a webhook was disabled", "webhook", w.ID, "reason", w.Stopped)
}

// backoff adds up to a tenth at random, so that the webhooks of a receiver that was away do not all return together.
func backoff(failures int, asked time.Duration) time.Duration {
	wait := min(max(firstWait<<min(failures-1, 20), asked), longestWait)
	return wait + rand.N(wait/10)
}
