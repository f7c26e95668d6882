package api

import (
	"context"
	"net/http"

	"zhubi/internal/service/access"
	"zhubi/internal/service/accounts"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/paging"
)

type setupInput struct {
	Token    string `json:"token" doc:"From the link that the server printed, or from an invitation."`
	Name     string `json:"name"`
	Password string `json:"password"`
}

type passwordInput struct {
	Old string `json:"old_password"`
	New string `json:"new_password"`
}

type userHandover struct {
	exams.Handover
	Exams []string `json:"exams,omitempty" doc:"The exams' ids; all by default."`
}

func (r *routes) accounts() {
	const tag = "Accounts"
	handle(r, route{id: "set-up", method: http.MethodPost, path: "/setup", tag: tag, public: true, status: http.StatusCreated, summary: "Create the first administrator, or an invited one"},
		func(ctx context.Context, _ access.Actor, in *struct{ Body setupInput }) (accounts.Session, error) {
			return r.service.Accounts.SetUp(ctx, in.Body.Token, in.Body.Name, in.Body.Password)
		})
	handle(r, route{id: "sign-in", method: http.MethodPost, path: "/session", tag: tag, public: true, status: http.StatusCreated, summary: "Sign in, for a token that serves as a key"},
		func(ctx context.Context, _ access.Actor, in *struct{ Body accounts.Credentials }) (accounts.Session, error) {
			return r.service.Accounts.SignIn(ctx, in.Body, ctx.Value(visitKey{}).(*visit).gin.ClientIP())
		})
	handleEmpty(r, route{id: "sign-out", method: http.MethodDelete, path: "/session", tag: tag, pure: true, summary: "Sign out"},
		func(ctx context.Context, a access.Actor, _ *struct{}) error {
			return r.service.Accounts.SignOut(ctx, a)
		})
	handle(r, route{id: "me", method: http.MethodGet, path: "/me", tag: tag, summary: "Say whose key this is"},
		func(_ context.Context, a access.Actor, _ *struct{}) (access.Actor, error) { return a, nil })
	handleEmpty(r, route{id: "change-password", method: http.MethodPut, path: "/me/password", tag: tag, pure: true, summary: "Change one's own password"},
		func(ctx context.Context, a access.Actor, in *struct{ Body passwordInput }) error {
			return r.service.Accounts.ChangePassword(ctx, a, in.Body.Old, in.Body.New)
		})

	handle(r, route{id: "list-users", method: http.MethodGet, path: "/users", tag: tag, summary: "List users"},
		func(ctx context.Context, a access.Actor, page *paging.Page) (paging.List[access.User], error) {
			return r.service.Accounts.Users(ctx, a, *page)
		})
	handle(r, route{id: "create-user", method: http.MethodPost, path: "/users", tag: tag, status: http.StatusCreated, summary: "Create a user"},
		func(ctx context.Context, a access.Actor, in *struct{ Body accounts.NewUser }) (access.User, error) {
			return r.service.Accounts.CreateUser(ctx, a, in.Body)
		})
	handle(r, route{id: "update-user", method: http.MethodPatch, path: "/users/{user}", tag: tag, summary: "Change a user's password or roles, or disable them"},
		func(ctx context.Context, a access.Actor, in *struct {
			User string `path:"user"`
			Body accounts.UserChange
		}) (access.User, error) {
			return r.service.Accounts.UpdateUser(ctx, a, in.User, in.Body)
		})
	handle(r, route{id: "hand-over-exams", method: http.MethodPost, path: "/users/{user}/handover", tag: tag, summary: "Hand a disabled user's exams to another teacher"},
		func(ctx context.Context, a access.Actor, in *struct {
			User string `path:"user"`
			Body userHandover
		}) (exams.HandedOver, error) {
			return r.service.Exams.HandOverFor(ctx, a, in.User, in.Body.Exams, in.Body.Handover)
		})

	handle(r, route{id: "list-keys", method: http.MethodGet, path: "/keys", tag: tag, summary: "List one's own keys, or all for an administrator"},
		func(ctx context.Context, a access.Actor, page *paging.Page) (paging.List[accounts.Key], error) {
			return r.service.Accounts.Keys(ctx, a, *page)
		})
	handle(r, route{id: "create-key", method: http.MethodPost, path: "/keys", tag: tag, status: http.StatusCreated, summary: "Create a key, whose secret is shown once"},
		func(ctx context.Context, a access.Actor, in *struct{ Body accounts.NewKey }) (accounts.IssuedKey, error) {
			return r.service.Accounts.CreateKey(ctx, a, in.Body)
		})
	handleEmpty(r, route{id: "revoke-key", method: http.MethodDelete, path: "/keys/{key}", tag: tag, summary: "Revoke a key"},
		func(ctx context.Context, a access.Actor, in *struct {
			Key string `path:"key"`
		}) error {
			return r.service.Accounts.RevokeKey(ctx, a, in.Key)
		})
}
