// Package markers shares an exam's questions out among colleagues.
//
// The owner gives a question a plan: who marks it, and whether each answer needs one mark or two. A duty is no access
// to the exam. It opens one [Desk], where near-identical answers come as a [Task] that names no student. A marker holds
// the tasks that she is served, so that nobody else gets them, and her mark is a ballot. An answer gets its mark once
// its ballots settle it: one alone, two within the limit, or an arbiter's.
package markers

import (
	"zhubi/internal/service/papers"
	"zhubi/internal/service/storage"
)

// Service assigns questions, serves their answers and settles the marks.
type Service struct {
	db     *storage.DB
	papers *papers.Service
}

// New returns the service.
func New(db *storage.DB, papers *papers.Service) *Service { return &Service{db: db, papers: papers} }
