// Package banks keeps an exam's practice items, with any past results on them.
package banks

import (
	"zhubi/internal/service/files"
	"zhubi/internal/service/storage"
)

// Service reads and replaces banks.
type Service struct {
	db    *storage.DB
	files *files.Gate
}

// New returns the service.
func New(db *storage.DB, files *files.Gate) *Service {
	return &Service{db: db, files: files}
}
