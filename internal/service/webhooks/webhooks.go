package webhooks

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"zhubi/internal/lists"
	"zhubi/internal/netguard"
	"zhubi/internal/service/access"
	"zhubi/internal/service/feed"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

const (
	maxWebhooks  = 20
	maxURLLength = 2000
)

// The states of a webhook.
const (
	Active   = "active"
	Retrying = "retrying"
	// Paused lasts while the webhook's user could not read the feed.
	Paused   = "paused"
	Disabled = "disabled"
)

// Why a webhook is disabled.
const (
	ByAdministrator = "administrator"
	Gone            = "gone"
	KeptFailing     = "kept_failing"
	CursorExpired   = "cursor_expired"
)

// Webhook is a webhook without its secret.
type Webhook struct {
	ID             string            `json:"id"`
	URL            string            `json:"url"`
	Description    string            `json:"description"`
	User           string            `json:"user" doc:"Whose feed is sent."`
	AllExams       bool              `json:"all_exams"`
	Types          []store.EventType `json:"types" doc:"Empty for all."`
	State          string            `json:"state" enum:"active,retrying,paused,disabled" doc:"It is paused while its user is disabled or lacks the role that the feed needs."`
	DisabledReason string            `json:"disabled_reason,omitempty" enum:"administrator,gone,kept_failing,cursor_expired"`
	Cursor         string            `json:"cursor" doc:"How far it has come. The feed takes this cursor too."`
	Failures       int               `json:"failures" doc:"Failed attempts at the next event."`
	RetryAt        time.Time         `json:"retry_at,omitzero"`
	CreatedAt      time.Time         `json:"created_at"`
}

func view(w store.Webhook) Webhook {
	return Webhook{w.ID, w.URL, w.Description, w.User.Name, w.AllExams, w.Types, stateOf(w), w.Stopped, feed.CursorAt(w.School.ID, w.Position), w.Failures, w.RetryAt, w.CreatedAt}
}

func stateOf(w store.Webhook) string {
	switch {
	case w.Stopped != "":
		return Disabled
	case !mayRead(w.User, w.AllExams) || w.School.Disabled:
		return Paused
	case w.Failures > 0:
		return Retrying
	}
	return Active
}

func mayRead(user store.User, allExams bool) bool {
	return !user.Disabled && access.Actor{User: user}.Is(feed.Reader(allExams))
}

// NewWebhook describes a webhook to create.
type NewWebhook struct {
	URL         string   `json:"url"`
	Description string   `json:"description,omitempty"`
	User        string   `json:"user,omitempty" doc:"The teacher or platform whose feed is sent; the caller by default."`
	AllExams    bool     `json:"all_exams,omitempty" doc:"Send the events of every exam of the school. The user must be an administrator."`
	Types       []string `json:"types,omitempty" doc:"Types of events, or families such as job.*; all by default."`
	Cursor      string   `json:"cursor,omitempty" doc:"Where to start: a cursor of the feed, oldest, or now, which is the default."`
}

// Issued is a webhook with its new secret, which is shown once, and so is absent when a request is repeated.
type Issued struct {
	Webhook
	Secret string `json:"secret,omitempty"`
}

// Create adds a webhook for any of the school's teachers, just as an administrator may issue a key for any.
func (s *Service) Create(ctx context.Context, a access.Actor, request NewWebhook) (Issued, error) {
	if err := a.Require(access.Admin); err != nil {
		return Issued{}, err
	}
	var w store.Webhook
	created, err := access.Write(ctx, s.db, a, "", func(tx *store.Tx) (Webhook, error) {
		lockErr := tx.LockUsers()
		name := cmp.Or(strings.TrimSpace(request.User), a.User.Name)
		user, err := tx.UserNamed(a.User.SchoolID, name)
		others, listErr := tx.Webhooks(a.User.SchoolID, store.Window{Limit: maxWebhooks})
		switch err := cmp.Or(lockErr, access.NoUser.IfMissing(err, name), listErr); {
		case err != nil:
			return Webhook{}, err
		case !mayRead(user, request.AllExams):
			return Webhook{}, noReader.With(user.Name, refusal.Term(feed.Reader(request.AllExams)))
		case len(others) == maxWebhooks:
			return Webhook{}, tooMany.With(maxWebhooks)
		}
		w = store.Webhook{ID: ids.New(), User: user, AllExams: request.AllExams, School: store.School{ID: user.SchoolID}, Secret: newSecret(), CreatedAt: s.db.Now()}
		if err := s.apply(tx, &w, Change{URL: &request.URL, Description: &request.Description, Types: &request.Types, Cursor: cmp.Or(request.Cursor, feed.Now)}); err != nil {
			return Webhook{}, err
		}
		return view(w), tx.SaveWebhook(w)
	})
	if err != nil {
		return Issued{}, err
	}
	return Issued{created, w.Secret}, nil
}

// Change holds what to change. Fields that are left out stay as they are.
type Change struct {
	URL         *string   `json:"url,omitempty"`
	Description *string   `json:"description,omitempty"`
	Types       *[]string `json:"types,omitempty"`
	Disabled    *bool     `json:"disabled,omitempty" doc:"Once enabled again, it goes on from where it stopped."`
	Cursor      string    `json:"cursor,omitempty" doc:"Go on from here instead: a cursor of the feed or of a delivery, oldest, or now."`
}

// Update changes a webhook. One that was waiting to try again does so at once.
func (s *Service) Update(ctx context.Context, a access.Actor, id string, change Change) (Webhook, error) {
	return s.edit(ctx, a, id, func(tx *store.Tx, w *store.Webhook) error { return s.apply(tx, w, change) })
}

func (s *Service) apply(tx *store.Tx, w *store.Webhook, c Change) (err error) {
	if c.URL != nil {
		w.URL = strings.TrimSpace(*c.URL)
		err = s.checkURL(w.URL)
	}
	if c.Description != nil && err == nil {
		w.Description = strings.TrimSpace(*c.Description)
		err = limits.CheckName("description", w.Description, false)
	}
	if c.Types != nil && err == nil {
		w.Types, err = feed.ParseTypes(*c.Types)
	}
	if c.Cursor != "" && err == nil {
		var to store.Position
		to, err = feed.Locate(tx, w.School.ID, c.Cursor)
		advance(w, to)
	}
	switch {
	case c.Disabled == nil || err != nil:
	case *c.Disabled:
		w.Stopped = cmp.Or(w.Stopped, ByAdministrator)
	case w.Stopped != "":
		w.Stopped, w.Failures, w.FailingSince = "", 0, time.Time{}
		_, err = feed.Locate(tx, w.School.ID, feed.CursorAt(w.School.ID, w.Position))
	}
	release(w)
	return err
}

func (s *Service) checkURL(text string) error {
	address, err := url.Parse(text)
	if err != nil || address.Scheme != "https" && address.Scheme != "http" || address.Hostname() == "" || address.User != nil || len(text) > maxURLLength {
		return badURL.With(maxURLLength)
	}
	if err = s.guard.CheckHost(address.Hostname()); errors.Is(err, netguard.ErrRefused) {
		return addressRefused.With()
	}
	return err
}

// Skip passes over the event that a receiver keeps refusing, which holds up all that follow it.
func (s *Service) Skip(ctx context.Context, a access.Actor, id string) (Webhook, error) {
	return s.edit(ctx, a, id, func(tx *store.Tx, w *store.Webhook) error {
		if w.Failures == 0 {
			return notFailing.With()
		}
		next, err := nextEvent(tx, *w)
		advance(w, next.End)
		release(w)
		return err
	})
}

// formerSecretLife gives a receiver time to take up a new secret.
const formerSecretLife = 24 * time.Hour

// Rotate gives a webhook a new secret. For a while, requests carry the former one's signature too.
func (s *Service) Rotate(ctx context.Context, a access.Actor, id string) (Issued, error) {
	var secret string
	rotated, err := s.edit(ctx, a, id, func(_ *store.Tx, w *store.Webhook) error {
		secret = newSecret()
		w.Secret, w.FormerSecret, w.FormerUntil = secret, w.Secret, s.db.Now().Add(formerSecretLife)
		return nil
	})
	if err != nil {
		return Issued{}, err
	}
	return Issued{rotated, secret}, nil
}

func (s *Service) edit(ctx context.Context, a access.Actor, id string, change func(*store.Tx, *store.Webhook) error) (Webhook, error) {
	return access.Write(ctx, s.db, a, "", func(tx *store.Tx) (Webhook, error) {
		w, err := find(a, id, tx.LockWebhook)
		if err == nil {
			err = change(tx, &w)
		}
		if err != nil {
			return Webhook{}, err
		}
		return view(w), tx.SaveWebhook(w)
	})
}

// find hides other schools' webhooks.
func find(a access.Actor, id string, read func(id string) (store.Webhook, error)) (store.Webhook, error) {
	if err := a.Require(access.Admin); err != nil {
		return store.Webhook{}, err
	}
	w, err := read(id)
	if err == nil && w.School.ID != a.User.SchoolID {
		return store.Webhook{}, noWebhook.With()
	}
	return w, noWebhook.IfMissing(err)
}

// Get reads one webhook.
func (s *Service) Get(ctx context.Context, a access.Actor, id string) (Webhook, error) {
	w, err := find(a, id, s.db.Peek(ctx).Webhook)
	return view(w), err
}

// List lists the school's webhooks, the oldest first.
func (s *Service) List(ctx context.Context, a access.Actor, page paging.Page) (paging.List[Webhook], error) {
	if err := a.Require(access.Admin); err != nil {
		return paging.List[Webhook]{}, err
	}
	return paging.Of(page, func(window store.Window) ([]Webhook, error) {
		found, err := s.db.Peek(ctx).Webhooks(a.User.SchoolID, window)
		return lists.Map(found, view), err
	})
}

// Delete deletes a webhook with its log.
func (s *Service) Delete(ctx context.Context, a access.Actor, id string) error {
	return access.ErrorOf(access.Write(ctx, s.db, a, "", func(tx *store.Tx) (access.None, error) {
		if _, err := find(a, id, tx.LockWebhook); err != nil {
			return access.None{}, err
		}
		return access.None{}, tx.DeleteWebhook(id)
	}))
}

var (
	noWebhook  = refusal.New(refusal.NotFound, "webhook_not_found", "there is no such webhook", "这个推送地址不存在，或已被删除")
	noReader   = refusal.New(refusal.Conflict, "not_a_teacher", "the user %q cannot have this feed, being disabled or lacking the role %s", "“%s”已停用或没有“%s”角色，不能推送这些考试")
	tooMany    = refusal.New(refusal.TooLarge, "too_many", "at most %d webhooks are allowed; delete one first", "最多只能有 %d 个推送地址，请先删除不用的")
	notFailing = refusal.New(refusal.Conflict, "nothing_to_skip", "no event is being refused", "现在没有推送失败的事件，不需要跳过")
	badURL     = refusal.New(refusal.Invalid, "bad_url", "the URL must start with https:// or http://, hold no name or password, and have at most %d characters",
		"地址应以 https:// 或 http:// 开头，不含用户名和密码，且不超过 %d 个字符")
	addressRefused = refusal.New(refusal.Invalid, "address_refused", "the address is on the server's own or a private network; its operator can allow that with --allow-network",
		"这个地址属于服务器本机或内网，不能推送。如确有需要，请服务器的管理人员在启动时用 --allow-network 放行")
)
