// Package imports takes answers in, as a batch from a platform or as an uploaded sheet.
package imports

import (
	"zhubi/internal/service/asking"
	"zhubi/internal/service/files"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/storage"
	"zhubi/internal/service/students"
)

// Service grades and stores the answers that arrive.
type Service struct {
	db       *storage.DB
	files    *files.Gate
	model    *modelhost.Host
	jobs     *jobs.Service
	papers   *papers.Service
	scores   *scores.Service
	students *students.Service
	asking   *asking.Service
}

// New returns the service, and has the jobs run its steps.
func New(db *storage.DB, files *files.Gate, model *modelhost.Host, queue *jobs.Service, papers *papers.Service, scores *scores.Service, students *students.Service, asking *asking.Service) *Service {
	s := &Service{db: db, files: files, model: model, jobs: queue, papers: papers, scores: scores, students: students, asking: asking}
	queue.Handle(jobs.ImportJob, s.step)
	return s
}
