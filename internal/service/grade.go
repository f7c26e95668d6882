package service

import (
	"context"
	"runtime/debug"
	"strings"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/parallel"
)

// Submission is one answer of a batch.
type Submission struct {
	exam.Answer
	// Revision orders a student's texts for one question: only a higher one replaces what is stored. Zero means 1.
	Revision int64
	// MarkOnly says that a TeacherScore came without any text, so that a stored text is marked and not blanked.
	MarkOnly bool
	// Fault is set by an interface that could not read the answer. It is reported in the answer's place.
	Fault error
}

// check tidies the ids, and returns what keeps the answer from being graded.
func (sub *Submission) check(paper *exam.Paper) error {
	sub.Student.ID, sub.QuestionID = strings.TrimSpace(sub.Student.ID), strings.TrimSpace(sub.QuestionID)
	if sub.Fault == nil && len(sub.Text) > MaxAnswerBytes {
		return tooLarge.with("answer", MaxAnswerBytes>>20)
	}
	return firstError(sub.Fault, checkStudent(sub.Student, false), checkName("question_id", sub.QuestionID, true), paper.Check(sub.Answer))
}

func checkStudent(student exam.Student, needsID bool) error {
	return firstError(checkName("student_id", student.ID, needsID), checkName("name", student.Name, false), checkName("class", student.Class, false))
}

// Rejected is the status of an answer that could not be graded.
const Rejected exam.Status = "rejected"

// Result is the outcome for one answer of [Service.Grade].
type Result struct {
	exam.ScoreRecord
	QuestionVersion string  `json:"question_version,omitempty"`
	Error           *Notice `json:"error,omitempty" doc:"Why the status is rejected."`
}

// Graded holds a result for each answer, in order.
type Graded struct {
	Results  []Result `json:"results"`
	Versions Versions `json:"versions"`
	Warnings []Notice `json:"warnings"`
}

// Grade scores answers as `zhubi grade` does, learning from any marks among them, and stores nothing.
func (s *Service) Grade(ctx context.Context, a Actor, settings Settings, questions []Question, answers []Submission) (Graded, error) {
	if err := firstError(a.Require(Teacher, Expert), checkBatch(answers)); err != nil {
		return Graded{}, err
	}
	if len(questions) == 0 {
		return Graded{}, missingField.with("questions")
	}
	kit, err := s.toolkitFor(ctx, settings)
	if err != nil {
		return Graded{}, err
	}
	c, err := kit.compile(ctx, questions)
	if err != nil {
		return Graded{}, err
	}
	results := make([]Result, len(answers))
	var good, marked []exam.Answer
	var places []int
	for i, sub := range answers {
		if err := sub.check(c.Paper); err != nil {
			rejected := exam.Score{Answer: sub.Answer, Status: exam.Unscored, Result: grader.Result{NeedsReview: true}}.Record()
			rejected.Status = Rejected
			results[i] = Result{ScoreRecord: rejected, Error: NoticeOf(err)}
			continue
		}
		if good, places = append(good, sub.Answer), append(places, i); sub.TeacherScore != nil {
			marked = append(marked, sub.Answer)
		}
	}
	if c, err = kit.calibrate(c, marked); err != nil {
		return Graded{}, err
	}
	versions := map[string]string{}
	for _, q := range c.questions {
		versions[q.ID] = q.Version
	}
	err = s.score(ctx, c.Paper, good, func(i int, score exam.Score) {
		results[places[i]] = Result{ScoreRecord: score.Record(), QuestionVersion: versions[score.Answer.QuestionID]}
	})
	return Graded{results, kit.versions, c.warnings()}, err
}

func checkBatch[T any](batch []T) error {
	if len(batch) > MaxBatch {
		return tooMany.with("answers", MaxBatch)
	}
	return nil
}

func (c compiled) warnings() []Notice { return append(notices(c.guesses), notices(c.Warnings())...) }

// calibrate is cached because platforms send the same marked examples with every answer.
func (kit *toolkit) calibrate(c compiled, marked []exam.Answer) (compiled, error) {
	if len(marked) == 0 {
		return c, nil
	}
	return kit.compiled.get(fingerprint(c.questions, c.guesses, marked), func() (compiled, int, error) {
		weight := textBytes(c.questions)
		for _, answer := range marked {
			weight += len(answer.Text) + 64
		}
		c.Paper = c.WithMarks(marked)
		return c, weight, nil
	})
}

// score grades answers on every core, calling take from several goroutines. Unlike [exam.Paper.Scores], it lets no one
// answer bring the server down: one that the grader fails on is left unscored.
func (s *Service) score(ctx context.Context, paper *exam.Paper, answers []exam.Answer, take func(int, exam.Score)) error {
	parallel.For(len(answers), func(i int) {
		if ctx.Err() == nil {
			take(i, s.scoreOne(paper, answers[i]))
		}
	})
	return ctx.Err()
}

func (s *Service) scoreOne(paper *exam.Paper, answer exam.Answer) (score exam.Score) {
	defer func() {
		if recover() != nil {
			s.config.Log.Error("the grader failed on an answer", "stack", string(debug.Stack()))
			score = exam.Score{Answer: answer, Status: exam.Unscored, Result: grader.Result{NeedsReview: true}}
		}
	}()
	s.graded.Add(1)
	return paper.Score(answer)
}
