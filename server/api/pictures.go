package api

import (
	"context"
	"net/http"

	"zhubi/internal/picture"
	"zhubi/internal/service/access"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/pictures"
	"zhubi/internal/service/scores"
)

// InAttachment is the path of one of an answer's pictures.
type InAttachment struct {
	InAnswer
	Picture string `path:"picture" doc:"The id of one of the score's attachments."`
}

func (r *routes) pictures() {
	const tag, attachment = "Pictures", "/exams/{exam}/students/{student}/scores/{question}/attachments/{picture}"
	handleRaw(r, route{id: "get-attachment", method: http.MethodGet, path: attachment, tag: tag, summary: "Download one of an answer's pictures"},
		func(ctx context.Context, a access.Actor, in *InAttachment) (*download, error) {
			file, err := r.service.Pictures.Get(ctx, a, in.Exam, in.cell(), in.Picture)
			return newDownload(file.ContentType, file.File), err
		})
	handle(r, route{id: "rotate-attachment", method: http.MethodPatch, path: attachment, tag: tag, summary: "Turn one of an answer's pictures, for everyone"},
		func(ctx context.Context, a access.Actor, in *struct {
			InAttachment
			Body pictures.Turn
		}) (picture.Attachment, error) {
			return r.service.Pictures.Rotate(ctx, a, in.Exam, in.cell(), in.Picture, in.Body)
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
