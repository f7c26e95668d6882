// Package pictures gives out the pictures of answers, and keeps what is written in them.
package pictures

import (
	"cmp"
	"context"

	"zhubi/internal/exam"
	"zhubi/internal/picture"
	"zhubi/internal/service/access"
	"zhubi/internal/service/asking"
	"zhubi/internal/service/files"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/llmhost"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// Service reads pictures, and writes their transcripts.
type Service struct {
	db     *storage.DB
	llm    *llmhost.Host
	jobs   *jobs.Service
	papers *papers.Service
	scores *scores.Service
	asking *asking.Service
}

// New returns the service, and has the jobs run its steps.
func New(db *storage.DB, llm *llmhost.Host, queue *jobs.Service, papers *papers.Service, scores *scores.Service, asking *asking.Service) *Service {
	s := &Service{db: db, llm: llm, jobs: queue, papers: papers, scores: scores, asking: asking}
	queue.Handle(jobs.TranscriptionJob, s.step)
	return s
}

// Get reads a picture that an answer has, or once had.
func (s *Service) Get(ctx context.Context, a access.Actor, examID string, cell scores.Cell, id string) (files.Export, error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (files.Export, error) {
		present, err := scores.AnswerAt(tx, e.ID, cell)
		earlier, historyErr := tx.History(e.ID, cell)
		if err := cmp.Or(err, historyErr); err != nil {
			return files.Export{}, err
		}
		for i := range earlier {
			earlier[i].Cell = cell
		}
		return Among(tx, e.ID, append(earlier, present), id)
	})
}

// Among reads a picture if one of some answers has it. It checks no rights.
func Among(tx *store.Tx, examID string, answers []store.Answer, id string) (files.Export, error) {
	for _, answer := range answers {
		if attachment, found := answer.Scan.Find(id); found {
			data, err := tx.Attachment(examID, answer.StudentID, id)
			return files.Export{File: files.File{Name: attachment.FileName(), Data: data}, ContentType: attachment.MediaType}, noPicture.IfMissing(err)
		}
	}
	return files.Export{}, noPicture.With()
}

// Summary counts an exam's answers that have pictures.
type Summary struct {
	Answers     int `json:"answers"`
	Pictures    int `json:"pictures"`
	Unread      int `json:"unread" doc:"Answers with neither a mark nor a transcript."`
	Readable    int `json:"readable" doc:"Those of the unread answers that a transcription would send. PDF, HEIC and TIFF files are never sent."`
	Unconfirmed int `json:"unconfirmed" doc:"Unmarked answers whose transcript no teacher has confirmed."`
	// Model is nil unless the school's language model reads pictures.
	Model *llmhost.Offer `json:"model,omitempty" doc:"Where a transcription would send the pictures. Its accuracy on handwriting has not been measured."`
}

// Summarise counts the answers that have pictures.
func (s *Service) Summarise(ctx context.Context, a access.Actor, examID string) (Summary, error) {
	scans, err := access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) ([]store.Scanned, error) { return tx.Scans(e.ID) })
	if err != nil {
		return Summary{}, err
	}
	sum := Summary{Answers: len(scans)}
	for _, scan := range scans {
		transcript := scan.Scan.Transcript
		sum.Pictures += len(scan.Scan.Attachments)
		sum.Unread += exam.OneIf(!scan.Marked && transcript == nil)
		sum.Readable += exam.OneIf(isReadable(scan.Scan, scan.Marked))
		sum.Unconfirmed += exam.OneIf(!scan.Marked && transcript != nil && !transcript.Confirmed)
	}
	sum.Model, err = s.reader(ctx, a.User.SchoolID)
	return sum, err
}

// reader is nil unless the school's model reads pictures.
func (s *Service) reader(ctx context.Context, schoolID string) (*llmhost.Offer, error) {
	offer, err := s.llm.Offer(ctx, schoolID)
	if offer == nil || !offer.Images {
		return nil, err
	}
	return offer, err
}

// isReadable asks for every page, since a transcript of some would pass for the whole answer.
func isReadable(scan picture.Scan, marked bool) bool {
	for _, attachment := range scan.Attachments {
		if !attachment.Viewable() {
			return false
		}
	}
	return !marked && !scan.IsZero() && scan.Transcript == nil
}

var noPicture = refusal.New(refusal.NotFound, "picture_not_found", "the answer has no such picture", "这份作答没有这张图片")
