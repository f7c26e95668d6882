package accounts

import (
	"cmp"
	"context"
	"errors"
	"math"
	"strings"
	"time"

	"zhubi/internal/service/access"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

const (
	// MaxSignInFailures is how often one address may fail on one name within SignInWindow.
	// A name from all addresses, and an address on all names, may fail ten times as often.
	MaxSignInFailures = 10
	SignInWindow      = 15 * time.Minute

	SessionLifetime = 12 * time.Hour
)

// Session is a sign-in. Its token goes to [Service.Authenticate].
type Session struct {
	Token     string      `json:"token"`
	ExpiresAt time.Time   `json:"expires_at"`
	User      access.User `json:"user"`
}

// NeedsSetup reports whether no administrator can sign in.
func (s *Service) NeedsSetup(ctx context.Context) (bool, error) {
	admins, err := s.db.Peek(ctx).CountSignIns(access.Admin)
	return admins == 0, err
}

// SetupToken returns a new one-time token for [Service.SetUp], or "" if there is an administrator already.
func (s *Service) SetupToken(ctx context.Context) (string, error) {
	if needed, err := s.NeedsSetup(ctx); !needed || err != nil {
		return "", err
	}
	token := ids.Secret(setupPrefix)
	return token, s.db.Write(ctx, func(tx *store.Tx) error { return tx.AddSession(ids.Hash(token), "", s.db.Now().Add(limits.Retention)) })
}

// SetUp creates the first administrator, and signs them in.
func (s *Service) SetUp(ctx context.Context, token, name, password string) (Session, error) {
	passwordHash, err := s.hashPassword(ctx, password)
	if err != nil {
		return Session{}, err
	}
	return access.Write(ctx, s.db, access.Actor{}, "", func(tx *store.Tx) (Session, error) {
		if err := tx.LockUsers(); err != nil {
			return Session{}, err
		}
		good, linkErr := tx.UseSetupLink(ids.Hash(token), s.db.Now())
		admins, err := tx.CountSignIns(access.Admin)
		if err := errors.Join(linkErr, err); err != nil {
			return Session{}, err
		}
		if !good || admins > 0 {
			return Session{}, badSetupToken.With()
		}
		user, err := s.addUser(tx, store.FirstSchool, name, passwordHash, []access.Role{access.Admin})
		if err != nil {
			return Session{}, err
		}
		return s.startSession(tx, user)
	})
}

func (s *Service) startSession(tx *store.Tx, user access.User) (Session, error) {
	session := Session{ids.Secret(sessionPrefix), s.db.Now().Add(SessionLifetime), user}
	return session, tx.AddSession(ids.Hash(session.Token), user.ID, session.ExpiresAt)
}

// SignIn checks a password and starts a session. Address is the caller's, without a port, for limiting failures.
func (s *Service) SignIn(ctx context.Context, name, password, address string) (session Session, err error) {
	err = s.withPassword(ctx, strings.TrimSpace(name), password, address, func(tx *store.Tx, user access.User) (err error) {
		session, err = s.startSession(tx, user)
		return err
	})
	return session, err
}

// SignOut ends the actor's session. For a key it does nothing.
func (s *Service) SignOut(ctx context.Context, a access.Actor) error {
	return s.db.Write(ctx, func(tx *store.Tx) error { return tx.EndSession(a.Session) })
}

// ChangePassword sets the actor's own password, and ends their other sessions.
func (s *Service) ChangePassword(ctx context.Context, a access.Actor, old, password string) error {
	if a.SubmitOnly {
		return access.SubmitOnly.With()
	}
	passwordHash, err := s.hashPassword(ctx, password)
	if err != nil {
		return err
	}
	return s.withPassword(ctx, a.User.Name, old, a.User.ID, func(tx *store.Tx, user access.User) error {
		user.PasswordHash = passwordHash
		return errors.Join(tx.SaveUser(user), tx.EndSessions(user.ID, a.Session))
	})
}

// withPassword runs then if the password is right. A try is counted before it is checked, so that many at once cannot
// outrun the limit, and forgiven afterwards.
func (s *Service) withPassword(ctx context.Context, name, password, address string, then func(*store.Tx, access.User) error) error {
	folded := strings.ToLower(name)
	counts := []string{ids.Hash("both", folded, address), ids.Hash("name", folded), ids.Hash("address", address)}
	err := s.db.Write(ctx, func(tx *store.Tx) error {
		for i, limit := range []int{MaxSignInFailures, 10 * MaxSignInFailures, 10 * MaxSignInFailures} {
			attempts, err := tx.CountAttempt(counts[i], s.db.Now(), SignInWindow)
			if err != nil {
				return err
			}
			if wait := attempts.Expires.Sub(s.db.Now()); attempts.Count > limit {
				return tooManyAttempts.After(wait, int(math.Ceil(wait.Minutes())))
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	checked, err := s.db.Peek(ctx).UserNamed(store.FirstSchool, name)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if matches, err := s.passwordMatches(ctx, password, checked.PasswordHash); !matches {
		return cmp.Or(err, wrongPassword.With())
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.LockUsers(); err != nil {
			return err
		}
		user, err := tx.UserNamed(store.FirstSchool, name)
		if err != nil || user.Disabled || user.PasswordHash != checked.PasswordHash {
			return cmp.Or(err, wrongPassword.With())
		}
		for _, count := range counts {
			if err := tx.ForgiveAttempt(count); err != nil {
				return err
			}
		}
		return then(tx, user)
	})
}

var (
	badSetupToken   = refusal.New(refusal.Unauthenticated, "bad_setup_token", "the set-up link is wrong, used or expired; restart the server for a new one", "初始化链接无效、已使用或已过期，请重启服务器获取新链接")
	wrongPassword   = refusal.New(refusal.Unauthenticated, "wrong_password", "the name or password is wrong", "用户名或密码不正确")
	tooManyAttempts = refusal.New(refusal.TooMany, "too_many_attempts", "too many failed attempts; try again in %d minutes", "尝试次数过多，请 %d 分钟后再试")
)
