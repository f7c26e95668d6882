package quizzes

import (
	"cmp"
	"context"
	"slices"
	"time"

	"zhubi/cdm"
	"zhubi/cdm/adaptive"
	"zhubi/grader"
	"zhubi/internal/exam/quiz"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// The limits on quizzes.
const (
	MaxQuizzes = 100
	// MaxLinks is how many links one request may issue.
	MaxLinks = 2000
	// DefaultLinkHours and MaxLinkHours are how long a link works.
	DefaultLinkHours, MaxLinkHours = 7 * 24, 90 * 24

	cachedQuizzes = 16
)

// QuizSettings are fixed when a quiz is made.
type QuizSettings struct {
	Title          string           `json:"title"`
	Points         []string         `json:"knowledge_points"`
	Questions      int              `json:"questions" doc:"How many there are to choose from."`
	Options        adaptive.Options `json:"options"`
	FittedTo       int              `json:"fitted_to" doc:"The students whose scores the model learnt from; 0 if its parameters are assumed."`
	ShowReferences bool             `json:"show_references"`
	Versions       grading.Versions `json:"versions"`
	CreatedBy      string           `json:"created_by"`
	Warnings       []refusal.Notice `json:"warnings"`
}

type quizRow = store.QuizRow[QuizSettings]

// Quiz is an adaptive test on an exam's questions, with how its students stand.
type Quiz struct {
	ID        string    `json:"id"`
	CreatedAt time.Time `json:"created_at"`
	QuizSettings
	Waiting  int          `json:"waiting" doc:"Students who were given a link and have not begun."`
	Started  int          `json:"started"`
	Finished int          `json:"finished"`
	ToReview int          `json:"to_review" doc:"Answers that are unscored or flagged, and have no teacher's mark."`
	Mastery  []PointTally `json:"mastery" doc:"Among those who finished."`
}

// PointTally counts the verdicts on one knowledge point.
type PointTally struct {
	Name        string `json:"knowledge_point"`
	Mastered    int    `json:"mastered"`
	Uncertain   int    `json:"uncertain"`
	NotMastered int    `json:"not_mastered"`
}

func describeQuiz(tx *store.Tx, row quizRow) (Quiz, error) {
	q := Quiz{ID: row.ID, CreatedAt: row.CreatedAt, QuizSettings: row.Body, Mastery: lists.Map(row.Body.Points, func(name string) PointTally { return PointTally{Name: name} })}
	counts, err := tx.CountAttempts(row.ID)
	for _, c := range counts {
		q.ToReview += c.ToReview
		*map[AttemptState]*int{AttemptWaiting: &q.Waiting, AttemptStarted: &q.Started, AttemptFinished: &q.Finished}[c.State] += c.Attempts
		for k, initial := range c.Verdicts {
			switch point := &q.Mastery[k]; initial {
			case 'm':
				point.Mastered += c.Attempts
			case 'n':
				point.NotMastered += c.Attempts
			default:
				point.Uncertain += c.Attempts
			}
		}
	}
	return q, err
}

func quizOf(tx *store.Tx, examID, quizID string) (quizRow, error) {
	row, err := store.Quiz[QuizSettings](tx, quizID)
	if err == nil && row.ExamID != examID {
		err = store.ErrNotFound
	}
	return row, noQuiz.IfMissing(err)
}

// readQuiz is [access.ReadExam] for one of its quizzes.
func readQuiz[T any](ctx context.Context, s *Service, a access.Actor, examID, quizID string, need access.Access, read func(*store.Tx, quizRow) (T, error)) (T, error) {
	return access.ReadExam(ctx, s.db, a, examID, need, func(tx *store.Tx, e store.Exam) (result T, err error) {
		row, err := quizOf(tx, e.ID, quizID)
		if err != nil {
			return result, err
		}
		return read(tx, row)
	})
}

// editQuiz runs a teacher's change with the quiz's exam locked.
func editQuiz[T any](ctx context.Context, s *Service, a access.Actor, examID, quizID string, need access.Access, work func(*store.Tx, store.Exam, quizRow) (T, error)) (T, error) {
	return access.HoldExam(ctx, s.db, a, examID, need, func(tx *store.Tx, e store.Exam) (result T, err error) {
		row, err := quizOf(tx, e.ID, quizID)
		if err != nil {
			return result, err
		}
		return work(tx, e, row)
	})
}

// Get reads a quiz.
func (s *Service) Get(ctx context.Context, a access.Actor, examID, quizID string) (Quiz, error) {
	return readQuiz(ctx, s, a, examID, quizID, access.CanView, describeQuiz)
}

// List lists an exam's quizzes, the newest first.
func (s *Service) List(ctx context.Context, a access.Actor, examID string, page paging.Page) (paging.List[Quiz], error) {
	return access.ReadExam(ctx, s.db, a, examID, access.CanView, func(tx *store.Tx, e store.Exam) (paging.List[Quiz], error) {
		rows, err := paging.Of(page, func(w store.Window) ([]quizRow, error) { return store.Quizzes[QuizSettings](tx, e.ID, w) })
		if err != nil {
			return paging.List[Quiz]{}, err
		}
		return paging.Convert(rows, func(row quizRow) (Quiz, error) { return describeQuiz(tx, row) })
	})
}

// Delete deletes a quiz with its attempts and links for good. Only the exam's owner may.
func (s *Service) Delete(ctx context.Context, a access.Actor, examID, quizID string) error {
	return s.db.Erased(ctx, access.ErrorOf(editQuiz(ctx, s, a, examID, quizID, access.Owns, func(tx *store.Tx, e store.Exam, row quizRow) (access.None, error) {
		return access.None{}, cmp.Or(tx.DeleteQuiz(row.ID), tx.DeleteUnusedPapers(e), tx.DeleteReplies(e.ID), tx.ForgetQuizEvents(e.ID, row.ID, ""))
	})))
}

// engine returns what chooses a quiz's questions. It must not be called inside a transaction.
func (s *Service) engine(ctx context.Context, row quizRow) (*quiz.Quiz, error) {
	return s.engines.Get(ctx, row.ID, func() (*quiz.Quiz, int, error) {
		var model cdm.Model
		if err := s.db.Peek(ctx).QuizModel(row.ID, &model); err != nil {
			return nil, 0, noQuiz.IfMissing(err)
		}
		engine, err := quiz.New(&model, row.Body.Options)
		return engine, 1, err
	})
}

// Forget deletes a student's attempts, and their answers among the marked examples that quizzes grade by.
// It reports whether there were any. The papers that it replaces are left for the caller to delete.
func (s *Service) Forget(tx *store.Tx, examID, studentID string) (known bool, err error) {
	rows, err := store.Quizzes[QuizSettings](tx, examID, store.Window{Limit: MaxQuizzes})
	if err != nil {
		return false, err
	}
	for _, row := range rows {
		sat, err := tx.DeleteAttempt(row.ID, studentID)
		p, paperErr := s.papers.Get(tx, row.PaperID)
		if err := cmp.Or(err, paperErr); err != nil {
			return false, err
		}
		p = p.Successor()
		taught := false
		for questionID, marks := range p.Examples {
			kept := slices.DeleteFunc(slices.Clone(marks), func(m grader.Mark) bool { return m.ID == studentID })
			p.Examples[questionID], taught = kept, taught || len(kept) < len(marks)
		}
		if known = known || sat || taught; !taught {
			continue
		}
		if err := cmp.Or(p.Add(tx, examID), tx.SetQuizPaper(row.ID, p.ID)); err != nil {
			return false, err
		}
	}
	return known, nil
}

var noQuiz = refusal.New(refusal.NotFound, "quiz_not_found", "the exam has no such quiz", "本场考试没有这个测验，它可能已被删除")
