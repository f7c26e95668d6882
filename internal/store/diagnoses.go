package store

import (
	"zhubi/internal/exam"
	"zhubi/internal/exam/analysis"
)

// Diagnosed is one student's analysis, ready to store.
type Diagnosed struct {
	student exam.Student
	body    []byte
}

// NewDiagnosed packs a student's analysis.
func NewDiagnosed(analysis analysis.StudentReport) (Diagnosed, error) {
	body, err := pack(analysis)
	return Diagnosed{analysis.Student, body}, err
}

// SetDiagnoses replaces every student's analysis.
func (tx *Tx) SetDiagnoses(examID string, students []Diagnosed) error {
	if err := tx.exec(`DELETE FROM diagnoses WHERE exam_id = $1`, examID); err != nil {
		return err
	}
	position := 0
	return insert(tx, `INSERT INTO diagnoses (exam_id, student_id, class, position, body) VALUES (?)`, students, func(d Diagnosed) []any {
		position++
		return []any{examID, d.student.ID, d.student.Class, position, d.body}
	})
}

// Diagnoses lists students' analyses in order. An empty studentID or a nil class chooses all.
func (tx *Tx) Diagnoses(examID, studentID string, class *string, w Window) ([]analysis.StudentReport, error) {
	var where conditions
	where.add("exam_id = ?", examID)
	if where.equal("student_id", studentID); studentID == "" {
		where.add("position <> 0")
	}
	if class != nil {
		where.add("class = ?", *class)
	}
	return all(tx, func(a *analysis.StudentReport) []any { return []any{packed{a}} }, `SELECT body FROM diagnoses`+where.sql()+` ORDER BY position`+w.sql(), where.args...)
}
