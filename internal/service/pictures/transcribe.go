package pictures

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"zhubi/internal/llm"
	"zhubi/internal/llm/drafts"
	"zhubi/internal/picture"
	"zhubi/internal/service/access"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/llmhost"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Consent is a teacher's agreement to one transcription. Agreeing to a second marker does not give it.
type Consent struct {
	SendPictures bool `json:"send_pictures,omitempty" doc:"Must be true. The pictures go to the school's language model whole, with any name that is written on them."`
}

// Transcribe starts having the school's language model read the answers that are unread now. Each transcript is graded,
// and needs review until a teacher confirms it or marks the answer.
func (s *Service) Transcribe(ctx context.Context, a access.Actor, examID string, consent Consent) (jobs.Job, error) {
	reader, readerErr := s.reader(ctx, a.User.SchoolID)
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (jobs.Job, error) {
		scans, err := tx.Scans(e.ID)
		switch err := cmp.Or(readerErr, err, jobs.CheckIdle(tx, e.ID)); {
		case err != nil:
			return jobs.Job{}, err
		case reader == nil:
			return jobs.Job{}, noReader.With()
		case !consent.SendPictures:
			return jobs.Job{}, notAgreed.With(reader.Host)
		}
		state := jobs.TranscriptionState{Report: jobs.TranscriptionReport{Model: reader.Model, Host: reader.Host}}
		for _, scan := range scans {
			if isReadable(scan.Scan, scan.Marked) {
				state.Waiting = append(state.Waiting, scan.Cell)
			}
		}
		if state.Waiting == nil {
			return jobs.Job{}, nothingUnread.With()
		}
		j := s.jobs.NewRow(a, e.ID, jobs.TranscriptionJob, len(state.Waiting))
		j.Detail.Transcription, j.Detail.Pace.Total = &state, j.Total
		return s.jobs.Start(ctx, tx, j)
	})
}

// answersAtOnce bounds the pictures in memory, and the work that a crash can lose.
const answersAtOnce = 4

// sending is an answer on its way through the model.
type sending struct {
	store.Answer
	pages []llm.Image
	err   error
}

func (s *Service) step(ctx context.Context, j *jobs.Row) error {
	began, state := time.Now(), j.Detail.Transcription
	cells := state.Waiting[:min(answersAtOnce, len(state.Waiting))]
	var e store.Exam
	var pinned *papers.Paper
	var batch []sending
	err := s.db.Read(ctx, func(tx *store.Tx) (err error) {
		if e, err = tx.Exam(j.ExamID, ""); err == nil {
			pinned, err = s.papers.Get(tx, e.PinnedID)
		}
		if err == nil {
			batch, err = load(tx, e.ID, cells)
		}
		return err
	})
	if err == nil {
		err = s.read(ctx, e.SchoolID, state.Report, batch)
	}
	if err != nil {
		return err
	}
	var transcribed []store.Answer
	for _, sent := range batch {
		if sent.err == nil {
			transcribed = append(transcribed, sent.Answer)
		}
	}
	if transcribed, err = s.grade(ctx, pinned, transcribed); err != nil {
		return err
	}
	return s.jobs.Commit(ctx, j, 1, func(tx *store.Tx, e *store.Exam, next *jobs.Row) error {
		saved, err := s.save(ctx, tx, *e, pinned, transcribed, j.CreatedBy)
		state := next.Detail.Transcription
		state.Waiting, state.Report.Transcribed = state.Waiting[len(cells):], state.Report.Transcribed+len(saved)
		for _, sent := range batch {
			if sent.err != nil {
				state.Report.Failed, state.Report.LastFailure = state.Report.Failed+1, refusal.NoticeOf(sent.err)
			}
		}
		next.Detail.Pace.Advance(len(cells), began)
		if next.Done += len(cells); len(state.Waiting) == 0 {
			next.State = jobs.Done
		}
		return err
	})
}

// load leaves out the answers that have been marked, read or removed since the job began.
func load(tx *store.Tx, examID string, cells []store.Cell) (batch []sending, _ error) {
	stored, err := tx.AnswersAt(examID, cells)
	if err != nil {
		return nil, err
	}
	for _, answer := range stored {
		if !isReadable(answer.Scan, answer.Mark != nil) {
			continue
		}
		next := sending{Answer: answer}
		for _, attachment := range answer.Scan.Attachments {
			data, err := tx.Attachment(examID, answer.StudentID, attachment.ID)
			if err != nil {
				return nil, err
			}
			next.pages = append(next.pages, llm.Image{Data: data})
		}
		batch = append(batch, next)
	}
	return batch, nil
}

// read gives each answer a transcript or an error. It fails as a whole where no other answer would fare better.
func (s *Service) read(ctx context.Context, schoolID string, agreed jobs.TranscriptionReport, batch []sending) error {
	client, err := s.llm.Client(ctx, schoolID)
	reader, readerErr := s.reader(ctx, schoolID)
	if err := cmp.Or(err, readerErr); err != nil {
		return err
	}
	if reader == nil || reader.Model != agreed.Model || reader.Host != agreed.Host {
		return modelChanged.With()
	}
	var all sync.WaitGroup
	for i := range batch {
		// One at a time, since a decoded picture is large.
		for j, attachment := range batch[i].Scan.Attachments {
			page := &batch[i].pages[j]
			page.MediaType, page.Data = attachment.Upright(page.Data)
		}
		all.Go(func() {
			text, err := drafts.Transcribe(ctx, client.Client, batch[i].pages)
			batch[i].Scan.Transcript, batch[i].err = &picture.Transcript{Text: text, Model: agreed.Model}, err
		})
	}
	all.Wait()
	if len(batch) > 0 && !slices.ContainsFunc(batch, func(sent sending) bool { return !stopsAll(sent.err) }) {
		return cmp.Or(ctx.Err(), llmhost.Refusal(batch[0].err))
	}
	return ctx.Err()
}

func stopsAll(err error) bool {
	failed, fromModel := errors.AsType[*llm.Error](err)
	return fromModel && (failed.IsFatal() || failed.IsOutage())
}

var (
	noReader = refusal.New(refusal.Conflict, "llm_reads_no_pictures", "no language model that reads pictures has been set; an administrator can set one",
		"还没有设置能读图片的大模型，请管理员在“大模型”页设置")
	notAgreed = refusal.New(refusal.Invalid, "consent_needed", `pictures can show students' names; to send them to %s, give "send_pictures": true`,
		"图片上可能有学生的姓名。请先勾选同意把图片发送到 %s")
	nothingUnread = refusal.New(refusal.Conflict, "nothing_to_transcribe", "no unmarked answer has pictures that are waiting to be read", "没有等待识别的图片作答")
	modelChanged  = refusal.New(refusal.Conflict, "llm_changed", "the language model was changed after the pictures were agreed to be sent; start again",
		"大模型的设置已经改变，请重新确认后再识别")
)
