// Package scores puts scores into their stored form, and reads them back with their history.
package scores

import (
	"zhubi/internal/service/grading"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/storage"
)

// Service reads an exam's scores.
type Service struct {
	db      *storage.DB
	grading *grading.Service
	papers  *papers.Service
}

// New returns the service.
func New(db *storage.DB, grading *grading.Service, papers *papers.Service) *Service {
	return &Service{db: db, grading: grading, papers: papers}
}
