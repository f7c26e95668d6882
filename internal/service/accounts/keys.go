package accounts

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"zhubi/internal/service/access"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Key is an API key, without its secret.
type Key = store.Key

// NewKey describes a key to create.
type NewKey struct {
	Name         string        `json:"name"`
	User         string        `json:"user,omitempty" doc:"Whom the key acts for. By default, a user of the key's own name, who is created if need be."`
	Roles        []access.Role `json:"roles,omitempty" enum:"teacher,expert,monitor,admin,operator" doc:"The roles of a user who is created; teacher by default."`
	SubmitOnly   bool          `json:"submit_only,omitempty" doc:"The key can post answers, and never sees a reference or a score."`
	SecondMarker bool          `json:"second_marker,omitempty" doc:"The key may have /grade send answers to the school's language model."`
	ExpiresAt    time.Time     `json:"expires_at,omitzero" required:"false" doc:"When the key stops working; never by default."`
}

// EndOf is the expiry of a key whose last day starts at this time.
func EndOf(day time.Time) time.Time { return day.AddDate(0, 0, 1).Add(-time.Millisecond) }

// IssuedKey is a new key with its secret, which is stored nowhere and so is absent when a request is repeated.
type IssuedKey struct {
	Key
	Secret string `json:"secret,omitempty"`
}

// CreateKey is for administrators.
func (s *Service) CreateKey(ctx context.Context, a access.Actor, request NewKey) (IssuedKey, error) {
	request.Name = strings.TrimSpace(request.Name)
	if err := cmp.Or(a.Require(access.Admin), limits.CheckName("name", request.Name, true), checkRoles(a.User.SchoolID, request.Roles)); err != nil {
		return IssuedKey{}, err
	}
	var secret string
	key, err := access.Write(ctx, s.db, a, "", func(tx *store.Tx) (Key, error) {
		key := Key{ID: ids.New(), Name: request.Name, SubmitOnly: request.SubmitOnly, SecondMarker: request.SecondMarker,
			CreatedAt: s.db.Now(), ExpiresAt: request.ExpiresAt.UTC().Truncate(time.Millisecond)}
		if key.Expired(key.CreatedAt) {
			return Key{}, expiredAlready.With()
		}
		user, err := s.keyUser(tx, a.User.SchoolID, request)
		if err != nil {
			return Key{}, err
		}
		secret, key.User = ids.Secret(keyPrefix), user.Name
		return key, tx.AddKey(key, user.ID, ids.Hash(secret))
	})
	if err != nil {
		return IssuedKey{}, err
	}
	return IssuedKey{key, secret}, nil
}

// keyUser never lets a key gain a person's or an administrator's rights by the accident of its name.
func (s *Service) keyUser(tx *store.Tx, schoolID string, request NewKey) (access.User, error) {
	user, err := tx.UserNamed(schoolID, cmp.Or(request.User, request.Name))
	switch {
	case errors.Is(err, store.ErrNotFound) && request.User == "":
		return s.addUser(tx, schoolID, request.Name, "", request.Roles)
	case err != nil:
		return user, access.NoUser.IfMissing(err, request.User)
	case user.Disabled:
		return user, access.UserDisabled.With(user.Name)
	case len(request.Roles) > 0 && !slices.Equal(distinct(request.Roles), user.Roles):
		return user, rolesDiffer.With(user.Name)
	case request.User == "" && (user.PasswordHash != "" || len(request.Roles) == 0 && slices.Contains(user.Roles, access.Admin)):
		return user, keyNameTaken.With(user.Name)
	}
	return user, nil
}

// Keys lists all of a school's keys for its administrator, and their own for anyone else.
func (s *Service) Keys(ctx context.Context, a access.Actor, page paging.Page) (paging.List[Key], error) {
	owner, err := keyOwner(a)
	if err != nil {
		return paging.List[Key]{}, err
	}
	return paging.Of(page, func(w store.Window) ([]Key, error) { return s.db.Peek(ctx).Keys(a.User.SchoolID, owner, w) })
}

// RevokeKey stops one of the keys that [Service.Keys] lists, at once and on every server.
func (s *Service) RevokeKey(ctx context.Context, a access.Actor, id string) error {
	owner, err := keyOwner(a)
	if err != nil {
		return err
	}
	return access.ErrorOf(access.Write(ctx, s.db, a, "", func(tx *store.Tx) (access.None, error) {
		found, err := tx.RevokeKey(id, a.User.SchoolID, owner)
		if err == nil && !found {
			err = noKey.With(id)
		}
		return access.None{}, err
	}))
}

// keyOwner is whose keys the actor may see, or "" for the whole school's.
func keyOwner(a access.Actor) (string, error) {
	if a.Is(access.Admin) {
		return "", nil
	}
	return a.User.ID, a.Require(access.Teacher, access.Expert)
}

var (
	noKey          = refusal.New(refusal.NotFound, "key_not_found", "there is no key with the id %q", "没有编号为 %s 的密钥")
	expiredAlready = refusal.New(refusal.Invalid, "bad_expiry", "the key's expiry must be in the future", "密钥的到期时间不能早于现在")
	keyNameTaken   = refusal.New(refusal.Conflict, "name_taken", "there is a user %q already: name them as the key's user, or give the key another name", "已有名为“%s”的用户：请指定其为密钥的所属用户，或换一个密钥名称")
	rolesDiffer    = refusal.New(refusal.Conflict, "roles_differ", "the user %q exists with other roles, and a key has its user's roles", "用户“%s”已存在且角色不同；密钥的角色与所属用户一致")
)
