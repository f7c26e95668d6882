package accounts

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// NewUser describes a user to create.
type NewUser struct {
	Name     string        `json:"name"`
	Password string        `json:"password,omitempty" doc:"Without one, the user can act only through keys."`
	Roles    []access.Role `json:"roles,omitempty" enum:"teacher,expert,monitor,admin,operator" doc:"teacher by default."`
}

// UserChange holds what to change. Nil fields stay as they are.
type UserChange struct {
	Password *string       `json:"password,omitempty"`
	Roles    []access.Role `json:"roles,omitempty" enum:"teacher,expert,monitor,admin,operator"`
	Disabled *bool         `json:"disabled,omitempty" doc:"A disabled user's keys and sessions stop working. Their exams stay."`
}

// Users lists a school's users for its administrator.
func (s *Service) Users(ctx context.Context, a access.Actor, page paging.Page) (paging.List[access.User], error) {
	if err := a.Require(access.Admin); err != nil {
		return paging.List[access.User]{}, err
	}
	return paging.Of(page, func(w store.Window) ([]access.User, error) { return s.db.Peek(ctx).Users(a.User.SchoolID, w) })
}

// CreateUser is for administrators.
func (s *Service) CreateUser(ctx context.Context, a access.Actor, user NewUser) (access.User, error) {
	var passwordHash string
	err := a.Require(access.Admin)
	if err == nil && user.Password != "" {
		passwordHash, err = s.hashPassword(ctx, user.Password)
	}
	if err != nil {
		return access.User{}, err
	}
	return access.Write(ctx, s.db, a, "", func(tx *store.Tx) (access.User, error) {
		return s.addUser(tx, a.User.SchoolID, user.Name, passwordHash, user.Roles)
	})
}

func (s *Service) addUser(tx *store.Tx, schoolID, name, passwordHash string, roles []access.Role) (access.User, error) {
	if len(roles) == 0 {
		roles = rolesIn(schoolID)[:1]
	}
	user := access.User{ID: ids.New(), SchoolID: schoolID, Name: strings.TrimSpace(name), Roles: distinct(roles), CreatedAt: s.db.Now(), PasswordHash: passwordHash}
	if err := cmp.Or(limits.CheckName("name", user.Name, true), checkRoles(schoolID, roles), tx.LockUsers()); err != nil {
		return access.User{}, err
	}
	if _, err := tx.UserNamed(schoolID, user.Name); !errors.Is(err, store.ErrNotFound) {
		return access.User{}, cmp.Or(err, nameTaken.With(user.Name))
	}
	return user, tx.SaveUser(user)
}

func distinct[T ~string](values []T) []T { return slices.Compact(slices.Sorted(slices.Values(values))) }

// rolesIn lists the roles that a school's users can have, the default first.
func rolesIn(schoolID string) []access.Role {
	if schoolID == store.Operators {
		return []access.Role{access.ServerOperator, access.Monitor}
	}
	return []access.Role{access.Teacher, access.Expert, access.Monitor, access.Admin}
}

func checkRoles(schoolID string, roles []access.Role) error {
	for _, role := range roles {
		if known := rolesIn(schoolID); !slices.Contains(known, role) {
			return refusal.BadChoice.With("role", strings.Join(lists.Map(known, func(r access.Role) string { return string(r) }), ", "))
		}
	}
	return nil
}

// UpdateUser is for administrators. A new password ends the user's sessions. The last administrator cannot be removed.
func (s *Service) UpdateUser(ctx context.Context, a access.Actor, name string, change UserChange) (access.User, error) {
	var passwordHash string
	err := cmp.Or(a.Require(access.Admin), checkRoles(a.User.SchoolID, change.Roles))
	if err == nil && change.Password != nil {
		passwordHash, err = s.hashPassword(ctx, *change.Password)
	}
	if err != nil {
		return access.User{}, err
	}
	return access.Write(ctx, s.db, a, "", func(tx *store.Tx) (access.User, error) {
		if err := tx.LockUsers(); err != nil {
			return access.User{}, err
		}
		user, err := tx.UserNamed(a.User.SchoolID, name)
		if err != nil {
			return user, access.NoUser.IfMissing(err, name)
		}
		wasAdmin := slices.Contains(user.Roles, access.Admin) && !user.Disabled && user.PasswordHash != ""
		if len(change.Roles) > 0 {
			user.Roles = distinct(change.Roles)
		}
		if change.Disabled != nil {
			user.Disabled = *change.Disabled
		}
		if passwordHash != "" {
			user.PasswordHash = passwordHash
		}
		if passwordHash != "" || user.Disabled {
			err = tx.EndSessions(user.ID, a.Session)
		}
		if err := errors.Join(err, tx.SaveUser(user)); err != nil {
			return user, err
		}
		admins, err := tx.CountSignIns(user.SchoolID, access.Admin)
		if err == nil && wasAdmin && admins == 0 {
			err = lastAdmin.With()
		}
		return user, err
	})
}

var (
	nameTaken = refusal.New(refusal.Conflict, "name_taken", "there is a user %q already", "用户名“%s”已被使用")
	lastAdmin = refusal.New(refusal.Conflict, "last_administrator", "this is the only administrator who can sign in; add another first", "这是唯一能登录的管理员，请先添加另一位")
)
