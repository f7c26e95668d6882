package marking

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"zhubi/grader"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

const (
	// SampleSize is how many unflagged answers are offered for checking before an exam is finalised.
	SampleSize = 20
	SampleName = "sample"
)

// Sample is a random draw from the automatic scores that nobody was asked to review. Marking an answer checks it.
type Sample struct {
	Drawn       bool           `json:"drawn"`
	Answers     []scores.Score `json:"answers"`
	Checked     int            `json:"checked"`
	LargeErrors int            `json:"large_errors" doc:"Checked answers whose mark is more than three tenths of full marks from the machine's score."`
}

// DrawSample draws the sample, unless there is one. A regrade that changes scores discards it.
func (s *Service) DrawSample(ctx context.Context, a access.Actor, examID string) (Sample, error) {
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (Sample, error) {
		if err := s.papers.CheckSight(tx, a, *e, papers.AnyQuestion); err != nil {
			return Sample{}, err
		}
		if sample, err := s.sample(tx, *e); err != nil || len(sample.Answers) > 0 {
			return sample, err
		}
		drawn, err := tx.Draw(e.ID, SampleSize)
		if err == nil {
			err = tx.SaveDocument(e.ID, SampleName, drawn, time.Time{})
		}
		if err != nil {
			return Sample{}, err
		}
		return s.sample(tx, *e)
	})
}

// Sample reads the sample, which is empty until it is drawn.
func (s *Service) Sample(ctx context.Context, a access.Actor, examID string) (Sample, error) {
	return papers.ReadScores(ctx, s.papers, a, examID, papers.AnyQuestion, func(tx *store.Tx, e store.Exam, _ *papers.Paper) (Sample, error) { return s.sample(tx, e) })
}

func (s *Service) sample(tx *store.Tx, e store.Exam) (Sample, error) {
	sample := Sample{Answers: []scores.Score{}}
	var drawn []store.Point
	err := tx.Document(e.ID, SampleName, &drawn)
	if errors.Is(err, store.ErrNotFound) {
		return sample, nil
	}
	pinned, paperErr := s.papers.Get(tx, e.PinnedID)
	stored, answersErr := tx.AnswersAt(e.ID, lists.Map(drawn, func(p store.Point) scores.Cell { return p.Cell }))
	if err := cmp.Or(err, paperErr, answersErr); err != nil {
		return sample, err
	}
	sample.Drawn = true
	for _, point := range drawn {
		answer := stored[point.Cell]
		score, err := scores.ToMark(tx, e.ID, pinned, answer)
		if err != nil {
			return sample, err
		}
		if sample.Answers = append(sample.Answers, score); answer.Mark != nil {
			if sample.Checked++; math.Abs(*answer.Mark-*point.Score) > grader.LargeError*score.MaxScore+1e-9 {
				sample.LargeErrors++
			}
		}
	}
	return sample, nil
}
