package web

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/secondmarker"
)

func secondRoutes() []route {
	return []route{
		{pattern: "GET /exams/:exam/second", handle: showSecond},
		{pattern: "POST /exams/:exam/second", handle: saveSecond, access: access.CanEdit},
		{pattern: "POST /exams/:exam/second/off", handle: stopSecond, access: access.CanEdit},
		{pattern: "GET /exams/:exam/second/plan", handle: showPlan},
		{pattern: "POST /exams/:exam/second/try", handle: trySecond, access: access.CanEdit},
		{pattern: "GET /exams/:exam/second/tries/:job", handle: showTry},
		{pattern: "GET /exams/:exam/second/jobs/:job", handle: showLateJob},
		{pattern: "POST /exams/:exam/paper/question/draft", handle: draftScheme, access: access.CanEdit},
		{pattern: "POST /exams/:exam/paper/question/accept", handle: acceptScheme, access: access.CanEdit},
		{pattern: "POST /exams/:exam/review/comment-draft", handle: draftComment, access: access.CanEdit},
	}
}

type secondPage struct {
	secondmarker.Status
	// Form holds the settings, or the defaults while it is off.
	Form grading.SecondMarker
	// Waiting is set while the stored scores do not follow the settings.
	Waiting bool
	// Jobs are the latest that asked the model anything, or may yet.
	Jobs []jobs.Job
}

func showSecond(v *visit) error {
	status, err := v.service.SecondMarker.Status(v.ctx, v.actor, v.exam.ID)
	if err != nil {
		return err
	}
	page := secondPage{Status: status}
	var wanted *grading.SecondVersion
	if status.Settings != nil {
		if page.Form = *status.Settings; status.Offer != nil {
			wanted = &grading.SecondVersion{Model: status.Offer.Model, SecondSettings: page.Form.SecondSettings}
		}
	}
	page.Waiting = ids.Fingerprint(wanted) != ids.Fingerprint(status.Pinned)
	page.Jobs, err = v.latestJobs(func(job jobs.Job) bool {
		asked := job.SecondMarker
		return asked != nil && (job.Kind != jobs.LateJob || asked.Asking || asked.Requests+len(asked.Warnings) > 0)
	})
	if err != nil {
		return err
	}
	return v.page("second", page)
}

func saveSecond(v *visit) (err error) {
	settings := grading.SecondMarker{SecondSettings: exam.SecondSettings{Notes: v.text("notes"), Economy: v.checked("economy"), QuestionNotes: map[string]string{}}}
	if settings.Cap, err = v.count("cap", "请求次数上限"); err != nil {
		return err
	}
	notes := v.fields("question_notes")
	for i, id := range v.fields("question") {
		if i < len(notes) && tidy(notes[i]) != "" {
			settings.QuestionNotes[id] = tidy(notes[i])
		}
	}
	return v.done(v.service.SecondMarker.Set(v.ctx, v.actor, v.exam.ID, &settings), v.at("/second"), "已保存。")
}

func stopSecond(v *visit) error {
	return v.done(v.service.SecondMarker.Set(v.ctx, v.actor, v.exam.ID, nil), v.at("/second"), "已关闭，不会再发送作答。")
}

func showPlan(v *visit) error {
	plan, err := v.service.SecondMarker.Plan(v.ctx, v.actor, v.exam.ID, v.field("q"))
	if err != nil {
		return err
	}
	return v.fragment("second", "plan", struct {
		secondmarker.Plan
		Open bool
	}{plan, v.checked("q")})
}

func trySecond(v *visit) error {
	return v.follow(v.service.SecondMarker.Try(v.ctx, v.actor, v.exam.ID, v.field("q")))
}

func showTry(v *visit) error     { return v.showAsking(jobs.TryJob) }
func showLateJob(v *visit) error { return v.showAsking(jobs.LateJob) }

func (v *visit) showAsking(kind jobs.JobKind) error {
	job, err := v.job(kind)
	if err != nil {
		return err
	}
	return v.page("second-job", job)
}

// findings is one marker's view of each point, as a table shows it.
func findings(points []grader.Point) (rows []finding) {
	for _, point := range points {
		row := finding{Point: point, Why: cmp.Or(point.Remark, exam.ReasonText(point, problem.Chinese))}
		if point.Span != nil {
			row.Quote = point.Span.Text
		}
		rows = append(rows, row)
	}
	return rows
}

type finding struct {
	grader.Point
	Why, Quote string
}

// tokens is no more exact than the estimate.
func tokens(count int) string {
	if count < 10_000 {
		return fmt.Sprint((count + 99) / 100 * 100)
	}
	return fmt.Sprintf("%.1f 万", float64(count)/10_000)
}

func draftScheme(v *visit) error {
	draft, err := v.service.SecondMarker.DraftScheme(v.ctx, v.actor, v.exam.ID, v.field("q"))
	if err != nil {
		return err
	}
	return v.fragment("question", "scheme-draft", draft)
}

func acceptScheme(v *visit) error {
	r, err := v.service.Editing.Rubric(v.ctx, v.actor, v.exam.ID, v.field("q"))
	if err != nil {
		return err
	}
	q := r.Question
	if v.text("reference") == "" {
		return invalid("请填写参考答案")
	}
	q.Version, q.KnowledgePoints = v.field("version"), exam.SplitPoints(v.text("knowledge"))
	q.References = slices.Concat([]string{v.text("reference")}, q.References[min(1, len(q.References)):])
	_, err = v.service.Editing.SaveQuestion(v.ctx, v.actor, v.exam.ID, q)
	return v.done(err, v.at("/paper/question", "q", q.ID), v.saved())
}

// draftComment replies with plain text, which a script puts into the comment's field.
func draftComment(v *visit) error {
	draft, err := v.service.SecondMarker.DraftComment(v.ctx, v.actor, v.exam.ID, scores.Cell{StudentID: v.field("student"), QuestionID: v.field("q")})
	if err == nil {
		v.gin.Data(http.StatusOK, "text/plain; charset=utf-8", []byte(draft.Comment))
	}
	return err
}
