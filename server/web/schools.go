package web

import (
	"zhubi/internal/service/access"
	"zhubi/internal/service/accounts"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/schools"
	"zhubi/internal/store"
)

func schoolRoutes() []route {
	return []route{
		{pattern: "GET /schools", handle: showSchools, role: access.ServerOperator},
		{pattern: "POST /schools", handle: createSchool, role: access.ServerOperator},
		{pattern: "POST /schools/change", handle: changeSchool, role: access.ServerOperator},
		{pattern: "POST /schools/invite", handle: func(v *visit) error { return v.invite(v.field("school")) }, role: access.ServerOperator},
		{pattern: "POST /schools/delete", handle: deleteSchool, role: access.ServerOperator},
	}
}

type schoolsPage struct {
	Schools []schools.School
	Pager   pager
	// Invitation has just been made for the school Invited, and is shown this once.
	Invitation accounts.Invitation
	Invited    *store.School
	Origin     string
}

func (schoolsPage) Deletable(s schools.School) bool { return s.Disabled && s.ID != store.FirstSchool }

func (v *visit) schoolsPage() (schoolsPage, error) {
	list, err := v.service.Schools.List(v.ctx, v.actor, paging.Numbered(v.pageNumber(), listedAccounts))
	return schoolsPage{Schools: list.Items, Pager: v.numberedPager(list.Next), Origin: v.gin.GetHeader("Origin")}, err
}

func showSchools(v *visit) error {
	page, err := v.schoolsPage()
	if err != nil {
		return err
	}
	return v.page("schools", page)
}

func createSchool(v *visit) error {
	school, err := v.service.Schools.Create(v.ctx, v.actor, schools.NewSchool{Code: v.text("code"), Name: v.text("name")})
	if err != nil {
		return err
	}
	return v.invite(school.Code)
}

func (v *visit) invite(code string) error {
	inside, err := v.service.Schools.Enter(v.ctx, v.actor, code)
	if err != nil {
		return err
	}
	page, err := v.schoolsPage()
	if page.Invited = inside.School; err == nil {
		page.Invitation, err = v.service.Accounts.Invite(v.ctx, inside)
	}
	if err != nil {
		return err
	}
	return v.fragment("schools", "list", page)
}

func changeSchool(v *visit) error {
	_, err := v.service.Schools.Update(v.ctx, v.actor, v.field("school"), schools.SchoolChange{Code: new(v.text("code")), Name: new(v.text("name")), Disabled: new(v.checked("disabled"))})
	return v.done(err, "/schools", "学校已修改。")
}

func deleteSchool(v *visit) error {
	return v.done(v.service.Schools.Delete(v.ctx, v.actor, v.field("school")), "/schools", "学校及其全部数据已删除。")
}
