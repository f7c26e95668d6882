package pictures

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/picture"
	"zhubi/internal/service/access"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// Confirmation is a teacher's word on what an answer's pictures say.
type Confirmation struct {
	scores.Cell
	Text    *string `json:"text,omitempty" doc:"The transcript as corrected, or as typed where there is none. By default it stands as it is."`
	Version int64   `json:"version" doc:"The answer's version when the teacher read it."`
}

// Confirm grades an answer on its transcript as on any typed text. A mark stays, since it was given on the pictures.
func (s *Service) Confirm(ctx context.Context, a access.Actor, examID string, c Confirmation) (scores.Score, error) {
	for {
		score, err := s.confirm(ctx, a, examID, c)
		if !errors.Is(err, storage.ErrRepinned) {
			return score, err
		}
	}
}

func (s *Service) confirm(ctx context.Context, a access.Actor, examID string, c Confirmation) (scores.Score, error) {
	var pinned *papers.Paper
	read, err := access.ReadExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e store.Exam) (_ store.Answer, err error) {
		if pinned, err = s.papers.Get(tx, e.PinnedID); err == nil {
			err = s.papers.CheckSight(tx, a, e, c.QuestionID)
		}
		if err != nil {
			return store.Answer{}, err
		}
		return scores.AnswerAt(tx, e.ID, c.Cell)
	})
	if err != nil {
		return scores.Score{}, err
	}
	if read.Scan.Transcript, err = c.transcript(read.Scan, a); err != nil {
		return scores.Score{}, err
	}
	graded, err := s.grade(ctx, pinned, []store.Answer{read})
	if err != nil {
		return scores.Score{}, err
	}
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (scores.Score, error) {
		graded[0].Version = c.Version
		saved, err := s.save(ctx, tx, *e, pinned, graded, a.Signature())
		if err == nil && len(saved) == 0 {
			err = changedSince.With()
		}
		if err != nil {
			return scores.Score{}, err
		}
		return scores.Of(pinned, saved[0].New)
	})
}

func (c Confirmation) transcript(scan picture.Scan, a access.Actor) (*picture.Transcript, error) {
	t := *cmp.Or(scan.Transcript, &picture.Transcript{})
	t.Text, t.Confirmed, t.ConfirmedBy = strings.TrimSpace(*cmp.Or(c.Text, &t.Text)), true, a.Signature()
	switch {
	case scan.IsZero():
		return nil, noPictures.With()
	case grader.IsBlank(t.Text):
		return nil, emptyTranscript.With()
	case utf8.RuneCountInString(t.Text) > grader.MaxAnswerLength:
		return nil, refusal.TooLong.With("text", grader.MaxAnswerLength)
	}
	return &t, nil
}

// grade gives answers whose transcripts have changed the text and the grading that follow.
func (s *Service) grade(ctx context.Context, pinned *papers.Paper, answers []store.Answer) ([]store.Answer, error) {
	compiled, err := s.papers.Compile(ctx, pinned)
	if err != nil {
		return nil, err
	}
	gradings, err := s.scores.Gradings(ctx, pinned, compiled, lists.Map(answers, func(a store.Answer) exam.Answer {
		return exam.Answer{Student: exam.Student{ID: a.StudentID, Name: a.Name, Class: a.Class}, QuestionID: a.QuestionID, Text: a.Scan.Text()}
	}))
	for i, grading := range gradings {
		answers[i].Text, answers[i].Grading = answers[i].Scan.Text(), grading
	}
	return answers, err
}

// save writes those of the graded answers that have not changed since they were read.
func (s *Service) save(ctx context.Context, tx *store.Tx, e store.Exam, pinned *papers.Paper, graded []store.Answer, by string) (changes []store.Change, _ error) {
	if e.PinnedID != pinned.ID {
		return nil, storage.ErrRepinned
	}
	stored, err := tx.AnswersAt(e.ID, lists.Map(graded, func(a store.Answer) store.Cell { return a.Cell }))
	if err != nil {
		return nil, err
	}
	for _, a := range graded {
		old, exists := stored[a.Cell]
		if !exists || old.Version != a.Version {
			continue
		}
		next := old
		next.Text, next.Scan, next.Grading, next.Version = a.Text, a.Scan.TurnedLike(old.Scan.Attachments...), a.Grading, e.Clock
		// The cause of a marked answer names whoever gave the mark.
		if next.Mark == nil {
			next.Cause, next.Recheck = scores.Cause{At: s.db.Now(), By: by, Reason: scores.Transcribed}, false
		}
		changes = append(changes, store.Change{Old: &old, New: next})
	}
	if err = tx.SaveAnswers(e, changes); err == nil && pinned.Versions.Second != nil {
		_, err = s.asking.FollowUp(ctx, tx, e, by, e.Clock-1)
	}
	return changes, err
}

var (
	noPictures      = refusal.New(refusal.Conflict, "no_pictures", "the answer has no pictures", "这份作答没有图片")
	emptyTranscript = refusal.New(refusal.Invalid, "empty_transcript", "the transcript is empty; if the pictures hold no answer, mark it 0", "文字稿是空的。如果图片里没有作答，请直接评 0 分")
	changedSince    = refusal.New(refusal.Conflict, "version_conflict", "the answer has changed since that version; read it again", "这份作答刚有变动，请刷新后再核对")
)
