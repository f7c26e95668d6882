package store

import (
	"errors"
	"strings"
	"time"

	"zhubi/internal/lists"
)

// EventsKept is how long the feed keeps an event.
const EventsKept = 30 * 24 * time.Hour

// Feed is the state of a school's feed.
type Feed struct {
	Head Position
	// Expired is the number of the newest event that has had its time.
	Expired int64
}

// Feed reads a school's feed, which is zero until its first event.
func (tx *Tx) Feed(schoolID string) (Feed, error) {
	feed, err := one(tx, func(f *Feed) []any { return append(f.Head.fields(), &f.Expired) }, `SELECT sequence, happened_at, expired FROM feeds WHERE school_id = $1`, schoolID)
	if errors.Is(err, ErrNotFound) {
		return Feed{}, nil
	}
	return feed, err
}

// Overtaken reports whether the feed has given a position's number to a later event, as it does after a backup is restored.
func (tx *Tx) Overtaken(schoolID string, p Position) (bool, error) {
	return one(tx, itself[bool], `SELECT COALESCE((SELECT happened_at FROM events WHERE school_id = $1 AND sequence <= $2 ORDER BY sequence DESC LIMIT 1), 0) > $3`,
		schoolID, p.Sequence, p.At)
}

// Event is one entry of a feed.
type Event struct {
	Position
	ExamID, ExamExternalID string
	Type                   EventType
	Data                   EventData
}

// EventFilter chooses among the events that a user may see.
type EventFilter struct {
	SchoolID, UserID string
	// AllExams takes the whole school's in place of the user's.
	AllExams bool
	// ExamID and Types choose all if they are empty.
	ExamID string
	Types  []EventType
	// After and Through bound the numbers.
	After, Through int64
}

// Events lists events in order.
func (tx *Tx) Events(f EventFilter, limit int) ([]Event, error) {
	var where conditions
	where.add(`school_id = ? AND sequence > ? AND sequence <= ?`, f.SchoolID, f.After, f.Through)
	if f.AllExams {
		where.add(`user_id = ''`)
	} else {
		where.add(`(user_id = ? OR user_id = '' AND ((SELECT owner_id FROM exams e WHERE e.id = v.exam_id) = ?
			OR (SELECT `+seesScores+` FROM shares s WHERE s.exam_id = v.exam_id AND s.user_id = ?)))`, f.UserID, f.UserID, f.UserID)
	}
	where.equal("exam_id", f.ExamID)
	if len(f.Types) > 0 {
		where.add(`type IN (?`+strings.Repeat(",?", len(f.Types)-1)+`)`, lists.Map(f.Types, func(t EventType) any { return string(t) })...)
	}
	return all(tx, func(e *Event) []any {
		return append(e.fields(), &e.ExamID, &e.ExamExternalID, &e.Type, packed{&e.Data})
	},
		`SELECT sequence, happened_at, exam_id, exam_external_id, type, data FROM events v`+where.sql()+` ORDER BY sequence`+Window{Limit: limit}.sql(), where.args...)
}

// ExpireEvents deletes the events up to a time. It reads no others, since times never go back within a feed.
func (tx *Tx) ExpireEvents(until time.Time) error {
	type expiry struct {
		schoolID string
		through  int64
	}
	due, err := all(tx, func(e *expiry) []any { return []any{&e.schoolID, &e.through} }, `SELECT school_id,
		(SELECT MAX(sequence) FROM events e WHERE e.school_id = f.school_id AND e.sequence <
			COALESCE((SELECT sequence FROM events k WHERE k.school_id = f.school_id AND k.happened_at > $1 ORDER BY sequence LIMIT 1), f.sequence + 1))
		FROM feeds f WHERE (SELECT happened_at FROM events e WHERE e.school_id = f.school_id ORDER BY sequence LIMIT 1) <= $1 ORDER BY school_id`, until)
	// Counters are locked last, as every writer does.
	for _, statement := range []string{
		`DELETE FROM events WHERE school_id = $1 AND sequence <= $2`,
		`UPDATE feeds SET expired = $2 WHERE school_id = $1 AND expired < $2`,
	} {
		for _, e := range due {
			if err == nil {
				err = tx.exec(statement, e.schoolID, e.through)
			}
		}
	}
	return err
}
