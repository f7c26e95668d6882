package web

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"zhubi/internal/identity"
	"zhubi/internal/service/access"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/students"
)

func studentRoutes() []route {
	return []route{
		{pattern: "GET /exams/:exam/answers", handle: showStudents},
		{pattern: "GET /exams/:exam/answers/student", handle: showIdentity, access: access.CanEdit},
		{pattern: "POST /exams/:exam/answers/student", handle: correctStudent, access: access.CanEdit},
		{pattern: "GET /exams/:exam/answers/merge", handle: showMerger, access: access.CanEdit},
		{pattern: "POST /exams/:exam/answers/merge", handle: mergeStudents, access: access.CanEdit},
		{pattern: "POST /exams/:exam/answers/forget", handle: deleteStudent, access: access.Owns},
		{pattern: "POST /exams/:exam/answers/roster", handle: uploadRoster, access: access.CanEdit, upload: true},
		{pattern: "GET /exams/:exam/answers/roster/doubts", handle: showRosterDoubts, access: access.CanEdit},
		{pattern: "POST /exams/:exam/answers/roster/doubts", handle: settleRoster, access: access.CanEdit},
		{pattern: "POST /exams/:exam/answers/roster/clear", handle: clearRoster, access: access.CanEdit},
	}
}

const listedStudents = 50

type studentsPage struct {
	Students []students.Student
	Filter   students.StudentFilter
	Pager    pager
	// Roster is set if there is one, and Any if the exam has students at all.
	Roster, Any bool
	Imports     []jobs.Job
}

func showStudents(v *visit) error {
	filter := students.StudentFilter{Search: v.text("search"), Absent: v.checked("absent")}
	listed, err := v.service.Students.List(v.ctx, v.actor, v.exam.ID, filter, v.cursorPage(listedStudents))
	roster, rosterErr := v.service.Students.List(v.ctx, v.actor, v.exam.ID, students.StudentFilter{OnRoster: true}, paging.Page{Limit: 1})
	imports, importsErr := v.recentJobs(jobs.ImportJob)
	if err := errors.Join(err, rosterErr, importsErr); err != nil {
		return err
	}
	hasRoster := len(roster.Items) > 0
	return v.page("answers", studentsPage{listed.Items, filter, v.cursorPager(listed.Next), hasRoster, hasRoster || v.exam.Tally.Answers > 0, imports})
}

type identityPage struct {
	students.Student
	// Others are those whom Search finds, to merge with.
	Search string
	Others []students.Student
}

func showIdentity(v *visit) error {
	student, err := v.service.Students.Get(v.ctx, v.actor, v.exam.ID, v.field("id"))
	if err != nil {
		return err
	}
	page := identityPage{Student: student, Search: v.text("search")}
	if page.Search == "" {
		page.Search = student.Name
	}
	if page.Search != "" {
		found, err := v.service.Students.List(v.ctx, v.actor, v.exam.ID, students.StudentFilter{Search: page.Search}, paging.Page{Limit: listedStudents})
		if err != nil {
			return err
		}
		page.Others = slices.DeleteFunc(found.Items, func(other students.Student) bool { return other.ID == student.ID })
	}
	return v.page("identity", page)
}

func correctStudent(v *visit) error {
	if v.text("number") == "" {
		return invalid("请填写学号")
	}
	correction := students.Correction{ID: new(v.text("number")), Name: new(v.text("name")), Class: new(v.text("class"))}
	student, err := v.service.Students.Correct(v.ctx, v.actor, v.exam.ID, v.field("id"), correction)
	return v.done(err, v.at("/answers", "search", student.ID), "已更正，作答和评分都跟着这名学生。")
}

type mergerPage struct {
	Own, Other students.Student
	Clashes    []students.Clash
}

func showMerger(v *visit) error {
	own, err := v.service.Students.Get(v.ctx, v.actor, v.exam.ID, v.field("id"))
	other, otherErr := v.service.Students.Get(v.ctx, v.actor, v.exam.ID, v.field("other"))
	clashes, clashesErr := v.service.Students.Clashes(v.ctx, v.actor, v.exam.ID, own.ID, other.ID)
	if err := errors.Join(err, otherErr, clashesErr); err != nil {
		return err
	}
	return v.page("merge", mergerPage{own, other, clashes})
}

func mergeStudents(v *visit) error {
	from, into := v.field("id"), v.field("into")
	if from == into {
		from = v.field("other")
	}
	student, err := v.service.Students.Merge(v.ctx, v.actor, v.exam.ID, from, students.Merger{Into: into, Keep: v.field("keep")})
	return v.done(err, v.at("/answers", "search", student.ID), "已合并，两人的作答和评分都在这名学生名下。")
}

func deleteStudent(v *visit) error {
	return v.done(v.service.Students.Delete(v.ctx, v.actor, v.exam.ID, v.field("student")), v.at("/answers"), "这名学生的作答和分数已删除。")
}

// doubtField starts the name of the field that settles a doubt, and the row's id ends it. Its value is an action, with a
// colon and a student's id if it needs one.
const doubtField = "who-"

func (v *visit) decisions() identity.Decisions {
	decisions := identity.Decisions{Rows: map[string]identity.Decision{}, Otherwise: identity.Action(v.field("otherwise"))}
	for name := range v.gin.Request.Form {
		if row, ok := strings.CutPrefix(name, doubtField); ok {
			action, student, _ := strings.Cut(v.field(name), ":")
			decisions.Rows[row] = identity.Decision{Action: identity.Action(action), StudentID: student}
		}
	}
	return decisions
}

func uploadRoster(v *visit) error {
	file, err := v.file()
	if err != nil {
		return err
	}
	roster, err := v.service.Students.ImportRoster(v.ctx, v.actor, v.exam.ID, file, identity.Decisions{})
	if _, inDoubt := errors.AsType[students.DoubtError](err); inDoubt {
		id, err := v.service.Imports.Upload(v.ctx, v.actor, v.exam.ID, file.Stream())
		return v.done(err, v.at("/answers/roster/doubts", "upload", id), "")
	}
	return v.rosterSet(roster, err)
}

func (v *visit) rosterSet(roster students.Roster, err error) error {
	return v.done(err, v.at("/answers"), fmt.Sprintf("名单上有 %d 名学生。", roster.Students), roster.Warnings...)
}

type rosterDoubtsPage struct {
	students.Doubts
	UploadID string
}

func showRosterDoubts(v *visit) error {
	doubts, err := v.service.Imports.RosterDoubts(v.ctx, v.actor, v.exam.ID, v.field("upload"))
	if err != nil {
		return err
	}
	return v.page("roster", rosterDoubtsPage{doubts, v.field("upload")})
}

func settleRoster(v *visit) error {
	return v.rosterSet(v.service.Imports.ImportRoster(v.ctx, v.actor, v.exam.ID, v.field("upload"), v.decisions()))
}

func clearRoster(v *visit) error {
	_, err := v.service.Students.SetRoster(v.ctx, v.actor, v.exam.ID, []students.Entry{})
	return v.done(err, v.at("/answers"), "名单已清除，作答不受影响。")
}
