package api

import (
	"context"
	"mime"
	"net/http"

	"zhubi/internal/exam/analysis"
	"zhubi/internal/exam/statistics"
	"zhubi/internal/service/access"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/files"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/reports"
)

// download is a reply that a browser saves and never runs.
type download struct {
	ContentType string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

func newDownload(contentType string, file files.File) *download {
	return &download{contentType, mime.FormatMediaType("attachment", map[string]string{"filename": file.Name}), file.Data}
}

type diagnosisInput struct {
	Model string `json:"model,omitempty" doc:"Any model that zhubi diagnose takes. Only the default, rp-dina, is sound for one class."`
}

type studentReport struct {
	StudentID  string           `json:"student_id"`
	Name       string           `json:"name,omitempty"`
	Class      string           `json:"class,omitempty"`
	Total      float64          `json:"total"`
	Absent     bool             `json:"absent"`
	Complete   bool             `json:"complete" doc:"The student has a score on every question that counts."`
	Mastery    []mastery        `json:"mastery" doc:"Empty without a diagnosis or a score."`
	StudyFirst []string         `json:"study_first"`
	Practice   []recommendation `json:"recommendations"`
	Stale      bool             `json:"stale" doc:"The exam has changed since; diagnose again."`
}

type mastery struct {
	KnowledgePoint string           `json:"knowledge_point"`
	Probability    float64          `json:"probability"`
	Level          statistics.Level `json:"level" enum:"mastered,uncertain,weak" doc:"Also uncertain where the marks on the point contradict the probability."`
}

type recommendation struct {
	ItemID  string `json:"item_id"`
	Kind    string `json:"kind"`
	InPaper bool   `json:"in_paper" doc:"The item is a question of this exam."`
	Reason  string `json:"reason"`
	Chinese string `json:"reason_zh"`
}

func reportOn(s analysis.StudentReport, d *reports.Diagnosis) studentReport {
	points := d.Knowledge.Points
	report := studentReport{s.Student.ID, s.Student.Name, s.Student.Class, s.Total, s.Absent, s.Complete, []mastery{},
		each(s.StudyFirst, func(point int) string { return points[point] }),
		each(s.Practice, func(p analysis.Practice) recommendation {
			return recommendation{p.ItemID, string(p.Kind), p.InPaper, p.Reason.English, p.Reason.Chinese}
		}), d.Stale}
	for point, verdict := range s.Verdicts(d.Items) {
		report.Mastery = append(report.Mastery, mastery{points[point], verdict.Probability, verdict.Level()})
	}
	return report
}

func (r *routes) results() {
	const tag = "Results"
	handle(r, route{id: "diagnose", method: http.MethodPost, path: "/exams/{exam}/diagnosis", tag: tag, status: http.StatusAccepted,
		summary: "Start diagnosing mastery and recommending practice"},
		func(ctx context.Context, a access.Actor, in *examBody[*diagnosisInput]) (jobs.Job, error) {
			return r.service.Reports.Diagnose(ctx, a, in.Exam, orZero(in.Body).Model)
		})
	handle(r, route{id: "get-diagnosis", method: http.MethodGet, path: "/exams/{exam}/diagnosis", tag: tag, summary: "Read the latest diagnosis, overall and by class"},
		func(ctx context.Context, a access.Actor, in *InExam) (reports.Diagnosis, error) {
			return r.service.Reports.Diagnosis(ctx, a, in.Exam)
		})
	handle(r, route{id: "list-diagnoses", method: http.MethodGet, path: "/exams/{exam}/diagnosis/students", tag: tag, summary: "List students' mastery and recommendations"},
		func(ctx context.Context, a access.Actor, in *struct {
			InExam
			paging.Page
			Class string `query:"class"`
		}) (paging.List[studentReport], error) {
			var class *string
			if in.Class != "" {
				class = &in.Class
			}
			d, err := r.service.Reports.Diagnoses(ctx, a, in.Exam, class, in.Page)
			reports := each(d.Students.Items, func(s analysis.StudentReport) studentReport { return reportOn(s, &d.Diagnosis) })
			return paging.List[studentReport]{Items: reports, Next: d.Students.Next}, err
		})
	handle(r, route{id: "get-recommendations", method: http.MethodGet, path: "/exams/{exam}/diagnosis/students/{student}", tag: tag,
		summary: "Read one student's mastery and recommendations"},
		func(ctx context.Context, a access.Actor, in *InStudent) (studentReport, error) {
			d, err := r.service.Reports.StudentDiagnosis(ctx, a, in.Exam, in.Student)
			return reportOn(d.Student, &d.Diagnosis), err
		})

	handle(r, route{id: "draw-sample", method: http.MethodPost, path: "/exams/{exam}/sample", tag: tag, summary: "Draw a random sample of unflagged answers to check"},
		func(ctx context.Context, a access.Actor, in *InExam) (marking.Sample, error) {
			return r.service.Marking.DrawSample(ctx, a, in.Exam)
		})
	handle(r, route{id: "get-sample", method: http.MethodGet, path: "/exams/{exam}/sample", tag: tag, summary: "Read the sample"},
		func(ctx context.Context, a access.Actor, in *InExam) (marking.Sample, error) {
			return r.service.Marking.Sample(ctx, a, in.Exam)
		})
	handle(r, route{id: "finalise", method: http.MethodPost, path: "/exams/{exam}/finalise", tag: tag, summary: "Lock the scores"},
		func(ctx context.Context, a access.Actor, in *examBody[*marking.Waivers]) (exams.Exam, error) {
			return r.service.Marking.Finalise(ctx, a, in.Exam, orZero(in.Body))
		})
	handle(r, route{id: "reopen", method: http.MethodPost, path: "/exams/{exam}/reopen", tag: tag, summary: "Unlock a finalised exam"},
		func(ctx context.Context, a access.Actor, in *InExam) (exams.Exam, error) {
			return r.service.Marking.Reopen(ctx, a, in.Exam)
		})
	handleRaw(r, route{id: "export", method: http.MethodGet, path: "/exams/{exam}/export", tag: tag, summary: "Download the scores or the report, as a draft until finalised"},
		func(ctx context.Context, a access.Actor, in *struct {
			InExam
			Format files.ExportFormat `query:"format" enum:"xlsx,csv,json,report.xlsx,report.html" default:"xlsx"`
		}) (*download, error) {
			export, err := r.service.Reports.Export(ctx, a, in.Exam, in.Format)
			return newDownload(export.ContentType, export.File), err
		})
}
