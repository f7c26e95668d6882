// Package designs checks whether a paper can diagnose, and finds the shortest tests that can.
package designs

import (
	"zhubi/internal/service/grading"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/papers"
)

// Service designs tests, and stores nothing.
type Service struct {
	heavy   limits.Slots
	grading *grading.Service
	papers  *papers.Service
}

// New returns the service.
func New(heavy limits.Slots, grading *grading.Service, papers *papers.Service) *Service {
	return &Service{heavy: heavy, grading: grading, papers: papers}
}
