package accounts

import (
	"context"
	"strings"

	"zhubi/internal/service/access"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/refusal"
)

// Prefixes tell the kinds of secret apart, for us and for scanners of leaked keys.
const (
	keyPrefix     = "zk_"
	sessionPrefix = "zs_"
	setupPrefix   = "zu_"
)

// Authenticate finds who holds an API key or a session's token.
func (s *Service) Authenticate(ctx context.Context, token string) (access.Actor, error) {
	switch {
	case strings.HasPrefix(token, keyPrefix):
		holder, err := s.db.Peek(ctx).KeyHolder(ids.Hash(token))
		return access.Actor{User: holder.User, Key: holder.Key.Name, SubmitOnly: holder.Key.SubmitOnly}, unauthenticated.IfMissing(err)
	case strings.HasPrefix(token, sessionPrefix):
		user, err := s.db.Peek(ctx).SessionUser(ids.Hash(token), s.db.Now())
		return access.Actor{User: user, Session: ids.Hash(token)}, unauthenticated.IfMissing(err)
	}
	return access.Actor{}, unauthenticated.With()
}

var unauthenticated = refusal.New(refusal.Unauthenticated, "unauthenticated", "the key or session is missing, wrong, revoked or expired", "尚未登录或登录已过期，请重新登录")
