package secondmarker

import (
	"cmp"
	"context"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/llm/second"
	"zhubi/internal/service/access"
	"zhubi/internal/service/asking"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// triedAmong bounds the unmarked answers, and the marked ones, from which a few are chosen.
const triedAmong = 300

// Try starts marking five answers with the model, marked ones first, on one question if it is given. No score changes,
// and the second marker need not be on. The verdicts are kept for the real run.
func (s *Service) Try(ctx context.Context, a access.Actor, examID, questionID string) (jobs.Job, error) {
	v, err := s.survey(ctx, a, examID, access.CanEdit, func(tx *store.Tx, p *papers.Paper) ([]store.Answer, error) {
		// A try is to show the model's work, so it is not kept to the doubtful answers.
		p.Versions.Second.Economy = false
		if _, err := p.Question(questionID); err != nil && questionID != "" {
			return nil, err
		}
		marked, err := tx.Answers(p.ExamID, store.AnswerFilter{QuestionID: questionID, Status: exam.Teacher}, triedAmong)
		others, othersErr := tx.Answers(p.ExamID, store.AnswerFilter{QuestionID: questionID, Unmarked: true}, triedAmong)
		return append(marked, others...), cmp.Or(err, othersErr)
	})
	if err != nil {
		return jobs.Job{}, err
	}
	sample := second.Sample(v.wanting, second.SampleSize)
	if len(sample) == 0 {
		return jobs.Job{}, nothingToTry.With()
	}
	return access.HoldExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e store.Exam) (jobs.Job, error) {
		if err := s.papers.CheckSight(tx, a, e, questionID); err != nil {
			return jobs.Job{}, err
		}
		j := s.jobs.NewRow(a, e.ID, jobs.TryJob, len(sample))
		stored, err := tx.AnswersAt(e.ID, lists.Map(sample, scores.CellOf))
		for _, answer := range sample {
			// Its student may have been deleted meanwhile.
			if found, known := stored[scores.CellOf(answer)]; known {
				j.Detail.Tried = append(j.Detail.Tried, jobs.Tried{Cell: found.Cell, Answer: found.Text, TeacherScore: found.Mark, MaxScore: v.plain.Marker(found.QuestionID).Question().MaxScore})
			}
		}
		v.paper.ID = j.ID
		if err := cmp.Or(err, s.jobs.CancelAll(tx, e.ID, jobs.TryJob, jobs.Superseded), v.paper.Add(tx, e.ID)); err != nil {
			return jobs.Job{}, err
		}
		return s.jobs.Start(ctx, tx, j)
	})
}

func (s *Service) tryStep(ctx context.Context, j *jobs.Row) error {
	var p *papers.Paper
	var stored map[store.Cell]store.Answer
	err := s.db.Read(ctx, func(tx *store.Tx) (err error) {
		if p, err = s.papers.Get(tx, j.ID); err == nil {
			stored, err = tx.AnswersAt(j.ExamID, lists.Map(j.Detail.Tried, func(t jobs.Tried) store.Cell { return t.Cell }))
		}
		return err
	})
	if err != nil {
		return err
	}
	answers := lists.Map(j.Detail.Tried, func(t jobs.Tried) exam.Answer {
		return exam.Answer{Student: asking.AnswerOf(stored[t.Cell]).Student, QuestionID: t.QuestionID, Text: t.Answer}
	})
	next := func(_ *store.Tx, state jobs.AskingState) ([]exam.Answer, error) {
		return answers[state.Pace.Done:], nil
	}
	if over, err := s.asking.Step(ctx, j, asking.Work{Paper: p, Total: len(answers), Next: next, Essential: true}); !over {
		return err
	}
	c, err := s.papers.CompileUnmarked(ctx, p)
	if err != nil {
		return err
	}
	graded, err := c.Grade(ctx, answers)
	if err != nil {
		return err
	}
	return s.jobs.Commit(ctx, j, 0, func(_ *store.Tx, _ *store.Exam, next *jobs.Row) error {
		for i, score := range graded {
			next.Detail.Tried[i].Second, next.Detail.Tried[i].Points = score.Second, score.Points
		}
		next.State, next.Done = jobs.Done, next.Total
		return nil
	})
}

var nothingToTry = refusal.New(refusal.Conflict, "nothing_to_try", "there is no stored answer for the language model to judge, on a question whose trial it has not failed",
	"没有可以试用的作答：还没有上传主观题的作答，或者大模型没有通过这些题的试评")
