// Package accounts keeps users, their passwords, sessions and API keys.
package accounts

import (
	"zhubi/internal/service/limits"
	"zhubi/internal/service/storage"
)

// Service signs users in, and lets administrators manage them.
type Service struct {
	db *storage.DB
	// hashing bounds the passwords being hashed, each of which takes much memory.
	hashing limits.Slots
}

// New returns the service.
func New(db *storage.DB) *Service {
	return &Service{db: db, hashing: make(limits.Slots, 2)}
}
