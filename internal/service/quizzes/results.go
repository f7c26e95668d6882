package quizzes

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/exam/quiz"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// QuizAnswer is one answer of an attempt.
type QuizAnswer struct {
	QuestionID string        `json:"question_id"`
	Text       string        `json:"answer"`
	Score      *float64      `json:"score" doc:"Null for an answer that could not be scored, which is no evidence until it is marked."`
	Status     exam.Status   `json:"status" enum:"auto,teacher,blank,unscored"`
	Machine    *float64      `json:"machine_score"`
	Result     grader.Result `json:"explanation"`
	AnsweredAt time.Time     `json:"answered_at"`
	Marks      []QuizMark    `json:"marks" doc:"Every mark that a teacher gave. The last is the score."`
	Version    int           `json:"version" doc:"Give it back when marking."`
}

// QuizMark is a teacher's mark on a [QuizAnswer].
type QuizMark struct {
	Score float64   `json:"score"`
	By    string    `json:"by"`
	At    time.Time `json:"at"`
}

func quizAnswerOf(score exam.Score, now time.Time) QuizAnswer {
	record := score.Record()
	if c := record.Calibration; c != nil {
		// The nearest examples are other students' words, which must go when they do.
		record.Calibration = &grader.Calibration{Adjustment: c.Adjustment}
	}
	return QuizAnswer{record.QuestionID, score.Answer.Text, record.Score, record.Status, record.Score, record.Result, now, []QuizMark{}, 1}
}

// ToReview reports whether the answer waits for a teacher.
func (a QuizAnswer) ToReview() bool {
	return len(a.Marks) == 0 && (a.Score == nil || a.Result.NeedsReview)
}

// AttemptSummary is an attempt as a list shows it.
type AttemptSummary struct {
	StudentID   string         `json:"student_id"`
	Name        string         `json:"name"`
	Class       string         `json:"class"`
	State       AttemptState   `json:"state" enum:"waiting,started,finished"`
	LinkExpires time.Time      `json:"link_expires_at,omitzero" doc:"Absent without a link."`
	LinkWorks   bool           `json:"link_works"`
	StartedAt   time.Time      `json:"started_at,omitzero"`
	FinishedAt  time.Time      `json:"finished_at,omitzero"`
	ToReview    int            `json:"to_review"`
	Result      *quiz.Progress `json:"result" doc:"From the answers so far; null until the attempt begins."`
}

func (s *Service) summariseAttempt(a attemptRow) AttemptSummary {
	return AttemptSummary{a.Student.ID, a.Student.Name, a.Student.Class, a.State, a.ExpiresAt, a.ExpiresAt.After(s.db.Now()),
		a.Body.StartedAt, a.Body.FinishedAt, a.ToReview, a.Body.Result}
}

// Attempt is an attempt with its answers in the order given.
type Attempt struct {
	AttemptSummary
	Answers []AskedQuestion `json:"answers"`
}

// AskedQuestion is an answer beside its question.
type AskedQuestion struct {
	QuizAnswer
	Question grading.Question `json:"question"`
}

func (st seat) asked() []AskedQuestion {
	return lists.Map(st.attempt.Body.Answers, func(a QuizAnswer) AskedQuestion {
		return AskedQuestion{a, st.paper.Questions[st.paper.Position(a.QuestionID)]}
	})
}

// caveats say where the result rests on less than it seems to.
func (st seat) caveats() (notes []problem.Note) {
	note := func(r refusal.Kind, arg any) {
		n := refusal.NoticeOf(r.With(arg))
		notes = append(notes, problem.Note{Code: n.Code, Wording: problem.Wording{English: n.Message, Chinese: n.Chinese}})
	}
	doubted, tested := 0, map[string]bool{}
	for _, a := range st.asked() {
		if a.Score == nil {
			continue
		}
		if a.ToReview() {
			doubted++
		}
		for _, point := range a.Question.KnowledgePoints {
			tested[point] = true
		}
	}
	var inferred []string
	for _, point := range st.attempt.Body.Result.Points {
		if !tested[point.Name] && point.Verdict.Code != "uncertain" {
			inferred = append(inferred, point.Name)
		}
	}
	if doubted > 0 {
		note(quizDoubted, doubted)
	}
	if inferred != nil {
		note(quizInferred, strings.Join(inferred, "、"))
	}
	return notes
}

func (s *Service) describeAttempt(st seat) Attempt {
	return Attempt{s.summariseAttempt(st.attempt), st.asked()}
}

// Attempts lists a quiz's attempts by class and student.
func (s *Service) Attempts(ctx context.Context, a access.Actor, examID, quizID string, page paging.Page) (paging.List[AttemptSummary], error) {
	return readQuiz(ctx, s, a, examID, quizID, access.CanView, func(tx *store.Tx, row quizRow) (paging.List[AttemptSummary], error) {
		return paging.Of(page, func(w store.Window) ([]AttemptSummary, error) {
			rows, err := store.QuizAttempts[attemptBody](tx, row.ID, w)
			return lists.Map(rows, s.summariseAttempt), err
		})
	})
}

// Attempt reads one student's result, with every score explained.
func (s *Service) Attempt(ctx context.Context, a access.Actor, examID, quizID, studentID string) (Attempt, error) {
	st, err := s.look(ctx, s.byActor(a, examID, quizID, studentID, access.CanView))
	if err := cmp.Or(err, st.exists()); err != nil {
		return Attempt{}, err
	}
	return s.describeAttempt(st), nil
}

// QuizMarking is a teacher's mark on the version of an answer that they saw.
type QuizMarking struct {
	QuestionID string  `json:"question_id"`
	Score      float64 `json:"score"`
	Version    int     `json:"version"`
}

// MarkAttempt sets an answer's score, and works the result out again. A finished attempt stays finished.
func (s *Service) MarkAttempt(ctx context.Context, a access.Actor, examID, quizID, studentID string, mark QuizMarking) (Attempt, error) {
	enter := s.byActor(a, examID, quizID, studentID, access.CanEdit)
	seen, err := s.look(ctx, enter)
	if err != nil {
		return Attempt{}, err
	}
	return move(ctx, s, a, seen, enter, func(tx *store.Tx, st *seat) error {
		i := st.attempt.Body.position(mark.QuestionID)
		if i < 0 {
			return cmp.Or(st.exists(), notAnswered.With(mark.QuestionID))
		}
		answer := &st.attempt.Body.Answers[i]
		if answer.Version != mark.Version {
			return quizMarkStale.With()
		}
		q, err := st.paper.Question(mark.QuestionID)
		if err != nil {
			return err
		}
		answer.Result.Score, answer.Result.Scored, answer.Result.Calibration = mark.Score, true, nil
		answer.Result.Flags = slices.DeleteFunc(answer.Result.Flags, func(f why.Flag) bool { return f == why.Incomplete })
		answer.Result = answer.Result.AddedUp(q.MaxScore)
		// The quiz itself refuses a score out of range.
		answer.Score, answer.Status, answer.Version = &mark.Score, exam.Teacher, answer.Version+1
		answer.Marks = append(answer.Marks, QuizMark{mark.Score, a.Signature(), s.db.Now()})
		return tx.Emit(st.quiz.ExamID, store.QuizMarked, store.EventData{QuizID: st.quiz.ID, StudentID: st.attempt.Student.ID, QuestionID: mark.QuestionID, By: a.Signature()})
	}, s.describeAttempt)
}

// DeleteAttempt deletes a student's attempt and link for good, after which they can be given another.
func (s *Service) DeleteAttempt(ctx context.Context, a access.Actor, examID, quizID, studentID string) error {
	return s.db.Erased(ctx, access.ErrorOf(editQuiz(ctx, s, a, examID, quizID, access.Owns, func(tx *store.Tx, _ store.Exam, row quizRow) (access.None, error) {
		found, err := tx.DeleteAttempt(row.ID, studentID)
		if err == nil && !found {
			return access.None{}, noAttempt.With(studentID)
		}
		return access.None{}, cmp.Or(err, tx.DeleteReplies(row.ExamID), tx.ForgetQuizEvents(row.ExamID, row.ID, studentID))
	})))
}

var (
	quizDoubted   = refusal.New(refusal.Invalid, "quiz_doubted", "Scores that the grader is unsure of: %d. The result may change when a teacher checks them.", "有 %d 道题机器评分的把握不大，老师复核后结论可能改变。")
	quizInferred  = refusal.New(refusal.Invalid, "quiz_inferred", "Inferred from other knowledge points, with no scored answer of their own: %s.", "以下知识点没有直接考到，结论由其他知识点推断：%s。")
	notAnswered   = refusal.New(refusal.NotFound, "answer_not_found", "the attempt has no answer to question %q", "该生没有作答第 %s 题")
	quizMarkStale = refusal.New(refusal.Conflict, "version_conflict", "the answer has been marked since you read it; read it again", "这份作答刚被别人评过分，请刷新后再改")
)
