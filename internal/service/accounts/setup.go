package accounts

import (
	"cmp"
	"context"
	"errors"
	"time"

	"zhubi/internal/service/access"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// InvitationLifetime allows for a link that is sent before a weekend or a holiday.
const InvitationLifetime = 7 * 24 * time.Hour

// Door is what a visitor needs to know before signing in.
type Door struct {
	// AsksSchool is set if anyone but the first school's members can sign in.
	AsksSchool bool
	// NeedsSetup is set if the server has one school, and no administrator or operator can sign in.
	NeedsSetup bool
}

// Door says how to sign in.
func (s *Service) Door(ctx context.Context) (Door, error) { return doorOf(s.db.Peek(ctx)) }

func doorOf(tx *store.Tx) (Door, error) {
	several, err := tx.SeveralSchools()
	operators, operatorsErr := tx.CountSignIns(store.Operators, access.ServerOperator)
	admins, adminsErr := tx.CountSignIns(store.FirstSchool, access.Admin)
	asks := several || operators > 0
	return Door{asks, !asks && admins == 0}, errors.Join(err, operatorsErr, adminsErr)
}

// SetupToken returns a new one-time token for [Service.SetUp], or "" if the server needs none.
func (s *Service) SetupToken(ctx context.Context) (string, error) {
	if door, err := s.Door(ctx); !door.NeedsSetup || err != nil {
		return "", err
	}
	token := ids.Secret(setupPrefix)
	return token, s.db.Write(ctx, func(tx *store.Tx) error {
		return tx.AddSetupLink(ids.Hash(token), "", s.db.Now().Add(limits.Retention))
	})
}

// Invitation lets one person make themselves an administrator.
type Invitation struct {
	Token     string    `json:"token" doc:"For POST /setup, or the page /setup?token=TOKEN. It works once."`
	ExpiresAt time.Time `json:"expires_at"`
}

// Invite is for an operator who has entered a school. It ends the school's earlier invitation.
func (s *Service) Invite(ctx context.Context, a access.Actor) (Invitation, error) {
	if err := a.Require(access.ServerOperator); err != nil {
		return Invitation{}, err
	}
	made := Invitation{ids.Secret(setupPrefix), s.db.Now().Add(InvitationLifetime)}
	return made, s.db.Write(ctx, func(tx *store.Tx) error {
		return tx.AddSetupLink(ids.Hash(made.Token), a.User.SchoolID, made.ExpiresAt)
	})
}

// InvitedTo returns the school that a token invites to, or nil if it is for the server's first administrator.
func (s *Service) InvitedTo(ctx context.Context, token string) (*store.School, error) {
	tx := s.db.Peek(ctx)
	schoolID, err := s.checkLink(tx, token)
	if err != nil || schoolID == "" {
		return nil, err
	}
	summary, err := tx.SchoolSummary(schoolID)
	return &summary.School, err
}

func (s *Service) checkLink(tx *store.Tx, token string) (schoolID string, err error) {
	schoolID, err = tx.SetupLink(ids.Hash(token), s.db.Now())
	door, doorErr := doorOf(tx)
	if err == nil && schoolID == "" && !door.NeedsSetup {
		err = store.ErrNotFound
	}
	if door.AsksSchool {
		return schoolID, cmp.Or(doorErr, badInvitation.IfMissing(err))
	}
	return schoolID, cmp.Or(doorErr, badSetupToken.IfMissing(err))
}

// SetUp creates the administrator that a set-up link or an invitation is for, and signs them in.
func (s *Service) SetUp(ctx context.Context, token, name, password string) (Session, error) {
	passwordHash, err := s.hashPassword(ctx, password)
	if err != nil {
		return Session{}, err
	}
	return access.Write(ctx, s.db, access.Actor{}, "", func(tx *store.Tx) (Session, error) {
		if err := tx.LockUsers(); err != nil {
			return Session{}, err
		}
		schoolID, err := s.checkLink(tx, token)
		if err := cmp.Or(err, tx.EndSetupLinks(schoolID)); err != nil {
			return Session{}, err
		}
		role := access.Admin
		if schoolID == store.Operators {
			role = access.ServerOperator
		}
		user, err := s.addUser(tx, cmp.Or(schoolID, store.FirstSchool), name, passwordHash, []access.Role{role})
		if err != nil {
			return Session{}, err
		}
		return s.startSession(tx, user)
	})
}

var (
	badSetupToken = refusal.New(refusal.Unauthenticated, "bad_setup_token", "the set-up link is wrong, used or expired; restart the server for a new one", "初始化链接无效、已使用或已过期，请重启服务器获取新链接")
	badInvitation = refusal.New(refusal.Unauthenticated, "bad_setup_token", "the invitation is wrong, used or expired; ask the server's operator for a new one", "邀请链接无效、已使用或已过期，请向服务器的运维人员索取新链接")
)
