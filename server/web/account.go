package web

import (
	"zhubi/internal/service/accounts"
)

func accountRoutes() []route {
	return []route{
		{pattern: "GET /login", handle: showSignIn, public: true},
		{pattern: "POST /login", handle: signIn, public: true},
		{pattern: "GET /setup", handle: showSetUp, public: true},
		{pattern: "POST /setup", handle: setUp, public: true},
		{pattern: "POST /logout", handle: signOut},
		{pattern: "GET /account", handle: func(v *visit) error { return v.page("account", nil) }},
		{pattern: "POST /account/password", handle: changePassword},
	}
}

type signInPage struct {
	Next       string
	NeedsSetup bool
}

func showSignIn(v *visit) error {
	if v.actor.User.ID != "" {
		return v.redirect(v.next("/"))
	}
	needed, err := v.service.Accounts.NeedsSetup(v.ctx)
	if err != nil {
		return err
	}
	return v.page("login", signInPage{v.next("/"), needed})
}

func signIn(v *visit) error {
	return v.enter(v.service.Accounts.SignIn(v.ctx, v.field("name"), v.field("password"), v.gin.ClientIP()))
}

// enter keeps the session only until the browser closes, since school computers are shared.
func (v *visit) enter(session accounts.Session, err error) error {
	if err != nil {
		return err
	}
	v.setCookie(sessionCookie, session.Token, 0)
	return v.redirect(v.next("/"))
}

func showSetUp(v *visit) error {
	if needed, err := v.service.Accounts.NeedsSetup(v.ctx); !needed || !v.checked("token") {
		return v.done(err, "/login", "")
	}
	return v.page("setup", v.field("token"))
}

func (v *visit) checkNewPassword() error {
	if v.field("password") != v.field("again") {
		return invalid("两次输入的密码不一致")
	}
	return nil
}

func setUp(v *visit) error {
	if err := v.checkNewPassword(); err != nil {
		return err
	}
	return v.enter(v.service.Accounts.SetUp(v.ctx, v.field("token"), v.field("name"), v.field("password")))
}

func signOut(v *visit) error {
	v.setCookie(sessionCookie, "", -1)
	return v.done(v.service.Accounts.SignOut(v.ctx, v.actor), "/login", "")
}

func changePassword(v *visit) error {
	if err := v.checkNewPassword(); err != nil {
		return err
	}
	return v.done(v.service.Accounts.ChangePassword(v.ctx, v.actor, v.field("old"), v.field("password")), "/account", "密码已修改，其他设备上的登录已退出。")
}
