// Package banks keeps an exam's practice items, with any past results on them.
package banks

import (
	"zhubi/internal/service/files"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/storage"
)

// Service reads and replaces banks.
type Service struct {
	db     *storage.DB
	files  *files.Gate
	scores *scores.Service
}

// New returns the service.
func New(db *storage.DB, files *files.Gate, scores *scores.Service) *Service {
	return &Service{db: db, files: files, scores: scores}
}
