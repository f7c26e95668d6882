package api

import (
	"context"
	"net/http"

	"zhubi/internal/service/access"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/pictures"
	"zhubi/internal/service/scores"
)

func (r *routes) pictures() {
	const tag = "Pictures"
	handleRaw(r, route{id: "get-attachment", method: http.MethodGet, path: "/exams/{exam}/students/{student}/scores/{question}/attachments/{picture}", tag: tag,
		summary: "Download one of an answer's pictures"},
		func(ctx context.Context, a access.Actor, in *struct {
			InExam
			Student  string `path:"student"`
			Question string `path:"question"`
			Picture  string `path:"picture" doc:"The id of one of the score's attachments."`
		}) (*download, error) {
			file, err := r.service.Pictures.Get(ctx, a, in.Exam, scores.Cell{StudentID: in.Student, QuestionID: in.Question}, in.Picture)
			return newDownload(file.ContentType, file.File), err
		})
	handle(r, route{id: "count-attachments", method: http.MethodGet, path: "/exams/{exam}/attachments", tag: tag, summary: "Count the answers with pictures, and those still unread"},
		func(ctx context.Context, a access.Actor, in *InExam) (pictures.Summary, error) {
			return r.service.Pictures.Summarise(ctx, a, in.Exam)
		})
	handle(r, route{id: "transcribe", method: http.MethodPost, path: "/exams/{exam}/transcriptions", tag: tag, status: http.StatusAccepted,
		summary: "Send unread pictures to the language model, and grade its transcripts; accuracy on handwriting is not measured"},
		func(ctx context.Context, a access.Actor, in *examBody[*pictures.Consent]) (jobs.Job, error) {
			return r.service.Pictures.Transcribe(ctx, a, in.Exam, orZero(in.Body))
		})
	handle(r, route{id: "confirm-transcript", method: http.MethodPost, path: "/exams/{exam}/transcripts", tag: tag, summary: "Confirm, correct or type a transcript, and grade it"},
		func(ctx context.Context, a access.Actor, in *examBody[pictures.Confirmation]) (scores.Score, error) {
			return r.service.Pictures.Confirm(ctx, a, in.Exam, in.Body)
		})
}
