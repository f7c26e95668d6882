package service

import (
	"context"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/grader/entail"
	"zhubi/internal/exam"
	"zhubi/internal/parallel"
	"zhubi/internal/verdicts"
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
	kit, err := s.gradingKitFor(ctx, settings)
	if err != nil {
		return Graded{}, err
	}
	c, err := kit.compile(ctx, questions)
	if err != nil {
		return Graded{}, err
	}
	graded := Graded{Results: make([]Result, len(answers)), Versions: kit.versions}
	var marked, unmarked placed
	for i, sub := range answers {
		switch err := sub.check(c.Paper); {
		case err != nil:
			rejected := exam.Score{Answer: sub.Answer, Status: exam.Unscored, Result: grader.Result{NeedsReview: true}}.Record()
			rejected.Status = Rejected
			graded.Results[i] = Result{ScoreRecord: rejected, Error: NoticeOf(err)}
		case sub.TeacherScore != nil:
			marked.add(i, sub.Answer)
		default:
			unmarked.add(i, sub.Answer)
		}
	}
	ctx = storingNothing(ctx)
	done, err := s.admit(ctx, kit.versions.Meaning, c.Paper, slices.Concat(marked.answers, unmarked.answers), slowGrade)
	if err != nil {
		return Graded{}, err
	}
	defer done()
	if c, err = s.calibrate(ctx, kit, c, marked.answers); err != nil {
		return Graded{}, err
	}
	if graded.Warnings = c.warnings(); s.wantModelFor(settings, c.Paper) && kit.versions.Meaning == "" {
		graded.Warnings = append(graded.Warnings, *NoticeOf(markedByWords.with()))
	}
	if err := s.fill(manner{verdicts: c.verdicts}.in(ctx), c, marked, graded.Results); err != nil {
		return Graded{}, err
	}
	return graded, s.fill(ctx, c, unmarked, graded.Results)
}

// placed is some of a batch's answers, with their places in it.
type placed struct {
	answers []exam.Answer
	places  []int
}

func (p *placed) add(place int, answer exam.Answer) {
	p.answers, p.places = append(p.answers, answer), append(p.places, place)
}

func (s *Service) fill(ctx context.Context, c compiled, some placed, results []Result) error {
	versions := map[string]string{}
	for _, q := range c.questions {
		versions[q.ID] = q.Version
	}
	return s.score(ctx, c.Paper, some.answers, func(i int, score exam.Score) {
		results[some.places[i]] = Result{ScoreRecord: score.Record(), QuestionVersion: versions[score.Answer.QuestionID]}
	})
}

func checkBatch[T any](batch []T) error {
	if len(batch) > MaxBatch {
		return tooMany.with("answers", MaxBatch)
	}
	return nil
}

func (c compiled) warnings() []Notice { return append(notices(c.guesses), notices(c.Warnings())...) }

// calibrate is cached because platforms send the same marked examples with every answer.
func (s *Service) calibrate(ctx context.Context, kit *toolkit, c compiled, marked []exam.Answer) (compiled, error) {
	if len(marked) == 0 {
		return c, nil
	}
	unstored, patience := mannerOf(ctx).verdicts != nil, s.patience(ctx, kit)
	if unstored {
		patience = 0 // The request was admitted with these answers counted.
	}
	return kit.compiled.await(ctx, patience, fingerprint(c.questions, c.guesses, marked, unstored), func() (compiled, int, error) {
		weight := textBytes(c.questions)
		for _, answer := range marked {
			weight += len(answer.Text) + 64
		}
		if unstored {
			c.verdicts = new(verdicts.Store)
		}
		var err error
		c.Paper, err = c.WithMarks(manner{verdicts: c.verdicts}.in(s.life), marked)
		return c, weight, err
	})
}

// scoredAtOnce is the number of answers whose evidence is held at one time.
const scoredAtOnce = 256

// score grades answers on every core, and hands each to take.
func (s *Service) score(ctx context.Context, paper *exam.Paper, answers []exam.Answer, take func(int, exam.Score)) error {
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
			s.config.Log.Error("the grader failed on an answer", "stack", string(parallel.PanicStack(failure)))
			scores = []exam.Score{{Answer: answers[0], Status: exam.Unscored, Result: grader.Result{NeedsReview: true}}}
		default:
			first, firstErr := s.scoreBatch(ctx, paper, answers[:len(answers)/2])
			second, secondErr := s.scoreBatch(ctx, paper, answers[len(answers)/2:])
			scores, err = append(first, second...), firstError(firstErr, secondErr)
		}
	}()
	return paper.Grade(ctx, answers)
}

// queriesOf returns what grading some answers would ask the model. If the grader fails on one, they are read when they
// are graded, where scoreBatch finds the one at fault.
func queriesOf(ctx context.Context, paper *exam.Paper, answers []exam.Answer) (queries []entail.Query) {
	defer func() { _ = recover() }()
	queries, _ = paper.Queries(ctx, answers) // only the context fails, which its caller's next step sees
	return queries
}

func (s *Service) scoreOne(ctx context.Context, paper *exam.Paper, answer exam.Answer) (score exam.Score, err error) {
	err = s.score(ctx, paper, []exam.Answer{answer}, func(_ int, graded exam.Score) { score = graded })
	return score, err
}
