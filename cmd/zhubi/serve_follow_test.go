package main

import (
	"net/http"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"zhubi/internal/service/feed"
	"zhubi/internal/service/feed/feedtest"
	"zhubi/internal/service/webhooks"
	"zhubi/internal/store"
)

// followers are a webhook's receiver and a reader of the feed, which keep in step while servers are killed.
type followers struct {
	p        *platform
	receiver *feedtest.Receiver
	hook     webhooks.Issued
	read     []feed.Event
	stop     func()
	// behind counts the kills that left events undelivered.
	behind int
}

func follow(p *platform, adminKey, user string) *followers {
	f := &followers{p: p, receiver: feedtest.NewReceiver(p.t)}
	requests := 0
	f.receiver.Reply(func(w http.ResponseWriter, _ feed.Event) bool {
		if requests++; requests%300 == 0 {
			w.WriteHeader(http.StatusInternalServerError)
		}
		return requests%300 != 0
	})
	if !p.call(adminKey, "POST /webhooks", jsonObject{"url": f.receiver.URL, "user": user}, &f.hook) {
		p.t.FailNow()
	}
	var last atomic.Bool
	var reading sync.WaitGroup
	reading.Go(func() {
		for cursor := ""; ; {
			var page feed.Events
			ending := last.Load()
			if !p.call(p.key, "GET /events?limit=7&wait=1&cursor="+cursor, nil, &page) {
				return
			}
			if f.read, cursor = append(f.read, page.Items...), page.Next; ending && !page.More {
				return
			}
		}
	})
	f.stop = func() { last.Store(true); reading.Wait() }
	return f
}

func (f *followers) noteKill(tx *store.Tx) {
	hook, hookErr := tx.Webhook(f.hook.ID)
	if state, err := tx.Feed(store.FirstSchool); err == nil && hookErr == nil && hook.Position.Sequence < state.Head.Sequence {
		f.behind++
	}
}

// verify relies on there being one exam, so that every number that the feed has given out is one of its events.
func (f *followers) verify(tx *store.Tx, examID string) {
	t := f.p.t
	f.stop()
	state, err := tx.Feed(store.FirstSchool)
	if err != nil || int64(len(f.read)) != state.Head.Sequence {
		t.Fatalf("the reader has %d of %d events: %v", len(f.read), state.Head.Sequence, err)
	}
	for i, e := range f.read {
		if e.Sequence != int64(i+1) {
			t.Fatalf("the reader's event %d is %+v", i+1, e)
		}
	}
	f.receiver.Await(f.read)
	feedtest.Agree(t, tx, examID, f.read)
	feedtest.Agree(t, tx, examID, f.receiver.Distinct())
	accepted := f.receiver.Accepted()
	for _, e := range accepted {
		if !reflect.DeepEqual(e, f.read[e.Sequence-1]) {
			t.Fatalf("event %d was sent again as %+v", e.Sequence, e)
		}
	}
	t.Logf("%d events, %d delivered again, %d kills with deliveries outstanding", len(f.read), len(accepted)-len(f.read), f.behind)
	if slices.Contains(f.receiver.Signed(f.hook.Secret), false) || f.behind == 0 {
		t.Error("a signature was wrong, or no kill fell among the deliveries")
	}
}
