package publishing

import (
	"context"

	"zhubi/internal/service/files"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/pictures"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// All that the holder of a link can do is in this file. The link alone says whose results it reaches.

// follow finds a link that still works, with its exam.
func (s *Service) follow(tx *store.Tx, token string) (link store.ResultLink, e store.Exam, err error) {
	var p store.Publication
	if link, err = tx.ResultLink(ids.Hash(token)); err == nil {
		p, err = tx.Publication(link.ExamID)
	}
	if err == nil && !p.ExpiresAt.After(s.db.Now()) {
		err = store.ErrNotFound
	}
	if err == nil {
		err = tx.RequireOpenSchool(link.ExamID)
	}
	if err == nil {
		e, err = tx.Exam(link.ExamID, "")
	}
	return link, e, badLink.IfMissing(err)
}

// write runs work with the link's exam locked. The link is followed again once it is, since a student may have been merged.
func (s *Service) write(ctx context.Context, token string, work func(*store.Tx, store.ResultLink, store.Exam) error) error {
	return s.db.Write(ctx, func(tx *store.Tx) error {
		link, e, err := s.follow(tx, token)
		if err == nil {
			_, err = tx.LockExam(e.ID, "", 0)
		}
		if err == nil {
			link, e, err = s.follow(tx, token)
		}
		if err != nil {
			return badLink.IfMissing(err)
		}
		return work(tx, link, e)
	})
}

// OpenLink reads a student's results. If their diagnosis is out of date, it starts a new one.
func (s *Service) OpenLink(ctx context.Context, token string) (result Result, err error) {
	link, _, err := s.follow(s.db.Peek(ctx), token)
	if err != nil {
		return result, err
	}
	practice, err := s.reports.PracticeIn(ctx, link.ExamID)
	if err != nil {
		return result, err
	}
	err = s.db.Read(ctx, func(tx *store.Tx) (err error) {
		var e store.Exam
		if link, e, err = s.follow(tx, token); err == nil {
			result, err = s.resultOf(tx, e, link.StudentID, practice)
		}
		return err
	})
	if err == nil && (link.OpenedAt.IsZero() || result.DiagnosisPending) {
		// The results are worth showing even where nothing can be written, and the next visit tries again.
		_ = s.write(ctx, token, func(tx *store.Tx, link store.ResultLink, e store.Exam) error {
			if err := tx.NoteOpened(link.Hash, s.db.Now()); err != nil || !result.DiagnosisPending {
				return err
			}
			return s.reports.Refresh(ctx, tx, e)
		})
	}
	return result, err
}

// PictureByLink reads a picture that one of the student's answers has now.
func (s *Service) PictureByLink(ctx context.Context, token, id string) (file files.Export, err error) {
	err = s.db.Read(ctx, func(tx *store.Tx) error {
		link, e, err := s.follow(tx, token)
		if err != nil {
			return err
		}
		answers, err := tx.AnswersOf(e.ID, []string{link.StudentID})
		if err == nil {
			file, err = pictures.Among(tx, e.ID, answers, id)
		}
		return err
	})
	return file, err
}

// AppealByLink is [Service.Appeal] for the holder of a link.
func (s *Service) AppealByLink(ctx context.Context, token, questionID, reason string) error {
	return s.write(ctx, token, func(tx *store.Tx, link store.ResultLink, e store.Exam) error {
		_, err := s.open(tx, e, NewAppeal{store.Cell{StudentID: link.StudentID, QuestionID: questionID}, reason})
		return err
	})
}

var badLink = refusal.New(refusal.NotFound, "bad_link", "the link is incomplete, expired or withdrawn", "链接不完整、已过期或已被收回，请向老师索取新的链接")
