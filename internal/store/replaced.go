package store

import (
	"slices"

	"zhubi/internal/picture"
)

// Replaced is what an import changed of an answer that was there before it.
type Replaced struct {
	Cell
	// Text, Scan and Absent are kept only if the import rewrote them.
	Rewritten bool
	Text      string
	Scan      picture.Scan
	Absent    bool
	Mark      *float64
	MarkDetail
	Recheck           bool
	Received, Marking int64
}

const replacedColumns = `student_id, question_id, rewritten, answer, scan, absent, mark, recheck, received, marking, ` + detailColumns

// AddReplaced records what an import's changes replaced.
func (tx *Tx) AddReplaced(jobID string, changes []Change) error {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return c.Old == nil })
	return insert(tx, `INSERT INTO replaced_answers (job_id, `+replacedColumns+`) VALUES (?)`, changes, func(c Change) []any {
		rewritten, text := c.Old.Text != c.New.Text || c.Old.Absent != c.New.Absent || !c.Old.Scan.SamePictures(c.New.Scan), []byte{}
		if rewritten {
			text = append(text, c.Old.Text...)
		}
		return c.Old.valuesAfter(jobID, c.Old.StudentID, c.Old.QuestionID, rewritten, text, storedScan{&c.Old.Scan}, c.Old.Absent, c.Old.Mark, c.Old.Recheck, c.Old.Received, c.Old.Marking)
	})
}

// Replaced lists what AddReplaced recorded: all of it, or only the answers that were rewritten.
func (tx *Tx) Replaced(jobID string, onlyRewritten bool) ([]Replaced, error) {
	return all(tx, func(r *Replaced) []any {
		return r.scanAfter(&r.StudentID, &r.QuestionID, &r.Rewritten, &r.Text, storedScan{&r.Scan}, &r.Absent, &r.Mark, &r.Recheck, &r.Received, &r.Marking)
	}, `SELECT `+replacedColumns+` FROM replaced_answers WHERE job_id = $1 AND (rewritten OR NOT $2)`, jobID, onlyRewritten)
}

// AddMoves records how an import changed students who were there before it.
func (tx *Tx) AddMoves(jobID string, moves []Move) error {
	return insert(tx, `INSERT INTO replaced_students (job_id, id, name, class, earlier_id, earlier_name, earlier_class) VALUES (?)`, moves,
		func(m Move) []any {
			return []any{jobID, m.To.ID, m.To.Name, m.To.Class, m.From.ID, m.From.Name, m.From.Class}
		})
}

// MovesBack reverses those of an import's moves whose students have not changed since, and whose ids are still free.
func (tx *Tx) MovesBack(examID, jobID string) ([]Move, error) {
	return all(tx, func(m *Move) []any {
		return []any{&m.From.ID, &m.From.Name, &m.From.Class, &m.To.ID, &m.To.Name, &m.To.Class}
	}, `SELECT id, name, class, earlier_id, earlier_name, earlier_class FROM replaced_students r WHERE job_id = $2
		AND (SELECT 1 FROM students s WHERE s.exam_id = $1 AND s.id = r.id AND s.name = r.name AND s.class = r.class) IS NOT NULL
		AND (earlier_id = id OR (SELECT 1 FROM students s WHERE s.exam_id = $1 AND s.id = r.earlier_id) IS NULL)`, examID, jobID)
}

const receivedAt = ` FROM answers WHERE exam_id = $1 AND received = $2`

// CountReceived counts the answers that arrived at one time, and those of them that a teacher has marked since.
func (tx *Tx) CountReceived(examID string, received int64) (answers, markedSince int, err error) {
	_, err = one(tx, func(*struct{}) []any { return []any{&answers, &markedSince} },
		`SELECT COUNT(*), COUNT(mark) FILTER (WHERE reason <> 'submitted')`+receivedAt, examID, received)
	return answers, markedSince, err
}

// DeleteImport deletes the answers that arrived with an import, the students who then have none, and all that was kept about it.
func (tx *Tx) DeleteImport(examID, jobID string, received int64) error {
	defer tx.joinWhole()()
	const ofThose = ` WHERE exam_id = $1 AND (student_id, question_id) IN (SELECT student_id, question_id` + receivedAt + `)`
	err := tx.execAll([]string{`DELETE FROM history` + ofThose, `DELETE FROM markings` + ofThose, `DELETE FROM ballots` + ofThose}, examID, received)
	if err == nil {
		err = tx.removeAnswers(examID, `received = $2`, received)
	}
	if err == nil {
		err = tx.exec(`DELETE FROM aliases WHERE exam_id = $1 AND job_id = $2`, examID, jobID)
	}
	if err == nil {
		err = tx.execAll([]string{`DELETE FROM replaced_answers WHERE job_id = $1`, `DELETE FROM replaced_students WHERE job_id = $1`}, jobID)
	}
	if err == nil {
		err = tx.deletePicturesOf(examID, received)
	}
	if err == nil {
		err = tx.deleteUnexpected(examID)
	}
	if err == nil {
		err = tx.pruneVerdicts(examID)
	}
	if err != nil {
		return err
	}
	return tx.recount(examID)
}
