package store

import (
	"crypto/sha256"
	"encoding/hex"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
)

// Alias is another description under which a student has come.
type Alias struct {
	StudentID string
	exam.Student
}

const aliasQuery = `SELECT student_id, id, name, class FROM aliases WHERE exam_id = $1`

func (a *Alias) fields() []any { return []any{&a.StudentID, &a.ID, &a.Name, &a.Class} }

// AddAliases stores aliases, with the import that brought them if there was one.
func (tx *Tx) AddAliases(examID, jobID string, aliases []Alias) error {
	return insert(tx, `INSERT INTO aliases (exam_id, job_id, student_id, id, name, class) VALUES (?)`, aliases,
		func(a Alias) []any { return []any{examID, jobID, a.StudentID, a.ID, a.Name, a.Class} })
}

// Aliases lists all of an exam's aliases.
func (tx *Tx) Aliases(examID string) ([]Alias, error) {
	return all(tx, (*Alias).fields, aliasQuery, examID)
}

// AliasesAmong lists the aliases that have one of some ids.
func (tx *Tx) AliasesAmong(examID string, ids []string) ([]Alias, error) {
	return allIn(tx, (*Alias).fields, aliasQuery+` AND id IN (?)`, ids, examID)
}

func digestOf(examID, studentID string) string {
	sum := sha256.Sum256([]byte(examID + "\x00" + studentID))
	return hex.EncodeToString(sum[:16])
}

// noteDeleted keeps a digest of each id that a student has had.
func (tx *Tx) noteDeleted(examID, studentID string) error {
	ids, err := all(tx, itself[string], `SELECT id FROM aliases WHERE exam_id = $1 AND student_id = $2 UNION SELECT CAST($2 AS TEXT)`, examID, studentID)
	if err != nil {
		return err
	}
	return insert(tx, `INSERT INTO deleted_students (exam_id, digest) VALUES (?) ON CONFLICT DO NOTHING`, ids,
		func(id string) []any { return []any{examID, digestOf(examID, id)} })
}

// Deleted returns a test of whether a deleted student had an id. Someone else may have it now.
func (tx *Tx) Deleted(examID string) (func(studentID string) bool, error) {
	digests, err := all(tx, itself[string], `SELECT digest FROM deleted_students WHERE exam_id = $1`, examID)
	deleted := lists.Set(digests)
	return func(studentID string) bool { return len(deleted) > 0 && deleted[digestOf(examID, studentID)] }, err
}
