package api

import (
	"bytes"
	"context"
	"net/http"

	"zhubi/internal/exam"
	"zhubi/internal/service/access"
	"zhubi/internal/service/editing"
	"zhubi/internal/service/files"
	"zhubi/internal/service/limits"
)

// InQuestion is the path of a question.
type InQuestion struct {
	InExam
	Question string `path:"question"`
}

type questionBody[T any] struct {
	InQuestion
	Body T
}

// InFile is a request whose body is a file.
type InFile struct {
	Filename string `query:"filename" doc:"Used only in messages."`
	RawBody  []byte `contentType:"application/octet-stream"`
}

// file copies the body, whose buffer huma reuses.
func (in InFile) file() files.File {
	return files.File{Name: in.Filename, Data: bytes.Clone(in.RawBody)}
}

type examFile struct {
	InExam
	InFile
}

type paperInput struct {
	_         struct{}               `additionalProperties:"true"`
	Questions bounded[questionInput] `json:"questions"`
	Version   string                 `json:"version,omitempty" doc:"The version of the paper being replaced; an empty paper needs none."`
}

type trialScore struct {
	exam.ScoreRecord
	SchemeScore *float64 `json:"scheme_score" doc:"The score by the references alone, before what the exam has learnt from marks."`
}

type trialInput struct {
	Answer string `json:"answer"`
}

func (r *routes) questions() {
	const tag, all, one = "Questions", "/exams/{exam}/questions", "/exams/{exam}/questions/{question}"
	handle(r, route{id: "get-paper", method: http.MethodGet, path: all, tag: tag, summary: "Read the paper as edited"},
		func(ctx context.Context, a access.Actor, in *struct {
			InExam
			ExternalID string `query:"external_id" doc:"Only the questions that have this external id. The reply then has no version, since it is not the whole paper."`
		}) (editing.Paper, error) {
			paper, err := r.service.Editing.Paper(ctx, a, in.Exam)
			return paper.WithExternalID(in.ExternalID), err
		})
	handle(r, route{id: "set-paper", method: http.MethodPut, path: all, tag: tag, limit: MaxBodyBytes, lenient: true, summary: "Replace all the questions"},
		func(ctx context.Context, a access.Actor, in *examBody[paperInput]) (editing.Paper, error) {
			return r.service.Editing.SetQuestions(ctx, a, in.Exam, each(in.Body.Questions, questionInput.question), in.Body.Version)
		})
	handle(r, route{id: "import-paper", method: http.MethodPut, path: "/exams/{exam}/question-sheet", tag: tag, limit: limits.MaxFileBytes,
		summary: "Replace all the questions from a Word paper, text, a sheet, Moodle XML, GIFT or Aiken"},
		func(ctx context.Context, a access.Actor, in *struct {
			InExam
			InFile
			Version string `query:"version" doc:"The version of the paper being replaced; an empty paper needs none."`
		}) (editing.Paper, error) {
			return r.service.Editing.ImportQuestions(ctx, a, in.Exam, in.file(), in.Version)
		})
	handleRaw(r, route{id: "export-paper", method: http.MethodGet, path: "/exams/{exam}/question-sheet", tag: tag, summary: "Download the questions as an XLSX sheet"},
		func(ctx context.Context, a access.Actor, in *InExam) (*download, error) {
			export, err := r.service.Editing.ExportQuestions(ctx, a, in.Exam)
			return newDownload(export.ContentType, export.File), err
		})
	handle(r, route{id: "get-reading", method: http.MethodGet, path: "/exams/{exam}/reading", tag: tag, summary: "See what each stretch of the imported paper was taken for"},
		func(ctx context.Context, a access.Actor, in *InExam) (editing.Reading, error) {
			return r.service.Editing.Reading(ctx, a, in.Exam)
		})
	handleRaw(r, route{id: "get-picture", method: http.MethodGet, path: "/exams/{exam}/pictures/{picture}", tag: tag, summary: "Download a picture that a question names"},
		func(ctx context.Context, a access.Actor, in *struct {
			InExam
			Picture string `path:"picture" doc:"The src of an img tag in a question."`
		}) (*download, error) {
			picture, err := r.service.Editing.Picture(ctx, a, in.Exam, in.Picture)
			return newDownload(picture.ContentType, picture.File), err
		})
	handle(r, route{id: "save-question", method: http.MethodPut, path: one, tag: tag, limit: limits.MaxAnswerBytes, lenient: true, summary: "Add or replace one question"},
		func(ctx context.Context, a access.Actor, in *questionBody[questionInput]) (editing.Paper, error) {
			in.Body.ID = id(in.Question)
			return r.service.Editing.SaveQuestion(ctx, a, in.Exam, in.Body.question())
		})
	handle(r, route{id: "delete-question", method: http.MethodDelete, path: one, tag: tag, summary: "Remove a question that has no answers"},
		func(ctx context.Context, a access.Actor, in *struct {
			InQuestion
			Version string `query:"version" doc:"The question's version."`
		}) (editing.Paper, error) {
			return r.service.Editing.DeleteQuestion(ctx, a, in.Exam, in.Question, in.Version)
		})
	handle(r, route{id: "get-rubric", method: http.MethodGet, path: one + "/rubric", tag: tag, summary: "Read the marking scheme's scoring points"},
		func(ctx context.Context, a access.Actor, in *InQuestion) (editing.Rubric, error) {
			return r.service.Editing.Rubric(ctx, a, in.Exam, in.Question)
		})
	handle(r, route{id: "accept-phrase", method: http.MethodPost, path: one + "/phrases", tag: tag, summary: "Accept a phrase as another way to earn a point"},
		func(ctx context.Context, a access.Actor, in *questionBody[editing.Phrase]) (editing.Paper, error) {
			return r.service.Editing.AcceptPhrase(ctx, a, in.Exam, in.Question, in.Body)
		})
	handle(r, route{id: "try-answer", method: http.MethodPost, path: one + "/trial", tag: tag, pure: true, summary: "Score a trial answer on the question as edited"},
		func(ctx context.Context, a access.Actor, in *questionBody[trialInput]) (trialScore, error) {
			trial, err := r.service.Editing.Try(ctx, a, in.Exam, in.Question, in.Body.Answer)
			return trialScore{trial.Learnt.Record(), trial.ByScheme.Record().Score}, err
		})
}
