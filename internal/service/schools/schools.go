// Package schools lets a server's operator create, change and delete schools, and act as their administrator.
package schools

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"

	"zhubi/internal/service/access"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// Service keeps the schools. All that it does is for operators.
type Service struct{ db *storage.DB }

// New returns the service.
func New(db *storage.DB) *Service { return &Service{db} }

// School is a school with its size.
type School = store.SchoolSummary

// NewSchool describes a school to create.
type NewSchool struct {
	Code string `json:"code" doc:"What its members give to sign in: up to 40 letters, digits, hyphens and underscores."`
	Name string `json:"name,omitempty" doc:"The code by default."`
}

// SchoolChange holds what to change. Nil fields stay as they are.
type SchoolChange struct {
	Code     *string `json:"code,omitempty"`
	Name     *string `json:"name,omitempty"`
	Disabled *bool   `json:"disabled,omitempty" doc:"A disabled school's keys, sessions and links stop working. Its data stays."`
}

// List lists the schools, the oldest first.
func (s *Service) List(ctx context.Context, a access.Actor, page paging.Page) (paging.List[School], error) {
	if err := a.Require(access.ServerOperator); err != nil {
		return paging.List[School]{}, err
	}
	return paging.Of(page, s.db.Peek(ctx).Schools)
}

// Get reads a school by its code or name.
func (s *Service) Get(ctx context.Context, a access.Actor, called string) (School, error) {
	return find(s.db.Peek(ctx), a, called)
}

func find(tx *store.Tx, a access.Actor, called string) (School, error) {
	if err := a.Require(access.ServerOperator); err != nil {
		return School{}, err
	}
	school, err := tx.SchoolCalled(strings.TrimSpace(called))
	if err != nil {
		return School{}, noSchool.IfMissing(err, called)
	}
	return tx.SchoolSummary(school.ID)
}

// Enter returns the operator as a school's administrator, for managing its accounts.
func (s *Service) Enter(ctx context.Context, a access.Actor, called string) (access.Actor, error) {
	school, err := s.Get(ctx, a, called)
	if err != nil {
		return access.Actor{}, err
	}
	a.School, a.User.SchoolID, a.User.Roles = &school.School, school.ID, []access.Role{access.Admin, access.ServerOperator}
	return a, nil
}

// Create makes a school without users.
func (s *Service) Create(ctx context.Context, a access.Actor, request NewSchool) (School, error) {
	return s.write(ctx, a, func(tx *store.Tx) (School, error) {
		return save(tx, School{School: store.School{ID: ids.New(), Code: request.Code, Name: cmp.Or(strings.TrimSpace(request.Name), request.Code), CreatedAt: s.db.Now()}})
	})
}

// Update changes a school's code or name, or disables or enables it.
func (s *Service) Update(ctx context.Context, a access.Actor, called string, change SchoolChange) (School, error) {
	return s.write(ctx, a, func(tx *store.Tx) (School, error) {
		school, err := find(tx, a, called)
		if err != nil {
			return school, err
		}
		if school.ID == store.Operators {
			return school, notASchool.With()
		}
		school.Code, school.Name, school.Disabled = *cmp.Or(change.Code, &school.Code), *cmp.Or(change.Name, &school.Name), *cmp.Or(change.Disabled, &school.Disabled)
		return save(tx, school)
	})
}

// Delete deletes a disabled school, and all that it holds, for good.
func (s *Service) Delete(ctx context.Context, a access.Actor, called string) error {
	_, err := s.write(ctx, a, func(tx *store.Tx) (School, error) {
		switch school, err := find(tx, a, called); {
		case err != nil:
			return School{}, err
		case school.ID == store.Operators:
			return School{}, notASchool.With()
		case school.ID == store.FirstSchool:
			return School{}, firstSchool.With()
		case !school.Disabled:
			return School{}, stillEnabled.With(school.Code)
		default:
			return School{}, tx.DeleteSchool(school.ID)
		}
	})
	return s.db.Erased(ctx, err)
}

func (s *Service) write(ctx context.Context, a access.Actor, work func(*store.Tx) (School, error)) (School, error) {
	if err := a.Require(access.ServerOperator); err != nil {
		return School{}, err
	}
	return access.Write(ctx, s.db, a, "", func(tx *store.Tx) (School, error) {
		if err := tx.LockUsers(); err != nil {
			return School{}, err
		}
		return work(tx)
	})
}

var codeForm = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`)

// save keeps all codes and names apart, since either is enough to sign in with.
func save(tx *store.Tx, school School) (School, error) {
	school.Code, school.Name = strings.ToLower(strings.TrimSpace(school.Code)), strings.TrimSpace(school.Name)
	if !codeForm.MatchString(school.Code) {
		return school, badCode.With()
	}
	if err := limits.CheckName("name", school.Name, false); err != nil {
		return school, err
	}
	for _, called := range []string{school.Code, school.Name} {
		if other, err := tx.SchoolCalled(called); !errors.Is(err, store.ErrNotFound) && other.ID != school.ID {
			return school, cmp.Or(err, taken.With(called))
		}
	}
	return school, tx.SaveSchool(school.School)
}

var (
	noSchool     = refusal.New(refusal.NotFound, "school_not_found", "there is no school %q", "没有代码或名称为“%s”的学校")
	taken        = refusal.New(refusal.Conflict, "name_taken", "%q is taken as a school's code or name", "“%s”已被用作学校的代码或名称")
	badCode      = refusal.New(refusal.Invalid, "bad_code", "a school's code has 1 to 40 ASCII letters, digits, hyphens and underscores, and starts with a letter or a digit", "学校代码由 1 至 40 个英文字母、数字、连字符或下划线组成，以字母或数字开头")
	notASchool   = refusal.New(refusal.Conflict, "not_a_school", "the operators' accounts are not a school", "运维人员的账号不是一所学校，不能这样修改")
	firstSchool  = refusal.New(refusal.Conflict, "first_school", "the first school can be renamed or disabled, but not deleted", "第一所学校可以改名或停用，但不能删除")
	stillEnabled = refusal.New(refusal.Conflict, "school_enabled", "disable the school %q first; deleting it cannot be undone", "请先停用“%s”。删除后无法恢复")
)
