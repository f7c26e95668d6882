package webhooks_test

import (
	"log/slog"
	"net/http"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"zhubi/internal/netguard"
	"zhubi/internal/service/access"
	"zhubi/internal/service/feed"
	"zhubi/internal/service/feed/feedtest"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/storage"
	"zhubi/internal/service/webhooks"
	"zhubi/internal/store"
	"zhubi/internal/store/storetest"
)

// rig has one webhook, and a clock that can be put forward.
type rig struct {
	*webhooks.Service
	t        *testing.T
	db       *storage.DB
	queue    *jobs.Service
	ahead    atomic.Int64
	admin    access.Actor
	receiver *feedtest.Receiver
	hook     webhooks.Issued
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) open(at store.Location, allowed ...string) {
	r.db = storage.New(storetest.Open(r.t, at), func() time.Time { return time.Now().Add(time.Duration(r.ahead.Load())) })
	guard, err := netguard.Allowing(allowed)
	r.must(err)
	log := slog.New(slog.DiscardHandler)
	r.queue, err = jobs.New(r.db, log, jobs.DefaultLease)
	r.must(err)
	r.Service = webhooks.New(r.db, log, r.queue, guard)
}

func newRig(t *testing.T, at store.Location) *rig {
	r := &rig{t: t, receiver: feedtest.NewReceiver(t), admin: access.Actor{User: store.User{ID: "a", SchoolID: store.FirstSchool, Name: "a", Roles: []store.Role{access.Admin}}}}
	r.open(at, "127.0.0.1")
	r.must(r.db.Write(t.Context(), func(tx *store.Tx) error { return tx.SaveUser(r.admin.User) }))
	var err error
	r.hook, err = r.Create(t.Context(), r.admin, webhooks.NewWebhook{URL: r.receiver.URL})
	r.must(err)
	return r
}

func (r *rig) work() {
	stop, err := r.queue.Work(r.t.Context())
	r.must(err)
	r.t.Cleanup(stop)
}

func (r *rig) emit() {
	r.must(r.db.Write(r.t.Context(), func(tx *store.Tx) error {
		return tx.SaveExam(store.Exam{ID: ids.New(), SchoolID: store.FirstSchool, OwnerID: r.admin.User.ID})
	}))
}

func (r *rig) change(c webhooks.Change) error {
	_, err := r.Update(r.t.Context(), r.admin, r.hook.ID, c)
	return err
}

func (r *rig) until(state, reason string) (w webhooks.Webhook) {
	r.t.Helper()
	feedtest.Until(r.t, state+" "+reason, func() bool {
		w, _ = r.Get(r.t.Context(), r.admin, r.hook.ID)
		return w.State == state && w.DisabledReason == reason
	})
	return w
}

func (r *rig) read(cursor string) (feed.Events, error) {
	return feed.New(r.db, nil).Read(r.t.Context(), r.admin, feed.Query{Cursor: cursor})
}

func (r *rig) refused(err error, code string) {
	r.t.Helper()
	if err == nil || refusal.Explain(err).Code != code {
		r.t.Errorf("got %v, want %s", err, code)
	}
}

func TestStoppedWebhookLosesNothing(t *testing.T) {
	t.Parallel()
	r := newRig(t, store.Location{Folder: t.TempDir()})
	r.work()
	r.receiver.Reply(func(w http.ResponseWriter, _ feed.Event) bool {
		w.Header().Set("Retry-After", "600")
		w.WriteHeader(http.StatusTooManyRequests)
		return false
	})
	r.emit()
	if w := r.until(webhooks.Retrying, ""); w.RetryAt.Sub(w.CreatedAt) < 10*time.Minute {
		t.Errorf("Retry-After was ignored: %+v", w)
	}
	r.ahead.Store(int64(6 * 24 * time.Hour))
	r.until(webhooks.Disabled, webhooks.KeptFailing)

	r.emit()
	r.receiver.Refuse(http.StatusGone)
	r.must(r.change(webhooks.Change{Disabled: new(false)}))
	r.until(webhooks.Disabled, webhooks.Gone)

	r.receiver.Reply(nil)
	r.must(r.change(webhooks.Change{Disabled: new(false)}))
	events, err := r.read("")
	if err != nil || len(events.Items) != 2 {
		t.Fatal(events, err)
	}
	r.receiver.Await(events.Items)
}

func TestFormerSecretEnds(t *testing.T) {
	t.Parallel()
	r := newRig(t, store.Location{Folder: t.TempDir()})
	r.ahead.Store(int64(-25 * time.Hour))
	rotated, err := r.Rotate(t.Context(), r.admin, r.hook.ID)
	r.must(err)
	r.ahead.Store(0)
	_, err = r.Test(t.Context(), r.admin, r.hook.ID)
	if got := slices.Concat(r.receiver.Signed(r.hook.Secret), r.receiver.Signed(rotated.Secret)); err != nil || !slices.Equal(got, []bool{false, true}) {
		t.Error(got, err)
	}
}

func TestAddressThatIsNoLongerAllowed(t *testing.T) {
	t.Parallel()
	at := store.Location{Folder: t.TempDir()}
	r := newRig(t, at)
	r.open(at)
	r.refused(r.change(webhooks.Change{URL: &r.receiver.URL}), "address_refused")
	r.work()
	r.emit()
	r.until(webhooks.Retrying, "")
	log, err := r.Deliveries(t.Context(), r.admin, r.hook.ID, true, paging.Page{})
	if err != nil || log.Items[0].Error.Code != "address_refused" || len(r.receiver.Accepted()) > 0 {
		t.Error(log, err)
	}
}

func TestExpiredEventsAreNeverSkippedInSilence(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, at store.Location) {
		r := newRig(t, at)
		r.emit()
		read, err := r.read(r.hook.Cursor)
		r.must(err)
		r.ahead.Store(int64(store.EventsKept + time.Hour))
		r.must(r.db.Tidy(t.Context()))
		r.ahead.Store(0)
		r.emit()

		_, err = r.read(r.hook.Cursor)
		r.refused(err, "cursor_expired")
		for _, cursor := range []string{read.Next, feed.Oldest} {
			if read, err = r.read(cursor); err != nil || len(read.Items) != 1 {
				t.Fatal(read, err)
			}
		}
		r.work()
		r.until(webhooks.Disabled, webhooks.CursorExpired)
		r.refused(r.change(webhooks.Change{Disabled: new(false)}), "cursor_expired")
		r.must(r.change(webhooks.Change{Disabled: new(false), Cursor: feed.Oldest}))
		r.receiver.Await(read.Items)
	})
}

func TestCursorFromAfterABackupIsRefused(t *testing.T) {
	t.Parallel()
	at, restored, file := store.Location{Folder: t.TempDir()}, store.Location{Folder: t.TempDir()}, filepath.Join(t.TempDir(), "backup")
	r := newRig(t, at)
	r.must(store.Backup(t.Context(), at.Folder, file))
	r.emit()
	lost, err := r.read("")
	r.must(err)
	r.must(store.Restore(t.Context(), file, restored.Folder))
	r.open(restored, "127.0.0.1")
	// The feed is first behind the cursor, then level with it, then past it.
	for range 3 {
		_, err := r.read(lost.Next)
		r.refused(err, "cursor_expired")
		r.emit()
	}
	events, err := r.read(r.hook.Cursor)
	if err != nil || len(events.Items) != 3 || events.Items[0].ID == lost.Items[0].ID {
		t.Fatal(events, err)
	}
	r.work()
	r.receiver.Await(events.Items)
}
