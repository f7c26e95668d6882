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
	Token     string        `json:"token"`
	ExpiresAt time.Time     `json:"expires_at"`
	User      access.User   `json:"user"`
	School    *store.School `json:"school,omitempty" doc:"Absent on a server with one school."`
}

func (s *Service) startSession(tx *store.Tx, user access.User) (Session, error) {
	token, expires := ids.Secret(sessionPrefix), s.db.Now().Add(SessionLifetime)
	if err := tx.AddSession(ids.Hash(token), user.ID, expires); err != nil {
		return Session{}, err
	}
	member, err := tx.SessionUser(ids.Hash(token), s.db.Now())
	return Session{token, expires, user, access.ActorOf(member).School}, schoolDisabled.IfMissing(err)
}

// Credentials are what a person gives to sign in.
type Credentials struct {
	School   string `json:"school,omitempty" doc:"The school's code or name. By default the only school that has the name, or else the first school."`
	Name     string `json:"name"`
	Password string `json:"password"`
}

// SignIn checks a password and starts a session. Address is the caller's, without a port, for limiting failures.
func (s *Service) SignIn(ctx context.Context, given Credentials, address string) (session Session, err error) {
	name := strings.TrimSpace(given.Name)
	schoolID, err := schoolOf(s.db.Peek(ctx), strings.TrimSpace(given.School), name)
	several, severalErr := s.db.Peek(ctx).SeveralSchools()
	if err := errors.Join(err, severalErr); err != nil {
		return Session{}, err
	}
	wrong := wrongPassword
	if several {
		wrong = wrongSchool
	}
	err = s.withPassword(ctx, access.User{SchoolID: schoolID, Name: name}, given.Password, address, wrong, func(tx *store.Tx, user access.User) (err error) {
		session, err = s.startSession(tx, user)
		return err
	})
	return session, err
}

// schoolOf finds the school in which to check a name's password. Where there is none it makes up an id, so that the try
// takes as long and counts as much as any other, and tells nothing of which schools and names exist.
func schoolOf(tx *store.Tx, called, name string) (string, error) {
	if called != "" {
		school, err := tx.SchoolCalled(called)
		if errors.Is(err, store.ErrNotFound) {
			return ids.Hash(strings.ToLower(called)), nil
		}
		return school.ID, err
	}
	found, err := tx.SchoolsWithUser(name)
	if len(found) == 1 {
		return found[0], err
	}
	return store.FirstSchool, err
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
	return s.withPassword(ctx, a.User, old, a.User.ID, wrongPassword, func(tx *store.Tx, user access.User) error {
		user.PasswordHash = passwordHash
		return errors.Join(tx.SaveUser(user), tx.EndSessions(user.ID, a.Session))
	})
}

// withPassword runs then if the password is right. A try is counted before it is checked, so that many at once cannot
// outrun the limit, and forgiven afterwards.
func (s *Service) withPassword(ctx context.Context, claimed access.User, password, address string, wrong refusal.Kind, then func(*store.Tx, access.User) error) error {
	folded := claimed.SchoolID + "/" + strings.ToLower(claimed.Name)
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
	checked, err := s.db.Peek(ctx).UserNamed(claimed.SchoolID, claimed.Name)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if matches, err := s.passwordMatches(ctx, password, checked.PasswordHash); !matches {
		return cmp.Or(err, wrong.With())
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.LockUsers(); err != nil {
			return err
		}
		user, err := tx.UserNamed(claimed.SchoolID, claimed.Name)
		if err != nil || user.Disabled || user.PasswordHash != checked.PasswordHash {
			return cmp.Or(err, wrong.With())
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
	schoolDisabled  = refusal.New(refusal.Forbidden, "school_disabled", "the school is disabled; ask the server's operator", "这所学校已停用，请联系服务器的运维人员")
	wrongSchool     = refusal.New(refusal.Unauthenticated, "wrong_password", "the school, name or password is wrong; this server has several schools, so give yours", "学校、用户名或密码不正确。请确认已填写本校的代码或全称")
	wrongPassword   = refusal.New(refusal.Unauthenticated, "wrong_password", "the name or password is wrong", "用户名或密码不正确")
	tooManyAttempts = refusal.New(refusal.TooMany, "too_many_attempts", "too many failed attempts; try again in %d minutes", "尝试次数过多，请 %d 分钟后再试")
)
