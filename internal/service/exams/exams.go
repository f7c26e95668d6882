package exams

import (
	"cmp"
	"context"
	"math"
	"strings"
	"time"

	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/papers"
	"zhubi/internal/store"
)

// Tally counts answers.
type Tally = store.Tally

// ExamSummary is an exam as a list shows it.
type ExamSummary struct {
	ID          string        `json:"id"`
	Title       string        `json:"title"`
	ExternalID  string        `json:"external_id,omitempty"`
	Owner       string        `json:"owner"`
	Access      access.Access `json:"access" enum:"submit,view,edit,owner"`
	CreatedAt   time.Time     `json:"created_at"`
	FinalisedAt *time.Time    `json:"finalised_at,omitempty"`
	FinalisedBy string        `json:"finalised_by,omitempty"`
	Tally       Tally         `json:"tally"`
}

// Exam is an exam's state. It takes the same time to read for any number of students.
type Exam struct {
	ExamSummary
	Settings grading.Settings `json:"settings"`
	// Versions and Questions are those behind the stored scores.
	Versions     grading.Versions   `json:"versions"`
	Questions    []QuestionProgress `json:"questions"`
	Pending      papers.Pending     `json:"pending"`
	Published    bool               `json:"published" doc:"The results have been given back to the students."`
	ModelMissing bool               `json:"model_missing" doc:"This server lacks the meaning model in versions, so it refuses answers that need it until that is installed or the exam is regraded."`
}

// QuestionProgress says how far the marking of one question has come.
type QuestionProgress struct {
	grading.Question
	Tally Tally `json:"tally"`
}

// NewExam describes an exam to create. It may start without questions.
type NewExam struct {
	Title      string
	Settings   grading.Settings
	Questions  []grading.Question
	ExternalID string
}

// ExamChange holds what to change. Nil fields stay as they are.
type ExamChange struct {
	Title      *string           `json:"title,omitempty"`
	ExternalID *string           `json:"external_id,omitempty" doc:"An empty text removes it."`
	Settings   *grading.Settings `json:"settings,omitempty" doc:"Once there are answers, new settings wait for a regrade."`
}

// Create makes an exam that only the actor can see.
func (s *Service) Create(ctx context.Context, a access.Actor, request NewExam) (Exam, error) {
	if err := cmp.Or(a.Require(access.Teacher), limits.CheckName("title", request.Title, true), limits.CheckName("external_id", request.ExternalID, false)); err != nil {
		return Exam{}, err
	}
	c, err := s.grading.CheckQuestions(ctx, a.User.SchoolID, request.Questions)
	if err != nil {
		return Exam{}, err
	}
	s.grading.WantModelFor(request.Settings, c.Paper)
	e := store.Exam{ID: ids.New(), SchoolID: a.User.SchoolID, OwnerID: a.User.ID, Owner: a.User.Name, Access: access.Owns, Title: strings.TrimSpace(request.Title),
		ExternalID: request.ExternalID, CreatedAt: s.db.Now()}
	return access.Write(ctx, s.db, a, e.ID, func(tx *store.Tx) (Exam, error) {
		if err := cmp.Or(s.grading.CheckTurningOn(tx, e.SchoolID, grading.Settings{}, request.Settings), tx.SaveExam(e)); err != nil {
			return Exam{}, err
		}
		if err := s.papers.SaveDraft(tx, &e, &papers.Paper{ID: ids.New(), Questions: c.Given, Settings: request.Settings}, &papers.Paper{}); err != nil {
			return Exam{}, err
		}
		return s.Describe(tx, e)
	})
}

// Copy makes a new exam with another's paper and settings, and none of its students. Its second marker starts off.
func (s *Service) Copy(ctx context.Context, a access.Actor, examID, title string) (Exam, error) {
	draft, err := s.papers.Draft(ctx, a, examID)
	if err != nil {
		return Exam{}, err
	}
	settings := draft.Settings
	settings.SecondMarker = nil
	created, err := s.Create(ctx, a, NewExam{Title: title, Settings: settings, Questions: draft.Questions})
	if err != nil {
		return Exam{}, err
	}
	return access.WriteExam(ctx, s.db, a, created.ID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (Exam, error) { return created, tx.CopyReading(examID, e.ID) })
}

// Get reads an exam.
func (s *Service) Get(ctx context.Context, a access.Actor, examID string) (Exam, error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, s.Describe)
}

// Summarise adds up the questions' tallies, which may be nil.
func Summarise(e store.Exam, tallies map[string]Tally) ExamSummary {
	summary := ExamSummary{ID: e.ID, Title: e.Title, ExternalID: e.ExternalID, Owner: e.Owner, Access: e.Access, CreatedAt: e.CreatedAt, FinalisedBy: e.FinalisedBy}
	if !e.FinalisedAt.IsZero() {
		summary.FinalisedAt = &e.FinalisedAt
	}
	for _, tally := range tallies {
		summary.Tally = summary.Tally.Plus(tally)
	}
	return summary
}

// Describe reads an exam's state inside a transaction.
func (s *Service) Describe(tx *store.Tx, e store.Exam) (Exam, error) {
	draft, pinned, err := s.papers.Both(tx, e)
	if err != nil {
		return Exam{}, err
	}
	tallies, err := tx.Tallies(e.ID)
	if err != nil {
		return Exam{}, err
	}
	waiting, err := s.papers.Pending(tx, draft, pinned, tallies)
	published, publishedErr := tx.IsPublished(e.ID)
	questions := lists.Map(pinned.Questions, func(q grading.Question) QuestionProgress { return QuestionProgress{q, tallies[q.ID]} })
	return Exam{Summarise(e, tallies), draft.Settings, pinned.Versions, questions, waiting, published, s.model.Lacks(pinned.Versions.Meaning)}, cmp.Or(err, publishedErr)
}

// Filter chooses among exams.
type Filter = store.ExamFilter

// List lists the exams that the actor owns or was given, the newest first.
func (s *Service) List(ctx context.Context, a access.Actor, f Filter, page paging.Page) (paging.List[ExamSummary], error) {
	if err := a.Require(access.Teacher); err != nil {
		return paging.List[ExamSummary]{}, err
	}
	tx := s.db.Peek(ctx)
	exams, err := paging.Of(page, func(w store.Window) ([]store.Exam, error) { return tx.Exams(a.User.ID, f, w) })
	if err != nil {
		return paging.List[ExamSummary]{}, err
	}
	return paging.Convert(exams, func(e store.Exam) (ExamSummary, error) {
		if e.Access == access.CanSubmit {
			return Summarise(e, nil), nil
		}
		tallies, err := tx.Tallies(e.ID)
		return Summarise(e, tallies), err
	})
}

// Viewable lists every exam that the actor may view, the newest first, without tallies.
func (s *Service) Viewable(ctx context.Context, a access.Actor) (viewable []ExamSummary, _ error) {
	exams, err := s.db.Peek(ctx).Exams(a.User.ID, Filter{}, store.Window{Limit: math.MaxInt32})
	for _, e := range exams {
		if a.Permit(e, access.CanView) == nil {
			viewable = append(viewable, Summarise(e, nil))
		}
	}
	return viewable, err
}

// Update changes the title, the external id or the settings.
func (s *Service) Update(ctx context.Context, a access.Actor, examID string, change ExamChange) (Exam, error) {
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (Exam, error) {
		if change.Title != nil {
			e.Title = strings.TrimSpace(*change.Title)
			if err := limits.CheckName("title", e.Title, true); err != nil {
				return Exam{}, err
			}
		}
		if change.ExternalID != nil {
			e.ExternalID = *change.ExternalID
			if err := limits.CheckName("external_id", e.ExternalID, false); err != nil {
				return Exam{}, err
			}
		}
		err := tx.SaveExam(*e)
		if err == nil && change.Settings != nil {
			_, err = s.papers.EditDraft(tx, e, func(draft *papers.Paper) error {
				old := draft.Settings
				draft.Settings = *change.Settings
				return s.grading.CheckTurningOn(tx, e.SchoolID, old, draft.Settings)
			})
		}
		if err != nil {
			return Exam{}, err
		}
		return s.Describe(tx, *e)
	})
}

// Delete deletes an exam and all that it holds for good. Only its owner may.
func (s *Service) Delete(ctx context.Context, a access.Actor, examID string) error {
	return s.db.Erased(ctx, access.ErrorOf(access.LockExam(ctx, s.db, a, examID, access.Owns, func(tx *store.Tx, e *store.Exam) (access.None, error) { return access.None{}, tx.DeleteExam(e.ID) })))
}

// Authorize refuses an actor without the given access to an exam, so that an interface can say no before it reads a file.
func (s *Service) Authorize(ctx context.Context, a access.Actor, examID string, need access.Access) error {
	return access.Authorize(ctx, s.db, a, examID, need)
}

// Visible refuses an actor who has no access of any kind to an exam.
func (s *Service) Visible(ctx context.Context, a access.Actor, examID string) error {
	e, err := s.db.Peek(ctx).Exam(examID, a.User.ID)
	if err == nil && e.Access == "" {
		err = store.ErrNotFound
	}
	return access.NoExam.IfMissing(err)
}
