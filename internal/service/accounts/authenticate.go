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
		holder, err := s.db.Peek(ctx).KeyHolder(ids.Hash(token), s.db.Now())
		if err != nil {
			return access.Actor{}, unauthenticated.IfMissing(err)
		}
		a := access.ActorOf(holder.Member)
		a.Key, a.SubmitOnly, a.KeyExpiresAt = holder.Key.Name, holder.Key.SubmitOnly, holder.Key.ExpiresAt
		a.SecondMarker = holder.Key.SecondMarker
		return a, nil
	case strings.HasPrefix(token, sessionPrefix):
		member, err := s.db.Peek(ctx).SessionUser(ids.Hash(token), s.db.Now())
		if err != nil {
			return access.Actor{}, unauthenticated.IfMissing(err)
		}
		a := access.ActorOf(member)
		a.Session = ids.Hash(token)
		return a, nil
	}
	return access.Actor{}, unauthenticated.With()
}

var unauthenticated = refusal.New(refusal.Unauthenticated, "unauthenticated", "the key or session is missing, wrong, revoked or expired", "尚未登录或登录已过期，请重新登录")
