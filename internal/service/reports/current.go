package reports

import (
	"cmp"
	"context"
	"slices"
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/exam/models"
	"zhubi/internal/service/access"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Current reads a student's part of the latest diagnosis. It is nil unless that rests on their present scores.
// It checks no rights.
func (s *Service) Current(tx *store.Tx, e store.Exam, studentID string, present []exam.Score) (*StudentDiagnosis, error) {
	found, err := tx.Diagnoses(e.ID, studentID, nil, store.Window{Limit: 1})
	if err != nil || len(found) == 0 {
		return nil, err
	}
	d, err := s.diagnosisOf(tx, e)
	if err != nil || !sameMarks(d.Items, found[0].Marks, present) {
		return nil, err
	}
	return &StudentDiagnosis{d, found[0], present}, nil
}

// retryPause keeps students who open their links from starting, again and again, a diagnosis that fails.
const retryPause = 5 * time.Minute

// Refresh starts diagnosing a locked exam with the model last used, unless that is under way or nothing has changed.
func (s *Service) Refresh(ctx context.Context, tx *store.Tx, e store.Exam) error {
	last, err := s.diagnosisOf(tx, e)
	if err == nil && !last.Stale || err != nil && refusal.Explain(err).Class != refusal.NotFound {
		return err
	}
	const lookedAt = 20
	recent, err := store.Jobs[jobs.Detail](tx, e.ID, store.Window{Limit: lookedAt})
	if err != nil || slices.ContainsFunc(recent, func(j jobs.Row) bool {
		return j.Kind == jobs.DiagnosisJob && (j.State == jobs.Running || j.State == jobs.Failed && s.db.Now().Sub(j.TouchedAt) < retryPause)
	}) {
		return err
	}
	j := s.jobs.NewRow(access.Actor{User: access.User{Name: e.Owner}}, e.ID, jobs.DiagnosisJob, 1)
	j.Detail.Model = cmp.Or(last.Model, models.Default)
	_, err = s.jobs.Start(ctx, tx, j)
	return err
}
