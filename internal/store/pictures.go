package store

import (
	"database/sql/driver"
	"encoding/json"

	"zhubi/internal/picture"
)

// storedScan reads and writes the column of that name.
type storedScan struct{ scan *picture.Scan }

func (s storedScan) Scan(value any) error {
	if text, _ := value.(string); text != "" {
		return json.Unmarshal([]byte(text), s.scan)
	}
	return nil
}

func (s storedScan) Value() (driver.Value, error) {
	if s.scan.IsZero() {
		return "", nil
	}
	text, err := json.Marshal(s.scan)
	return string(text), err
}

// Typed is the answer's text without anything that stands for its pictures.
func (a Answer) Typed() string {
	if a.Scan.IsZero() {
		return a.Text
	}
	return a.Scan.Typed
}

// HandedIn is a text that is the same for the same words and pictures, whatever their transcript.
func (a Answer) HandedIn() string {
	text := a.Typed()
	for _, attachment := range a.Scan.Attachments {
		text += "\n![图片](" + attachment.ID + ")"
	}
	return text
}

// handedIn is [Answer.HandedIn] in SQL.
const handedIn = `COALESCE(a.handed_in, a.answer)`

func (a Answer) storedHandedIn() any {
	if a.Scan.IsZero() {
		return nil
	}
	return []byte(a.HandedIn())
}

// AddAttachment keeps a picture of a stored student's, unless they have it already.
func (tx *Tx) AddAttachment(examID, studentID, id string, received int64, content []byte) error {
	return tx.exec(`INSERT INTO attachments (exam_id, student_id, id, received, content) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
		examID, studentID, id, received, content)
}

// Attachment reads one of a student's pictures.
func (tx *Tx) Attachment(examID, studentID, id string) ([]byte, error) {
	return one(tx, itself[[]byte], `SELECT content FROM attachments WHERE exam_id = $1 AND student_id = $2 AND id = $3`, examID, studentID, id)
}

// SaveScan replaces an answer's scan with one that has the same pictures and text.
func (tx *Tx) SaveScan(examID string, cell Cell, scan picture.Scan) error {
	return tx.exec(`UPDATE answers SET scan = $4 WHERE exam_id = $1 AND student_id = $2 AND question_id = $3`, examID, cell.StudentID, cell.QuestionID, storedScan{&scan})
}

// HasPictures reports whether any student of an exam has one.
func (tx *Tx) HasPictures(examID string) (bool, error) {
	return one(tx, itself[bool], `SELECT EXISTS (SELECT 1 FROM attachments WHERE exam_id = $1)`, examID)
}

// movePictures is for [Tx.MoveStudent]. Any that the heir has too goes with the former student.
const movePictures = `UPDATE attachments SET student_id = $3 WHERE exam_id = $1 AND student_id = $2
	AND id NOT IN (SELECT id FROM attachments WHERE exam_id = $1 AND student_id = $3)`

// deletePicturesOf deletes the pictures that an undone import brought, since they may be someone else's.
// It spares those that an answer has, or would have again if another import were undone.
func (tx *Tx) deletePicturesOf(examID string, received int64) error {
	const namesIt = ` AND a.student_id = p.student_id AND a.scan LIKE '%' || p.id || '%')`
	deleted, err := tx.changes(`DELETE FROM attachments AS p WHERE exam_id = $1 AND received = $2
		AND NOT EXISTS (SELECT 1 FROM answers a WHERE a.exam_id = $1`+namesIt+`
		AND NOT EXISTS (SELECT 1 FROM replaced_answers a WHERE `+ofExamsJobs+namesIt, examID, received)
	if deleted {
		err = tx.Erasing()
	}
	return err
}

// Scanned is an answer that has pictures.
type Scanned struct {
	Cell
	Scan   picture.Scan
	Marked bool
}

// Scans lists an exam's answers that have pictures, by student and question.
func (tx *Tx) Scans(examID string) ([]Scanned, error) {
	return all(tx, func(s *Scanned) []any { return []any{&s.StudentID, &s.QuestionID, storedScan{&s.Scan}, &s.Marked} },
		`SELECT student_id, question_id, scan, mark IS NOT NULL FROM answers WHERE exam_id = $1 AND scan <> '' ORDER BY student_id, question_id`, examID)
}
