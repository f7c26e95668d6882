package web

import (
	"cmp"
	"time"

	"zhubi/internal/service/access"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/publishing"
)

func publishRoutes() []route {
	return []route{
		{pattern: "GET /exams/:exam/publish", handle: showPublication},
		{pattern: "POST /exams/:exam/publish", handle: publish, access: access.CanEdit},
		{pattern: "POST /exams/:exam/publish/terms", handle: changeTerms, access: access.CanEdit},
		{pattern: "POST /exams/:exam/publish/withdraw", handle: withdrawPublication, access: access.CanEdit},
		{pattern: "POST /exams/:exam/publish/links", handle: issueResultLinks, access: access.CanEdit},
		{pattern: "POST /exams/:exam/publish/revoke", handle: revokeResultLink, access: access.CanEdit},
		{pattern: "GET /exams/:exam/publish/preview", handle: previewResult},
		{pattern: "GET /exams/:exam/publish/appeals", handle: showAppeals},
		{pattern: "POST /exams/:exam/publish/appeals", handle: decideAppeal, access: access.CanEdit},
		{pattern: "GET /result", handle: showResultDoor, public: true},
		{pattern: "POST /result", handle: openResultLink, public: true},
		{pattern: "POST /result/picture", handle: showOwnPicture, public: true},
		{pattern: "POST /result/appeal", handle: appeal, public: true},
	}
}

type publishPage struct {
	publishing.Status
	// The form's values.
	ShowReferences          bool
	AppealsUntil, ExpiresAt string
	Classes                 []classSize
	Search                  string
	Students                []publishing.Link
	Pager                   pager
}

const (
	linksOnPage = 100
	// appealDays is the period that the form proposes.
	appealDays = 7
)

func showPublication(v *visit) error {
	status, err := v.service.Publishing.Status(v.ctx, v.actor, v.exam.ID)
	links, linksErr := v.service.Publishing.Links(v.ctx, v.actor, v.exam.ID, v.text("search"), paging.Numbered(v.pageNumber(), linksOnPage))
	classes, classesErr := v.classSizes()
	if err := cmp.Or(err, linksErr, classesErr); err != nil {
		return err
	}
	page := publishPage{Status: status, Classes: classes, Search: v.text("search"), Students: links.Items, Pager: v.numberedPager(links.Next),
		AppealsUntil: day(time.Now().AddDate(0, 0, appealDays)), ExpiresAt: day(time.Now().AddDate(0, 0, publishing.DefaultDays))}
	if p := status.Publication; p != nil {
		page.ShowReferences, page.AppealsUntil, page.ExpiresAt = p.ShowReferences, day(p.AppealsUntil), day(p.ExpiresAt)
	}
	return v.page("publish", page)
}

// day is a date field's value.
func day(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Local().Format(time.DateOnly)
}

// endOfDay reads a date field, and is zero for an empty one.
func (v *visit) endOfDay(name string) (*time.Time, error) {
	if !v.checked(name) {
		return &time.Time{}, nil
	}
	start, err := time.ParseInLocation(time.DateOnly, v.text(name), time.Local)
	if err != nil {
		return nil, invalid("日期应写成 2027-01-31 的样子")
	}
	return new(start.AddDate(0, 0, 1).Add(-time.Second)), nil
}

func (v *visit) terms() (publishing.Terms, error) {
	appeals, err := v.endOfDay("appeals_until")
	expiry, expiryErr := v.endOfDay("expires_at")
	return publishing.Terms{ShowReferences: new(v.checked("references")), AppealsUntil: appeals, ExpiresAt: expiry}, cmp.Or(err, expiryErr)
}

func (v *visit) recipients() publishing.LinkRequest {
	return publishing.LinkRequest{StudentIDs: v.fields("student"), Class: v.field("class"), Replace: v.checked("replace")}
}

func publish(v *visit) error {
	terms, err := v.terms()
	if err != nil {
		return err
	}
	return v.showIssued(v.service.Publishing.Publish(v.ctx, v.actor, v.exam.ID, terms, v.recipients()))
}

func issueResultLinks(v *visit) error {
	return v.showIssued(v.service.Publishing.IssueLinks(v.ctx, v.actor, v.exam.ID, v.recipients()))
}

type issuedResults struct {
	publishing.IssuedLinks
	handout
	// Slips is set if there are few enough to print, since each has a code of its own.
	Slips bool
}

const mostSlips = 300

func (v *visit) showIssued(issued publishing.IssuedLinks, err error) error {
	if err != nil {
		return err
	}
	page := issuedResults{issued, v.newHandout(resultPath), len(issued.Links) <= mostSlips}
	for _, link := range issued.Links {
		page.add(link.StudentID, link.Name, link.Class, link.Token, issued.Publication.ExpiresAt)
	}
	return v.fragment("publish", "issued", page)
}

func changeTerms(v *visit) error {
	terms, err := v.terms()
	if err == nil {
		_, err = v.service.Publishing.Change(v.ctx, v.actor, v.exam.ID, terms)
	}
	return v.done(err, v.at("/publish"), "已保存，对所有链接立即生效。")
}

func withdrawPublication(v *visit) error {
	return v.done(v.service.Publishing.Withdraw(v.ctx, v.actor, v.exam.ID), v.at("/publish"), "已收回全部链接。")
}

func revokeResultLink(v *visit) error {
	return v.done(v.service.Publishing.RevokeLink(v.ctx, v.actor, v.exam.ID, v.field("student")), v.next(v.at("/publish")), "链接已收回。")
}
