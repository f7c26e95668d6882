package regrades

import (
	"slices"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// rescaledScore is what an answer's mark by point comes to on a paper, or nil if that is no change.
func rescaledScore(compiled *exam.Paper, a store.Answer) *float64 {
	if a.Ticks == nil {
		return nil
	}
	if mark, _ := compiled.Marker(a.QuestionID).Rescaled(scores.MarkOf(a)); mark.Score != *a.Mark {
		return &mark.Score
	}
	return nil
}

func (state progress) countUnfitting(compiled *exam.Paper, answers []store.Answer) (n int) {
	for _, a := range answers {
		if a.Ticks != nil && state.concerns(a) {
			_, fits := compiled.Marker(a.QuestionID).Rescaled(scores.MarkOf(a))
			n += exam.OneIf(!fits)
		}
	}
	return n
}

// rescale brings the marks by point onto the next paper's schemes, and returns that paper with its examples to match.
func (s *Service) rescale(tx *store.Tx, e store.Exam, state progress, next *papers.Paper, compiled *exam.Paper) (*papers.Paper, error) {
	matching, moved := next.Successor(), false
	for _, q := range next.Questions {
		if !slices.Contains(state.Report.Questions, q.ID) {
			continue
		}
		marker := compiled.Marker(q.ID)
		if err := s.rescaleMarks(tx, e, q.ID, marker, state.AppliedBy); err != nil {
			return nil, err
		}
		if err := papers.CheckAllMarksFit(tx, e.ID, q); err != nil {
			return nil, err
		}
		examples := slices.Clone(next.Examples[q.ID])
		for i := range examples {
			examples[i], _ = marker.Rescaled(examples[i])
		}
		matching.Examples[q.ID], moved = examples, moved || !slices.EqualFunc(examples, next.Examples[q.ID], grader.Mark.Equal)
	}
	if !moved {
		return next, nil
	}
	return matching, matching.Add(tx, e.ID)
}

func (s *Service) rescaleMarks(tx *store.Tx, e store.Exam, questionID string, marker *grader.Marker, appliedBy string) error {
	marked, err := scores.MarkedAnswers(tx, e.ID, questionID)
	if err != nil {
		return err
	}
	var changes []store.Change
	for _, old := range marked {
		mark, _ := marker.Rescaled(scores.MarkOf(old))
		beneath, fits := marker.Rescaled(grader.Mark{Ticks: old.Beneath})
		if !fits {
			beneath.Ticks = nil
		}
		if !mark.Equal(scores.MarkOf(old)) || !slices.Equal(beneath.Ticks, old.Beneath) {
			next := old
			// The mark stays that of whoever ticked it. No act can undo it, since that would bring back the old scale.
			next.Mark, next.Ticks, next.Beneath, next.Version, next.Marking = &mark.Score, mark.Ticks, beneath.Ticks, e.Clock, 0
			next.Cause = scores.Cause{At: s.db.Now(), By: old.Teacher, Reason: scores.Rescaled, Note: appliedBy}
			changes = append(changes, store.Change{Old: &old, New: next})
		}
	}
	return tx.SaveAnswers(e, changes)
}
