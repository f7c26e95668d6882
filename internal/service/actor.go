package service

import (
	"context"
	"crypto/rand"
	"slices"
	"strconv"
	"strings"

	"zhubi/internal/store"
)

// Role is something that a user may do. A user can have several.
type Role = store.Role

// The roles. An administrator has the others too, but sees no one else's exams.
const (
	// Teacher grades, and keeps exams.
	Teacher Role = "teacher"
	// Expert adds and deletes ontologies, word lists and thesauruses.
	Expert Role = "expert"
	// Monitor reads the server's metrics.
	Monitor Role = "monitor"
	// Admin manages users and their keys.
	Admin Role = "admin"
)

// Actor is who is asking. The zero value may do nothing.
type Actor struct {
	User User `json:"user"`
	// Key is the name of the API key in use. It is empty for someone who signed in.
	Key        string `json:"key,omitempty"`
	SubmitOnly bool   `json:"submit_only"`

	session           string
	retryKey, request string
}

// Operator is whoever runs a command with access to the database.
func Operator() Actor { return Actor{User: User{Name: "operator", Roles: []Role{Admin}}} }

// Once returns the actor for one write that may be sent again: if the key has been used, the write is not repeated and
// its first result is returned. Request tells one write from another, so that a key used for two is refused.
func (a Actor) Once(key string, request []byte) Actor {
	if key != "" {
		// Only a hash of the key is stored, so the request's hash gives away no password in it.
		a.retryKey, a.request = hash(a.User.ID, strconv.FormatBool(a.SubmitOnly), key), hash(key, string(request))
	}
	return a
}

// Is reports whether the actor has a role. A submit-only key has none.
func (a Actor) Is(role Role) bool {
	return !a.SubmitOnly && (slices.Contains(a.User.Roles, role) || slices.Contains(a.User.Roles, Admin))
}

// Require refuses an actor who has none of the roles.
func (a Actor) Require(roles ...Role) error {
	switch {
	case slices.ContainsFunc(roles, a.Is):
		return nil
	case a.SubmitOnly:
		return submitOnly.with()
	}
	return lacksRole.with(roles[0])
}

// signature names the actor in histories.
func (a Actor) signature() string {
	if a.Key == "" || a.Key == a.User.Name {
		return a.User.Name
	}
	return a.User.Name + " (" + a.Key + ")"
}

// Prefixes tell the kinds of secret apart, for us and for scanners of leaked keys.
const (
	keyPrefix     = "zk_"
	sessionPrefix = "zs_"
	setupPrefix   = "zu_"
)

func newSecret(prefix string) string { return prefix + strings.ToLower(rand.Text()) }

// Authenticate finds who holds an API key or a session's token.
func (s *Service) Authenticate(ctx context.Context, token string) (Actor, error) {
	switch {
	case strings.HasPrefix(token, keyPrefix):
		holder, err := s.db.Peek(ctx).KeyHolder(hash(token))
		return Actor{User: holder.User, Key: holder.Key.Name, SubmitOnly: holder.Key.SubmitOnly}, unauthenticated.ifMissing(err)
	case strings.HasPrefix(token, sessionPrefix):
		user, err := s.db.Peek(ctx).SessionUser(hash(token), s.now())
		return Actor{User: user, session: hash(token)}, unauthenticated.ifMissing(err)
	}
	return Actor{}, unauthenticated.with()
}

// write runs a transaction at most once for the actor's idempotency key, saving its result in the same transaction.
// A result about an exam names it, so as to be deleted with it.
func write[T any](ctx context.Context, s *Service, a Actor, examID string, work func(*store.Tx) (T, error)) (T, error) {
	var result, nothing T
	err := s.db.Write(ctx, func(tx *store.Tx) (err error) {
		if a.retryKey == "" {
			result, err = work(tx)
			return err
		}
		earlier, err := tx.ClaimReply(a.retryKey, a.request, examID, s.now().Add(Retention), &result)
		switch {
		case err != nil || earlier == a.request:
			return err
		case earlier != "":
			return keyReused.with()
		}
		if result, err = work(tx); err != nil {
			return err
		}
		return tx.SaveReply(a.retryKey, result)
	})
	if err != nil {
		return nothing, err
	}
	return result, nil
}

// none is the result of a write that has nothing to say.
type none = struct{}

func errorOf(_ none, err error) error { return err }

var (
	unauthenticated = refusal{Unauthenticated, "unauthenticated", "the key or session is missing, wrong, revoked or expired", "尚未登录或登录已过期，请重新登录"}
	submitOnly      = refusal{Forbidden, "submit_only", "this key can only submit answers", "该密钥只能提交作答"}
	lacksRole       = refusal{Forbidden, "forbidden", "this needs the role %q", "当前账号没有 %s 权限，请联系管理员"}
	keyReused       = refusal{Invalid, "idempotency_key_reused", "this idempotency key was used for a different request", "该请求编号已用于另一个请求，请刷新后重试"}
)
