package grading

import (
	"cmp"
	"context"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/parallel"
)

// scoredAtOnce is the number of answers whose evidence is held at one time.
const scoredAtOnce = 256

// Score grades answers on every core, and hands each to take.
func (s *Service) Score(ctx context.Context, paper *exam.Paper, answers []exam.Answer, take func(int, exam.Score)) error {
	for from := 0; from < len(answers); from += scoredAtOnce {
		scores, err := s.scoreBatch(ctx, paper, answers[from:min(from+scoredAtOnce, len(answers))])
		if err != nil {
			return err
		}
		s.graded.Add(int64(len(scores)))
		parallel.For(len(scores), func(i int) { take(from+i, scores[i]) })
	}
	return nil
}

// scoreBatch lets no one answer bring the server down. A batch that the grader fails on is halved until the answer at
// fault stands alone, and that one is left unscored.
func (s *Service) scoreBatch(ctx context.Context, paper *exam.Paper, answers []exam.Answer) (scores []exam.Score, err error) {
	defer func() {
		switch failure := recover(); {
		case failure == nil:
		case len(answers) == 1:
			s.log.Error("the grader failed on an answer", "stack", string(parallel.PanicStack(failure)))
			scores = []exam.Score{{Answer: answers[0], Status: exam.Unscored, Result: grader.Result{NeedsReview: true}}}
		default:
			first, firstErr := s.scoreBatch(ctx, paper, answers[:len(answers)/2])
			second, secondErr := s.scoreBatch(ctx, paper, answers[len(answers)/2:])
			scores, err = append(first, second...), cmp.Or(firstErr, secondErr)
		}
	}()
	return paper.Grade(ctx, answers)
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
