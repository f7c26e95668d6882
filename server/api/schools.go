package api

import (
	"context"
	"net/http"

	"zhubi/internal/service/access"
	"zhubi/internal/service/accounts"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/schools"
)

// InSchool is the path of a school.
type InSchool struct {
	School string `path:"school" doc:"The school's code. For accounts, \"operator\" stands for the operators' own."`
}

func (in InSchool) code() string { return in.School }

type schoolBody[T any] struct {
	InSchool
	Body T
}

type schoolPage struct {
	InSchool
	paging.Page
}

const schoolsTag = "Schools"

func (r *routes) schools() {
	const tag = schoolsTag
	handle(r, route{id: "list-schools", method: http.MethodGet, path: "/schools", tag: tag, summary: "List the schools, for an operator"},
		func(ctx context.Context, a access.Actor, page *paging.Page) (paging.List[schools.School], error) {
			return r.service.Schools.List(ctx, a, *page)
		})
	handle(r, route{id: "create-school", method: http.MethodPost, path: "/schools", tag: tag, status: http.StatusCreated, summary: "Create a school"},
		func(ctx context.Context, a access.Actor, in *struct{ Body schools.NewSchool }) (schools.School, error) {
			return r.service.Schools.Create(ctx, a, in.Body)
		})
	handle(r, route{id: "get-school", method: http.MethodGet, path: "/schools/{school}", tag: tag, summary: "Read a school"},
		func(ctx context.Context, a access.Actor, in *InSchool) (schools.School, error) {
			return r.service.Schools.Get(ctx, a, in.School)
		})
	handle(r, route{id: "update-school", method: http.MethodPatch, path: "/schools/{school}", tag: tag, summary: "Rename, disable or enable a school"},
		func(ctx context.Context, a access.Actor, in *schoolBody[schools.SchoolChange]) (schools.School, error) {
			return r.service.Schools.Update(ctx, a, in.School, in.Body)
		})
	handleEmpty(r, route{id: "delete-school", method: http.MethodDelete, path: "/schools/{school}", tag: tag, summary: "Delete a disabled school for good"},
		func(ctx context.Context, a access.Actor, in *InSchool) error {
			return r.service.Schools.Delete(ctx, a, in.School)
		})
	r.schoolAccounts()
}

// entered makes a call as the administrator of the school in the path.
func entered[In interface{ code() string }, Out any](r *routes, call func(context.Context, access.Actor, *In) (Out, error)) func(context.Context, access.Actor, *In) (Out, error) {
	return func(ctx context.Context, a access.Actor, in *In) (nothing Out, _ error) {
		a, err := r.service.Schools.Enter(ctx, a, (*in).code())
		if err != nil {
			return nothing, err
		}
		return call(ctx, a, in)
	}
}

func (r *routes) schoolAccounts() {
	const tag = schoolsTag
	handle(r, route{id: "invite-administrator", method: http.MethodPost, path: "/schools/{school}/invitations", tag: tag, status: http.StatusCreated, pure: true,
		summary: "Invite someone to become a school's administrator"},
		entered(r, func(ctx context.Context, a access.Actor, _ *InSchool) (accounts.Invitation, error) {
			return r.service.Accounts.Invite(ctx, a)
		}))
	handle(r, route{id: "list-school-users", method: http.MethodGet, path: "/schools/{school}/users", tag: tag, summary: "List a school's users"},
		entered(r, func(ctx context.Context, a access.Actor, in *schoolPage) (paging.List[access.User], error) {
			return r.service.Accounts.Users(ctx, a, in.Page)
		}))
	handle(r, route{id: "create-school-user", method: http.MethodPost, path: "/schools/{school}/users", tag: tag, status: http.StatusCreated, summary: "Create a user in a school"},
		entered(r, func(ctx context.Context, a access.Actor, in *schoolBody[accounts.NewUser]) (access.User, error) {
			return r.service.Accounts.CreateUser(ctx, a, in.Body)
		}))
	handle(r, route{id: "update-school-user", method: http.MethodPatch, path: "/schools/{school}/users/{user}", tag: tag, summary: "Change a school's user"},
		entered(r, func(ctx context.Context, a access.Actor, in *struct {
			InSchool
			User string `path:"user"`
			Body accounts.UserChange
		}) (access.User, error) {
			return r.service.Accounts.UpdateUser(ctx, a, in.User, in.Body)
		}))
	handle(r, route{id: "list-school-keys", method: http.MethodGet, path: "/schools/{school}/keys", tag: tag, summary: "List a school's keys"},
		entered(r, func(ctx context.Context, a access.Actor, in *schoolPage) (paging.List[accounts.Key], error) {
			return r.service.Accounts.Keys(ctx, a, in.Page)
		}))
	handle(r, route{id: "create-school-key", method: http.MethodPost, path: "/schools/{school}/keys", tag: tag, status: http.StatusCreated, summary: "Create a key in a school"},
		entered(r, func(ctx context.Context, a access.Actor, in *schoolBody[accounts.NewKey]) (accounts.IssuedKey, error) {
			return r.service.Accounts.CreateKey(ctx, a, in.Body)
		}))
	handleRaw(r, route{id: "revoke-school-key", method: http.MethodDelete, path: "/schools/{school}/keys/{key}", tag: tag, summary: "Revoke a school's key"},
		entered(r, func(ctx context.Context, a access.Actor, in *struct {
			InSchool
			Key string `path:"key"`
		}) (*struct{}, error) {
			return nil, r.service.Accounts.RevokeKey(ctx, a, in.Key)
		}))
}
