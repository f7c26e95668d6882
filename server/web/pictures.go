package web

import (
	"net/http"
	"net/url"

	"zhubi/internal/picture"
	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/pictures"
)

func pictureRoutes() []route {
	return []route{
		{pattern: "GET /exams/:exam/review/picture", handle: showAttachment},
		{pattern: "GET /assignments/:exam/review/picture", handle: showTaskAttachment, desk: true},
		{pattern: "POST /exams/:exam/review/picture", handle: rotateAttachment, access: access.CanEdit},
		{pattern: "POST /assignments/:exam/review/picture", handle: rotateTaskAttachment, desk: true},
		{pattern: "POST /exams/:exam/review/transcript", handle: confirmTranscript, access: access.CanEdit},
		{pattern: "GET /exams/:exam/answers/pictures", handle: showPictures},
		{pattern: "POST /exams/:exam/answers/pictures/transcribe", handle: transcribe, access: access.CanEdit},
		{pattern: "GET /exams/:exam/answers/pictures/jobs/:job", handle: showTranscription},
	}
}

// shownPicture is a picture with the way to it: an address for a teacher, or the token of a student's link.
type shownPicture struct {
	picture.Attachment
	Address, Token string
	// KeepsTurns is set if the visitor may post its rotation to the address.
	KeepsTurns bool
}

// Pictures gives an answer's pictures their addresses, for the template of that name.
func (s screen) Pictures(studentID, questionID string, attachments []picture.Attachment) (shown []shownPicture) {
	for _, a := range attachments {
		shown = append(shown, shownPicture{Attachment: a, Address: s.At("/review/picture", "student", studentID, "q", questionID, "id", a.ID), KeepsTurns: s.MayEdit() || s.Editable()})
	}
	return shown
}

// CardPictures is Pictures for a card, which at a marker's desk names a task and no student.
func (s screen) CardPictures(c card) []shownPicture {
	shown := s.Pictures(c.StudentID, c.QuestionID, c.Attachments)
	for i, p := range shown {
		if c.Task != nil {
			shown[i].Address = s.At("/review/picture", "task", c.Task.ID, "id", p.ID)
		}
	}
	return shown
}

func showTaskAttachment(v *visit) error {
	return v.attachment(v.service.Markers.Attachment(v.ctx, v.actor, v.desk.Desk(), v.field("task"), v.field("id")))
}

func showAttachment(v *visit) error {
	return v.attachment(v.service.Pictures.Get(v.ctx, v.actor, v.exam.ID, v.cell(), v.field("id")))
}

func (v *visit) turn() pictures.Turn { return pictures.Turn{Rotation: int(v.whole("rotation"))} }

func rotateAttachment(v *visit) error {
	return v.rotated(v.service.Pictures.Rotate(v.ctx, v.actor, v.exam.ID, v.cell(), v.field("id"), v.turn()))
}

func rotateTaskAttachment(v *visit) error {
	return v.rotated(v.service.Markers.Rotate(v.ctx, v.actor, v.desk.Desk(), v.field("task"), v.field("id"), v.turn()))
}

func (v *visit) rotated(_ picture.Attachment, err error) error {
	if err == nil {
		v.gin.Status(http.StatusNoContent)
	}
	return err
}

// attachment lets the browser open only what it shows as a picture. A PDF can hold scripts.
func (v *visit) attachment(file files.Export, err error) error {
	if err != nil || !(picture.Attachment{MediaType: file.ContentType}).Viewable() {
		return v.download(file, err)
	}
	v.gin.Data(http.StatusOK, file.ContentType, file.Data)
	return nil
}

func confirmTranscript(v *visit) error {
	cell := v.cell()
	_, err := v.service.Pictures.Confirm(v.ctx, v.actor, v.exam.ID, pictures.Confirmation{Cell: cell, Text: new(v.text("text")), Version: v.whole("version")})
	// A card may have been dealt by a later request than its page's, so only the browser knows the page.
	back := v.at("/review/answers", "q", cell.QuestionID, "student", cell.StudentID)
	if from, err := url.Parse(v.gin.Request.Referer()); err == nil && (screen{path: from.Path}).Within(v.at("")) {
		back = from.RequestURI()
	}
	return v.done(err, back, "文字稿已核对，并已按它评分。")
}

type picturesPage struct {
	pictures.Summary
	// Job is the transcription in the path, or one that is running.
	Job *jobs.Job
}

func (v *visit) picturesPage(job *jobs.Job) error {
	summary, err := v.service.Pictures.Summarise(v.ctx, v.actor, v.exam.ID)
	if err != nil {
		return err
	}
	return v.page("pictures", picturesPage{summary, job})
}

func showPictures(v *visit) error {
	recent, err := v.recentJobs(jobs.TranscriptionJob)
	if err != nil {
		return err
	}
	if len(recent) > 0 && recent[0].State == jobs.Running {
		return v.redirect(jobAddress(recent[0]))
	}
	return v.picturesPage(nil)
}

func transcribe(v *visit) error {
	return v.follow(v.service.Pictures.Transcribe(v.ctx, v.actor, v.exam.ID, pictures.Consent{SendPictures: v.checked("agree")}))
}

func showTranscription(v *visit) error {
	job, err := v.job(jobs.TranscriptionJob)
	if err != nil {
		return err
	}
	return v.picturesPage(&job)
}
