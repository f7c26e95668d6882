package banks

import (
	"cmp"
	"context"
	"slices"

	"zhubi/internal/service/access"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/refusal"
	"zhubi/internal/sheet/matrixsheet"
)

// SetResultRecords is [Service.SetResults] for a platform's records.
func (s *Service) SetResultRecords(ctx context.Context, a access.Actor, examID string, results []matrixsheet.ScoreRecord) (Bank, error) {
	err := cmp.Or(access.Authorize(ctx, s.db, a, examID, access.CanEdit), checkRecords("results", results, limits.MaxBankResults, func(r matrixsheet.ScoreRecord) error {
		return cmp.Or(limits.CheckName("student_id", r.StudentID, false), limits.CheckName("a question's id", r.ItemID, false))
	}))
	if err != nil {
		return Bank{}, err
	}
	// A misspelt field must not pass for results that are all missing.
	if !slices.ContainsFunc(results, func(r matrixsheet.ScoreRecord) bool { return r.Score != nil }) {
		return Bank{}, refusal.MissingField.With("score")
	}
	data, warnings, err := matrixsheet.ScoresOf(results, limits.MaxBankCells)
	if err != nil {
		return Bank{}, err
	}
	return s.setResults(ctx, a, examID, data, warnings)
}

func checkRecords[T any](field string, records []T, most int, check func(T) error) error {
	switch {
	case len(records) == 0:
		return refusal.MissingField.With(field)
	case len(records) > most:
		return refusal.TooManyItems.With(field, most)
	}
	for _, record := range records {
		if err := check(record); err != nil {
			return err
		}
	}
	return nil
}
