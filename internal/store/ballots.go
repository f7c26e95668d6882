package store

import (
	"cmp"
	"time"
)

// BallotState says what has become of a ballot.
type BallotState string

// The states. No mark is deleted while its answer exists.
const (
	Held BallotState = "held"
	// Lost is a hold on an answer that no longer needs its holder. It is kept so that she can be told why.
	Lost  BallotState = "lost"
	Given BallotState = "given"
	// Revised and Withdrawn are the marker's own doing. SetAside is a later marker's, or a merge's.
	Revised   BallotState = "revised"
	Withdrawn BallotState = "withdrawn"
	SetAside  BallotState = "set_aside"
)

// Ballot is one marker's hold on one answer, or a mark that the marker gave it.
type Ballot struct {
	// Task names the near-identical answers that were served together, and Member numbers them.
	Task   string
	Member int
	// Version is the exam's clock when the mark was given, 0 for a hold, and -1 for a lost one.
	Version int64
	Cell
	UserID, Marker string
	Duty           Duty
	Mode           MarkingMode
	State          BallotState
	Score          float64
	// Text, which is [Answer.HandedIn], and MaxScore are what the mark was given for.
	Text     string
	MaxScore float64
	// Machine is the machine's score when the mark was first given, and so before it could learn that mark.
	Machine *float64
	// Settled is the [Answer.Marking] that the ballot went into, or 0.
	Settled int64
	// At is when the mark was given, or the hold last renewed.
	At time.Time
	MarkDetail
}

const (
	ballotKey     = `task, version, member`
	ballotColumns = `student_id, question_id, user_id, marker, duty, mode, state, score, max_score, machine, settled, touched_at, answer, ` + detailColumns
	ballotQuery   = `SELECT ` + ballotKey + `, ` + ballotColumns + ` FROM ballots`
	// standing holds of a ballot b that is a mark on its answer's present text.
	standing = `version > 0 AND state = 'given' AND answer = (SELECT ` + handedIn + ` FROM answers a WHERE ` + sameCell + `)`
)

func (b *Ballot) fields() []any {
	return b.scanAfter(&b.Task, &b.Version, &b.Member, &b.StudentID, &b.QuestionID, &b.UserID, &b.Marker, &b.Duty, &b.Mode, &b.State, &b.Score, &b.MaxScore,
		&b.Machine, &b.Settled, millis{&b.At}, &b.Text)
}

// SaveBallots adds or replaces distinct ballots.
func (tx *Tx) SaveBallots(examID string, ballots []Ballot) error {
	return insert(tx, `INSERT INTO ballots (exam_id, `+ballotKey+`, `+ballotColumns+`) VALUES (?)`+overwriting(ballotKey, ballotColumns), ballots, func(b Ballot) []any {
		return b.valuesAfter(examID, b.Task, b.Version, b.Member, b.StudentID, b.QuestionID, b.UserID, b.Marker, string(b.Duty), string(b.Mode), string(b.State), b.Score, b.MaxScore,
			b.Machine, b.Settled, b.At, []byte(b.Text))
	})
}

// Task lists the ballots of one of a user's tasks, the oldest first.
func (tx *Tx) Task(examID, userID, task string) ([]Ballot, error) {
	// The concatenation keeps the planner to the primary key.
	return all(tx, (*Ballot).fields, ballotQuery+` WHERE task = $1 AND exam_id || '' = $2 AND user_id = $3 ORDER BY version, member`, task, examID, userID)
}

// EndHold lets go of one task.
func (tx *Tx) EndHold(task string) error {
	return tx.exec(`DELETE FROM ballots WHERE task = $1 AND version <= 0`, task)
}

// MarkedTasks names the tasks that a user has marked on a question, the latest first.
func (tx *Tx) MarkedTasks(s Seat, w Window) ([]string, error) {
	return all(tx, itself[string], `SELECT task FROM ballots`+ofQuestion+` AND user_id = $3 AND duty = $4 AND version > 0 AND state = 'given'
		GROUP BY task ORDER BY MAX(version) DESC`+w.sql(), s.ExamID, s.QuestionID, s.UserID, string(s.Duty))
}

// CountGiven counts the answers on which the seat's marks stand.
func (tx *Tx) CountGiven(s Seat) (int, error) {
	return one(tx, itself[int], `SELECT COUNT(*) FROM ballots b`+ofQuestion+` AND user_id = $3 AND duty = $4 AND `+standing, s.ExamID, s.QuestionID, s.UserID, string(s.Duty))
}

// OwnPhrases lists the comments and the reasons that a user has given on a question, the commonest first.
func (tx *Tx) OwnPhrases(s Seat, limit int) (comments, grounds []Phrase, err error) {
	list := func(column string) ([]Phrase, error) {
		return all(tx, func(p *Phrase) []any { return []any{&p.Text, &p.Answers} }, `SELECT `+column+`, COUNT(*) FROM ballots`+ofQuestion+
			` AND user_id = $3 AND version > 0 AND state = 'given' AND `+column+` <> '' GROUP BY `+column+` ORDER BY COUNT(*) DESC, MAX(version) DESC, `+column+Window{Limit: limit}.sql(),
			s.ExamID, s.QuestionID, s.UserID)
	}
	if comments, err = list("comment"); err == nil {
		grounds, err = list("grounds")
	}
	return comments, grounds, err
}

// BallotsOn returns the holds and marks on some students' answers to a question, each answer's from the oldest.
func (tx *Tx) BallotsOn(examID, questionID string, studentIDs []string) (map[string][]Ballot, error) {
	ballots, err := allIn(tx, (*Ballot).fields, ballotQuery+ofQuestion+` AND student_id IN (?) ORDER BY version`, studentIDs, examID, questionID)
	byStudent := map[string][]Ballot{}
	for _, b := range ballots {
		byStudent[b.StudentID] = append(byStudent[b.StudentID], b)
	}
	return byStudent, err
}

// CommentedBallots returns the markers' marks that stand on some students' answers and have a comment, the oldest first.
func (tx *Tx) CommentedBallots(examID string, studentIDs []string) (map[Cell][]Ballot, error) {
	ballots, err := allIn(tx, (*Ballot).fields, ballotQuery+` b WHERE exam_id = $1 AND student_id IN (?) AND duty = 'marker' AND comment <> '' AND `+standing+` ORDER BY version`, studentIDs, examID)
	byCell := map[Cell][]Ballot{}
	for _, b := range ballots {
		byCell[b.Cell] = append(byCell[b.Cell], b)
	}
	return byCell, err
}

// Vote is the little of a ballot that markers' figures need.
type Vote struct {
	Task, StudentID, UserID, Name string
	Duty                          Duty
	Mode                          MarkingMode
	Score, MaxScore               float64
	Machine                       *float64
	At                            time.Time
}

// Votes lists the marks that stand on the present texts of a question's answers, by student.
func (tx *Tx) Votes(examID, questionID string) ([]Vote, error) {
	return all(tx, func(v *Vote) []any {
		return []any{&v.Task, &v.StudentID, &v.UserID, &v.Name, &v.Duty, &v.Mode, &v.Score, &v.MaxScore, &v.Machine, millis{&v.At}}
	}, `SELECT task, student_id, user_id, COALESCE((SELECT name FROM users WHERE id = b.user_id), marker), duty, mode, score, max_score, machine, touched_at FROM ballots b`+ofQuestion+`
		AND `+standing+` ORDER BY student_id, version`, examID, questionID)
}

// CountHalfMarked counts the answers that an import added or rewrote, and that markers have begun on but not settled.
func (tx *Tx) CountHalfMarked(examID, jobID string, received int64) (int, error) {
	return one(tx, itself[int], `SELECT COUNT(*) FROM answers a WHERE exam_id = $1 AND received = $2 AND mark IS NULL
		AND (SELECT 1 FROM ballots b WHERE `+sameCell+` AND b.state = 'given' AND b.answer = `+handedIn+` LIMIT 1) IS NOT NULL
		AND (SELECT 1 FROM replaced_answers r WHERE job_id = $3 AND r.student_id = a.student_id AND r.question_id = a.question_id AND NOT rewritten) IS NULL`,
		examID, received, jobID)
}

// displaceBallots keeps one answer from getting two sets of marks in a merge. The loser's count only if the winner has none.
func (tx *Tx) displaceBallots(examID string, loser, winner Answer) error {
	const ofLoser = ofQuestion + ` AND student_id = $3`
	return cmp.Or(
		tx.exec(`DELETE FROM ballots`+ofLoser+` AND version <= 0`, examID, loser.QuestionID, loser.StudentID),
		tx.exec(`UPDATE ballots AS lost SET state = 'set_aside'`+ofLoser+` AND state = 'given' AND ($5 OR
			EXISTS (SELECT 1 FROM ballots`+ofQuestion+` AND student_id = $4 AND state = 'given' AND answer = lost.answer))`,
			examID, loser.QuestionID, loser.StudentID, winner.StudentID, loser.Mark != nil || winner.Mark != nil))
}
