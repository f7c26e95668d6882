package secondmarker

import (
	"cmp"
	"context"
	"slices"

	"zhubi/grader/opinion"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/llm"
	"zhubi/internal/llm/second"
	"zhubi/internal/service/access"
	"zhubi/internal/service/asking"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Plan says what a regrade would send, beyond the verdicts that the school has.
type Plan struct {
	second.Estimate
	Answers int `json:"answers" doc:"The answers that are for the model to judge, copies included."`
	// Scaled is set where the counts are those of the exam's first answers, multiplied.
	Scaled    bool          `json:"scaled" doc:"The exam is large, so the counts are scaled up from its first answers."`
	Questions []string      `json:"question_ids" doc:"The questions that have something for the model to judge."`
	Question  string        `json:"question_id,omitempty" doc:"The one whose prompt is shown."`
	Prompt    []llm.Message `json:"prompt" doc:"The exact messages for one answer, or for the trial if there is none."`
}

// plannedAnswers bounds the answers that are graded to make a plan.
const plannedAnswers = 3000

// survey is a paper as it would be put to the model, with some of the exam's answers.
type survey struct {
	paper *papers.Paper
	// seconded marks by words, so that nothing waits for the meaning model.
	plain, seconded *exam.Paper
	// wanting are those that are for the model to judge, among the first read of all the answers.
	wanting   []exam.Answer
	read, all int
}

func (s *Service) survey(ctx context.Context, a access.Actor, examID string, need access.Access, choose func(*store.Tx, *papers.Paper) ([]store.Answer, error)) (v survey, err error) {
	stored, err := access.ReadExam(ctx, s.db, a, examID, need, func(tx *store.Tx, e store.Exam) (_ []store.Answer, err error) {
		tallies, talliesErr := tx.Tallies(e.ID)
		if v.paper, err = s.proposed(tx, e); err != nil || talliesErr != nil {
			return nil, cmp.Or(err, talliesErr)
		}
		v.all = exams.Summarise(e, tallies).Tally.Answers
		return choose(tx, v.paper)
	})
	if err != nil {
		return v, err
	}
	c, err := s.papers.CompileUnmarked(ctx, v.paper.ByWords())
	if err != nil {
		return v, err
	}
	v.plain, v.read = c.Paper, len(stored)
	if v.seconded, err = v.plain.WithSecondMarker(ctx, s.asking.Record(v.paper).Unfailed(), v.paper.Versions.Second.SecondSettings); err == nil {
		v.wanting, err = v.seconded.WantingOpinions(ctx, lists.Map(stored, asking.AnswerOf))
	}
	return v, err
}

// Plan sends nothing. It shows the prompt of the given question, or of the first that has one.
func (s *Service) Plan(ctx context.Context, a access.Actor, examID, questionID string) (Plan, error) {
	release, err := s.heavy.Take(ctx)
	if err != nil {
		return Plan{}, err
	}
	defer release()
	v, err := s.survey(ctx, a, examID, access.CanView, func(tx *store.Tx, p *papers.Paper) ([]store.Answer, error) {
		return tx.Answers(p.ExamID, store.AnswerFilter{}, plannedAnswers)
	})
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{Answers: len(v.wanting), Scaled: v.read < v.all, Questions: []string{}, Prompt: []llm.Message{}}
	if plan.Estimate, err = s.asking.Record(v.paper).Estimate(ctx, v.plain, v.paper.Versions.Second.SecondSettings, v.wanting); err != nil {
		return Plan{}, err
	}
	if plan.Scaled {
		for _, count := range []*int{&plan.Answers, &plan.Requests, &plan.PromptTokens, &plan.ReplyTokens} {
			*count = *count * v.all / v.read
		}
	}
	for _, q := range v.paper.Questions {
		if v.seconded.Marker(q.ID).Brief() != nil {
			plan.Questions = append(plan.Questions, q.ID)
		}
	}
	if questionID != "" && !slices.Contains(plan.Questions, questionID) {
		_, err := v.paper.Question(questionID)
		return Plan{}, cmp.Or(err, nothingToJudge.With(questionID))
	}
	if len(plan.Questions) > 0 {
		plan.Question = cmp.Or(questionID, plan.Questions[0])
		plan.Prompt = second.Messages(v.example(plan.Question))
	}
	return plan, nil
}

func (v survey) example(questionID string) opinion.Query {
	if at := slices.IndexFunc(v.wanting, func(a exam.Answer) bool { return a.QuestionID == questionID }); at >= 0 {
		return second.Sent(v.seconded, v.wanting[at])
	}
	return v.seconded.Marker(questionID).TrialQueries()[0]
}

var nothingToJudge = refusal.New(refusal.Invalid, "nothing_to_judge", "question %q has no scoring points or levels, so it is not put to the language model", "第 %s 题没有得分点或等级描述，不会发给大模型")
