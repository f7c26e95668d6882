package secondmarker

import (
	"cmp"
	"context"
	"slices"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/service/access"
	"zhubi/internal/service/asking"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/llmhost"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Status says how an exam stands with the second marker.
type Status struct {
	Offer     *llmhost.Offer         `json:"offer,omitempty" doc:"The school's model. Absent if it has none."`
	Settings  *grading.SecondMarker  `json:"settings,omitempty" doc:"Absent while it is off."`
	Pinned    *grading.SecondVersion `json:"pinned,omitempty" doc:"What is behind the stored scores. A regrade brings it into line with the settings."`
	Usage     asking.Usage           `json:"usage"`
	Questions []QuestionStatus       `json:"questions" doc:"Those that the pinned model has something to judge on."`
	Total     Standing               `json:"total"`
}

// QuestionStatus says how the model does on one question.
type QuestionStatus struct {
	ID      string          `json:"question_id"`
	Trial   grader.Trial    `json:"trial"`
	Problem *refusal.Notice `json:"problem,omitempty" doc:"Why the model is not used on it."`
	Standing
}

// Standing counts the answers that wait for a person, and compares both markers with the teacher.
type Standing struct {
	Lacking   int `json:"lacking" doc:"Unmarked answers that have no verdict, and so keep their local scores."`
	Differing int `json:"differing" doc:"Unmarked answers on which the two markers differ widely."`
	// Neither marker has learnt from the marks that it is compared with.
	Model exam.Agreement `json:"model_agreement" doc:"The model's findings alone against the teacher's marks."`
	Local exam.Agreement `json:"local_agreement" doc:"The scores without it against the same marks."`
}

// Status reads an exam's status.
func (s *Service) Status(ctx context.Context, a access.Actor, examID string) (Status, error) {
	status := Status{Questions: []QuestionStatus{}}
	pinned, err := access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (*papers.Paper, error) {
		draft, pinned, err := s.papers.Both(tx, e)
		if err != nil {
			return nil, err
		}
		status.Settings, status.Pinned = draft.Settings.SecondMarker, pinned.Versions.Second
		status.Usage, err = asking.UsageOf(tx, e.ID)
		return pinned, err
	})
	if err == nil {
		status.Offer, err = s.llm.Offer(ctx, a.User.SchoolID)
	}
	if err != nil || status.Pinned == nil {
		return status, err
	}
	c, err := s.papers.CompileUnmarked(ctx, pinned)
	if err != nil {
		return status, err
	}
	var all counts
	for _, q := range pinned.Questions {
		marker := c.Marker(q.ID)
		if marker.Brief() == nil {
			continue
		}
		var own counts
		for _, filter := range []store.AnswerFilter{{QuestionID: q.ID, Status: exam.Teacher}, {QuestionID: q.ID, ToReview: true}} {
			err = cmp.Or(err, eachAnswer(s.db.Peek(ctx), examID, filter, func(answer store.Answer, result grader.Result) {
				own.add(answer, result, q.MaxScore)
				all.add(answer, result, q.MaxScore)
			}))
		}
		question := QuestionStatus{ID: q.ID, Trial: marker.Trial(), Standing: own.standing(q.ID)}
		if trouble, found := exam.TrialProblem(q.ID, question.Trial); found {
			question.Problem = refusal.NoticeOf(trouble)
		}
		status.Questions = append(status.Questions, question)
	}
	status.Total = all.standing("")
	return status, err
}

func eachAnswer(tx *store.Tx, examID string, filter store.AnswerFilter, take func(store.Answer, grader.Result)) error {
	for {
		answers, err := tx.Answers(examID, filter, 10*jobs.ChunkSize)
		for _, answer := range answers {
			e, explainErr := answer.Explanation()
			take(answer, e.Result)
			filter.After, err = answer.Cell, cmp.Or(err, explainErr)
		}
		if err != nil || len(answers) < 10*jobs.ChunkSize {
			return err
		}
	}
}

type counts struct {
	lacking, differing int
	model, local       []exam.Comparison
}

func (c *counts) add(a store.Answer, result grader.Result, maxScore float64) {
	switch second := result.Second; {
	case second == nil:
	case a.Mark == nil:
		c.lacking += exam.OneIf(second.Failure != "")
		c.differing += exam.OneIf(slices.Contains(result.Flags, why.MarkersDiffer))
	case second.Score != nil:
		c.model = append(c.model, exam.Comparison{Teacher: *a.Mark, Machine: *second.Score, MaxScore: maxScore, Flagged: a.Flagged})
		if second.Local != nil {
			c.local = append(c.local, exam.Comparison{Teacher: *a.Mark, Machine: *second.Local, MaxScore: maxScore, Flagged: a.Flagged})
		}
	}
}

func (c *counts) standing(questionID string) Standing {
	return Standing{c.lacking, c.differing, exam.Agree(questionID, c.model), exam.Agree(questionID, c.local)}
}
