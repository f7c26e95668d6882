package web

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"zhubi/internal/service/access"
	"zhubi/internal/service/accounts"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/paging"
)

func adminRoutes() []route {
	return []route{
		{pattern: "GET /admin", handle: showUsers, role: access.Admin},
		{pattern: "POST /admin/users", handle: createUser, role: access.Admin},
		{pattern: "POST /admin/users/change", handle: changeUser, role: access.Admin},
		{pattern: "POST /admin/users/handover", handle: handOverFor, role: access.Admin},
		{pattern: "GET /admin/keys", handle: showKeys, role: access.Admin},
		{pattern: "POST /admin/keys", handle: createKey, role: access.Admin},
		{pattern: "POST /admin/keys/revoke", handle: revokeKey, role: access.Admin},
	}
}

const listedAccounts = 50

type usersPage struct {
	Users []access.User
	Pager pager
	// monitors is set if the school's members can read the server's metrics.
	monitors bool
}

// Roles lists every role, with a user's own chosen. A new user is a teacher.
func (p usersPage) Roles(held []access.Role) []choice {
	list := choices("", string(access.Teacher), "教师", string(access.Expert), "领域专家", string(access.Monitor), "运行监控", string(access.Admin), "管理员")
	for i, role := range list {
		list[i].Chosen = slices.Contains(held, access.Role(role.Value)) || held == nil && i == 0
	}
	return slices.DeleteFunc(list, func(role choice) bool { return role.Value == string(access.Monitor) && !role.Chosen && !p.monitors })
}

func showUsers(v *visit) error {
	users, err := v.service.Accounts.Users(v.ctx, v.actor, paging.Numbered(v.pageNumber(), listedAccounts))
	if err != nil {
		return err
	}
	return v.page("users", usersPage{users.Items, v.numberedPager(users.Next), v.actor.RequireServer(access.Monitor) == nil})
}

func (v *visit) roles() (roles []access.Role, err error) {
	for _, role := range v.fields("role") {
		roles = append(roles, access.Role(role))
	}
	if roles == nil {
		err = invalid("请至少选择一种角色")
	}
	return roles, err
}

func createUser(v *visit) error {
	roles, err := v.roles()
	if err == nil {
		_, err = v.service.Accounts.CreateUser(v.ctx, v.actor, accounts.NewUser{Name: v.text("name"), Password: v.field("password"), Roles: roles})
	}
	return v.done(err, "/admin", "用户已添加。请把用户名和初始密码告诉本人。")
}

func changeUser(v *visit) error {
	roles, err := v.roles()
	change := accounts.UserChange{Roles: roles, Disabled: new(v.checked("disabled"))}
	if v.checked("password") {
		change.Password = new(v.field("password"))
	}
	if err == nil {
		_, err = v.service.Accounts.UpdateUser(v.ctx, v.actor, v.field("name"), change)
	}
	return v.done(err, v.next("/admin"), "用户已修改。")
}

func handOverFor(v *visit) error {
	handed, err := v.service.Exams.HandOverFor(v.ctx, v.actor, v.field("name"), nil, exams.Handover{To: v.text("to")})
	return v.done(err, v.next("/admin"), fmt.Sprintf("已把 %d 场考试移交给%s。", len(handed.Exams), handed.Owner))
}

type keysPage struct {
	Keys  []accounts.Key
	Pager pager
	// Issued is a key that has just been made, whose secret is shown this once.
	Issued accounts.IssuedKey
}

func (keysPage) Expired(key accounts.Key) bool { return key.Expired(time.Now()) }

func (v *visit) keysPage() (keysPage, error) {
	keys, err := v.service.Accounts.Keys(v.ctx, v.actor, paging.Numbered(v.pageNumber(), listedAccounts))
	return keysPage{Keys: keys.Items, Pager: v.numberedPager(keys.Next)}, err
}

func showKeys(v *visit) error {
	page, err := v.keysPage()
	if err != nil {
		return err
	}
	return v.page("keys", page)
}

func createKey(v *visit) error {
	request := accounts.NewKey{Name: v.text("name"), User: v.text("user"), SubmitOnly: v.checked("submit_only"), SecondMarker: v.checked("second_marker")}
	if v.checked("last_day") {
		day, err := time.ParseInLocation(time.DateOnly, v.field("last_day"), time.Local)
		if err != nil {
			return invalid("有效期应填写日期，如 2030-07-31")
		}
		request.ExpiresAt = accounts.EndOf(day)
	}
	issued, err := v.service.Accounts.CreateKey(v.ctx, v.actor, request)
	page, listErr := v.keysPage()
	if err := errors.Join(err, listErr); err != nil {
		return err
	}
	page.Issued = issued
	return v.fragment("keys", "list", page)
}

func revokeKey(v *visit) error {
	return v.done(v.service.Accounts.RevokeKey(v.ctx, v.actor, v.field("id")), "/admin/keys", "密钥已吊销。")
}
