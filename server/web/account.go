package web

import (
	"cmp"

	"zhubi/internal/service/accounts"
	"zhubi/internal/store"
)

// The browser remembers the school's code for a year, to fill in the next sign-in.
const (
	schoolCookie        = "zhubi_school"
	schoolCookieSeconds = 365 * 24 * 60 * 60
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
	accounts.Door
	Next, School string
}

func showSignIn(v *visit) error {
	if v.actor.User.ID != "" {
		return v.redirect(v.next("/"))
	}
	door, err := v.service.Accounts.Door(v.ctx)
	if err != nil {
		return err
	}
	return v.page("login", signInPage{door, v.next("/"), cmp.Or(v.text("school"), v.cookie(schoolCookie))})
}

func signIn(v *visit) error {
	given := accounts.Credentials{School: v.field("school"), Name: v.field("name"), Password: v.field("password")}
	return v.enter(v.service.Accounts.SignIn(v.ctx, given, v.gin.ClientIP()))
}

// enter keeps the session only until the browser closes, since school computers are shared.
func (v *visit) enter(session accounts.Session, err error) error {
	if err != nil {
		return err
	}
	v.setCookie(sessionCookie, session.Token, 0)
	if session.School != nil {
		v.setCookie(schoolCookie, session.School.Code, schoolCookieSeconds)
	}
	return v.redirect(v.next("/"))
}

type setUpPage struct {
	Token string
	// School is nil for the server's first administrator.
	School *store.School
}

func (p setUpPage) Operator() bool { return p.School != nil && p.School.ID == store.Operators }

func showSetUp(v *visit) error {
	door, err := v.service.Accounts.Door(v.ctx)
	if err != nil {
		return err
	}
	school, err := v.service.Accounts.InvitedTo(v.ctx, v.field("token"))
	// A link that has been used may well be someone's bookmark.
	if !v.checked("token") || hasCode(err, "bad_setup_token") && !door.NeedsSetup && !door.AsksSchool {
		return v.redirect("/login")
	}
	if err != nil {
		return err
	}
	return v.page("setup", setUpPage{v.field("token"), school})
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
