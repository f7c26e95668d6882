package store

import "time"

// AppealState says whether an appeal has been answered, and how.
type AppealState string

// The states.
const (
	AppealOpen    AppealState = "open"
	AppealChanged AppealState = "changed"
	AppealKept    AppealState = "kept"
)

// Appeal is a student's request to look at one score again.
type Appeal struct {
	ID string `json:"id"`
	Cell
	// Name and Class are only read.
	Name        string      `json:"name,omitempty"`
	Class       string      `json:"class,omitempty"`
	State       AppealState `json:"state" enum:"open,changed,kept" doc:"Once it is answered, whether the score is another than the one appealed."`
	Reason      string      `json:"reason"`
	OpenedAt    time.Time   `json:"opened_at"`
	ScoreBefore *float64    `json:"score_before" doc:"The score that was appealed. Null for an absence."`
	ScoreAfter  *float64    `json:"score_after" doc:"The score once the appeal was answered."`
	Reply       string      `json:"reply,omitempty"`
	DecidedAt   time.Time   `json:"decided_at,omitzero" required:"false"`
	DecidedBy   string      `json:"decided_by,omitempty"`
}

const appealColumns = `student_id, question_id, state, reason, opened_at, score_before, score_after, reply, decided_at, decided_by`

// SaveAppeal adds an appeal or its answer, and tells the feed.
func (tx *Tx) SaveAppeal(examID string, a Appeal) error {
	err := tx.exec(`INSERT INTO appeals (id, exam_id, `+appealColumns+`) VALUES `+placeholders(0, 12)+overwriting("id", appealColumns),
		a.ID, examID, a.StudentID, a.QuestionID, string(a.State), a.Reason, a.OpenedAt, a.ScoreBefore, a.ScoreAfter, a.Reply, a.DecidedAt, a.DecidedBy)
	if err != nil {
		return err
	}
	kind := AppealDecided
	if a.State == AppealOpen {
		kind = AppealOpened
	}
	return tx.Emit(examID, kind, EventData{StudentID: a.StudentID, QuestionID: a.QuestionID, Appeal: &EventAppeal{ID: a.ID, State: string(a.State)}})
}

// AppealFilter chooses among an exam's appeals. Zero fields choose all.
type AppealFilter struct {
	ID, StudentID, QuestionID string
	State                     AppealState
	Decided                   bool
}

// Appeals lists appeals, the oldest first.
func (tx *Tx) Appeals(examID string, f AppealFilter, w Window) ([]Appeal, error) {
	var where conditions
	where.add("exam_id = ?", examID)
	where.equal("id", f.ID)
	where.equal("student_id", f.StudentID)
	where.equal("question_id", f.QuestionID)
	where.equal("state", string(f.State))
	if f.Decided {
		where.add("state <> ?", string(AppealOpen))
	}
	return all(tx, func(a *Appeal) []any {
		return []any{&a.ID, &a.Name, &a.Class, &a.StudentID, &a.QuestionID, &a.State, &a.Reason, millis{&a.OpenedAt}, &a.ScoreBefore, &a.ScoreAfter, &a.Reply, millis{&a.DecidedAt}, &a.DecidedBy}
	}, `SELECT id, `+nameAndClass+`, `+appealColumns+` FROM appeals a`+where.sql()+` ORDER BY opened_at, id`+w.sql(), where.args...)
}

// AppealCount counts an exam's appeals.
type AppealCount struct {
	Open    int `json:"open"`
	Decided int `json:"decided"`
}

// CountAppeals counts an exam's appeals.
func (tx *Tx) CountAppeals(examID string) (AppealCount, error) {
	return one(tx, func(c *AppealCount) []any { return []any{&c.Open, &c.Decided} },
		`SELECT COUNT(*) FILTER (WHERE state = $2), COUNT(*) FILTER (WHERE state <> $2) FROM appeals WHERE exam_id = $1`, examID, string(AppealOpen))
}
