package store

import (
	"cmp"
	"errors"
	"time"
)

// Access is what a user may do with an exam.
type Access string

// Exam is an exam's own row, as one user sees it.
type Exam struct {
	ID, SchoolID, OwnerID, Owner, Title string
	// ExternalID is a platform's own name for the exam.
	ExternalID string
	// Access is "owner", what was shared, or empty.
	Access Access
	// Clock counts changes to the exam.
	Clock int64
	// DraftID is the paper as edited, and PinnedID the one behind the stored scores.
	DraftID, PinnedID      string
	FinalisedAt, CreatedAt time.Time
	FinalisedBy            string
}

const examQuery = `SELECT e.id, e.school_id, e.owner_id, u.name, e.title, CASE WHEN e.owner_id = $1 THEN 'owner' ELSE COALESCE(s.access, '') END,
	e.clock, e.draft_id, e.pinned_id, e.finalised_at, e.created_at, e.finalised_by, e.external_id
	FROM exams e JOIN users u ON u.id = e.owner_id LEFT JOIN shares s ON s.exam_id = e.id AND s.user_id = $1`

const visibleExams = ` WHERE e.id IN (SELECT id FROM exams WHERE owner_id = $1 UNION
	SELECT exam_id FROM shares WHERE user_id = $1 AND ($2 = '' OR access <> 'submit'))`

func (e *Exam) fields() []any {
	return []any{&e.ID, &e.SchoolID, &e.OwnerID, &e.Owner, &e.Title, &e.Access, &e.Clock, &e.DraftID, &e.PinnedID, millis{&e.FinalisedAt}, millis{&e.CreatedAt}, &e.FinalisedBy, &e.ExternalID}
}

// Exam reads an exam, whether or not the user has access to it.
func (tx *Tx) Exam(id, userID string) (Exam, error) {
	return one(tx, (*Exam).fields, examQuery+` WHERE e.id = $2`, userID, id)
}

// LockExam is Exam for a writer. It waits for the exam's other writers, and advances its clock by ticks.
func (tx *Tx) LockExam(id, userID string, ticks int) (Exam, error) {
	if err := tx.exec(`UPDATE exams SET clock = clock + $2 WHERE id = $1`, id, ticks); err != nil {
		return Exam{}, err
	}
	return tx.Exam(id, userID)
}

// ExamFilter chooses among a user's exams. Zero fields choose all.
type ExamFilter struct {
	StudentID  string `query:"student_id" doc:"Only the exams that this student is in."`
	ExternalID string `query:"external_id"`
}

// Exams lists the exams that a user has access to, the newest first.
func (tx *Tx) Exams(userID string, f ExamFilter, w Window) ([]Exam, error) {
	return all(tx, (*Exam).fields, examQuery+visibleExams+` AND ($2 = '' OR EXISTS (SELECT 1 FROM students WHERE exam_id = e.id AND id = $2)
		OR EXISTS (SELECT 1 FROM quizzes q JOIN quiz_attempts t ON t.quiz_id = q.id WHERE q.exam_id = e.id AND t.student_id = $2))
		AND $3 IN ('', e.external_id) ORDER BY e.created_at DESC, e.id`+w.sql(), userID, f.StudentID, f.ExternalID)
}

// OwnedExams lists the ids of a user's own exams.
func (tx *Tx) OwnedExams(userID string) ([]string, error) {
	return all(tx, itself[string], `SELECT id FROM exams WHERE owner_id = $1 ORDER BY id`, userID)
}

// SaveExam adds or replaces an exam's row.
func (tx *Tx) SaveExam(e Exam) error {
	const columns = `school_id, owner_id, title, clock, draft_id, pinned_id, finalised_at, finalised_by, created_at, external_id`
	save := func() error {
		return tx.exec(`INSERT INTO exams (id, `+columns+`) VALUES `+placeholders(0, 11)+overwriting("id", columns),
			e.ID, e.SchoolID, e.OwnerID, e.Title, e.Clock, e.DraftID, e.PinnedID, e.FinalisedAt, e.FinalisedBy, e.CreatedAt, e.ExternalID)
	}
	old, err := tx.Exam(e.ID, "")
	switch {
	case err == nil && old.OwnerID != e.OwnerID:
		err = tx.changeAudience(e.ID, save)
	case err == nil || errors.Is(err, ErrNotFound):
		err = save()
	}
	return cmp.Or(err, tx.emitExamChange(old, e))
}

// DeleteExam deletes an exam with all that it holds.
func (tx *Tx) DeleteExam(id string) error {
	if err := tx.forgetExam(id); err != nil {
		return err
	}
	return tx.erase([]string{
		`DELETE FROM answers WHERE exam_id = $1`,
		`DELETE FROM history WHERE exam_id = $1`,
		`DELETE FROM replies WHERE exam_id = $1 AND body IS NOT NULL`,
		`DELETE FROM exams WHERE id = $1`,
	}, id)
}

// AddPaper stores a paper, and keeps its dictionaries from being deleted.
func (tx *Tx) AddPaper(examID, id string, paper any, dictionaries []Dictionary) error {
	body, err := pack(paper)
	if err != nil {
		return err
	}
	if err := tx.exec(`INSERT INTO papers (id, exam_id, body) VALUES ($1, $2, $3)`, id, examID, body); err != nil {
		return err
	}
	return insert(tx, `INSERT INTO paper_dictionaries (paper_id, dictionary_id) VALUES (?)`, dictionaries, func(d Dictionary) []any { return []any{id, d.ID} })
}

// Paper reads what AddPaper stored, and returns its exam's school.
func (tx *Tx) Paper(id string, paper any) (schoolID string, err error) {
	return one(tx, func(school *string) []any { return []any{school, packed{paper}} },
		`SELECT e.school_id, p.body FROM papers p JOIN exams e ON e.id = p.exam_id WHERE p.id = $1`, id)
}

// DraftIDs lists the draft of each of a school's exams.
func (tx *Tx) DraftIDs(schoolID string) ([]string, error) {
	return all(tx, itself[string], `SELECT draft_id FROM exams WHERE school_id = $1`, schoolID)
}

// DeleteUnusedPapers keeps an exam's draft, its pinned paper, its quizzes', and those of open regrades, which take their jobs' ids.
func (tx *Tx) DeleteUnusedPapers(e Exam) error {
	return tx.exec(`DELETE FROM papers WHERE exam_id = $1 AND id NOT IN ($2, $3) AND id NOT IN (SELECT paper_id FROM quizzes WHERE exam_id = $1)
		AND id NOT IN (SELECT id FROM jobs WHERE exam_id = $1 AND state IN `+openStates+`)`, e.ID, e.DraftID, e.PinnedID)
}

// SaveDocument adds or replaces something that an exam holds whole. With a zero expiry it is kept.
func (tx *Tx) SaveDocument(examID, name string, document any, expires time.Time) error {
	body, err := pack(document)
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO documents (exam_id, name, expires_at, body) VALUES ($1, $2, $3, $4)`+overwriting("exam_id, name", "expires_at, body"),
		examID, name, expires, body)
}

// Document reads what SaveDocument stored.
func (tx *Tx) Document(examID, name string, document any) error {
	_, err := one(tx, func(*struct{}) []any { return []any{packed{document}} }, `SELECT body FROM documents WHERE exam_id = $1 AND name = $2`, examID, name)
	return err
}

// DeleteDocument reports whether there was such a document.
func (tx *Tx) DeleteDocument(examID, name string) (bool, error) {
	return tx.changes(`DELETE FROM documents WHERE exam_id = $1 AND name = $2`, examID, name)
}
