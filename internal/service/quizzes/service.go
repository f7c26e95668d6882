// Package quizzes runs adaptive tests on an exam's questions.
package quizzes

import (
	"zhubi/internal/exam/quiz"
	"zhubi/internal/service/cache"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/storage"
)

// Service makes quizzes, and takes students through them.
type Service struct {
	db      *storage.DB
	heavy   limits.Slots
	grading *grading.Service
	papers  *papers.Service
	exams   *exams.Service
	scores  *scores.Service
	engines *cache.Cache[*quiz.Quiz]
}

// New returns the service.
func New(db *storage.DB, heavy limits.Slots, grading *grading.Service, papers *papers.Service, exams *exams.Service, scores *scores.Service) *Service {
	return &Service{db: db, heavy: heavy, grading: grading, papers: papers, exams: exams, scores: scores, engines: cache.New[*quiz.Quiz](cachedQuizzes)}
}
