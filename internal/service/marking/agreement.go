package marking

import (
	"context"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

const cachedAgreements = 256

// Agreement compares the marks given so far on a question with what the machine predicts for each from the others.
// Near-identical answers count once, and objective questions have nothing to compare.
func (s *Service) Agreement(ctx context.Context, a access.Actor, examID, questionID string) (exam.Agreement, error) {
	var marked []store.Answer
	pinned, err := papers.ReadScores(ctx, s.papers, a, examID, questionID, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (_ *papers.Paper, err error) {
		if _, err = pinned.Question(questionID); err == nil {
			marked, err = scores.MarkedAnswers(tx, e.ID, questionID)
		}
		return pinned, err
	})
	if err != nil {
		return exam.Agreement{}, err
	}
	marks, groupOf := lists.Map(marked, scores.MarkOf), map[string]string{}
	for _, answer := range marked {
		groupOf[answer.StudentID] = answer.Group
	}
	unmarked, err := s.papers.CompileUnmarked(ctx, pinned)
	if err != nil {
		return exam.Agreement{}, err
	}
	key := ids.Hash(pinned.ID, pinned.Versions.Meaning, questionID, ids.Fingerprint(marks))
	return s.agreements.Await(ctx, s.model.ReadingLimit(), key, func() (exam.Agreement, int, error) {
		taught, err := unmarked.Marker(questionID).WithMarks(s.life, marks)
		if err != nil {
			return exam.Agreement{}, 0, err
		}
		var comparisons []exam.Comparison
		checks := taught.Checks()
		for i, check := range checks {
			if i == 0 || check.Score != checks[i-1].Score || groupOf[check.ID] != groupOf[checks[i-1].ID] {
				comparisons = append(comparisons, exam.Comparison{Teacher: check.Score, Machine: check.Predicted, MaxScore: taught.Question().MaxScore})
			}
		}
		return exam.Agree(questionID, comparisons), 1, nil
	})
}
