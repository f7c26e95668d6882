// Package dictionaries keeps every version of the ontologies, word lists and thesauruses.
package dictionaries

import (
	"zhubi/internal/service/limits"
	"zhubi/internal/service/storage"
)

// Service adds, checks and deletes dictionaries.
type Service struct {
	db    *storage.DB
	heavy limits.Slots
}

// New returns the service.
func New(db *storage.DB, heavy limits.Slots) *Service {
	return &Service{db: db, heavy: heavy}
}
