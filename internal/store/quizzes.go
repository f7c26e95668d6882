package store

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/exam/quiz"
)

// QuizRow is an adaptive test, with a body that is its caller's to define.
type QuizRow[B any] struct {
	ID, ExamID, PaperID string
	CreatedAt           time.Time
	Body                B
}

const quizQuery = `SELECT id, exam_id, paper_id, created_at, body FROM quizzes`

func (q *QuizRow[B]) fields() []any {
	return []any{&q.ID, &q.ExamID, &q.PaperID, millis{&q.CreatedAt}, packed{&q.Body}}
}

// AddQuiz stores a quiz with its model. Its paper is kept for as long as it is.
func AddQuiz[B any](tx *Tx, q QuizRow[B], model any) error {
	body, err := pack(q.Body)
	if err != nil {
		return err
	}
	packedModel, err := pack(model)
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO quizzes (id, exam_id, paper_id, created_at, body, model) VALUES `+placeholders(0, 6), q.ID, q.ExamID, q.PaperID, q.CreatedAt, body, packedModel)
}

// Quiz reads a quiz of any exam.
func Quiz[B any](tx *Tx, id string) (QuizRow[B], error) {
	return one(tx, (*QuizRow[B]).fields, quizQuery+` WHERE id = $1`, id)
}

// Quizzes lists an exam's quizzes, the newest first.
func Quizzes[B any](tx *Tx, examID string, w Window) ([]QuizRow[B], error) {
	return all(tx, (*QuizRow[B]).fields, quizQuery+` WHERE exam_id = $1 ORDER BY created_at DESC, id`+w.sql(), examID)
}

// QuizModel reads the model that AddQuiz stored.
func (tx *Tx) QuizModel(id string, model any) error {
	_, err := one(tx, func(*struct{}) []any { return []any{packed{model}} }, `SELECT model FROM quizzes WHERE id = $1`, id)
	return err
}

// SetQuizPaper points a quiz at another paper.
func (tx *Tx) SetQuizPaper(id, paperID string) error {
	return tx.exec(`UPDATE quizzes SET paper_id = $2 WHERE id = $1`, id, paperID)
}

// DeleteQuiz deletes a quiz with its attempts.
func (tx *Tx) DeleteQuiz(id string) error {
	return tx.erase([]string{`DELETE FROM quizzes WHERE id = $1`}, id)
}

// AttemptState says how far a student has come.
type AttemptState string

// AttemptRow is one student's attempt at a quiz.
type AttemptRow[B any] struct {
	QuizID  string
	Student exam.Student
	// LinkHash is nil without a link.
	LinkHash  *string
	ExpiresAt time.Time
	AttemptKind
	ToReview int
	Body     B
}

// AttemptKind is what attempts are counted by. Verdicts has a letter for each knowledge point.
type AttemptKind struct {
	State    AttemptState
	Verdicts string
}

const (
	attemptColumns = `name, class, link_hash, expires_at, state, verdicts, to_review, body`
	attemptQuery   = `SELECT quiz_id, student_id, ` + attemptColumns + ` FROM quiz_attempts`
)

func (a *AttemptRow[B]) fields() []any {
	return []any{&a.QuizID, &a.Student.ID, &a.Student.Name, &a.Student.Class, &a.LinkHash, millis{&a.ExpiresAt}, &a.State, &a.Verdicts, &a.ToReview, packed{&a.Body}}
}

// SaveAttempt adds or replaces an attempt.
func SaveAttempt[B any](tx *Tx, a AttemptRow[B]) error {
	body, err := pack(a.Body)
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO quiz_attempts (quiz_id, student_id, `+attemptColumns+`) VALUES `+placeholders(0, 10)+overwriting("quiz_id, student_id", attemptColumns),
		a.QuizID, a.Student.ID, a.Student.Name, a.Student.Class, a.LinkHash, a.ExpiresAt, a.State, a.Verdicts, a.ToReview, body)
}

// Attempt reads one student's attempt.
func Attempt[B any](tx *Tx, quizID, studentID string) (AttemptRow[B], error) {
	return one(tx, (*AttemptRow[B]).fields, attemptQuery+` WHERE quiz_id = $1 AND student_id = $2`, quizID, studentID)
}

// LinkedAttempt reads the attempt behind a link that has not expired.
func LinkedAttempt[B any](tx *Tx, hash string, now time.Time) (AttemptRow[B], error) {
	return one(tx, (*AttemptRow[B]).fields, attemptQuery+` WHERE link_hash = $1 AND expires_at > $2`, hash, now)
}

// QuizAttempts lists a quiz's attempts by class and student.
func QuizAttempts[B any](tx *Tx, quizID string, w Window) ([]AttemptRow[B], error) {
	return all(tx, (*AttemptRow[B]).fields, attemptQuery+` WHERE quiz_id = $1 ORDER BY class, student_id`+w.sql(), quizID)
}

// DigestAttempts returns a text that changes with any attempt at any of an exam's quizzes.
func (tx *Tx) DigestAttempts(examID string) (string, error) {
	rows, err := all(tx, func(r *[5][]byte) []any { return []any{&r[0], &r[1], &r[2], &r[3], &r[4]} },
		`SELECT t.quiz_id, t.student_id, t.name, t.class, t.body FROM quizzes q JOIN quiz_attempts t ON t.quiz_id = q.id WHERE q.exam_id = $1 ORDER BY t.quiz_id, t.student_id`, examID)
	digest := sha256.New()
	for _, row := range rows {
		digest.Write(bytes.Join(append(row[:], nil), []byte{0}))
	}
	return string(digest.Sum(nil)), err
}

// DeleteAttempt reports whether there was such an attempt.
func (tx *Tx) DeleteAttempt(quizID, studentID string) (bool, error) {
	found, err := tx.changes(`DELETE FROM quiz_attempts WHERE quiz_id = $1 AND student_id = $2`, quizID, studentID)
	return found, cmp.Or(err, tx.Erasing())
}

// AttemptCount counts the attempts of one kind, and their answers that wait for a teacher.
type AttemptCount struct {
	AttemptKind
	Attempts, ToReview int
}

// CountAttempts sums a quiz up without reading any attempt's body.
func (tx *Tx) CountAttempts(quizID string) ([]AttemptCount, error) {
	return all(tx, func(c *AttemptCount) []any { return []any{&c.State, &c.Verdicts, &c.Attempts, &c.ToReview} },
		`SELECT state, verdicts, COUNT(*), CAST(SUM(to_review) AS BIGINT) FROM quiz_attempts WHERE quiz_id = $1 GROUP BY state, verdicts`, quizID)
}

// Expose counts one more showing of a question or, without a question, one more attempt begun.
func (tx *Tx) Expose(quizID, questionID string) error {
	return tx.exec(`INSERT INTO quiz_exposure (quiz_id, question_id, shown) VALUES ($1, $2, 1)
		ON CONFLICT (quiz_id, question_id) DO UPDATE SET shown = quiz_exposure.shown + 1`, quizID, questionID)
}

// Exposure reads what Expose counted.
func (tx *Tx) Exposure(quizID string) (quiz.Exposure, error) {
	type count struct {
		questionID string
		shown      int
	}
	counts, err := all(tx, func(c *count) []any { return []any{&c.questionID, &c.shown} }, `SELECT question_id, shown FROM quiz_exposure WHERE quiz_id = $1`, quizID)
	shown := make(map[string]int, len(counts))
	for _, c := range counts {
		shown[c.questionID] = c.shown
	}
	return quiz.Exposure{Attempts: shown[""], Shown: shown}, err
}

// DeleteReplies deletes an exam's saved replies, which may quote an attempt that has been deleted.
func (tx *Tx) DeleteReplies(examID string) error {
	return tx.exec(`DELETE FROM replies WHERE exam_id = $1 AND body IS NOT NULL`, examID)
}
