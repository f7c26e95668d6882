// Package reports diagnoses an exam, and exports its scores and analysis.
package reports

import (
	"context"

	"zhubi/internal/exam/course"
	"zhubi/internal/service/cache"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/storage"
)

// CoursePractice finds what an exam recommends as a part of its course. That changes with the whole term, so it is never
// stored with a diagnosis. It may have to wait for room, so call it outside any transaction or heavy work.
type CoursePractice func(ctx context.Context, examID string) (*course.ExamPractice, error)

// Service makes and reads reports.
type Service struct {
	PracticeIn CoursePractice

	db        *storage.DB
	heavy     limits.Slots
	jobs      *jobs.Service
	papers    *papers.Service
	scores    *scores.Service
	diagnoses *cache.Cache[Diagnosis]
}

// New returns the service, and has the jobs run its steps.
func New(db *storage.DB, heavy limits.Slots, queue *jobs.Service, papers *papers.Service, scores *scores.Service, practice CoursePractice) *Service {
	s := &Service{PracticeIn: practice, db: db, heavy: heavy, jobs: queue, papers: papers, scores: scores, diagnoses: cache.New[Diagnosis](cachedItemStatistics)}
	db.ClearOnErase(s.diagnoses.Clear)
	queue.Handle(jobs.DiagnosisJob, s.diagnosisStep)
	return s
}
