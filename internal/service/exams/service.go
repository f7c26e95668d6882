// Package exams creates, lists, copies, shares and deletes exams.
package exams

import (
	"zhubi/internal/service/grading"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/storage"
)

// Service keeps exams.
type Service struct {
	db      *storage.DB
	model   *modelhost.Host
	grading *grading.Service
	papers  *papers.Service
}

// New returns the service.
func New(db *storage.DB, model *modelhost.Host, grading *grading.Service, papers *papers.Service) *Service {
	return &Service{db: db, model: model, grading: grading, papers: papers}
}
