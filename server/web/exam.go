package web

import "zhubi/internal/service"

func examRoutes() []route {
	return []route{
		{pattern: "GET /exams/:exam", handle: showExam},
		{pattern: "POST /exams/:exam/title", handle: renameExam, access: service.CanEdit},
		{pattern: "POST /exams/:exam/share", handle: shareExam, access: service.Owns},
		{pattern: "POST /exams/:exam/delete", handle: deleteExam, access: service.Owns},
	}
}

type examPage struct {
	Shares    []service.Share
	FullMarks float64
}

func showExam(v *visit) error {
	shares, err := everything(func(p service.Page) (service.List[service.Share], error) {
		return v.service.Shares(v.ctx, v.actor, v.exam.ID, p)
	})
	if err != nil {
		return err
	}
	page := examPage{Shares: shares}
	for _, q := range v.exam.Questions {
		page.FullMarks += q.MaxScore
	}
	return v.page("exam", page)
}

func renameExam(v *visit) error {
	_, err := v.service.UpdateExam(v.ctx, v.actor, v.exam.ID, service.ExamChange{Title: new(v.text("title"))})
	return v.done(err, v.at(""), "名称已修改。")
}

func shareExam(v *visit) error {
	return v.done(v.service.Share(v.ctx, v.actor, v.exam.ID, v.field("user"), service.Access(v.field("access"))), v.at(""), "共享设置已保存。")
}

func deleteExam(v *visit) error {
	return v.done(v.service.DeleteExam(v.ctx, v.actor, v.exam.ID), "/exams", "考试及其全部作答已删除。")
}
