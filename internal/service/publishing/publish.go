// Package publishing gives an exam back: each student gets a private link to their results, and can appeal a score.
package publishing

import (
	"cmp"
	"context"
	"errors"
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/service/access"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/reports"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// Service publishes results, and keeps appeals.
type Service struct {
	db      *storage.DB
	papers  *papers.Service
	reports *reports.Service
}

// New returns the service.
func New(db *storage.DB, papers *papers.Service, reports *reports.Service) *Service {
	return &Service{db: db, papers: papers, reports: reports}
}

// How long links work.
const (
	DefaultDays = 180
	MaxDays     = 730
)

// Terms are a teacher's choices. What is left out stays as it is, or has its default.
type Terms struct {
	ShowReferences *bool      `json:"show_references,omitempty" doc:"False by default, which also hides the wording of the scoring points."`
	AppealsUntil   *time.Time `json:"appeals_until,omitempty" doc:"By default no appeals are taken. A time that has passed ends them."`
	ExpiresAt      *time.Time `json:"expires_at,omitempty" doc:"When every link stops working: in 180 days by default, and within 730."`
}

func (t Terms) over(p store.Publication, now time.Time) (store.Publication, error) {
	p.ShowReferences = *cmp.Or(t.ShowReferences, &p.ShowReferences)
	p.AppealsUntil = cmp.Or(t.AppealsUntil, &p.AppealsUntil).UTC().Truncate(time.Millisecond)
	if !p.ExpiresAt.After(now) {
		p.ExpiresAt = now.AddDate(0, 0, DefaultDays)
	}
	p.ExpiresAt = cmp.Or(t.ExpiresAt, &p.ExpiresAt).UTC().Truncate(time.Millisecond)
	switch {
	case !p.ExpiresAt.After(now) || p.ExpiresAt.After(now.AddDate(0, 0, MaxDays)):
		return p, badExpiry.With(MaxDays)
	case p.AppealsUntil.After(p.ExpiresAt):
		return p, appealsOutlast.With()
	}
	return p, nil
}

// Status says whether an exam is given back, and how far that has come.
type Status struct {
	Publication *store.Publication `json:"publication,omitempty" doc:"Absent unless the exam is published."`
	Expired     bool               `json:"expired,omitempty" doc:"The links have stopped working. Publishing again revives them."`
	AppealsOpen bool               `json:"appeals_open"`
	Links       int                `json:"links"`
	Opened      int                `json:"opened" doc:"Links that have been opened."`
	Appeals     store.AppealCount  `json:"appeals"`
}

// publicationOf is nil for an exam that is not published.
func publicationOf(tx *store.Tx, examID string) (*store.Publication, error) {
	p, err := tx.Publication(examID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return &p, err
}

func (s *Service) takesAppeals(p *store.Publication) bool {
	return p != nil && p.AppealsUntil.After(s.db.Now())
}

// Status reads how an exam's publication stands.
func (s *Service) Status(ctx context.Context, a access.Actor, examID string) (Status, error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, s.status)
}

func (s *Service) status(tx *store.Tx, e store.Exam) (Status, error) {
	p, err := publicationOf(tx, e.ID)
	links, linksErr := tx.ResultLinks(e.ID)
	appeals, appealsErr := tx.CountAppeals(e.ID)
	status := Status{Publication: p, Expired: p != nil && !p.ExpiresAt.After(s.db.Now()), AppealsOpen: s.takesAppeals(p), Links: len(links), Appeals: appeals}
	for _, link := range links {
		status.Opened += exam.OneIf(!link.OpenedAt.IsZero())
	}
	return status, cmp.Or(err, linksErr, appealsErr)
}

// Publish gives an exam back on some terms, with a link for each of the chosen students who has none. Links always show
// the scores as they stand, and say so until the exam is finalised.
func (s *Service) Publish(ctx context.Context, a access.Actor, examID string, terms Terms, to LinkRequest) (IssuedLinks, error) {
	return s.issue(ctx, a, examID, to, func(tx *store.Tx, e store.Exam) error {
		earlier, err := publicationOf(tx, e.ID)
		if err != nil {
			return err
		}
		if earlier == nil {
			earlier = &store.Publication{PublishedAt: s.db.Now(), PublishedBy: a.Signature()}
		}
		return cmp.Or(s.save(tx, a, e, terms, *earlier), s.reports.Refresh(ctx, tx, e))
	})
}

func (s *Service) save(tx *store.Tx, a access.Actor, e store.Exam, terms Terms, earlier store.Publication) error {
	p, err := terms.over(earlier, s.db.Now())
	if err != nil {
		return err
	}
	return tx.SavePublication(e.ID, p, a.Signature())
}

// Change changes the terms for every link at once.
func (s *Service) Change(ctx context.Context, a access.Actor, examID string, terms Terms) (Status, error) {
	return access.HoldExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e store.Exam) (Status, error) {
		p, err := tx.Publication(e.ID)
		if err == nil {
			err = s.save(tx, a, e, terms, p)
		}
		if err != nil {
			return Status{}, notPublished.IfMissing(err)
		}
		return s.status(tx, e)
	})
}

// Withdraw ends every link for good. Appeals stay, and can still be answered.
func (s *Service) Withdraw(ctx context.Context, a access.Actor, examID string) error {
	return access.ErrorOf(access.HoldExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e store.Exam) (access.None, error) {
		found, err := tx.DeletePublication(e.ID, a.Signature())
		if err == nil && !found {
			err = notPublished.With()
		}
		return access.None{}, err
	}))
}

var (
	notPublished   = refusal.New(refusal.Conflict, "not_published", "the exam is not published", "成绩还没有发给学生")
	badExpiry      = refusal.New(refusal.Invalid, "bad_expiry", "expires_at must be within the next %d days", "链接的有效期必须在今后 %d 天之内")
	appealsOutlast = refusal.New(refusal.Invalid, "appeals_outlast_links", "appeals_until cannot be after expires_at", "申诉的截止时间不能晚于链接的有效期")
)
