package main

import (
	"context"
	"fmt"
	"math"
	"time"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/scores"
)

// teacher makes the calls that the review page makes.
type teacher struct {
	*service.Service
	actor access.Actor
}

// result counts answers. One card that stands for near-identical answers counts as one read.
type result struct {
	answers, read, errors, errorsBefore int
	// expected is the number of errors that the service said to expect.
	expected float64
}

// sitting is an exam, with the marks that its teacher would give.
type sitting struct {
	teacher
	examID string
	marks  map[scores.Cell]float64
}

func (t teacher) play(ctx context.Context, questions []exam.Question, answers []exam.Answer) (r result, err error) {
	e, err := t.Exams.Create(ctx, t.actor, exams.NewExam{Title: "played", Questions: lists.Map(questions, grading.QuestionOf)})
	if err != nil {
		return r, err
	}
	s := sitting{t, e.ID, map[scores.Cell]float64{}}
	receipts, err := t.Imports.Submit(ctx, t.actor, e.ID, lists.Map(answers, func(a exam.Answer) grading.Submission {
		s.marks[scores.CellOf(a)], a.TeacherScore = *a.TeacherScore, nil
		return grading.Submission{Answer: a}
	}))
	if err == nil && receipts.Rejected > 0 {
		err = fmt.Errorf("%d answers were refused", receipts.Rejected)
	}
	if r.answers = len(answers); err == nil {
		r.errorsBefore, err = s.largeErrors(ctx)
	}
	for i := 0; i < len(questions) && err == nil; i++ {
		err = s.markQuestion(ctx, questions[i].ID, &r)
	}
	if err == nil {
		r.errors, err = s.largeErrors(ctx)
	}
	return r, err
}

func (s sitting) markQuestion(ctx context.Context, id string, r *result) error {
	for ; ; r.read++ {
		outlook, err := s.Marking.Outlook(ctx, s.actor, s.examID, id)
		if err != nil {
			return err
		}
		if outlook.Settled {
			r.expected += outlook.Errors
			return s.accept(ctx, id, outlook)
		}
		queue, err := s.Marking.Review(ctx, s.actor, s.examID, id, marking.ShowFlagged, paging.Page{Limit: 1})
		if err != nil {
			return err
		}
		if len(queue.Items) == 0 {
			return fmt.Errorf("question %s is not settled, but its queue is empty", id)
		}
		card := queue.Items[0]
		given := s.marks[scores.Cell{StudentID: card.Example.StudentID, QuestionID: id}]
		if _, err := s.Marking.MarkGroup(ctx, s.actor, s.examID, marking.GroupMark{QuestionID: id, Group: card.Name, Score: &given, Version: card.Version}, ""); err != nil {
			return err
		}
	}
}

func (s sitting) accept(ctx context.Context, id string, outlook marking.Outlook) error {
	job, err := s.Regrades.Accept(ctx, s.actor, s.examID, id, outlook.Version)
	if err == nil {
		job, err = s.Jobs.Wait(ctx, s.actor, s.examID, job.ID, time.Hour)
	}
	if err == nil && job.State != jobs.Done {
		err = fmt.Errorf("accepting question %s ended as %s", id, job.State)
	}
	return err
}

// largeErrors compares every stored score with the set's mark. An unscored answer counts as 0.
func (s sitting) largeErrors(ctx context.Context) (n int, err error) {
	stored, err := paging.All(func(p paging.Page) (paging.List[scores.Score], error) {
		return s.Scores.List(ctx, s.actor, s.examID, scores.ScoreFilter{}, p)
	})
	for _, score := range lists.Map(stored, scores.Score.Exam) {
		n += exam.OneIf(math.Abs(score.Score-s.marks[scores.CellOf(score.Answer)])/score.MaxScore > grader.LargeError+1e-9)
	}
	return n, err
}
