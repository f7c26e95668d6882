// Package editing changes an exam's questions and their scoring points, by hand or from a file.
package editing

import (
	"zhubi/internal/service/files"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/storage"
)

// Service edits the draft of a paper.
type Service struct {
	db      *storage.DB
	files   *files.Gate
	grading *grading.Service
	papers  *papers.Service
}

// New returns the service.
func New(db *storage.DB, files *files.Gate, grading *grading.Service, papers *papers.Service) *Service {
	return &Service{db: db, files: files, grading: grading, papers: papers}
}
