package store

import "cmp"

// MarkingMode says how many marks an answer needs, and from whom.
type MarkingMode string

// The modes.
const (
	OnePerson        MarkingMode = "single"
	TwoPeople        MarkingMode = "double"
	PersonAndMachine MarkingMode = "machine"
)

// People is how many people mark each answer.
func (m MarkingMode) People() int {
	if m == TwoPeople {
		return 2
	}
	return 1
}

// Blind reports whether an answer gets two marks, each given without sight of the other.
func (m MarkingMode) Blind() bool { return m != OnePerson }

// Duty is what a colleague does on a question.
type Duty string

// The duties.
const (
	Marker  Duty = "marker"
	Arbiter Duty = "arbiter"
)

// FlaggedScope serves only the answers that need review.
const FlaggedScope = "flagged"

// Rules say how a question that is shared out is marked.
type Rules struct {
	Mode   MarkingMode `json:"mode,omitempty" enum:"single,double,machine" doc:"Each answer is marked by one person (the default), blind by two, or blind by one and the machine."`
	Scope  string      `json:"scope,omitempty" enum:"all,flagged" doc:"Every answer that is not blank (the default), or only those that need review."`
	Limit  *float64    `json:"limit,omitempty" doc:"Two marks that are further apart than this go to an arbiter. By default, a sixth of full marks, rounded up to the step."`
	Settle string      `json:"settle,omitempty" enum:"mean,mean_up,higher,person" doc:"The score of two marks within the limit: their mean (the default for two people), that rounded up to the step, the higher, or the person's (the default with the machine)."`
}

// Plan is a question's rules.
type Plan struct {
	ExamID, QuestionID string
	Rules
}

const planQuery = `SELECT exam_id, question_id, mode, scope, gap_limit, settle FROM marking_plans WHERE exam_id = $1`

func (p *Plan) fields() []any {
	return []any{&p.ExamID, &p.QuestionID, &p.Mode, &p.Scope, &p.Limit, &p.Settle}
}

// Plans lists an exam's plans, in no order.
func (tx *Tx) Plans(examID string) ([]Plan, error) { return all(tx, (*Plan).fields, planQuery, examID) }

// Plan reads one question's plan.
func (tx *Tx) Plan(examID, questionID string) (Plan, error) {
	return one(tx, (*Plan).fields, planQuery+` AND question_id = $2`, examID, questionID)
}

// BlindPlans lists the plans under which a user marks blind, in no order.
func (tx *Tx) BlindPlans(examID, userID string) ([]Plan, error) {
	return all(tx, (*Plan).fields, planQuery+` AND mode <> 'single' AND question_id IN
		(SELECT question_id FROM assignments WHERE exam_id = $1 AND user_id = $2 AND duty = 'marker')`, examID, userID)
}

// Assignment is one colleague's duty on one question.
type Assignment struct {
	User       User
	QuestionID string
	Duty       Duty
}

// Assignments lists an exam's assignments by the users' names.
func (tx *Tx) Assignments(examID string) ([]Assignment, error) {
	return all(tx, func(a *Assignment) []any { return append(a.User.fields(), &a.QuestionID, &a.Duty) },
		`SELECT `+userColumns+`, g.question_id, g.duty FROM assignments g JOIN users u ON u.id = g.user_id WHERE g.exam_id = $1 ORDER BY u.folded_name, g.duty DESC`, examID)
}

// Duties lists a user's own assignments in the exams that are not finalised, the newest exam first.
func (tx *Tx) Duties(userID string, w Window) ([]Seat, error) {
	return all(tx, func(s *Seat) []any { return []any{&s.ExamID, &s.QuestionID, &s.Duty} },
		`SELECT g.exam_id, g.question_id, g.duty FROM assignments g JOIN exams e ON e.id = g.exam_id WHERE g.user_id = $1 AND e.finalised_at = 0
		ORDER BY e.created_at DESC, e.id, LENGTH(g.question_id), g.question_id, g.duty DESC`+w.sql(), userID)
}

// HasDuty reports whether a user has a duty on a question.
func (tx *Tx) HasDuty(examID, questionID, userID string, duty Duty) (bool, error) {
	return one(tx, itself[bool], `SELECT COUNT(*) > 0 FROM assignments WHERE exam_id = $1 AND question_id = $2 AND user_id = $3 AND duty = $4`,
		examID, questionID, userID, string(duty))
}

// Colleagues lists a school's users who can sign in, by name.
func (tx *Tx) Colleagues(schoolID string) ([]User, error) {
	return all(tx, (*User).fields, `SELECT `+userColumns+` FROM users u WHERE school_id = $1 AND NOT disabled AND password_hash <> '' ORDER BY folded_name`, schoolID)
}

const ofQuestion = ` WHERE exam_id = $1 AND question_id = $2`

// SavePlan adds or replaces a plan with its assignments. A hold ends with its holder's duty, or with the mode.
func (tx *Tx) SavePlan(p Plan, assignments []Assignment) error {
	const columns = `mode, scope, gap_limit, settle`
	return cmp.Or(
		tx.exec(`INSERT INTO marking_plans (exam_id, question_id, `+columns+`) VALUES `+placeholders(0, 6)+overwriting("exam_id, question_id", columns),
			p.ExamID, p.QuestionID, string(p.Mode), p.Scope, p.Limit, p.Settle),
		tx.exec(`DELETE FROM assignments`+ofQuestion, p.ExamID, p.QuestionID),
		insert(tx, `INSERT INTO assignments (user_id, exam_id, question_id, duty) VALUES (?)`, assignments,
			func(a Assignment) []any { return []any{a.User.ID, p.ExamID, p.QuestionID, string(a.Duty)} }),
		tx.exec(`DELETE FROM ballots`+ofQuestion+` AND version = 0 AND (mode <> $3 OR (user_id, duty) NOT IN (SELECT user_id, duty FROM assignments`+ofQuestion+`))`,
			p.ExamID, p.QuestionID, string(p.Mode)))
}

// PassDuties gives one user's duties in an exam to another, and lets go of what the first holds.
func (tx *Tx) PassDuties(examID, fromID, toID string) error {
	const ofFirst = ` WHERE exam_id = $1 AND user_id = $2`
	return cmp.Or(
		tx.exec(`INSERT INTO assignments (user_id, exam_id, question_id, duty) SELECT CAST($3 AS TEXT), exam_id, question_id, duty FROM assignments`+ofFirst+` ON CONFLICT DO NOTHING`, examID, fromID, toID),
		tx.execAll([]string{`DELETE FROM assignments` + ofFirst, `DELETE FROM ballots` + ofFirst + ` AND version = 0`}, examID, fromID))
}

// DeletePlan deletes a question's plan, assignments and holds. The marks that were given stay.
func (tx *Tx) DeletePlan(examID, questionID string) error {
	return tx.execAll([]string{`DELETE FROM ballots` + ofQuestion + ` AND version = 0`, `DELETE FROM marking_plans` + ofQuestion}, examID, questionID)
}
