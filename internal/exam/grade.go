package exam

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/grader/entail"
	"zhubi/internal/parallel"
	"zhubi/internal/problem"
)

var (
	UnknownQuestion = problem.NewKind("unknown_question", "student %q answers question %q, which the paper does not have", "学生 %s 的作答对应第 %s 题，但试卷中没有这道题")
	markOutOfRange  = problem.NewKind("mark_out_of_range", "student %q, question %q: the mark must be from 0 to %s", "学生 %s 第 %s 题：教师评分必须在 0 到 %s 之间")
)

// Check returns the [problem.Problem] that keeps an answer from being graded, or nil.
func (p *Paper) Check(answer Answer) error {
	i, known := p.index[answer.QuestionID]
	if !known {
		return UnknownQuestion.At(problem.Place{}, answer.Student.ID, answer.QuestionID)
	}
	if mark, full := answer.TeacherScore, p.questions[i].MaxScore; mark != nil && !(*mark >= 0 && *mark <= full) {
		return markOutOfRange.At(problem.Place{}, answer.Student.ID, answer.QuestionID, FormatMarks(full))
	}
	return nil
}

// notChosen is what students write under an optional question that they pass over.
var notChosen = []string{"/", "未选", "不选", "没选", "未选做", "不选做", "未做", "不做"}

// Grade scores a batch of answers that passed [Paper.Check], on every core. A teacher's mark stands as given, beside
// the machine's explanation. The error is the context's or the meaning model's.
//
// No one answer ends a run. A batch that the grader panics on is halved until the answer at fault stands alone, and
// that one is left to a person.
func (p *Paper) Grade(ctx context.Context, answers []Answer) (scores []Score, err error) {
	scores, tasks := p.tasks(answers)
	defer func() {
		switch failure := recover(); {
		case failure == nil:
		case len(answers) == 1:
			scores[0].crashed(parallel.PanicStack(failure))
		default:
			first, firstErr := p.Grade(ctx, answers[:len(answers)/2])
			second, secondErr := p.Grade(ctx, answers[len(answers)/2:])
			scores, err = append(first, second...), cmp.Or(firstErr, secondErr)
		}
	}()
	if len(tasks) == 0 {
		return scores, ctx.Err()
	}
	results, err := p.grader.Grade(ctx, tasks)
	if err != nil {
		return nil, err
	}
	graded := make([]*Score, 0, len(results))
	for i := range scores {
		if scores[i].Status != Absent {
			graded = append(graded, &scores[i])
		}
	}
	parallel.Ranges(len(graded), 64, func(from, to int) {
		for i, s := range graded[from:to] {
			if s.Result = results[from+i].AddedUp(s.MaxScore); !s.Scored {
				s.Status = Unscored
			}
		}
	})
	return scores, nil
}

// crashed keeps a teacher's mark, and leaves any other answer unscored.
func (s *Score) crashed(stack []byte) {
	if s.Crash = string(stack); s.Status == Teacher {
		s.Result = grader.Result{Score: *s.Answer.TeacherScore, Scored: true, Confidence: 1}
	} else {
		s.Status, s.Result = Unscored, grader.Result{NeedsReview: true}
	}
}

// tasks gives each answer its status, and returns those that the grader must read.
func (p *Paper) tasks(answers []Answer) (scores []Score, tasks []grader.Task) {
	scores, tasks = make([]Score, len(answers)), make([]grader.Task, 0, len(answers))
	for i, answer := range answers {
		at := p.index[answer.QuestionID]
		q, blank := &p.questions[at], grader.IsBlank(answer.Text)
		score := Score{Answer: answer, Type: q.Type, MaxScore: q.MaxScore, Status: Auto}
		switch {
		case answer.TeacherScore != nil:
			score.Status = Teacher
		case answer.Absent || q.Optional && (blank || slices.Contains(notChosen, strings.TrimSpace(answer.Text))):
			score.Status = Absent
		case blank:
			score.Status = Blank
		}
		if scores[i] = score; score.Status != Absent {
			tasks = append(tasks, grader.Task{Marker: p.markers[at], Answer: answer.Text, Mark: answer.TeacherScore})
		}
	}
	return scores, tasks
}

// Queries returns what grading some answers would ask the meaning model. If the grader panics on one, there are none:
// they are then read as they are graded, where [Paper.Grade] finds the one at fault.
func (p *Paper) Queries(ctx context.Context, answers []Answer) ([]entail.Query, error) {
	defer func() { _ = recover() }()
	_, tasks := p.tasks(answers)
	return p.grader.Queries(ctx, tasks)
}

// The number of answers graded at a time, which bounds the memory that explanations take, and with the meaning model
// the time between two signs of progress.
const batchSize, meaningBatchSize = 1024, 128

// Scores grades any number of answers that passed [Paper.Check], and yields them in order. It stops early on an
// error, which failure then returns.
func (p *Paper) Scores(ctx context.Context, answers []Answer) (scores iter.Seq[Score], failure func() error) {
	type graded struct {
		scores []Score
		err    error
	}
	size := batchSize
	if p.grader.ReadsMeaning() {
		size = meaningBatchSize
	}
	var err error
	return func(yield func(Score) bool) {
		ctx, stop := context.WithCancel(ctx)
		// The next batch is graded while the caller takes this one.
		batches := make(chan graded, 1)
		go func() {
			defer close(batches)
			for batch := range slices.Chunk(answers, size) {
				scores, err := p.Grade(ctx, batch)
				if batches <- (graded{scores, err}); err != nil {
					return
				}
			}
		}()
		// The model may be closed once this returns, so the batch under way is waited for.
		defer func() {
			stop()
			for range batches {
			}
		}()
		for batch := range batches {
			if err = batch.err; err != nil {
				return
			}
			for _, score := range batch.scores {
				if !yield(score) {
					return
				}
			}
		}
	}, func() error { return err }
}

// RoundMarks rounds to hundredths, as marks are shown.
func RoundMarks(marks float64) float64 { return math.Round(marks*100) / 100 }
