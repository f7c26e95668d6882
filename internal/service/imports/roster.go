package imports

import (
	"context"

	"zhubi/internal/identity"
	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/students"
	"zhubi/internal/store"
)

func (s *Service) uploaded(ctx context.Context, a access.Actor, examID, uploadID string) (files.File, error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e store.Exam) (files.File, error) {
		return uploadOf(tx, e.ID, uploadID)
	})
}

// RosterDoubts is [students.Service.RosterDoubts] for an upload.
func (s *Service) RosterDoubts(ctx context.Context, a access.Actor, examID, uploadID string) (students.Doubts, error) {
	file, err := s.uploaded(ctx, a, examID, uploadID)
	if err != nil {
		return students.Doubts{}, err
	}
	return s.students.RosterDoubts(ctx, a, examID, file)
}

// ImportRoster is [students.Service.ImportRoster] for an upload, which is how a roster's doubts are settled.
func (s *Service) ImportRoster(ctx context.Context, a access.Actor, examID, uploadID string, decisions identity.Decisions) (students.Roster, error) {
	file, err := s.uploaded(ctx, a, examID, uploadID)
	if err != nil {
		return students.Roster{}, err
	}
	return s.students.ImportRoster(ctx, a, examID, file, decisions)
}
