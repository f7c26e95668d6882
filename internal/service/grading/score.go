package grading

import (
	"context"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/parallel"
)

// Score grades answers on every core, and hands each to take, on every core too.
func (s *Service) Score(ctx context.Context, paper *exam.Paper, answers []exam.Answer, take func(int, exam.Score)) error {
	graded, failure := paper.Scores(ctx, answers)
	scores := slices.AppendSeq(make([]exam.Score, 0, len(answers)), graded)
	if err := failure(); err != nil {
		return err
	}
	s.graded.Add(int64(len(scores)))
	parallel.For(len(scores), func(i int) {
		if stack := scores[i].Crash; stack != "" {
			s.log.Error("the grader failed on an answer", "stack", stack)
		}
		take(i, scores[i])
	})
	return nil
}

// ScoreOne is Score for a single answer.
func (s *Service) ScoreOne(ctx context.Context, paper *exam.Paper, answer exam.Answer) (score exam.Score, err error) {
	err = s.Score(ctx, paper, []exam.Answer{answer}, func(_ int, graded exam.Score) { score = graded })
	return score, err
}

// CountShared counts answers that took the score of an identical one.
func (s *Service) CountShared(answers int) { s.graded.Add(int64(answers)) }

// CountGraded returns how many answers this server has graded.
func (s *Service) CountGraded() int64 { return s.graded.Load() }
