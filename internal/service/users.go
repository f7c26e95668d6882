package service

import (
	"context"
	"errors"
	"slices"
	"strings"

	"zhubi/internal/store"
)

// User is a person, or a platform that has only keys.
type User = store.User

// NewUser describes a user to create.
type NewUser struct {
	Name     string `json:"name"`
	Password string `json:"password,omitempty" doc:"Without one, the user can act only through keys."`
	Roles    []Role `json:"roles,omitempty" enum:"teacher,expert,monitor,admin" doc:"teacher by default."`
}

// UserChange holds what to change. Nil fields stay as they are.
type UserChange struct {
	Password *string `json:"password,omitempty"`
	Roles    []Role  `json:"roles,omitempty" enum:"teacher,expert,monitor,admin"`
	Disabled *bool   `json:"disabled,omitempty" doc:"A disabled user's keys and sessions stop working. Their exams stay."`
}

// Users lists users for an administrator.
func (s *Service) Users(ctx context.Context, a Actor, page Page) (List[User], error) {
	if err := a.Require(Admin); err != nil {
		return List[User]{}, err
	}
	return pageOf(page, s.db.Peek(ctx).Users)
}

// CreateUser is for administrators.
func (s *Service) CreateUser(ctx context.Context, a Actor, user NewUser) (User, error) {
	var passwordHash string
	err := a.Require(Admin)
	if err == nil && user.Password != "" {
		passwordHash, err = s.hashPassword(ctx, user.Password)
	}
	if err != nil {
		return User{}, err
	}
	return write(ctx, s, a, "", func(tx *store.Tx) (User, error) { return s.addUser(tx, user.Name, passwordHash, user.Roles) })
}

func (s *Service) addUser(tx *store.Tx, name, passwordHash string, roles []Role) (User, error) {
	if len(roles) == 0 {
		roles = []Role{Teacher}
	}
	user := User{ID: newID(), Name: strings.TrimSpace(name), Roles: distinct(roles), CreatedAt: s.now(), PasswordHash: passwordHash}
	if err := firstError(checkName("name", user.Name, true), checkRoles(roles), tx.LockUsers()); err != nil {
		return User{}, err
	}
	if _, err := tx.UserNamed(user.Name); !errors.Is(err, store.ErrNotFound) {
		return User{}, firstError(err, nameTaken.with(user.Name))
	}
	return user, tx.SaveUser(user)
}

func distinct[T ~string](values []T) []T { return slices.Compact(slices.Sorted(slices.Values(values))) }

func checkRoles(roles []Role) error {
	for _, role := range roles {
		if !slices.Contains([]Role{Teacher, Expert, Monitor, Admin}, role) {
			return badChoice.with("role", "teacher, expert, monitor, admin")
		}
	}
	return nil
}

// UpdateUser is for administrators. A new password ends the user's sessions. The last administrator cannot be removed.
func (s *Service) UpdateUser(ctx context.Context, a Actor, name string, change UserChange) (User, error) {
	var passwordHash string
	err := firstError(a.Require(Admin), checkRoles(change.Roles))
	if err == nil && change.Password != nil {
		passwordHash, err = s.hashPassword(ctx, *change.Password)
	}
	if err != nil {
		return User{}, err
	}
	return write(ctx, s, a, "", func(tx *store.Tx) (User, error) {
		if err := tx.LockUsers(); err != nil {
			return User{}, err
		}
		user, err := tx.UserNamed(name)
		if err != nil {
			return user, noUser.ifMissing(err, name)
		}
		wasAdmin := slices.Contains(user.Roles, Admin) && !user.Disabled && user.PasswordHash != ""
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
			err = tx.EndSessions(user.ID, a.session)
		}
		if err := errors.Join(err, tx.SaveUser(user)); err != nil {
			return user, err
		}
		admins, err := tx.CountSignIns(Admin)
		if err == nil && wasAdmin && admins == 0 {
			err = lastAdmin.with()
		}
		return user, err
	})
}

var (
	noUser    = refusal{NotFound, "user_not_found", "there is no user %q", "没有名为“%s”的用户"}
	nameTaken = refusal{Conflict, "name_taken", "there is a user %q already", "用户名“%s”已被使用"}
	lastAdmin = refusal{Conflict, "last_administrator", "this is the only administrator who can sign in; add another first", "这是唯一能登录的管理员，请先添加另一位"}
)
