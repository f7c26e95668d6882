package service

import (
	"context"
	"errors"
	"math"
	"strings"
	"time"

	"zhubi/internal/store"
)

// Session is a sign-in. Its token goes to [Service.Authenticate].
type Session struct {
	Token     string    `json:"token"`
	ExpiresAt time.Time `json:"expires_at"`
	User      User      `json:"user"`
}

// NeedsSetup reports whether no administrator can sign in.
func (s *Service) NeedsSetup(ctx context.Context) (bool, error) {
	admins, err := s.db.Peek(ctx).CountSignIns(Admin)
	return admins == 0, err
}

// SetupToken returns a new one-time token for [Service.SetUp], or "" if there is an administrator already.
func (s *Service) SetupToken(ctx context.Context) (string, error) {
	if needed, err := s.NeedsSetup(ctx); !needed || err != nil {
		return "", err
	}
	token := newSecret(setupPrefix)
	return token, s.db.Write(ctx, func(tx *store.Tx) error { return tx.AddSession(hash(token), "", s.now().Add(Retention)) })
}

// SetUp creates the first administrator, and signs them in.
func (s *Service) SetUp(ctx context.Context, token, name, password string) (Session, error) {
	passwordHash, err := s.hashPassword(ctx, password)
	if err != nil {
		return Session{}, err
	}
	return write(ctx, s, Actor{}, "", func(tx *store.Tx) (Session, error) {
		if err := tx.LockUsers(); err != nil {
			return Session{}, err
		}
		good, linkErr := tx.UseSetupLink(hash(token), s.now())
		admins, err := tx.CountSignIns(Admin)
		if err := errors.Join(linkErr, err); err != nil {
			return Session{}, err
		}
		if !good || admins > 0 {
			return Session{}, badSetupToken.with()
		}
		user, err := s.addUser(tx, name, passwordHash, []Role{Admin})
		if err != nil {
			return Session{}, err
		}
		return s.startSession(tx, user)
	})
}

func (s *Service) startSession(tx *store.Tx, user User) (Session, error) {
	session := Session{newSecret(sessionPrefix), s.now().Add(SessionLifetime), user}
	return session, tx.AddSession(hash(session.Token), user.ID, session.ExpiresAt)
}

// SignIn checks a password and starts a session. Address is the caller's, without a port, for limiting failures.
func (s *Service) SignIn(ctx context.Context, name, password, address string) (session Session, err error) {
	err = s.withPassword(ctx, strings.TrimSpace(name), password, address, func(tx *store.Tx, user User) (err error) {
		session, err = s.startSession(tx, user)
		return err
	})
	return session, err
}

// SignOut ends the actor's session. For a key it does nothing.
func (s *Service) SignOut(ctx context.Context, a Actor) error {
	return s.db.Write(ctx, func(tx *store.Tx) error { return tx.EndSession(a.session) })
}

// ChangePassword sets the actor's own password, and ends their other sessions.
func (s *Service) ChangePassword(ctx context.Context, a Actor, old, password string) error {
	if a.SubmitOnly {
		return submitOnly.with()
	}
	passwordHash, err := s.hashPassword(ctx, password)
	if err != nil {
		return err
	}
	return s.withPassword(ctx, a.User.Name, old, a.User.ID, func(tx *store.Tx, user User) error {
		user.PasswordHash = passwordHash
		return errors.Join(tx.SaveUser(user), tx.EndSessions(user.ID, a.session))
	})
}

// withPassword runs then if the password is right. A try is counted before it is checked, so that many at once cannot
// outrun the limit, and forgiven afterwards.
func (s *Service) withPassword(ctx context.Context, name, password, address string, then func(*store.Tx, User) error) error {
	folded := strings.ToLower(name)
	counts := []string{hash("both", folded, address), hash("name", folded), hash("address", address)}
	err := s.db.Write(ctx, func(tx *store.Tx) error {
		for i, limit := range []int{MaxSignInFailures, 10 * MaxSignInFailures, 10 * MaxSignInFailures} {
			attempts, err := tx.CountAttempt(counts[i], s.now(), SignInWindow)
			if err != nil {
				return err
			}
			if wait := attempts.Expires.Sub(s.now()); attempts.Count > limit {
				refused := tooManyAttempts.with(int(math.Ceil(wait.Minutes())))
				refused.RetryAfter = wait
				return refused
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	checked, err := s.db.Peek(ctx).UserNamed(name)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if matches, err := s.passwordMatches(ctx, password, checked.PasswordHash); !matches {
		return firstError(err, wrongPassword.with())
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.LockUsers(); err != nil {
			return err
		}
		user, err := tx.UserNamed(name)
		if err != nil || user.Disabled || user.PasswordHash != checked.PasswordHash {
			return firstError(err, wrongPassword.with())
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
	badSetupToken   = refusal{Unauthenticated, "bad_setup_token", "the set-up link is wrong, used or expired; restart the server for a new one", "初始化链接无效、已使用或已过期，请重启服务器获取新链接"}
	wrongPassword   = refusal{Unauthenticated, "wrong_password", "the name or password is wrong", "用户名或密码不正确"}
	tooManyAttempts = refusal{TooMany, "too_many_attempts", "too many failed attempts; try again in %d minutes", "尝试次数过多，请 %d 分钟后再试"}
)
