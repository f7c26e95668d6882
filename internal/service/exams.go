package service

import (
	"context"
	"slices"
	"strings"
	"time"

	"zhubi/internal/store"
)

// Access is what a user may do with an exam.
type Access = store.Access

// Each level includes those before it.
const (
	// CanSubmit posts answers, and sees no reference or score.
	CanSubmit Access = "submit"
	CanView   Access = "view"
	// CanEdit changes the paper, the answers and the marks, and finalises.
	CanEdit Access = "edit"
	// Owns shares, reopens and deletes.
	Owns Access = "owner"
)

func level(access Access) int {
	return slices.Index([]Access{CanSubmit, CanView, CanEdit, Owns}, access)
}

// Tally counts answers.
type Tally = store.Tally

// ExamSummary is an exam as a list shows it.
type ExamSummary struct {
	ID          string     `json:"id"`
	Title       string     `json:"title"`
	Owner       string     `json:"owner"`
	Access      Access     `json:"access" enum:"submit,view,edit,owner"`
	CreatedAt   time.Time  `json:"created_at"`
	FinalisedAt *time.Time `json:"finalised_at,omitempty"`
	FinalisedBy string     `json:"finalised_by,omitempty"`
	Tally       Tally      `json:"tally"`
}

// Exam is an exam's state. It takes the same time to read for any number of students.
type Exam struct {
	ExamSummary
	Settings Settings `json:"settings"`
	// Versions and Questions are those behind the stored scores.
	Versions     Versions           `json:"versions"`
	Questions    []QuestionProgress `json:"questions"`
	Pending      Pending            `json:"pending"`
	ModelMissing bool               `json:"model_missing" doc:"This server lacks the meaning model in versions, so it refuses answers that need it until that is installed or the exam is regraded."`
}

// QuestionProgress says how far the marking of one question has come.
type QuestionProgress struct {
	Question
	Tally Tally `json:"tally"`
}

// NewExam describes an exam to create. It may start without questions.
type NewExam struct {
	Title     string
	Settings  Settings
	Questions []Question
}

// ExamChange holds what to change. Nil fields stay as they are.
type ExamChange struct {
	Title    *string   `json:"title,omitempty"`
	Settings *Settings `json:"settings,omitempty" doc:"Once there are answers, new settings wait for a regrade."`
}

// permit hides an exam from those it is not shared with. Viewers cannot submit, though submitters rank below them.
func (a Actor) permit(e store.Exam, need Access) error {
	submitter := Actor{User: a.User}
	switch {
	case e.Access == "":
		return noExam.with()
	case need != CanSubmit || !submitter.Is(Teacher):
		if err := a.Require(Teacher); err != nil {
			return err
		}
	}
	if level(e.Access) < level(need) || need == CanSubmit && e.Access == CanView {
		return lacksAccess.with(e.Access)
	}
	return nil
}

// readExam runs read on one snapshot, if the actor has access.
func readExam[T any](ctx context.Context, s *Service, a Actor, id string, need Access, read func(*store.Tx, store.Exam) (T, error)) (T, error) {
	var result, nothing T
	err := s.db.Read(ctx, func(tx *store.Tx) error {
		e, err := tx.Exam(id, a.User.ID)
		if err := firstError(noExam.ifMissing(err), a.permit(e, need)); err != nil {
			return err
		}
		result, err = read(tx, e)
		return err
	})
	if err != nil {
		return nothing, err
	}
	return result, nil
}

// Authorize refuses an actor without the given access to an exam, so that an interface can say no before it reads a file.
func (s *Service) Authorize(ctx context.Context, a Actor, examID string, need Access) error {
	e, err := s.db.Peek(ctx).Exam(examID, a.User.ID)
	return firstError(noExam.ifMissing(err), a.permit(e, need))
}

// Visible refuses an actor who has no access of any kind to an exam.
func (s *Service) Visible(ctx context.Context, a Actor, examID string) error {
	e, err := s.db.Peek(ctx).Exam(examID, a.User.ID)
	if err == nil && e.Access == "" {
		err = store.ErrNotFound
	}
	return noExam.ifMissing(err)
}

// lockExam runs work with the exam locked and its clock advanced, if the actor has access.
func lockExam[T any](ctx context.Context, s *Service, a Actor, id string, need Access, work func(*store.Tx, *store.Exam) (T, error)) (T, error) {
	return write(ctx, s, a, id, func(tx *store.Tx) (result T, err error) {
		e, err := tx.LockExam(id, a.User.ID, 1)
		if err := firstError(noExam.ifMissing(err), a.permit(e, need)); err != nil {
			return result, err
		}
		return work(tx, &e)
	})
}

// writeExam is lockExam for anything that could change a score, which a finalised exam refuses.
func writeExam[T any](ctx context.Context, s *Service, a Actor, id string, need Access, work func(*store.Tx, *store.Exam) (T, error)) (T, error) {
	return lockExam(ctx, s, a, id, need, func(tx *store.Tx, e *store.Exam) (result T, err error) {
		if !e.FinalisedAt.IsZero() {
			return result, finalised.with()
		}
		return work(tx, e)
	})
}

// CreateExam makes an exam that only the actor can see.
func (s *Service) CreateExam(ctx context.Context, a Actor, request NewExam) (Exam, error) {
	if err := firstError(a.Require(Teacher), checkName("title", request.Title, true)); err != nil {
		return Exam{}, err
	}
	c, err := s.checkQuestions(ctx, request.Questions)
	if err != nil {
		return Exam{}, err
	}
	s.wantModelFor(request.Settings, c.Paper)
	e := store.Exam{ID: newID(), OwnerID: a.User.ID, Owner: a.User.Name, Access: Owns, Title: strings.TrimSpace(request.Title), CreatedAt: s.now()}
	return write(ctx, s, a, e.ID, func(tx *store.Tx) (Exam, error) {
		if err := tx.SaveExam(e); err != nil {
			return Exam{}, err
		}
		if err := s.saveDraft(tx, &e, &paper{ID: newID(), Questions: c.questions, Settings: request.Settings}, &paper{}); err != nil {
			return Exam{}, err
		}
		return s.describeExam(tx, e)
	})
}

// CopyExam makes a new exam with another's paper and settings, and none of its students.
func (s *Service) CopyExam(ctx context.Context, a Actor, examID, title string) (Exam, error) {
	draft, err := s.draft(ctx, a, examID)
	if err != nil {
		return Exam{}, err
	}
	created, err := s.CreateExam(ctx, a, NewExam{title, draft.Settings, draft.Questions})
	if err != nil {
		return Exam{}, err
	}
	return writeExam(ctx, s, a, created.ID, CanEdit, func(tx *store.Tx, e *store.Exam) (Exam, error) { return created, tx.CopyReading(examID, e.ID) })
}

// Exam reads an exam.
func (s *Service) Exam(ctx context.Context, a Actor, examID string) (Exam, error) {
	return readExam(ctx, s, a, examID, CanView, s.describeExam)
}

func summarise(e store.Exam, tallies map[string]Tally) ExamSummary {
	summary := ExamSummary{ID: e.ID, Title: e.Title, Owner: e.Owner, Access: e.Access, CreatedAt: e.CreatedAt, FinalisedBy: e.FinalisedBy}
	if !e.FinalisedAt.IsZero() {
		summary.FinalisedAt = &e.FinalisedAt
	}
	for _, tally := range tallies {
		summary.Tally = summary.Tally.Plus(tally)
	}
	return summary
}

func (s *Service) describeExam(tx *store.Tx, e store.Exam) (Exam, error) {
	draft, pinned, err := s.papersOf(tx, e)
	if err != nil {
		return Exam{}, err
	}
	tallies, err := tx.Tallies(e.ID)
	if err != nil {
		return Exam{}, err
	}
	waiting, err := s.pending(tx, draft, pinned, tallies)
	questions := mapped(pinned.Questions, func(q Question) QuestionProgress { return QuestionProgress{q, tallies[q.ID]} })
	return Exam{summarise(e, tallies), draft.Settings, pinned.Versions, questions, waiting, s.lacks(pinned.Versions.Meaning)}, err
}

// Exams lists the exams that the actor owns or was given, the newest first. A studentID keeps those that the student is in.
func (s *Service) Exams(ctx context.Context, a Actor, studentID string, page Page) (List[ExamSummary], error) {
	if err := a.Require(Teacher); err != nil {
		return List[ExamSummary]{}, err
	}
	tx := s.db.Peek(ctx)
	exams, err := pageOf(page, func(w store.Window) ([]store.Exam, error) { return tx.Exams(a.User.ID, studentID, w) })
	if err != nil {
		return List[ExamSummary]{}, err
	}
	return convert(exams, func(e store.Exam) (ExamSummary, error) {
		if e.Access == CanSubmit {
			return summarise(e, nil), nil
		}
		tallies, err := tx.Tallies(e.ID)
		return summarise(e, tallies), err
	})
}

// UpdateExam changes the title or the settings.
func (s *Service) UpdateExam(ctx context.Context, a Actor, examID string, change ExamChange) (Exam, error) {
	return writeExam(ctx, s, a, examID, CanEdit, func(tx *store.Tx, e *store.Exam) (Exam, error) {
		if change.Title != nil {
			e.Title = strings.TrimSpace(*change.Title)
			if err := checkName("title", e.Title, true); err != nil {
				return Exam{}, err
			}
		}
		err := tx.SaveExam(*e)
		if err == nil && change.Settings != nil {
			_, err = s.editDraft(tx, e, func(draft *paper) error { draft.Settings = *change.Settings; return nil })
		}
		if err != nil {
			return Exam{}, err
		}
		return s.describeExam(tx, *e)
	})
}

// Share is one user's access to another's exam.
type Share = store.Share

// Share gives a user access to an exam, or takes it away if access is empty. Only the owner may.
func (s *Service) Share(ctx context.Context, a Actor, examID, userName string, access Access) error {
	return errorOf(lockExam(ctx, s, a, examID, Owns, func(tx *store.Tx, e *store.Exam) (none, error) {
		if access != "" && (level(access) < 0 || access == Owns) {
			return none{}, badChoice.with("access", "submit, view, edit")
		}
		user, err := tx.UserNamed(strings.TrimSpace(userName))
		if err != nil || user.ID == e.OwnerID {
			return none{}, noUser.ifMissing(err, userName)
		}
		return none{}, tx.SetShare(e.ID, user.ID, access)
	}))
}

// Shares lists those with whom an exam is shared.
func (s *Service) Shares(ctx context.Context, a Actor, examID string, page Page) (List[Share], error) {
	return readExam(ctx, s, a, examID, CanView, func(tx *store.Tx, e store.Exam) (List[Share], error) {
		return pageOf(page, func(w store.Window) ([]Share, error) { return tx.Shares(e.ID, w) })
	})
}

var (
	noExam      = refusal{NotFound, "exam_not_found", "there is no such exam, or it is not shared with you", "考试不存在，或未共享给你"}
	lacksAccess = refusal{Forbidden, "forbidden", "your access to this exam (%s) does not allow that", "你对这场考试的权限（%s）不允许此操作"}
	finalised   = refusal{Conflict, "exam_finalised", "the exam is finalised; its owner can reopen it", "成绩已定稿锁定，如需修改请由考试所有者解除锁定"}
)
