package store

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"zhubi/internal/exam"
)

// Student is someone who has answered or is on the roster.
type Student struct {
	ID         string `json:"student_id"`
	Name       string `json:"name"`
	Class      string `json:"class"`
	ExternalID string `json:"external_id,omitempty"`
	OnRoster   bool   `json:"on_roster"`
	Absent     bool   `json:"absent" doc:"The student sat none of the questions."`
	// Position orders students as the roster does, and the others as they arrived.
	Position int64 `json:"-"`
}

// Student returns who the student is.
func (s Student) Student() exam.Student { return exam.Student{ID: s.ID, Name: s.Name, Class: s.Class} }

const (
	satNothing   = `(SELECT 1 FROM answers a WHERE a.exam_id = s.exam_id AND a.student_id = s.id AND (a.status <> 'absent' OR a.mark IS NOT NULL) LIMIT 1) IS NULL`
	hasAnswers   = `(SELECT 1 FROM answers a WHERE a.exam_id = s.exam_id AND a.student_id = s.id LIMIT 1) IS NOT NULL`
	studentQuery = `SELECT id, name, class, on_roster, ` + satNothing + `, position, external_id FROM students s`
	// positionsPerTick leaves room for the students of one write.
	positionsPerTick = 1 << 20
	insertStudents   = `INSERT INTO students (exam_id, id, name, class, position, on_roster) VALUES (?) ON CONFLICT (exam_id, id) DO UPDATE SET
		name = COALESCE(NULLIF(excluded.name, ''), students.name), class = COALESCE(NULLIF(excluded.class, ''), students.class)`
)

// SaveStudents adds students, who must be distinct, and updates any name or class that is given.
func (tx *Tx) SaveStudents(e Exam, students []exam.Student) error {
	position := e.Clock * positionsPerTick
	return insert(tx, insertStudents+` WHERE excluded.name NOT IN ('', students.name) OR excluded.class NOT IN ('', students.class)`, students,
		func(s exam.Student) []any { position++; return []any{e.ID, s.ID, s.Name, s.Class, position, false} })
}

// SetRoster replaces the roster. Students who have answers stay in the exam.
func (tx *Tx) SetRoster(e Exam, students []exam.Student) error {
	err := tx.execAll([]string{
		`DELETE FROM students AS s WHERE exam_id = $1 AND NOT ` + hasAnswers,
		`UPDATE students SET on_roster = FALSE WHERE exam_id = $1`,
	}, e.ID)
	if err != nil {
		return err
	}
	// Each roster comes before all earlier positions.
	position := -e.Clock * positionsPerTick
	err = insert(tx, insertStudents+`, on_roster = TRUE, position = excluded.position`, students,
		func(s exam.Student) []any { position++; return []any{e.ID, s.ID, s.Name, s.Class, position, true} })
	if err != nil {
		return err
	}
	// Undoing an earlier import must not change those whom the roster has confirmed.
	return tx.exec(`DELETE FROM replaced_students AS r WHERE `+ofExamsJobs+` AND (SELECT on_roster FROM students s WHERE s.exam_id = $1 AND s.id = r.id)`, e.ID)
}

// SetExternalIDs takes the external ids of stored students, by their ids.
func (tx *Tx) SetExternalIDs(examID string, external map[string]string) error {
	return insert(tx, `INSERT INTO students (exam_id, id, external_id, name, class, position, on_roster) VALUES (?)`+overwriting("exam_id, id", "external_id"),
		slices.Collect(maps.Keys(external)), func(id string) []any { return []any{examID, id, external[id], "", "", 0, false} })
}

// StudentFilter chooses among an exam's students. Zero fields choose all.
type StudentFilter struct {
	ID, ExternalID, Class string
	// Search is part of an id, a name or a class, whatever its spaces and the case of its Latin letters.
	Search string
	// Answered takes those who have any stored answer, even an absence.
	Absent, Answered, OnRoster bool
	// After is a Position.
	After *int64
}

// Students lists students by position.
func (tx *Tx) Students(examID string, f StudentFilter, limit int) ([]Student, error) {
	var where conditions
	where.add("exam_id = ?", examID)
	if where.equal("id", f.ID); f.ID == "" {
		where.add("position <> 0")
	}
	where.equal("class", f.Class)
	where.equal("external_id", f.ExternalID)
	if f.Absent {
		where.add(satNothing)
	}
	if f.OnRoster {
		where.add("on_roster")
	}
	if f.Answered {
		where.add(hasAnswers)
	}
	if f.Search != "" {
		where.add(`LOWER(REPLACE(REPLACE(id || '|' || name || '|' || class, ' ', ''), '　', '')) LIKE ? ESCAPE '!'`, containing(f.Search))
	}
	if f.After != nil {
		where.add("position > ?", *f.After)
	}
	return all(tx, (*Student).fields, studentQuery+where.sql()+` ORDER BY position`+Window{Limit: limit}.sql(), where.args...)
}

func (s *Student) fields() []any {
	return []any{&s.ID, &s.Name, &s.Class, &s.OnRoster, &s.Absent, &s.Position, &s.ExternalID}
}

// containing makes a pattern for LIKE. Both databases lower only ASCII.
func containing(text string) string {
	text = strings.Map(func(r rune) rune {
		if r <= unicode.MaxASCII {
			return unicode.ToLower(r)
		}
		return r
	}, strings.Join(strings.Fields(text), ""))
	return "%" + strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(text) + "%"
}

// StudentsAmong returns the students who have one of some ids, in no order.
func (tx *Tx) StudentsAmong(examID string, ids []string) ([]Student, error) {
	return allIn(tx, (*Student).fields, studentQuery+` WHERE exam_id = $1 AND id IN (?)`, ids, examID)
}

// AnswerCount counts one student's answers.
type AnswerCount struct {
	Answers int `json:"answers"`
	Marked  int `json:"marked"`
}

// CountAnswers leaves out absences.
func (tx *Tx) CountAnswers(examID string, studentIDs []string) (map[string]AnswerCount, error) {
	type row struct {
		id string
		AnswerCount
	}
	rows, err := allIn(tx, func(r *row) []any { return []any{&r.id, &r.Answers, &r.Marked} },
		`SELECT student_id, COUNT(*) FILTER (WHERE NOT absent), COUNT(mark) FROM answers WHERE exam_id = $1 AND student_id IN (?) GROUP BY student_id`, studentIDs, examID)
	counts := make(map[string]AnswerCount, len(rows))
	for _, r := range rows {
		counts[r.id] = r.AnswerCount
	}
	return counts, err
}

// deleteUnexpected deletes the students who are on no roster, have no answers, and are getting none from an import.
func (tx *Tx) deleteUnexpected(examID string) error {
	return tx.exec(`DELETE FROM students AS s WHERE exam_id = $1 AND NOT on_roster AND NOT `+hasAnswers+`
		AND NOT EXISTS (SELECT 1 FROM jobs WHERE exam_id = $1 AND kind = $2 AND state = 'running')`, examID, string(ImportJob))
}

// DeleteStudent deletes a student's rows, and the saved replies, uploads and jobs that may mention them.
func (tx *Tx) DeleteStudent(examID, studentID string) error {
	if err := cmp.Or(tx.noteDeleted(examID, studentID), tx.emitOpenJobsEnd(examID)); err != nil {
		return err
	}
	if err := tx.deleteFromCourse(examID, studentID); err != nil {
		return err
	}
	err := tx.erase([]string{
		`DELETE FROM answers WHERE exam_id = $1 AND student_id = $2`,
		`DELETE FROM history WHERE exam_id = $1 AND student_id = $2`,
		`DELETE FROM markings WHERE exam_id = $1 AND student_id = $2`,
		`DELETE FROM ballots WHERE exam_id = $1 AND student_id = $2`,
		`DELETE FROM aliases WHERE exam_id = $1 AND id = $2`,
		`DELETE FROM students WHERE exam_id = $1 AND id = $2`,
	}, examID, studentID)
	if err != nil {
		return err
	}
	err = tx.execAll([]string{
		`DELETE FROM replies WHERE exam_id = $1 AND body IS NOT NULL`,
		`DELETE FROM documents WHERE exam_id = $1 AND expires_at > 0`,
		`DELETE FROM jobs WHERE exam_id = $1`,
	}, examID)
	if err == nil {
		err = tx.pruneVerdicts(examID)
	}
	if err != nil {
		return err
	}
	return tx.recount(examID)
}
