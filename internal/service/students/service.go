// Package students says who an exam's students are: it keeps the roster, places the rows of a sheet, and corrects,
// merges and deletes students.
package students

import (
	"zhubi/internal/service/asking"
	"zhubi/internal/service/files"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/quizzes"
	"zhubi/internal/service/storage"
)

// Service keeps students.
type Service struct {
	db      *storage.DB
	files   *files.Gate
	papers  *papers.Service
	quizzes *quizzes.Service
	asking  *asking.Service
}

// New returns the service.
func New(db *storage.DB, files *files.Gate, papers *papers.Service, quizzes *quizzes.Service, asking *asking.Service) *Service {
	return &Service{db: db, files: files, papers: papers, quizzes: quizzes, asking: asking}
}
