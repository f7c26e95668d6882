package api

import (
	"context"
	"fmt"
	"net/http"

	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/quizzes"
)

// InQuiz is the path of a quiz.
type InQuiz struct {
	InExam
	Quiz string `path:"quiz"`
}

// InAttempt is the path of a student's attempt.
type InAttempt struct {
	InQuiz
	Student string `path:"student"`
}

type quizBody[T any] struct {
	InQuiz
	Body T
}

type attemptBody[T any] struct {
	InAttempt
	Body T
}

type quizAnswerInput struct {
	QuestionID id      `json:"question_id"`
	Answer     written `json:"answer" doc:"Text, or a list of the options chosen or the blanks filled. An empty text is a blank, which earns 0."`
}

// UnmarshalJSON refuses what a quiz would otherwise score as a blank, since it has no one to wait for.
func (in *quizAnswerInput) UnmarshalJSON(data []byte) error {
	type fields quizAnswerInput
	err := unmarshal(data, (*fields)(in))
	if held, _ := unreadFields(data, in.Answer.text, map[string]bool{"question_id": true, "answer": true}); err == nil && in.Answer.given && held != nil {
		err = fmt.Errorf("a quiz reads only the text in \"answer\", so it cannot take %q", held[0].name)
	}
	return err
}

type linksInput struct {
	Students []studentInput `json:"students"`
	Hours    int            `json:"hours,omitempty" doc:"How long the links work: 168 by default, and at most 2160."`
	Replace  bool           `json:"replace,omitempty" doc:"Also give one to those whose link still works, and end that one."`
}

func (r *routes) quizzes() {
	const tag, quiz = "Adaptive tests", "/exams/{exam}/quizzes/{quiz}"
	handle(r, route{id: "create-quiz", method: http.MethodPost, path: "/exams/{exam}/quizzes", tag: tag, status: http.StatusCreated,
		summary: "Make an adaptive test from the exam's questions"},
		func(ctx context.Context, a access.Actor, in *examBody[quizzes.NewQuiz]) (quizzes.Quiz, error) {
			return r.service.Quizzes.Create(ctx, a, in.Exam, in.Body)
		})
	handle(r, route{id: "list-quizzes", method: http.MethodGet, path: "/exams/{exam}/quizzes", tag: tag, summary: "List the exam's quizzes"},
		func(ctx context.Context, a access.Actor, in *examPage) (paging.List[quizzes.Quiz], error) {
			return r.service.Quizzes.List(ctx, a, in.Exam, in.Page)
		})
	handle(r, route{id: "get-quiz", method: http.MethodGet, path: quiz, tag: tag, summary: "Read a quiz, with its students' mastery in sum"},
		func(ctx context.Context, a access.Actor, in *InQuiz) (quizzes.Quiz, error) {
			return r.service.Quizzes.Get(ctx, a, in.Exam, in.Quiz)
		})
	handleEmpty(r, route{id: "delete-quiz", method: http.MethodDelete, path: quiz, tag: tag, summary: "Delete a quiz and its attempts for good"},
		func(ctx context.Context, a access.Actor, in *InQuiz) error {
			return r.service.Quizzes.Delete(ctx, a, in.Exam, in.Quiz)
		})
	handle(r, route{id: "issue-links", method: http.MethodPost, path: quiz + "/links", tag: tag, status: http.StatusCreated, limit: 4 * smallBody,
		summary: "Give students personal links to the quiz's page"},
		func(ctx context.Context, a access.Actor, in *quizBody[linksInput]) (quizzes.IssuedLinks, error) {
			request := quizzes.LinkRequest{Students: each(in.Body.Students, studentInput.student), Hours: in.Body.Hours, Replace: in.Body.Replace}
			return r.service.Quizzes.IssueLinks(ctx, a, in.Exam, in.Quiz, request)
		})
	handleEmpty(r, route{id: "revoke-link", method: http.MethodDelete, path: quiz + "/links/{student}", tag: tag, summary: "End a student's link"},
		func(ctx context.Context, a access.Actor, in *InAttempt) error {
			return r.service.Quizzes.RevokeLink(ctx, a, in.Exam, in.Quiz, in.Student)
		})
	handleRaw(r, route{id: "export-quiz", method: http.MethodGet, path: quiz + "/export", tag: tag, summary: "Download every student's result as a spreadsheet"},
		func(ctx context.Context, a access.Actor, in *struct {
			InQuiz
			Format files.ExportFormat `query:"format" enum:"xlsx,csv" default:"xlsx"`
		}) (*download, error) {
			export, err := r.service.Quizzes.Export(ctx, a, in.Exam, in.Quiz, in.Format)
			return newDownload(export.ContentType, export.File), err
		})
	r.attempts(tag, quiz+"/attempts")
}

func (r *routes) attempts(tag, attempts string) {
	attempt := attempts + "/{student}"
	handle(r, route{id: "start-attempt", method: http.MethodPost, path: attempts, tag: tag, summary: "Start a student's one attempt, or resume it"},
		func(ctx context.Context, a access.Actor, in *quizBody[studentInput]) (quizzes.Turn, error) {
			return r.service.Quizzes.StartAttempt(ctx, a, in.Exam, in.Quiz, in.Body.student())
		})
	handle(r, route{id: "next-question", method: http.MethodGet, path: attempt + "/next", tag: tag, summary: "Read the question to answer"},
		func(ctx context.Context, a access.Actor, in *InAttempt) (quizzes.Turn, error) {
			return r.service.Quizzes.NextQuestion(ctx, a, in.Exam, in.Quiz, in.Student)
		})
	handle(r, route{id: "answer-question", method: http.MethodPost, path: attempt + "/answers", tag: tag, lenient: true,
		summary: "Grade an answer, and choose the next question by it"},
		func(ctx context.Context, a access.Actor, in *attemptBody[quizAnswerInput]) (quizzes.Turn, error) {
			if !in.Body.Answer.given {
				return quizzes.Turn{}, badAnswer.At(problem.Place{}, `the field "answer" is missing; send "" for a blank`)
			}
			return r.service.Quizzes.AnswerQuestion(ctx, a, in.Exam, in.Quiz, in.Student, string(in.Body.QuestionID), in.Body.Answer.text)
		})
	handle(r, route{id: "get-attempt", method: http.MethodGet, path: attempt, tag: tag, summary: "Read an attempt's result, with every score explained"},
		func(ctx context.Context, a access.Actor, in *InAttempt) (quizzes.Attempt, error) {
			return r.service.Quizzes.Attempt(ctx, a, in.Exam, in.Quiz, in.Student)
		})
	handle(r, route{id: "list-attempts", method: http.MethodGet, path: attempts, tag: tag, summary: "List attempts and their results"},
		func(ctx context.Context, a access.Actor, in *struct {
			InQuiz
			paging.Page
		}) (paging.List[quizzes.AttemptSummary], error) {
			return r.service.Quizzes.Attempts(ctx, a, in.Exam, in.Quiz, in.Page)
		})
	handle(r, route{id: "mark-attempt", method: http.MethodPost, path: attempt + "/marks", tag: tag, summary: "Mark one answer, and work the result out again"},
		func(ctx context.Context, a access.Actor, in *attemptBody[quizzes.QuizMarking]) (quizzes.Attempt, error) {
			return r.service.Quizzes.MarkAttempt(ctx, a, in.Exam, in.Quiz, in.Student, in.Body)
		})
	handleEmpty(r, route{id: "delete-attempt", method: http.MethodDelete, path: attempt, tag: tag, summary: "Delete an attempt for good, which allows another"},
		func(ctx context.Context, a access.Actor, in *InAttempt) error {
			return r.service.Quizzes.DeleteAttempt(ctx, a, in.Exam, in.Quiz, in.Student)
		})
}
