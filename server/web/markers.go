package web

import (
	"cmp"
	"fmt"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/markers"
	"zhubi/internal/service/marking"
	"zhubi/internal/store"
)

func markersRoutes() []route {
	return []route{
		{pattern: "GET /exams/:exam/markers", handle: showMarkers},
		{pattern: "POST /exams/:exam/markers", handle: assignQuestions, access: access.Owns},
		{pattern: "POST /exams/:exam/markers/end", handle: unassignQuestion, access: access.Owns},
		{pattern: "GET /exams/:exam/markers/marks", handle: showRecords},
	}
}

// boxes are checkboxes with one name.
type boxes struct {
	Name    string
	Choices []choice
}

type markersPage struct {
	Rounds []markers.Progress
	// Plan fills the form. Edited is the question that it is from, if any.
	Plan                         markers.Plan
	Edited                       string
	Questions, Markers, Arbiters boxes
	Scopes, Rules                []choice
}

func showMarkers(v *visit) error {
	rounds, err := v.service.Markers.Overview(v.ctx, v.actor, v.exam.ID)
	page := markersPage{Rounds: rounds, Plan: markers.Plan{Rules: markers.Rules{Mode: store.OnePerson}}}
	if i := slices.IndexFunc(rounds, func(p markers.Progress) bool { return p.QuestionID == v.field("q") }); i >= 0 {
		page.Plan, page.Edited = rounds[i].Plan, rounds[i].QuestionID
	}
	var colleagues []string
	if err == nil && v.exam.Access == access.Owns {
		colleagues, err = v.service.Markers.Colleagues(v.ctx, v.actor, v.exam.ID)
	}
	if err != nil {
		return err
	}
	page.Questions.Name = "q"
	for _, q := range v.exam.Questions {
		page.Questions.Choices = append(page.Questions.Choices, choice{q.ID, exam.QuestionTitle(q.ID), q.ID == v.field("q")})
	}
	page.Markers, page.Arbiters = boxes{"marker", people(colleagues, page.Plan.Markers)}, boxes{"arbiter", people(colleagues, page.Plan.Arbiters)}
	page.Scopes = choices(page.Plan.Scope, "all", "全部作答（空白的除外）", store.FlaggedScope, "只评待复核的作答")
	page.Rules = choices(page.Plan.Settle, "", "两人取平均，人机以教师为准", "mean", "取平均分", "mean_up", "取平均分，向上取到给分单位", "higher", "取较高的分数")
	return v.page("markers", page)
}

// people offers those who can sign in, and any others who are chosen already.
func people(colleagues, chosen []string) []choice {
	others := slices.DeleteFunc(slices.Clone(chosen), func(name string) bool { return slices.Contains(colleagues, name) })
	return lists.Map(slices.Concat(colleagues, others), func(name string) choice { return choice{name, name, slices.Contains(chosen, name)} })
}

func assignQuestions(v *visit) error {
	plan := markers.Plan{Markers: v.fields("marker"), Arbiters: v.fields("arbiter"),
		Rules: markers.Rules{Mode: store.MarkingMode(v.field("mode")), Scope: v.field("scope"), Settle: v.field("settle")}}
	if v.text("limit") != "" {
		limit, err := v.number("limit", "允许的分差")
		if err != nil {
			return err
		}
		plan.Limit = &limit
	}
	if len(v.fields("q")) == 0 {
		return invalid("请勾选要分配的题目")
	}
	_, err := v.service.Markers.Assign(v.ctx, v.actor, v.exam.ID, v.fields("q"), plan)
	return v.done(err, v.at("/markers"), "已分配。老师们登录后，在“我的考试”页就能看到阅卷任务。")
}

func unassignQuestion(v *visit) error {
	ended, err := v.service.Markers.Unassign(v.ctx, v.actor, v.exam.ID, v.field("q"))
	news := "已收回，已定的分数保留。"
	if ended.ToReview > 0 {
		news += fmt.Sprintf("%d 份没有评完的作答转为待复核。", ended.ToReview)
	}
	return v.done(err, v.at("/markers"), news)
}

type recordsPage struct {
	markers.Progress
	Records []markers.Record
	Filters []choice
	Pager   pager
}

func showRecords(v *visit) error {
	stage := store.Stage(v.field("stage"))
	progress, err := v.service.Markers.Progress(v.ctx, v.actor, v.exam.ID, v.field("q"))
	records, recordsErr := v.service.Markers.Records(v.ctx, v.actor, v.exam.ID, v.field("q"), stage, v.cursorPage(listedStudents))
	if err := cmp.Or(err, recordsErr); err != nil {
		return err
	}
	filters := choices(stage, "", "全部", string(store.HalfDone), "缺第二评", string(store.Disputed), "待仲裁", string(store.Settled), "已定分")
	return v.page("records", recordsPage{progress, records.Items, filters, v.cursorPager(records.Next)})
}

// Rounds is read only by the pages that show it.
func (s screen) Rounds() ([]marking.RoundStages, error) { return s.rounds() }

// Round is how far one question's markers have come, or nil if it is not shared out.
func (s screen) Round(questionID string) (*marking.RoundStages, error) {
	rounds, err := s.rounds()
	if i := slices.IndexFunc(rounds, func(r marking.RoundStages) bool { return r.QuestionID == questionID }); i >= 0 {
		return &rounds[i], err
	}
	return nil, err
}

// Desk is the address of one of the visitor's own duties in the exam.
func (s screen) Desk(questionID string, duty markers.Duty) string {
	return deskAddress(markers.Assignment{ExamID: s.Exam.ID, QuestionID: questionID, Duty: duty}, "/review")
}

func modeText(mode store.MarkingMode) string {
	return map[store.MarkingMode]string{store.OnePerson: "单评", store.TwoPeople: "两人双评", store.PersonAndMachine: "人机双评"}[mode]
}
