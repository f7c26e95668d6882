// Package dictionaries keeps every version of the ontologies, word lists and thesauruses.
package dictionaries

import (
	"zhubi/internal/service/limits"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// Service adds, checks and deletes dictionaries.
type Service struct {
	db     *storage.DB
	heavy  limits.Slots
	chosen func(tx *store.Tx, schoolID string, kind DictionaryKind) ([]string, error)
}

// New returns the service.
func New(db *storage.DB, heavy limits.Slots) *Service {
	return &Service{db: db, heavy: heavy}
}

// KeepChosen names what lists the dictionaries that a school's exams' settings name, as NAME or NAME@VERSION, so that they cannot be deleted.
func (s *Service) KeepChosen(chosen func(tx *store.Tx, schoolID string, kind DictionaryKind) ([]string, error)) {
	s.chosen = chosen
}
