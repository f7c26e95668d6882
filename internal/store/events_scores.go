package store

import (
	"cmp"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
)

// scoresPerEvent keeps a bulk import's events few, and each near the 20 kB that Standard Webhooks advises.
const scoresPerEvent = 100

// EventCell names an answer in an event.
type EventCell struct {
	Cell
	ExternalID string `json:"external_id,omitempty"`
}

// EventScore is what an event says of one answer.
type EventScore struct {
	EventCell
	Score        *float64    `json:"score" doc:"Null if the answer is unscored or absent."`
	Status       exam.Status `json:"status" enum:"auto,teacher,blank,unscored,absent"`
	NeedsReview  bool        `json:"needs_review"`
	MachineScore *float64    `json:"machine_score"`
	Revision     int64       `json:"revision"`
	Version      int64       `json:"version"`
	Reason       Reason      `json:"reason" doc:"Why the text or the score last changed."`
	By           string      `json:"by"`
}

// Standing returns the score that counts, which is the teacher's if there is one.
func (a Answer) Standing() (*float64, exam.Status) {
	if a.Mark != nil {
		return a.Mark, exam.Teacher
	}
	return a.Machine, a.Status
}

func (a Answer) eventScore() EventScore {
	score, status := a.Standing()
	return EventScore{EventCell{a.Cell, a.ExternalID}, score, status, a.ToReview(), a.Machine, a.Revision, a.Version, a.Reason, a.By}
}

func (s EventScore) equal(other EventScore) bool {
	same := SameScore(s.Score, other.Score) && SameScore(s.MachineScore, other.MachineScore)
	s.Score, s.MachineScore = other.Score, other.MachineScore
	return same && s == other
}

// SameScore compares scores that may be missing.
func SameScore(a, b *float64) bool { return a == b || a != nil && b != nil && *a == *b }

// emitChanges leaves out the changes that a reader could not see.
func (tx *Tx) emitChanges(examID string, changes []Change) error {
	scores := make([]EventScore, 0, len(changes))
	for _, c := range changes {
		if score := c.New.eventScore(); c.Old == nil || !score.equal(c.Old.eventScore()) {
			scores = append(scores, score)
		}
	}
	if len(scores) == 0 {
		return nil
	}
	emit, err := tx.emitter("", examID, ScoresChanged)
	for chunk := range slices.Chunk(scores, scoresPerEvent) {
		err = cmp.Or(err, emit(EventData{Scores: chunk}))
	}
	return err
}

// updateScores runs an UPDATE of answers, without an alias, whose first argument is the exam's id, and emits every row
// that it touches. A statement that changes a score and does not go through [Tx.SaveAnswers] must go through this.
func (tx *Tx) updateScores(update, examID string, args ...any) error {
	emit, err := tx.emitter("", examID, ScoresChanged)
	if err != nil {
		return err
	}
	fields := func(a *Answer) []any {
		return []any{&a.StudentID, &a.QuestionID, &a.ExternalID, &a.Status, &a.Machine, &a.Flagged, &a.Mark, &a.Recheck, &a.Revision, &a.Version, &a.Reason, &a.By}
	}
	return inBatches(tx, fields, scoresPerEvent, func(answers []Answer) error { return emit(EventData{Scores: lists.Map(answers, Answer.eventScore)}) },
		update+` RETURNING answers.student_id, answers.question_id, external_id, answers.status, answers.machine, answers.flagged,
		mark, recheck, revision, version, reason, changed_by`, append([]any{examID}, args...)...)
}

// removeAnswers deletes those of an exam's answers that meet a condition, whose arguments start at $2, and emits them.
func (tx *Tx) removeAnswers(examID, condition string, args ...any) error {
	emit, err := tx.emitter("", examID, ScoresRemoved)
	if err != nil {
		return err
	}
	fields := func(c *EventCell) []any { return []any{&c.StudentID, &c.QuestionID, &c.ExternalID} }
	return inBatches(tx, fields, scoresPerEvent, func(cells []EventCell) error { return emit(EventData{Removed: cells}) },
		`DELETE FROM answers WHERE exam_id = $1 AND `+condition+` RETURNING student_id, question_id, external_id`, append([]any{examID}, args...)...)
}
