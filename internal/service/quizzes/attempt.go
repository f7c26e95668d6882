package quizzes

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"zhubi/grader"
	"zhubi/grader/objective"
	"zhubi/internal/exam"
	"zhubi/internal/exam/quiz"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// AttemptState says how far a student has come.
type AttemptState = store.AttemptState

// The states, which only move forward.
const (
	AttemptWaiting  AttemptState = "waiting"
	AttemptStarted  AttemptState = "started"
	AttemptFinished AttemptState = "finished"
)

type attemptBody struct {
	Seed uint64
	// Pending is the question on the student's screen. It is kept because exposure and marks may move the choice.
	Pending               string
	Answers               []QuizAnswer
	Result                *quiz.Progress
	StartedAt, FinishedAt time.Time
}

type attemptRow = store.AttemptRow[attemptBody]

// Turn is where an attempt stands for the student. It holds no reference and no score.
type Turn struct {
	StudentID string        `json:"student_id"`
	State     AttemptState  `json:"state" enum:"waiting,started,finished"`
	Answered  int           `json:"answered"`
	MaxItems  int           `json:"max_items"`
	Question  *QuizQuestion `json:"next_question" doc:"Null unless the attempt is under way."`
}

// QuizQuestion is a question as a student sees it.
type QuizQuestion struct {
	ID       string      `json:"id"`
	Text     string      `json:"question"`
	Material string      `json:"material,omitempty"`
	Type     grader.Type `json:"type"`
	MaxScore float64     `json:"max_score"`
	Choices  []string    `json:"choices,omitempty" doc:"The letters of a choice question's options, if its text shows them."`
}

// choiceLetters asks the grader which letters could be the question's key. It takes any if the text shows no options.
func choiceLetters(q grading.Question) (letters []string) {
	if q.Type != grader.SingleChoice && q.Type != grader.MultipleChoice {
		return nil
	}
	for letter := range strings.SplitSeq("ABCDEFGHIJ", "") {
		if _, err := objective.Compile(objective.SingleChoice, q.Text, []string{letter}, objective.Options{}); err != nil {
			return letters
		}
		letters = append(letters, letter)
	}
	return nil
}

// seat is an attempt with its quiz, as one transaction sees them.
type seat struct {
	quiz    quizRow
	paper   *papers.Paper
	attempt attemptRow
}

// entrance finds a seat and checks the right to it: by an actor's access, or by a link.
type entrance func(*store.Tx) (seat, error)

// byActor leads to a student's seat, which is empty if they have no attempt yet.
func (s *Service) byActor(a access.Actor, examID, quizID, studentID string, need access.Access) entrance {
	return func(tx *store.Tx) (st seat, err error) {
		e, err := tx.Exam(examID, a.User.ID)
		if err := cmp.Or(access.NoExam.IfMissing(err), a.Permit(e, need), limits.CheckName("student_id", studentID, true)); err != nil {
			return st, err
		}
		if st.quiz, err = quizOf(tx, e.ID, quizID); err != nil {
			return st, err
		}
		if st.attempt, err = attemptOrNew(tx, quizID, strings.TrimSpace(studentID)); err == nil {
			st.paper, err = s.papers.Get(tx, st.quiz.PaperID)
		}
		return st, err
	}
}

// attemptOrNew returns an attempt without a state if there is none.
func attemptOrNew(tx *store.Tx, quizID, studentID string) (attemptRow, error) {
	attempt, err := store.Attempt[attemptBody](tx, quizID, studentID)
	if errors.Is(err, store.ErrNotFound) {
		return attemptRow{QuizID: quizID, Student: exam.Student{ID: studentID}}, nil
	}
	return attempt, err
}

func (s *Service) look(ctx context.Context, enter entrance) (st seat, err error) {
	err = s.db.Read(ctx, func(tx *store.Tx) (err error) { st, err = enter(tx); return err })
	return st, err
}

func (st seat) exists() error {
	if st.attempt.State == "" {
		return noAttempt.With(st.attempt.Student.ID)
	}
	return nil
}

func (st seat) turn() Turn {
	t := Turn{st.attempt.Student.ID, st.attempt.State, len(st.attempt.Body.Answers), st.quiz.Body.Options.MaxItems, nil}
	if q, err := st.paper.Question(st.attempt.Body.Pending); err == nil {
		t.Question = &QuizQuestion{q.ID, q.Text, q.Material, q.Type, q.MaxScore, choiceLetters(q)}
	}
	return t
}

// move changes a seat that was looked at before, under its exam's lock, and then brings its result up to date.
func move[T any](ctx context.Context, s *Service, a access.Actor, seen seat, enter entrance, change func(*store.Tx, *seat) error, view func(seat) T) (nothing T, _ error) {
	engine, err := s.engine(ctx, seen.quiz)
	if err != nil {
		return nothing, err
	}
	return access.Write(ctx, s.db, a, seen.quiz.ExamID, func(tx *store.Tx) (T, error) {
		if _, err := tx.LockExam(seen.quiz.ExamID, "", 0); err != nil {
			return nothing, access.NoExam.IfMissing(err)
		}
		st, err := enter(tx)
		if err == nil {
			err = change(tx, &st)
		}
		if err == nil {
			err = st.advance(tx, engine, s.db.Now())
		}
		if err != nil {
			return nothing, err
		}
		return view(st), store.SaveAttempt(tx, st.attempt)
	})
}

// advance works out the result so far and, if the student is waiting for one, the next question.
func (st *seat) advance(tx *store.Tx, engine *quiz.Quiz, now time.Time) (err error) {
	attempt, body := &st.attempt, &st.attempt.Body
	var exposure quiz.Exposure
	if engine.Options().MaxExposure < 1 {
		if exposure, err = tx.Exposure(st.quiz.ID); err != nil {
			return err
		}
		exposure.Attempts-- // this one
	}
	responses := lists.Map(body.Answers, func(a QuizAnswer) quiz.Response {
		return quiz.Response{QuestionID: a.QuestionID, Score: a.Score}
	})
	result, err := engine.Progress(body.Seed, responses, exposure)
	if err != nil {
		return err
	}
	switch {
	case attempt.State == AttemptFinished:
		// A later mark changes the result, but not why the attempt ended.
		result.Stopped = body.Result.Stopped
	case body.Pending != "":
		result.Stopped = ""
	case result.Next == "":
		attempt.State, body.FinishedAt = AttemptFinished, now
		err = tx.Emit(st.quiz.ExamID, store.QuizFinished, store.EventData{QuizID: st.quiz.ID, StudentID: attempt.Student.ID})
	default:
		body.Pending, err = result.Next, tx.Expose(st.quiz.ID, result.Next)
	}
	result.Next, body.Result, attempt.Verdicts, attempt.ToReview = body.Pending, result, "", 0
	if attempt.State == AttemptFinished {
		attempt.Verdicts = strings.Join(lists.Map(result.Points, func(p quiz.Point) string { return p.Verdict.Code[:1] }), "")
	}
	for _, answer := range body.Answers {
		if answer.ToReview() {
			attempt.ToReview++
		}
	}
	result.Notes = append(result.Notes, st.caveats()...)
	return err
}

func (s *Service) begin(ctx context.Context, a access.Actor, enter entrance, student exam.Student) (Turn, error) {
	seen, err := s.look(ctx, enter)
	if err := cmp.Or(err, limits.CheckStudent(student, false)); err != nil {
		return Turn{}, err
	}
	return move(ctx, s, a, seen, enter, func(tx *store.Tx, st *seat) error {
		if st.attempt.State == AttemptStarted || st.attempt.State == AttemptFinished {
			return nil
		}
		rename(&st.attempt.Student, student)
		st.attempt.State, st.attempt.Body.Seed, st.attempt.Body.StartedAt = AttemptStarted, rand.Uint64(), s.db.Now()
		return tx.Expose(st.quiz.ID, "")
	}, seat.turn)
}

// rename takes whichever of a name and a class is given.
func rename(student *exam.Student, given exam.Student) {
	student.Name, student.Class = cmp.Or(given.Name, student.Name), cmp.Or(given.Class, student.Class)
}

func (s *Service) respond(ctx context.Context, a access.Actor, enter entrance, questionID, text string) (Turn, error) {
	seen, err := s.look(ctx, enter)
	if err != nil {
		return Turn{}, err
	}
	if utf8.RuneCountInString(text) > limits.MaxTextLength {
		return Turn{}, refusal.TooLong.With("answer", limits.MaxTextLength)
	}
	questionID = strings.TrimSpace(questionID)
	var graded *QuizAnswer
	if questionID != "" && questionID == seen.attempt.Body.Pending {
		score, err := s.scoreInQuiz(ctx, seen.paper, exam.Answer{QuestionID: questionID, Text: text})
		if err != nil {
			return Turn{}, err
		}
		graded = new(quizAnswerOf(score, s.db.Now()))
	}
	return move(ctx, s, a, seen, enter, func(_ *store.Tx, st *seat) error {
		body := &st.attempt.Body
		switch i := body.position(questionID); {
		case i >= 0 && body.Answers[i].Text == text:
			return nil
		case i >= 0:
			return alreadyAnswered.With(questionID)
		case graded == nil || body.Pending != questionID:
			return cmp.Or(st.exists(), notAsked.With(questionID))
		}
		body.Answers, body.Pending = append(body.Answers, *graded), ""
		return nil
	}, seat.turn)
}

// scoreInQuiz leaves an answer for the teacher if the server lacks the quiz's model, since a quiz cannot be regraded and
// its student is waiting.
func (s *Service) scoreInQuiz(ctx context.Context, pinned *papers.Paper, answer exam.Answer) (score exam.Score, err error) {
	compiled, err := s.papers.Compile(ctx, pinned)
	if err == nil {
		score, err = s.grading.ScoreOne(ctx, compiled, answer)
	}
	if !modelhost.IsModelMissing(err) {
		return score, err
	}
	if compiled, err = s.papers.Compile(ctx, pinned.ByWords()); err == nil {
		score, err = s.grading.ScoreOne(ctx, compiled, answer)
	}
	if score.MarkedBy != grader.ByKey && score.Status == exam.Auto {
		score.Status, score.Result = exam.Unscored, grader.Result{NeedsReview: true}
	}
	return score, err
}

func (body *attemptBody) position(questionID string) int {
	return slices.IndexFunc(body.Answers, func(a QuizAnswer) bool { return a.QuestionID == questionID })
}

// StartAttempt begins a student's one attempt at a quiz. If it has begun already, it returns where it stands.
func (s *Service) StartAttempt(ctx context.Context, a access.Actor, examID, quizID string, student exam.Student) (Turn, error) {
	return s.begin(ctx, a, s.byActor(a, examID, quizID, student.ID, access.CanSubmit), student)
}

// NextQuestion returns the same question until it is answered.
func (s *Service) NextQuestion(ctx context.Context, a access.Actor, examID, quizID, studentID string) (Turn, error) {
	st, err := s.look(ctx, s.byActor(a, examID, quizID, studentID, access.CanSubmit))
	if err := cmp.Or(err, st.exists()); err != nil {
		return Turn{}, err
	}
	return st.turn(), nil
}

// AnswerQuestion grades the answer to the question that was asked, and chooses the next by it. The same answer may be
// sent again; a different one is refused.
func (s *Service) AnswerQuestion(ctx context.Context, a access.Actor, examID, quizID, studentID, questionID, text string) (Turn, error) {
	return s.respond(ctx, a, s.byActor(a, examID, quizID, studentID, access.CanSubmit), questionID, text)
}

var (
	noAttempt       = refusal.New(refusal.NotFound, "attempt_not_found", "student %q has no attempt at this quiz", "学生 %s 没有参加这个测验")
	alreadyAnswered = refusal.New(refusal.Conflict, "already_answered", "question %q has been answered, and the answer cannot be changed", "这道题（题号 %s）已经提交过，不能修改。请刷新页面继续")
	notAsked        = refusal.New(refusal.Conflict, "question_not_asked", "question %q is not the one being asked; read the next question", "这道题（题号 %s）不是当前要答的题，请刷新页面")
)
