package store

import (
	"strings"

	"zhubi/internal/exam"
)

// Proposal is what a regrade would make of an answer.
type Proposal struct {
	Cell
	Grading
	// Rescaled is set for a mark by point that would come to another score.
	Rescaled *float64
}

const (
	gradingColumns     = `grp, status, machine, flagged, confidence, result`
	proposed           = ` p.job_id = $2 AND a.exam_id = $1 AND a.student_id = p.student_id AND a.question_id = p.question_id`
	machineChanges     = `a.mark IS NULL AND (a.status <> p.status OR a.machine IS DISTINCT FROM p.machine)`
	scoreChanges       = ` AND (p.rescaled IS NOT NULL OR ` + machineChanges + `)`
	oldScore, newScore = `COALESCE(a.mark, a.machine)`, `COALESCE(p.rescaled, p.machine)`
)

// joinWhole keeps PostgreSQL, which takes new rows to be few, from joining them in quadratic time, until done is called.
// A failure here fails the rest of the transaction too.
func (tx *Tx) joinWhole() (done func()) {
	if !tx.postgres {
		return func() {}
	}
	_ = tx.exec(`SET LOCAL enable_nestloop = off`)
	return func() { _ = tx.exec(`SET LOCAL enable_nestloop = on`) }
}

// SaveProposals adds or replaces proposals.
func (tx *Tx) SaveProposals(jobID string, proposals []Proposal) error {
	return insert(tx, `INSERT INTO proposals (job_id, student_id, question_id, rescaled, `+gradingColumns+`) VALUES (?)`+
		overwriting("job_id, student_id, question_id", "rescaled, "+gradingColumns), proposals, func(p Proposal) []any {
		return []any{jobID, p.StudentID, p.QuestionID, p.Rescaled, p.Group, string(p.Status), p.Machine, p.Flagged, p.Confidence, p.Result}
	})
}

// ScoreChange is a score before and after a regrade. Either is null where the answer has no score.
type ScoreChange struct {
	Cell
	Name      string      `json:"name,omitempty"`
	Class     string      `json:"class,omitempty"`
	Answer    string      `json:"answer"`
	Old       *float64    `json:"old_score"`
	New       *float64    `json:"new_score"`
	OldStatus exam.Status `json:"old_status"`
	NewStatus exam.Status `json:"new_status"`
}

// ScoreChanges lists the scores that a regrade would change, by student's id and then question's id.
func (tx *Tx) ScoreChanges(examID, jobID string, after Cell, limit int) ([]ScoreChange, error) {
	defer tx.joinWhole()()
	return all(tx, func(c *ScoreChange) []any {
		return []any{&c.StudentID, &c.QuestionID, &c.Name, &c.Class, &c.Answer, &c.Old, &c.New, &c.OldStatus, &c.NewStatus}
	}, `SELECT a.student_id, a.question_id, `+nameAndClass+`, a.answer, `+oldScore+`, `+newScore+`,
		CASE WHEN a.mark IS NULL THEN a.status ELSE 'teacher' END, CASE WHEN a.mark IS NULL THEN p.status ELSE 'teacher' END
		FROM proposals p CROSS JOIN answers a WHERE`+proposed+scoreChanges+`
		AND (p.student_id, p.question_id) > ($3, $4) ORDER BY p.student_id, p.question_id`+Window{Limit: limit}.sql(),
		examID, jobID, after.StudentID, after.QuestionID)
}

// ChangeCounts sums up a regrade.
type ChangeCounts struct {
	Changed  int `json:"changed" doc:"Scores that change. Of teachers' marks, only those given by point do, when their points' marks have changed."`
	Raised   int `json:"raised"`
	Lowered  int `json:"lowered"`
	Students int `json:"students"`
	Rescaled int `json:"rescaled" doc:"The marks by point among those that change."`
}

// CountChanges sums up [Tx.ScoreChanges].
func (tx *Tx) CountChanges(examID, jobID string) (ChangeCounts, error) {
	defer tx.joinWhole()()
	return one(tx, func(c *ChangeCounts) []any { return []any{&c.Changed, &c.Raised, &c.Lowered, &c.Students, &c.Rescaled} },
		`SELECT COUNT(*), COUNT(*) FILTER (WHERE `+newScore+` > `+oldScore+`), COUNT(*) FILTER (WHERE `+newScore+` < `+oldScore+`),
		COUNT(DISTINCT a.student_id), COUNT(p.rescaled)
		FROM proposals p CROSS JOIN answers a WHERE`+proposed+scoreChanges, examID, jobID)
}

// ApplyProposals puts a regrade's results in place, and moves each automatic score that changes into the history.
func (tx *Tx) ApplyProposals(e Exam, jobID string, cause Cause) error {
	defer tx.joinWhole()()
	err := tx.exec(`INSERT INTO history (exam_id, student_id, question_id, replaced, `+historyColumns+`)
		SELECT a.exam_id, a.student_id, a.question_id, CAST($3 AS BIGINT), a.status, a.machine, mark, revision, changed_at, changed_by, reason, note, absent, answer, scan, `+detailColumns+`
		FROM proposals p CROSS JOIN answers a WHERE`+proposed+` AND `+machineChanges, e.ID, jobID, e.Clock)
	if err != nil {
		return err
	}
	err = tx.exec(`UPDATE answers AS a SET changed_at = $3, changed_by = $4, reason = $5, note = $6 FROM proposals p WHERE`+proposed+` AND `+machineChanges,
		e.ID, jobID, cause.At, cause.By, cause.Reason, cause.Note)
	if err != nil {
		return err
	}
	err = tx.updateScores(`UPDATE answers SET grp = p.grp, status = p.status, machine = p.machine, flagged = p.flagged, confidence = p.confidence, result = p.result
		FROM proposals p WHERE`+strings.ReplaceAll(proposed, " a.", " answers."), e.ID, jobID)
	if err != nil {
		return err
	}
	return tx.recount(e.ID)
}

// DeleteProposals is for a job that goes on after it has applied some.
func (tx *Tx) DeleteProposals(jobID string) error {
	return tx.exec(`DELETE FROM proposals WHERE job_id = $1`, jobID)
}

// CountChanged counts an exam's answers whose version is above since.
func (tx *Tx) CountChanged(examID string, since int64) (int, error) {
	return one(tx, itself[int], `SELECT COUNT(*) FROM answers WHERE exam_id = $1 AND version > $2`, examID, since)
}
