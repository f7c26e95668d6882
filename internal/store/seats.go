package store

import (
	"cmp"
	"fmt"
	"time"
)

// Round is a plan, with the full marks that its question has now.
type Round struct {
	Plan
	MaxScore float64
}

// Seat is one user's duty in a round.
type Seat struct {
	Round
	UserID string
	Duty   Duty
	// Lapsed is the time before which a hold that has not been renewed keeps an answer from nobody.
	Lapsed time.Time
}

// HoldTime is how long answers stay with a marker who has stopped working.
const HoldTime = 15 * time.Minute

// Seat returns a user's seat at one moment.
func (r Round) Seat(userID string, duty Duty, now time.Time) Seat {
	return Seat{r, userID, duty, now.Add(-HoldTime)}
}

// These conditions are on an answer a, and take a round's args or a seat's.
const (
	sameCell = `b.exam_id = a.exam_id AND b.student_id = a.student_id AND b.question_id = a.question_id`
	// counting is the FROM of the ballots that are about the answer as it is now.
	counting    = ` FROM ballots b WHERE ` + sameCell + ` AND b.answer = ` + handedIn + ` AND b.max_score = $3`
	markersGave = counting + ` AND b.state = 'given' AND b.duty = 'marker'`
	marksGiven  = `(SELECT COUNT(*)` + markersGave + `)`
	inRound     = ` FROM answers a WHERE a.exam_id = $1 AND a.question_id = $2 AND ` + byReviewIndex
	othersHold  = `(SELECT COUNT(*)` + counting + ` AND b.state = 'held' AND b.user_id <> $4 AND b.duty = $5 AND b.touched_at > $6)`
	gaveOne     = `((SELECT COUNT(*)` + markersGave + ` AND b.user_id = $4) > 0)`
	// impartialArbiter finds an arbiter who can sign in, and has not marked the answer.
	impartialArbiter = `EXISTS (SELECT 1 FROM assignments g JOIN users u ON u.id = g.user_id WHERE g.exam_id = $1 AND g.question_id = $2 AND g.duty = 'arbiter'
		AND NOT u.disabled AND (SELECT COUNT(*)` + markersGave + ` AND b.user_id = g.user_id) = 0)`
)

func (r Round) args(more ...any) []any {
	return append([]any{r.ExamID, r.QuestionID, r.MaxScore}, more...)
}

func (s Seat) args(more ...any) []any {
	return append(s.Round.args(s.UserID, string(s.Duty), s.Lapsed), more...)
}

// wanted holds of an unmarked answer that the round is for. One that has been begun stays so, whatever a regrade makes of it.
func (r Round) wanted() string {
	scope := `a.grp <> 'blank'`
	if r.Scope == FlaggedScope {
		scope = `(SELECT COUNT(*)` + counting + ` AND b.state IN ('held', 'given')) > 0`
	}
	return `a.mark IS NULL AND a.grp <> '` + AbsentGroup + `' AND (a.flagged OR a.recheck OR ` + scope + `)`
}

// owed holds of an answer that the seat's user could be asked to mark, were nobody else holding it.
func (s Seat) owed() string {
	switch {
	case s.Duty == Arbiter:
		return fmt.Sprintf(`a.mark IS NULL AND %s >= %d AND NOT (%s AND %s)`, marksGiven, s.Mode.People(), gaveOne, impartialArbiter)
	case s.Mode.Blind():
		return fmt.Sprintf(`%s AND %s < %d AND NOT %s`, s.wanted(), marksGiven, s.Mode.People(), gaveOne)
	}
	return s.wanted()
}

// free holds of an owed answer that has room for the seat's user beside those who hold it.
func (s Seat) free() string {
	if s.Duty == Marker && s.Mode == TwoPeople {
		return marksGiven + ` + ` + othersHold + ` < 2`
	}
	return othersHold + ` = 0`
}

func (s Seat) servable() string {
	return inRound + ` AND ` + s.owed() + ` AND ` + s.free() + ` AND (SELECT COUNT(*)` + counting + ` AND b.state = 'held' AND b.user_id = $4 AND b.duty = $5) = 0`
}

const seatsHolds = ofQuestion + ` AND user_id = $3 AND duty = $4 AND version = 0`

// RenewHolds ends the seat's holds on answers that have changed, been settled or gone to others, and renews the rest.
// The exam must be locked.
func (tx *Tx) RenewHolds(s Seat, now time.Time) error {
	return cmp.Or(
		tx.exec(`UPDATE ballots AS h SET version = -1, state = 'lost'`+ofQuestion+` AND user_id = $4 AND duty = $5 AND version = 0 AND (max_score <> $3 OR
			(SELECT 1 FROM answers a WHERE a.exam_id = $1 AND a.student_id = h.student_id AND a.question_id = $2 AND `+handedIn+` = h.answer AND `+s.owed()+` AND `+s.free()+`) IS NULL)`, s.args()...),
		tx.exec(`UPDATE ballots SET touched_at = $5`+seatsHolds, s.ExamID, s.QuestionID, s.UserID, string(s.Duty), now))
}

// EndHolds lets go of all that the seat holds.
func (tx *Tx) EndHolds(s Seat) error {
	return tx.exec(`DELETE FROM ballots`+seatsHolds, s.ExamID, s.QuestionID, s.UserID, string(s.Duty))
}

// HeldTasks names the tasks that the seat holds.
func (tx *Tx) HeldTasks(s Seat) ([]string, error) {
	return all(tx, itself[string], `SELECT DISTINCT task FROM ballots`+seatsHolds+` ORDER BY task`, s.ExamID, s.QuestionID, s.UserID, string(s.Duty))
}

// ServableGroups names groups with answers that the seat can be served, those that need review first. A blind marker
// gets them by their names, which are hashes, so that the order tells nothing of the machine's scores.
func (tx *Tx) ServableGroups(s Seat, limit int) ([]string, error) {
	order := `grp`
	if !s.Mode.Blind() {
		order = countToReview + ` = 0, MIN(confidence), COUNT(*) DESC, grp`
	}
	return all(tx, itself[string], `SELECT grp`+s.servable()+` GROUP BY grp ORDER BY `+order+Window{Limit: limit}.sql(), s.args()...)
}

// ServableAnswers lists those of a group's answers that the seat can be served.
func (tx *Tx) ServableAnswers(s Seat, group string) ([]Answer, error) {
	return all(tx, (*Answer).fields, answerSelect+s.servable()+` AND grp = $7 ORDER BY a.student_id || ''`, s.args(group)...)
}

// Left counts the answers that a seat has yet to mark.
type Left struct {
	Waiting  int `json:"waiting" doc:"Answers that are in hand, or can be taken now."`
	WithPeer int `json:"with_others" doc:"Answers that colleagues hold, which come back if they leave them."`
}

// Left counts what the seat has yet to mark.
func (tx *Tx) Left(s Seat) (Left, error) {
	return one(tx, func(l *Left) []any { return []any{&l.Waiting, &l.WithPeer} },
		`SELECT COUNT(*) FILTER (WHERE free), COUNT(*) FILTER (WHERE NOT free) FROM (SELECT `+s.free()+` AS free`+inRound+` AND `+s.owed()+`) owed`, s.args()...)
}

// Stage is how far an answer has come in a round.
type Stage string

// The stages. An answer that the round is not for has none.
const (
	Unstarted Stage = "unstarted"
	HalfDone  Stage = "half_done"
	Disputed  Stage = "disputed"
	Settled   Stage = "settled"
)

// stage gives an answer's stage, or an empty text. Taking a double-marked score away sends the answer to an arbiter.
func (r Round) stage() string {
	begun := `'unstarted'`
	if r.Mode.Blind() {
		begun = fmt.Sprintf(`CASE WHEN %s >= %d THEN 'disputed' ELSE 'half_done' END`, marksGiven, r.Mode.People())
	}
	return `CASE WHEN a.mark IS NOT NULL THEN 'settled' WHEN ` + marksGiven + ` > 0 THEN ` + begun + ` WHEN ` + r.wanted() + ` THEN 'unstarted' ELSE '' END`
}

// Stages counts a round's answers.
type Stages struct {
	Unstarted int `json:"unstarted"`
	HalfDone  int `json:"half_done" doc:"Answers with one of their two marks."`
	Disputed  int `json:"disputed" doc:"Answers that wait for an arbiter."`
	Settled   int `json:"settled"`
}

// Plus adds two counts.
func (s Stages) Plus(t Stages) Stages {
	return Stages{s.Unstarted + t.Unstarted, s.HalfDone + t.HalfDone, s.Disputed + t.Disputed, s.Settled + t.Settled}
}

// Begun counts the answers that have a marker's mark, but no settled one.
func (s Stages) Begun() int { return s.HalfDone + s.Disputed }

// Open counts the answers that are not settled.
func (s Stages) Open() int { return s.Unstarted + s.Begun() }

// Total is how many answers the round is for.
func (s Stages) Total() int { return s.Open() + s.Settled }

// Stages counts a round's answers.
func (tx *Tx) Stages(r Round) (Stages, error) {
	type row struct {
		stage Stage
		count int
	}
	rows, err := all(tx, func(r *row) []any { return []any{&r.stage, &r.count} }, `SELECT `+r.stage()+`, COUNT(*)`+inRound+` GROUP BY 1`, r.args()...)
	counts := map[Stage]int{}
	for _, r := range rows {
		counts[r.stage] = r.count
	}
	return Stages{counts[Unstarted], counts[HalfDone], counts[Disputed], counts[Settled]}, err
}

// StagedAnswer is an answer with its stage.
type StagedAnswer struct {
	Answer
	Stage Stage
}

// BallotedAnswers lists the answers on which markers have given marks, by student: those at one stage, or all.
func (tx *Tx) BallotedAnswers(r Round, stage Stage, after string, limit int) ([]StagedAnswer, error) {
	return all(tx, func(a *StagedAnswer) []any { return append(a.fields(), &a.Stage) },
		answerSelect+`, `+r.stage()+` FROM answers a WHERE a.exam_id = $1 AND a.question_id = $2 AND a.student_id > $4 AND $5 IN ('', `+r.stage()+`)
		AND (SELECT 1 FROM ballots b WHERE `+sameCell+` AND b.version > 0 LIMIT 1) IS NOT NULL ORDER BY a.student_id`+Window{Limit: limit}.sql(), r.args(after, string(stage))...)
}

// GroupsInHand names the groups with an unmarked answer that markers hold or have begun on.
func (tx *Tx) GroupsInHand(r Round, lapsed time.Time) ([]string, error) {
	return all(tx, itself[string], `SELECT DISTINCT grp`+inRound+` AND a.mark IS NULL
		AND (SELECT COUNT(*)`+counting+` AND (b.state = 'given' AND b.mode <> 'single' OR b.state = 'held' AND b.touched_at > $4)) > 0`, r.args(lapsed)...)
}

// Unsettled lists the unmarked answers that have marks from a round's markers.
func (tx *Tx) Unsettled(r Round) ([]Answer, error) {
	return all(tx, (*Answer).fields, answerSelect+inRound+` AND a.mark IS NULL AND `+marksGiven+` > 0`, r.args()...)
}

// Holding counts the answers that each user holds in one duty, by the users' ids.
func (tx *Tx) Holding(p Plan, duty Duty, lapsed time.Time) (map[string]int, error) {
	type row struct {
		user  string
		count int
	}
	rows, err := all(tx, func(r *row) []any { return []any{&r.user, &r.count} },
		`SELECT user_id, COUNT(*) FROM ballots`+ofQuestion+` AND version = 0 AND duty = $3 AND touched_at > $4 GROUP BY user_id`, p.ExamID, p.QuestionID, string(duty), lapsed)
	held := map[string]int{}
	for _, r := range rows {
		held[r.user] = r.count
	}
	return held, err
}
