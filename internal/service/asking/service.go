// Package asking puts an exam's answers to its school's language model, in steps of a job, and keeps the verdicts.
package asking

import (
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/llmhost"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/storage"
)

// Service gives other jobs their first steps, and runs the job for answers that arrive later.
type Service struct {
	db     *storage.DB
	llm    *llmhost.Host
	jobs   *jobs.Service
	papers *papers.Service
	scores *scores.Service
}

// New returns the service, and has the jobs run its steps.
func New(db *storage.DB, llm *llmhost.Host, queue *jobs.Service, papers *papers.Service, scores *scores.Service) *Service {
	s := &Service{db: db, llm: llm, jobs: queue, papers: papers, scores: scores}
	queue.Handle(jobs.LateJob, s.lateStep)
	return s
}
