package editing

import (
	"context"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/papers"
	"zhubi/internal/store"
)

// Trial is a trial answer's score, twice. Many marks outweigh a scheme, so only the first is sure to follow an edit.
type Trial struct {
	ByScheme exam.Score
	// Learnt also follows the marks that the exam has learnt from, of which there are Marks.
	Learnt exam.Score
	Marks  int
}

// Try scores a trial answer on a question as edited. It stores nothing.
func (s *Service) Try(ctx context.Context, a access.Actor, examID, questionID, text string) (Trial, error) {
	_, c, err := s.compileDraft(ctx, a, examID, questionID)
	if err != nil {
		return Trial{}, err
	}
	return s.TryRubric(ctx, a, examID, Rubric{Question: c.Given[0]}, text)
}

// TryRubric is [Service.Try] on a rubric that has not been saved.
func (s *Service) TryRubric(ctx context.Context, a access.Actor, examID string, r Rubric, text string) (Trial, error) {
	draft, err := s.papers.Draft(ctx, a, examID)
	if err != nil {
		return Trial{}, err
	}
	kit, err := s.grading.GradingKitFor(ctx, a.User.SchoolID, draft.Settings)
	if err != nil {
		return Trial{}, err
	}
	c, err := kit.Compile(ctx, []grading.Question{r.question()})
	if err != nil {
		return Trial{}, err
	}
	given := grading.Submission{Answer: exam.Answer{QuestionID: r.Question.ID, Text: text}}
	examples, err := papers.ReadScores(ctx, s.papers, a, examID, r.Question.ID, func(_ *store.Tx, _ store.Exam, pinned *papers.Paper) ([]exam.Answer, error) {
		return papers.AsAnswers(r.Question.ID, pinned.Examples[r.Question.ID]), given.Check(c.Paper)
	})
	if err != nil {
		return Trial{}, err
	}
	// The full marks being tried may be below a mark.
	examples = slices.DeleteFunc(examples, func(example exam.Answer) bool { return *example.TeacherScore > r.Question.MaxScore })
	unstored := modelhost.StoringNothing(ctx)
	score, err := s.grading.ScoreOne(unstored, c.Paper, given.Answer)
	trial := Trial{score, score, len(examples)}
	if err != nil || len(examples) == 0 {
		return trial, err
	}
	if c, err = s.grading.Calibrate(ctx, kit, c, examples); err == nil {
		trial.Learnt, err = s.grading.ScoreOne(unstored, c.Paper, given.Answer)
	}
	return trial, err
}
