package papers

import (
	"context"

	"zhubi/grader"
	"zhubi/internal/service/access"
	"zhubi/internal/store"
)

// Ways lists the alternative answers that a question is marked against.
func (s *Service) Ways(ctx context.Context, a access.Actor, examID, questionID string) ([]grader.Way, error) {
	pinned, err := ReadPinned(ctx, s, a, examID, func(_ *store.Tx, _ store.Exam, pinned *Paper) (*Paper, error) { return pinned, nil })
	if err != nil {
		return nil, err
	}
	return s.WaysOn(ctx, pinned, questionID)
}

// WaysOn is [Service.Ways] for a paper that has been read. It must not be called inside a transaction.
func (s *Service) WaysOn(ctx context.Context, pinned *Paper, questionID string) ([]grader.Way, error) {
	if _, err := pinned.Question(questionID); err != nil {
		return nil, err
	}
	// An exam has no versions until it expects answers.
	if pinned.Versions.Grader == "" {
		return []grader.Way{}, nil
	}
	compiled, err := s.CompileUnmarked(ctx, pinned.ByWords())
	if err != nil {
		return nil, err
	}
	return compiled.Marker(questionID).Alternatives(), nil
}
