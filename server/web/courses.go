package web

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/internal/exam"
	"zhubi/internal/exam/course"
	"zhubi/internal/service/access"
	"zhubi/internal/service/courses"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/files"
	"zhubi/internal/service/paging"
)

func courseRoutes() []route {
	return []route{
		{pattern: "GET /courses", handle: showCourses, role: access.Teacher},
		{pattern: "POST /courses", handle: createCourse, role: access.Teacher},
		{pattern: "GET /courses/:course", handle: showCourseTrend},
		{pattern: "GET /courses/:course/export", handle: exportCourse},
		{pattern: "GET /courses/:course/student", handle: showCourseStudent},
		{pattern: "POST /courses/:course/student/done", handle: recordPractice, access: access.CanEdit},
		{pattern: "POST /courses/:course/student/undo", handle: undoPractice, access: access.CanEdit},
		{pattern: "GET /courses/:course/settings", handle: showCourseSettings},
		{pattern: "POST /courses/:course/exams", handle: placeExam, access: access.CanEdit},
		{pattern: "POST /courses/:course/exams/remove", handle: removeExam},
		{pattern: "POST /courses/:course/roster", handle: uploadCourseRoster, access: access.CanEdit, upload: true},
		{pattern: "POST /courses/:course/roster/delete", handle: deleteCourseRoster, access: access.CanEdit},
		{pattern: "POST /courses/:course/bank", handle: uploadToCourseBank(fromSheet((*courses.Service).SetBank)), access: access.CanEdit, upload: true},
		{pattern: "POST /courses/:course/bank/results", handle: uploadToCourseBank((*courses.Service).ImportResults), access: access.CanEdit, upload: true},
		{pattern: "POST /courses/:course/bank/delete", handle: deleteCourseBank, access: access.CanEdit},
		{pattern: "GET /courses/:course/points", handle: showCoursePoints},
		{pattern: "POST /courses/:course/points", handle: saveCoursePoints, access: access.CanEdit},
		{pattern: "POST /courses/:course/title", handle: renameCourse, access: access.CanEdit},
		{pattern: "POST /courses/:course/share", handle: shareCourse, access: access.Owns},
		{pattern: "POST /courses/:course/handover", handle: handOverCourse, access: access.Owns},
		{pattern: "POST /courses/:course/delete", handle: deleteCourse, access: access.Owns},
	}
}

// shownCourse is the course of a visit, on the routes that name one.
type shownCourse struct{ courses.Course }

// At is an address within the course.
func (c shownCourse) At(path string, pairs ...any) string {
	return address("/courses/"+c.ID+path, pairs...)
}

func (c shownCourse) Owns() bool    { return c.Access == access.Owns }
func (c shownCourse) MayEdit() bool { return c.Access == access.CanEdit || c.Owns() }

func (v *visit) enterCourse(need access.Access) (err error) {
	id := v.gin.Param("course")
	if err = v.service.Courses.Authorize(v.ctx, v.actor, id, need); err == nil {
		v.course.Course, err = v.service.Courses.Get(v.ctx, v.actor, id)
	}
	return err
}

func (v *visit) courses() ([]courses.Summary, error) {
	return paging.All(func(p paging.Page) (paging.List[courses.Summary], error) {
		return v.service.Courses.List(v.ctx, v.actor, p)
	})
}

// settled ends an action of the course's settings.
func (v *visit) settled(err error, news string) error {
	return v.done(err, v.course.At("/settings"), news)
}

func showCourses(v *visit) error {
	listed, err := v.courses()
	if err != nil {
		return err
	}
	return v.page("courses", listed)
}

func createCourse(v *visit) error {
	created, err := v.service.Courses.Create(v.ctx, v.actor, v.text("title"))
	return v.done(err, shownCourse{created}.At("/settings"), "课程已建好，请加入考试。")
}

type courseSettings struct {
	// Addable are the visitor's own exams outside the course.
	Addable []exams.ExamSummary
	Roster  []exam.Student
	Bank    courses.Bank
	Sharing sharing
}

func showCourseSettings(v *visit) error {
	c := v.course
	viewable, err := v.service.Exams.Viewable(v.ctx, v.actor)
	roster, rosterErr := v.service.Courses.Roster(v.ctx, v.actor, c.ID)
	bank, bankErr := v.service.Courses.Bank(v.ctx, v.actor, c.ID)
	shares, sharesErr := v.shares(v.service.Courses, c.ID)
	if err := cmp.Or(err, rosterErr, bankErr, sharesErr); err != nil {
		return err
	}
	addable := slices.DeleteFunc(viewable, func(e exams.ExamSummary) bool {
		return e.Access != access.Owns || slices.ContainsFunc(c.Exams, func(placed courses.Exam) bool { return placed.ExamID == e.ID })
	})
	return v.page("course-settings", courseSettings{addable, roster, bank, sharing{shares, c.At("/share"), c.Owns(), "这门课程", "可编辑", false}})
}

func placeExam(v *visit) error {
	_, err := v.service.Courses.PlaceExam(v.ctx, v.actor, v.course.ID, v.field("exam"), v.text("held_on"))
	return v.settled(err, "已保存，学情会按考试日期的先后计算。")
}

func removeExam(v *visit) error {
	return v.settled(v.service.Courses.RemoveExam(v.ctx, v.actor, v.course.ID, v.field("exam")), "已移出课程，考试本身没有改动。")
}

func uploadCourseRoster(v *visit) error {
	file, err := v.file()
	if err != nil {
		return err
	}
	roster, err := v.service.Courses.ImportRoster(v.ctx, v.actor, v.course.ID, file)
	return v.done(err, v.course.At("/settings"), fmt.Sprintf("名单已上传，共 %d 人。", roster.Students), roster.Warnings...)
}

func deleteCourseRoster(v *visit) error {
	_, err := v.service.Courses.SetRoster(v.ctx, v.actor, v.course.ID, []exam.Student{})
	return v.settled(err, "名单已删除。")
}

func uploadToCourseBank(add func(*courses.Service, context.Context, access.Actor, string, files.File) (courses.Bank, error)) func(*visit) error {
	return func(v *visit) error {
		file, err := v.file()
		if err != nil {
			return err
		}
		bank, err := add(v.service.Courses, v.ctx, v.actor, v.course.ID, file)
		return v.done(err, v.course.At("/settings"), "已上传，每名学生的推荐练习已随之更新。", bank.Warnings...)
	}
}

func deleteCourseBank(v *visit) error {
	return v.settled(v.service.Courses.DeleteBank(v.ctx, v.actor, v.course.ID), "练习题库已删除。")
}

// spareRows are for knowledge points that no exam has tested yet.
const spareRows = 3

// showCoursePoints lists the course's own points, and then the others that its exams test.
func showCoursePoints(v *visit) error {
	points, err := v.service.Courses.Points(v.ctx, v.actor, v.course.ID)
	trend, trendErr := v.service.Courses.Trend(v.ctx, v.actor, v.course.ID, nil)
	if err := cmp.Or(err, trendErr); err != nil {
		return err
	}
	for _, tested := range trend.Points[min(len(points), len(trend.Points)):] {
		points = append(points, course.Point{Name: tested.Name})
	}
	return v.page("course-points", append(points, make([]course.Point, spareRows)...))
}

// saveCoursePoints drops a row that says nothing but a name which another row takes as an alias.
func saveCoursePoints(v *visit) error {
	names, aliases, prerequisites := v.fields("name"), v.fields("aliases"), v.fields("prerequisites")
	if len(aliases) != len(names) || len(prerequisites) != len(names) {
		return invalid("提交的内容无法读取，请刷新页面后重试")
	}
	var points course.Syllabus
	allAliases := scheme.KnowledgeNames(strings.Join(aliases, "、"))
	for i, name := range names {
		point := course.Point{Name: tidy(name), Aliases: scheme.KnowledgeNames(aliases[i]), Prerequisites: scheme.KnowledgeNames(prerequisites[i])}
		if point.Aliases != nil || point.Prerequisites != nil || point.Name != "" && !slices.Contains(allAliases, point.Name) {
			points = append(points, point)
		}
	}
	_, err := v.service.Courses.SetPoints(v.ctx, v.actor, v.course.ID, points)
	return v.done(err, v.course.At("/points"), "知识点已保存。")
}

func renameCourse(v *visit) error {
	_, err := v.service.Courses.Rename(v.ctx, v.actor, v.course.ID, v.text("title"))
	return v.settled(err, "名称已修改。")
}

func shareCourse(v *visit) error {
	return v.share(v.service.Courses, v.course.ID, v.course.At("/settings"))
}

func handOverCourse(v *visit) error {
	err := v.service.Courses.HandOver(v.ctx, v.actor, v.course.ID, exams.Handover{To: v.text("to"), Keep: access.CanEdit})
	return v.settled(err, "课程已移交，你仍可编辑。")
}

func deleteCourse(v *visit) error {
	return v.done(v.service.Courses.Delete(v.ctx, v.actor, v.course.ID), "/courses", "课程已删除，其中的考试都还在。")
}
