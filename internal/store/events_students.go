package store

import (
	"math"
	"slices"
)

// eventsAtOnce bounds the events in memory while an exam's are looked through.
const eventsAtOnce = 200

// eventRow is a stored event that may have to be rewritten.
type eventRow struct {
	schoolID string
	sequence int64
	kind     EventType
	data     EventData
}

const eventRows = `SELECT school_id, sequence, type, data FROM events WHERE exam_id = $1`

func (r *eventRow) fields() []any { return []any{&r.schoolID, &r.sequence, &r.kind, packed{&r.data}} }

// ForgetEvents takes a student out of an exam's events, under every id that they have had, and emits their deletion.
// It reports whether any event named them, as those of an undone import do when nothing else is left of the student.
func (tx *Tx) ForgetEvents(examID, studentID string) (found bool, err error) {
	ids := theirIDs{studentID: true}
	for before := int64(math.MaxInt64); ; {
		rows, err := all(tx, (*eventRow).fields, eventRows+` AND sequence < $2 ORDER BY sequence DESC`+Window{Limit: eventsAtOnce}.sql(), examID, before)
		if err != nil {
			return false, err
		}
		if len(rows) == 0 {
			return found, tx.Emit(examID, StudentDeleted, EventData{StudentDigest: digestOf(examID, studentID)})
		}
		for _, r := range rows {
			before = r.sequence
			if kind, data, named := ids.strike(examID, r.kind, r.data); named {
				found = true
				if err := tx.rewriteEvent(r.schoolID, r.sequence, kind, data); err != nil {
					return false, err
				}
			}
		}
	}
}

// theirIDs are the ids that meant one student at some point in the feed.
type theirIDs map[string]bool

// strike returns what is left of an event without the student, or nil. It must be given the newest event first.
func (ids theirIDs) strike(examID string, kind EventType, d EventData) (_ EventType, left *EventData, named bool) {
	switch {
	case kind == StudentMoved && ids[d.StudentID]:
		// A reader who has not come this far still holds scores under the former id.
		ids[d.FormerStudentID] = true
		return StudentDeleted, &EventData{StudentDigest: digestOf(examID, d.FormerStudentID)}, true
	case kind == StudentMoved:
		// Until now, the former id was someone else's.
		delete(ids, d.FormerStudentID)
		return kind, &d, false
	case ids[d.StudentID]:
		return kind, nil, true
	}
	before := len(d.Scores) + len(d.Removed)
	d.Scores = slices.DeleteFunc(d.Scores, func(s EventScore) bool { return ids[s.StudentID] })
	d.Removed = slices.DeleteFunc(d.Removed, func(c EventCell) bool { return ids[c.StudentID] })
	if after := len(d.Scores) + len(d.Removed); after > 0 || before == 0 {
		return kind, &d, after < before
	}
	return kind, nil, true
}

// rewriteEvent deletes the event if data is nil.
func (tx *Tx) rewriteEvent(schoolID string, sequence int64, kind EventType, data *EventData) error {
	const that = ` WHERE school_id = $1 AND sequence = $2`
	if data == nil {
		return tx.exec(`DELETE FROM events`+that, schoolID, sequence)
	}
	body, err := pack(data)
	if err != nil {
		return err
	}
	return tx.exec(`UPDATE events SET type = $3, data = $4`+that, schoolID, sequence, string(kind), body)
}
