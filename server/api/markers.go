package api

import (
	"context"
	"net/http"

	"zhubi/internal/picture"
	"zhubi/internal/service/access"
	"zhubi/internal/service/markers"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/pictures"
	"zhubi/internal/store"
)

const markersTag = "Several markers"

// markers adds the routes of those who can open the exam.
func (r *routes) markers() {
	const plan = "/exams/{exam}/questions/{question}/markers"
	handle(r, route{id: "list-markers", method: http.MethodGet, path: "/exams/{exam}/markers", tag: markersTag,
		summary: "List the questions that are shared out, with each marker's progress, agreement and severity"},
		func(ctx context.Context, a access.Actor, in *examPage) (paging.List[markers.Progress], error) {
			all, err := r.service.Markers.Overview(ctx, a, in.Exam)
			if err != nil {
				return paging.List[markers.Progress]{}, err
			}
			return paging.OfSlice(in.Page, all)
		})
	handle(r, route{id: "get-markers", method: http.MethodGet, path: plan, tag: markersTag, summary: "Read one question's plan and progress"},
		func(ctx context.Context, a access.Actor, in *InQuestion) (markers.Progress, error) {
			return r.service.Markers.Progress(ctx, a, in.Exam, in.Question)
		})
	handle(r, route{id: "assign", method: http.MethodPut, path: plan, tag: markersTag, summary: "Assign a question to colleagues, for single or double marking"},
		func(ctx context.Context, a access.Actor, in *struct {
			InQuestion
			Body markers.Plan
		}) (markers.Progress, error) {
			assigned, err := r.service.Markers.Assign(ctx, a, in.Exam, []string{in.Question}, in.Body)
			if err != nil {
				return markers.Progress{}, err
			}
			return assigned[0], nil
		})
	handle(r, route{id: "unassign", method: http.MethodDelete, path: plan, tag: markersTag, summary: "Take a question back from its markers"},
		func(ctx context.Context, a access.Actor, in *InQuestion) (markers.Ended, error) {
			return r.service.Markers.Unassign(ctx, a, in.Exam, in.Question)
		})
	handle(r, route{id: "list-markers-marks", method: http.MethodGet, path: plan + "/marks", tag: markersTag, summary: "List answers with what each marker gave them"},
		func(ctx context.Context, a access.Actor, in *struct {
			InQuestion
			paging.Page
			Stage store.Stage `query:"stage" enum:"half_done,disputed,settled"`
		}) (paging.List[markers.Record], error) {
			return r.service.Markers.Records(ctx, a, in.Exam, in.Question, in.Stage, in.Page)
		})
}

// AtDesk names one of the caller's duties.
type AtDesk struct {
	InQuestion
	Duty markers.Duty `query:"duty" enum:"marker,arbiter" doc:"marker by default."`
}

func (in AtDesk) desk() markers.Desk {
	return markers.Desk{ExamID: in.Exam, QuestionID: in.Question, Duty: in.Duty}
}

// InTask is the path of a task.
type InTask struct {
	AtDesk
	Task string `path:"task"`
}

type taskVersion struct {
	Version int64 `json:"version" doc:"The task's version when you read it."`
}

// assignments adds the routes of those who are assigned a question.
func (r *routes) assignments() {
	const desk = "/assignments/{exam}/{question}"
	handle(r, route{id: "list-assignments", method: http.MethodGet, path: "/assignments", tag: markersTag, summary: "List the questions that are assigned to you"},
		func(ctx context.Context, a access.Actor, in *paging.Page) (paging.List[markers.Assignment], error) {
			return r.service.Markers.Assignments(ctx, a, *in)
		})
	handle(r, route{id: "get-assignment", method: http.MethodGet, path: desk, tag: markersTag, summary: "Read an assigned question, with your progress and the comments in use"},
		func(ctx context.Context, a access.Actor, in *AtDesk) (markers.Brief, error) {
			return r.service.Markers.Brief(ctx, a, in.desk())
		})
	handleRaw(r, route{id: "get-assigned-picture", method: http.MethodGet, path: desk + "/pictures/{picture}", tag: markersTag, summary: "Read a picture in an assigned question"},
		func(ctx context.Context, a access.Actor, in *struct {
			AtDesk
			Picture string `path:"picture"`
		}) (*download, error) {
			file, err := r.service.Markers.Picture(ctx, a, in.desk(), in.Picture)
			return newDownload(file.ContentType, file.File), err
		})
	handle(r, route{id: "take-tasks", method: http.MethodPost, path: desk + "/tasks", tag: markersTag, summary: "Take answers to mark, which nobody else is then served"},
		func(ctx context.Context, a access.Actor, in *struct {
			AtDesk
			Body *markers.Request
		}) (markers.Hand, error) {
			return r.service.Markers.Take(ctx, a, in.desk(), orZero(in.Body))
		})
	handleEmpty(r, route{id: "release-tasks", method: http.MethodDelete, path: desk + "/tasks", tag: markersTag, summary: "Give back the answers that you hold"},
		func(ctx context.Context, a access.Actor, in *AtDesk) error {
			return r.service.Markers.Release(ctx, a, in.desk())
		})
	handle(r, route{id: "list-tasks", method: http.MethodGet, path: desk + "/tasks", tag: markersTag, summary: "List the tasks that you have marked, the latest first"},
		func(ctx context.Context, a access.Actor, in *struct {
			AtDesk
			paging.Page
		}) (paging.List[markers.Task], error) {
			return r.service.Markers.Marked(ctx, a, in.desk(), in.Page)
		})
	handle(r, route{id: "get-task", method: http.MethodGet, path: desk + "/tasks/{task}", tag: markersTag, summary: "Read one of your tasks"},
		func(ctx context.Context, a access.Actor, in *InTask) (markers.Task, error) {
			return r.service.Markers.Task(ctx, a, in.desk(), in.Task)
		})
	handleRaw(r, route{id: "get-task-attachment", method: http.MethodGet, path: desk + "/tasks/{task}/attachments/{picture}", tag: markersTag, summary: "Download a picture of a task's answer"},
		func(ctx context.Context, a access.Actor, in *struct {
			InTask
			Picture string `path:"picture"`
		}) (*download, error) {
			file, err := r.service.Markers.Attachment(ctx, a, in.desk(), in.Task, in.Picture)
			return newDownload(file.ContentType, file.File), err
		})
	handle(r, route{id: "rotate-task-attachment", method: http.MethodPatch, path: desk + "/tasks/{task}/attachments/{picture}", tag: markersTag, summary: "Turn a picture of a task's answer, for everyone"},
		func(ctx context.Context, a access.Actor, in *struct {
			InTask
			Picture string `path:"picture"`
			Body    pictures.Turn
		}) (picture.Attachment, error) {
			return r.service.Markers.Rotate(ctx, a, in.desk(), in.Task, in.Picture, in.Body)
		})
	handle(r, route{id: "mark-task", method: http.MethodPost, path: desk + "/tasks/{task}/mark", tag: markersTag, summary: "Mark a task, or change your mark"},
		func(ctx context.Context, a access.Actor, in *struct {
			InTask
			Body markers.Giving
		}) (markers.Act, error) {
			return r.service.Markers.Give(ctx, a, in.desk(), in.Task, in.Body)
		})
	handle(r, route{id: "undo-task", method: http.MethodPost, path: desk + "/tasks/{task}/undo", tag: markersTag, summary: "Take back your latest mark on a task"},
		func(ctx context.Context, a access.Actor, in *struct {
			InTask
			Body taskVersion
		}) (markers.Act, error) {
			return r.service.Markers.Undo(ctx, a, in.desk(), in.Task, in.Body.Version)
		})
}
