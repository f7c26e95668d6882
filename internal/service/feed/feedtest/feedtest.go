// Package feedtest stands in for a platform that keeps in step.
package feedtest

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	standard "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"zhubi/internal/service/feed"
	"zhubi/internal/service/ids"
	"zhubi/internal/store"
)

// Agree fails a test unless an exam's events, applied in order to nothing, give just the stored scores.
func Agree(t testing.TB, tx *store.Tx, examID string, events []feed.Event) {
	t.Helper()
	mirror := map[store.Cell]store.EventScore{}
	for _, e := range events {
		if e.Data.ExamID != examID {
			continue
		}
		for _, score := range e.Data.Scores {
			mirror[score.Cell] = score
		}
		for _, removed := range e.Data.Removed {
			delete(mirror, removed.Cell)
		}
		if e.Type == store.StudentDeleted {
			maps.DeleteFunc(mirror, func(c store.Cell, _ store.EventScore) bool {
				return ids.Hash(examID, c.StudentID)[:32] == e.Data.StudentDigest
			})
		}
	}
	stored, err := tx.Answers(examID, store.AnswerFilter{}, 1<<30)
	if err != nil || len(stored) != len(mirror) {
		t.Fatalf("%d answers are stored, and the events give %d: %v", len(stored), len(mirror), err)
	}
	for _, a := range stored {
		score, status := a.Standing()
		if m := mirror[a.Cell]; !store.SameScore(m.Score, score) || !store.SameScore(m.MachineScore, a.Machine) || m.Status != status ||
			m.NeedsReview != a.ToReview() || m.Version != a.Version || m.Revision != a.Revision || m.ExternalID != a.ExternalID {
			t.Fatalf("the events give %+v for the stored %+v", m, a)
		}
	}
}

// Receiver is a webhook's other end, on a loopback port.
type Receiver struct {
	*httptest.Server
	t testing.TB

	mutex    sync.Mutex
	reply    func(http.ResponseWriter, feed.Event) (accepted bool)
	requests []request
}

type request struct {
	header   http.Header
	body     []byte
	event    feed.Event
	accepted bool
}

// NewReceiver accepts every request until told otherwise.
func NewReceiver(t testing.TB) *Receiver {
	r := &Receiver{t: t}
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, in *http.Request) {
		body, err := io.ReadAll(in.Body)
		got := request{header: in.Header, body: body}
		if err != nil {
			return // The sender was killed.
		}
		if err := json.Unmarshal(body, &got.event); err != nil || got.event.ID != in.Header.Get("webhook-id") {
			t.Errorf("the receiver got %s with %v: %v", body, in.Header, err)
		}
		r.mutex.Lock()
		defer r.mutex.Unlock()
		got.accepted = r.reply == nil || r.reply(w, got.event)
		r.requests = append(r.requests, got)
	}))
	t.Cleanup(r.Close)
	return r
}

// Reply sets how requests are answered. With nil, all are accepted.
func (r *Receiver) Reply(reply func(http.ResponseWriter, feed.Event) (accepted bool)) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.reply = reply
}

// Refuse answers every request with a status.
func (r *Receiver) Refuse(status int) {
	r.Reply(func(w http.ResponseWriter, _ feed.Event) bool { w.WriteHeader(status); return false })
}

// Accepted returns the accepted events in order of arrival, repeats included.
func (r *Receiver) Accepted() (events []feed.Event) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, got := range r.requests {
		if got.accepted {
			events = append(events, got.event)
		}
	}
	return events
}

// Distinct is Accepted for a receiver that drops the ids that it has seen.
func (r *Receiver) Distinct() []feed.Event {
	seen := map[string]bool{}
	return slices.DeleteFunc(r.Accepted(), func(e feed.Event) bool { repeat := seen[e.ID]; seen[e.ID] = true; return repeat })
}

// Signed says, for each request so far, whether the specification's own library accepts it under a secret.
func (r *Receiver) Signed(secret string) (valid []bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	verifier, err := standard.NewWebhook(secret)
	for _, got := range r.requests {
		valid = append(valid, err == nil && verifier.Verify(got.body, got.header) == nil)
	}
	return valid
}

// Await waits until the receiver has just these events.
func (r *Receiver) Await(want []feed.Event) {
	r.t.Helper()
	Until(r.t, fmt.Sprint(len(want), " events"), func() bool { return len(r.Distinct()) >= len(want) })
	got, _ := json.Marshal(r.Distinct())
	if wanted, _ := json.Marshal(want); string(got) != string(wanted) {
		r.t.Fatalf("the receiver has %d events, and the feed %d:\n%.2000s\n%.2000s", len(r.Distinct()), len(want), got, wanted)
	}
}

// Until waits for something that happens in the background.
func Until(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for start := time.Now(); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}
