package marking

import (
	"context"
	"errors"

	"zhubi/internal/service/access"
	"zhubi/internal/service/papers"
	"zhubi/internal/store"
)

const listedPhrases = 50

// Phrases are what teachers have written with their marks on a question, to be picked from.
type Phrases struct {
	Comments []store.Phrase `json:"comments"`
	Reasons  []store.Phrase `json:"reasons"`
}

// Phrases lists the commonest of each.
func (s *Service) Phrases(ctx context.Context, a access.Actor, examID, questionID string) (Phrases, error) {
	return papers.ReadScores(ctx, s.papers, a, examID, questionID, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (Phrases, error) {
		if _, err := pinned.Question(questionID); err != nil {
			return Phrases{}, err
		}
		comments, err := tx.Comments(e.ID, questionID, listedPhrases)
		reasons, reasonsErr := tx.Grounds(e.ID, questionID, listedPhrases)
		return Phrases{comments, reasons}, errors.Join(err, reasonsErr)
	})
}
