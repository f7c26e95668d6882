package store

import (
	"maps"
	"slices"
	"time"
)

// EventType says what happened.
type EventType string

// The types. A job's are "job." and its new state.
const (
	ScoresChanged  EventType = "scores.changed"
	ScoresRemoved  EventType = "scores.removed"
	StudentMoved   EventType = "student.moved"
	StudentDeleted EventType = "student.deleted"
	AppealOpened   EventType = "appeal.opened"
	AppealDecided  EventType = "appeal.decided"
	QuizFinished   EventType = "quiz.finished"
	QuizMarked     EventType = "quiz.marked"
	QuizDeleted    EventType = "quiz.deleted"
	ExamCreated    EventType = "exam.created"
	ExamUpdated    EventType = "exam.updated"
	ExamFinalised  EventType = "exam.finalised"
	ExamReopened   EventType = "exam.reopened"
	ExamPublished  EventType = "exam.published"
	ExamWithdrawn  EventType = "exam.withdrawn"
	ExamShared     EventType = "exam.shared"
	ExamUnshared   EventType = "exam.unshared"
	ExamDeleted    EventType = "exam.deleted"
)

func jobEvent(state JobState) EventType { return "job." + EventType(state) }

// EventTypes lists every type.
func EventTypes() []EventType {
	return []EventType{
		ScoresChanged, ScoresRemoved, StudentMoved, StudentDeleted, AppealOpened, AppealDecided, QuizFinished, QuizMarked, QuizDeleted,
		ExamCreated, ExamUpdated, ExamFinalised, ExamReopened, ExamPublished, ExamWithdrawn, ExamShared, ExamUnshared, ExamDeleted,
		jobEvent(Running), jobEvent(Ready), jobEvent(Done), jobEvent(Failed), jobEvent(Cancelled),
	}
}

// EventData has the fields that an event's type needs. It never holds a student's name or words.
type EventData struct {
	Scores  []EventScore `json:"scores,omitempty" doc:"The scores as they now stand."`
	Removed []EventCell  `json:"removed,omitempty" doc:"The answers that are no longer stored."`
	// StudentID makes the whole event go when that student is deleted.
	StudentID       string       `json:"student_id,omitempty"`
	FormerStudentID string       `json:"former_student_id,omitempty"`
	StudentDigest   string       `json:"student_digest,omitempty" doc:"The first 32 hex digits of the SHA-256 of the exam's id, a zero byte and the student's id."`
	QuestionID      string       `json:"question_id,omitempty"`
	QuizID          string       `json:"quiz_id,omitempty"`
	Appeal          *EventAppeal `json:"appeal,omitempty"`
	Job             *EventJob    `json:"job,omitempty"`
	Title           string       `json:"title,omitempty"`
	Owner           string       `json:"owner,omitempty"`
	Publication     *Publication `json:"publication,omitempty"`
	By              string       `json:"by,omitempty"`
}

// EventAppeal names an appeal.
type EventAppeal struct {
	ID    string `json:"id,omitempty"`
	State string `json:"state"`
}

// EventJob names a job.
type EventJob struct {
	ID    string  `json:"id"`
	Kind  JobKind `json:"kind"`
	Done  int     `json:"done"`
	Total int     `json:"total"`
}

// emitted is an event that waits for its transaction to end.
type emitted struct {
	examID, examExternalID, userID string
	kind                           EventType
	data                           []byte
	sequence                       int64
}

// Emit adds an event to the feed, if the transaction commits. It needs the exam's lock. The store emits by itself for
// scores, students, exams, shares, publications, appeals and jobs.
func (tx *Tx) Emit(examID string, kind EventType, data EventData) error {
	return tx.emitTo("", examID, kind, data)
}

func (tx *Tx) emitTo(userID, examID string, kind EventType, data EventData) error {
	emit, err := tx.emitter(userID, examID, kind)
	if err != nil {
		return err
	}
	return emit(data)
}

// emitter returns a function that runs no query, and so can be called while rows are being read.
func (tx *Tx) emitter(userID, examID string, kind EventType) (emit func(EventData) error, _ error) {
	event := emitted{examID: examID, userID: userID, kind: kind}
	schoolID, err := one(tx, func(id *string) []any { return []any{id, &event.examExternalID} }, `SELECT school_id, external_id FROM exams WHERE id = $1`, examID)
	if tx.emitted == nil {
		tx.emitted = map[string][]emitted{}
	}
	return func(data EventData) (err error) {
		event.data, err = pack(data)
		tx.emitted[schoolID] = append(tx.emitted[schoolID], event)
		return err
	}, err
}

// writeEvents is a transaction's last act. Taking numbers locks the school's counter until the commit, so events
// become visible in the order of their numbers, which a PostgreSQL sequence would not ensure. As no other lock is
// wanted afterwards, the wait is short and cannot deadlock. Times never go back either.
func (tx *Tx) writeEvents() error {
	for _, schoolID := range slices.Sorted(maps.Keys(tx.emitted)) {
		events := tx.emitted[schoolID]
		last, err := one(tx, (*Position).fields, `INSERT INTO feeds (school_id, sequence, happened_at, expired) VALUES ($1, $2, $3, 0)
			ON CONFLICT (school_id) DO UPDATE SET sequence = feeds.sequence + excluded.sequence,
			happened_at = CASE WHEN excluded.happened_at > feeds.happened_at THEN excluded.happened_at ELSE feeds.happened_at END
			RETURNING sequence, happened_at`, schoolID, len(events), time.Now())
		if err != nil {
			return err
		}
		for i := range events {
			events[i].sequence = last.Sequence - int64(len(events)-1-i)
		}
		err = insert(tx, `INSERT INTO events (school_id, sequence, happened_at, exam_id, exam_external_id, user_id, type, data) VALUES (?)`, events,
			func(e emitted) []any {
				return []any{schoolID, e.sequence, last.At, e.examID, e.examExternalID, e.userID, string(e.kind), e.data}
			})
		if err != nil {
			return err
		}
	}
	return nil
}

// Position is a place in a school's feed: just after the event that had this number and time.
type Position struct {
	Sequence int64
	At       time.Time
}

func (p *Position) fields() []any { return []any{&p.Sequence, millis{&p.At}} }
