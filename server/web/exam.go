package web

import (
	"zhubi/internal/service/access"
	"zhubi/internal/service/courses"
	"zhubi/internal/service/exams"
)

func examRoutes() []route {
	return []route{
		{pattern: "GET /exams/:exam", handle: showExam},
		{pattern: "POST /exams/:exam/title", handle: renameExam, access: access.CanEdit},
		{pattern: "POST /exams/:exam/share", handle: shareExam, access: access.Owns},
		{pattern: "POST /exams/:exam/handover", handle: handOverExam, access: access.Owns},
		{pattern: "POST /exams/:exam/delete", handle: deleteExam, access: access.Owns},
	}
}

type examPage struct {
	Sharing   sharing
	FullMarks float64
	// Course has no id unless the exam is in one that the visitor can see.
	Course      courses.Summary
	OpenAppeals int
}

func showExam(v *visit) error {
	shares, err := v.shares(v.service.Exams, v.exam.ID)
	if err != nil {
		return err
	}
	published, err := v.service.Publishing.Status(v.ctx, v.actor, v.exam.ID)
	if err != nil {
		return err
	}
	page := examPage{Sharing: sharing{shares, v.at("/share"), v.exam.Access == access.Owns, "这场考试", "可阅卷", true}, OpenAppeals: published.Appeals.Open}
	if page.Course, err = v.service.Courses.OfExam(v.ctx, v.actor, v.exam.ID); err != nil && !hasCode(err, "course_not_found") {
		return err
	}
	for _, q := range v.exam.Questions {
		page.FullMarks += q.MaxScore
	}
	return v.page("exam", page)
}

func renameExam(v *visit) error {
	_, err := v.service.Exams.Update(v.ctx, v.actor, v.exam.ID, exams.ExamChange{Title: new(v.text("title"))})
	return v.done(err, v.at(""), "名称已修改。")
}

func shareExam(v *visit) error {
	return v.share(v.service.Exams, v.exam.ID, v.at(""))
}

func handOverExam(v *visit) error {
	handed, err := v.service.Exams.HandOver(v.ctx, v.actor, v.exam.ID, exams.Handover{To: v.text("to"), Keep: access.Access(v.field("keep"))})
	return v.done(err, "/exams", "考试已移交给"+handed.Owner+"。")
}

func deleteExam(v *visit) error {
	return v.done(v.service.Exams.Delete(v.ctx, v.actor, v.exam.ID), "/exams", "考试及其全部作答已删除。")
}
