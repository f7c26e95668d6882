package api

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/service/access"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/scores"
)

// InAnswer is the path of an answer.
type InAnswer struct {
	InStudent
	Question string `path:"question"`
}

func (in InAnswer) cell() scores.Cell {
	return scores.Cell{StudentID: in.Student, QuestionID: in.Question}
}

type markInput struct {
	StudentID  id         `json:"student_id"`
	QuestionID id         `json:"question_id"`
	Score      givenScore `json:"score,omitzero" required:"false" doc:"Kept exactly as given. Null removes the mark, and sends the answer back to review. Needed unless points or parts are given."`
	Version    int64      `json:"version" doc:"The answer's version when the teacher read it."`
	marking.Detail
}

// givenScore tells a null, which removes a mark, from a score that was left out.
type givenScore struct {
	value *float64
	given bool
}

func (s *givenScore) UnmarshalJSON(data []byte) error {
	s.given = true
	return json.Unmarshal(data, &s.value)
}

func (givenScore) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeNumber, Nullable: true}
}

func (in markInput) lacksScore() bool { return !in.Score.given && !in.ByPoint() }

func (in markInput) mark() marking.Mark {
	cell := scores.Cell{StudentID: string(in.StudentID), QuestionID: string(in.QuestionID)}
	return marking.Mark{Cell: cell, Score: in.Score.value, Version: in.Version, Detail: excused(in.Detail)}
}

// excused lets a bare score go without a reason, since programs written for the first release send no more than that.
func excused(d marking.Detail) marking.Detail {
	d.Excused = !d.ByPoint() && d.Comment == nil
	return d
}

type marksInput struct {
	Marks []markInput `json:"marks" maxItems:"10000"`
	Note  string      `json:"note,omitempty" doc:"Why, for the history. It is the reason of an override that has none."`
}

type groupMarkInput struct {
	marking.GroupMark
	Note string `json:"note,omitempty" doc:"Why, for the history. It is the reason of an override that has none."`
}

type wayList struct {
	Ways []grader.Way `json:"ways" doc:"Empty unless some part can be answered in several ways."`
}

type undoInput struct {
	Version int64 `json:"version,omitempty" doc:"The version that the marking returned; one's latest by default."`
}

type acceptInput struct {
	Version string `json:"version,omitempty" doc:"The outlook's version when the teacher read it; the latest by default."`
}

// marksBody has room for a full batch, and is small enough to check against its schema.
const marksBody = 2 << 20

func (r *routes) marks() {
	const tag, answer = "Scores and marks", "/exams/{exam}/students/{student}/scores/{question}"
	handle(r, route{id: "list-scores", method: http.MethodGet, path: "/exams/{exam}/scores", tag: tag, summary: "List scores with their explanations"},
		func(ctx context.Context, a access.Actor, in *struct {
			InExam
			scores.ScoreFilter
			paging.Page
		}) (paging.List[scores.Score], error) {
			return r.service.Scores.List(ctx, a, in.Exam, in.ScoreFilter, in.Page)
		})
	handle(r, route{id: "get-score", method: http.MethodGet, path: answer, tag: tag, summary: "Read one score"},
		func(ctx context.Context, a access.Actor, in *InAnswer) (scores.Score, error) {
			return r.service.Scores.Get(ctx, a, in.Exam, in.cell())
		})
	handle(r, route{id: "get-history", method: http.MethodGet, path: answer + "/history", tag: tag, summary: "List every change to one answer, with who and why"},
		func(ctx context.Context, a access.Actor, in *struct {
			InAnswer
			paging.Page
		}) (paging.List[scores.State], error) {
			return r.service.Scores.History(ctx, a, in.Exam, in.cell(), in.Page)
		})
	handle(r, route{id: "review", method: http.MethodGet, path: "/exams/{exam}/questions/{question}/review", tag: tag,
		summary: "List groups of near-identical answers, the most worth marking first"},
		func(ctx context.Context, a access.Actor, in *struct {
			InQuestion
			paging.Page
			Show marking.Show `query:"show" enum:"unmarked,flagged,marked,all" doc:"unmarked by default."`
		}) (marking.Review, error) {
			return r.service.Marking.Review(ctx, a, in.Exam, in.Question, in.Show, in.Page)
		})
	handle(r, route{id: "agreement", method: http.MethodGet, path: "/exams/{exam}/questions/{question}/agreement", tag: tag,
		summary: "Compare the marks so far with the machine, each predicted without itself"},
		func(ctx context.Context, a access.Actor, in *InQuestion) (exam.Agreement, error) {
			return r.service.Marking.Agreement(ctx, a, in.Exam, in.Question)
		})
	handle(r, route{id: "outlook", method: http.MethodGet, path: "/exams/{exam}/questions/{question}/outlook", tag: tag,
		summary: "Say whether the marks so far settle a question's other answers"},
		func(ctx context.Context, a access.Actor, in *InQuestion) (marking.Outlook, error) {
			return r.service.Marking.Outlook(ctx, a, in.Exam, in.Question)
		})
	handle(r, route{id: "accept-suggestions", method: http.MethodPost, path: "/exams/{exam}/questions/{question}/accept", tag: tag, status: http.StatusAccepted,
		summary: "Start storing a question's suggestions as its automatic scores"},
		func(ctx context.Context, a access.Actor, in *struct {
			InQuestion
			Body *acceptInput
		}) (jobs.Job, error) {
			return r.service.Regrades.Accept(ctx, a, in.Exam, in.Question, orZero(in.Body).Version)
		})
	handle(r, route{id: "list-comments", method: http.MethodGet, path: "/exams/{exam}/questions/{question}/comments", tag: tag,
		summary: "List the comments and reasons already given on a question, the commonest first"},
		func(ctx context.Context, a access.Actor, in *InQuestion) (marking.Phrases, error) {
			return r.service.Marking.Phrases(ctx, a, in.Exam, in.Question)
		})
	handle(r, route{id: "list-ways", method: http.MethodGet, path: "/exams/{exam}/questions/{question}/ways", tag: tag,
		summary: "List the points of each alternative answer that a question can be marked against"},
		func(ctx context.Context, a access.Actor, in *InQuestion) (wayList, error) {
			ways, err := r.service.Marking.Ways(ctx, a, in.Exam, in.Question)
			return wayList{ways}, err
		})
	handle(r, route{id: "mark", method: http.MethodPost, path: "/exams/{exam}/marks", tag: tag, limit: marksBody, summary: "Give or remove teachers' marks, all or none"},
		func(ctx context.Context, a access.Actor, in *examBody[marksInput]) (marking.Marking, error) {
			if slices.ContainsFunc(in.Body.Marks, markInput.lacksScore) {
				return marking.Marking{}, marking.NoScore.With()
			}
			return r.service.Marking.Mark(ctx, a, in.Exam, each(in.Body.Marks, markInput.mark), in.Body.Note)
		})
	handle(r, route{id: "mark-group", method: http.MethodPost, path: "/exams/{exam}/marks/group", tag: tag, summary: "Give one mark to a group"},
		func(ctx context.Context, a access.Actor, in *examBody[groupMarkInput]) (marking.Marking, error) {
			in.Body.Detail = excused(in.Body.Detail)
			return r.service.Marking.MarkGroup(ctx, a, in.Exam, in.Body.GroupMark, in.Body.Note)
		})
	handle(r, route{id: "undo", method: http.MethodPost, path: "/exams/{exam}/marks/undo", tag: tag, summary: "Undo one's own marking"},
		func(ctx context.Context, a access.Actor, in *examBody[*undoInput]) (marking.Marking, error) {
			return r.service.Marking.Undo(ctx, a, in.Exam, orZero(in.Body).Version)
		})
}
