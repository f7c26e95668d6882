// Package feed reads what has changed in the exams that a user may view, or in a whole school, in order and without gaps.
package feed

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// Service reads feeds. The store writes them.
type Service struct {
	db     *storage.DB
	papers *papers.Service
}

// New returns the service.
func New(db *storage.DB, papers *papers.Service) *Service { return &Service{db, papers} }

// Event is an entry of the feed, and the body of a webhook's request.
type Event struct {
	ID        string          `json:"id"`
	Type      store.EventType `json:"type"`
	Timestamp time.Time       `json:"timestamp"`
	Sequence  int64           `json:"sequence" doc:"Rises from one event to the next, not always by 1."`
	Data      Data            `json:"data"`
}

// Data says which exam an event is about, and what happened to it.
type Data struct {
	ExamID         string `json:"exam_id,omitempty"`
	ExamExternalID string `json:"exam_external_id,omitempty"`
	store.EventData
}

// EventOf gives a stored event an id. The time is part of it, since a restored backup uses numbers again.
func EventOf(schoolID string, e store.Event) Event {
	id := ids.Hash(schoolID, strconv.FormatInt(e.Sequence, 10), strconv.FormatInt(e.At.UnixMilli(), 10))
	return Event{"evt_" + id[:24], e.Type, e.At, e.Sequence, Data{e.ExamID, e.ExamExternalID, e.Data}}
}

// Query chooses events.
type Query struct {
	Cursor   string   `query:"cursor" doc:"An earlier next_cursor; oldest, which is the default; or now, to pass over all that has happened."`
	Limit    int      `query:"limit" minimum:"0" maximum:"1000" doc:"The most events to return; 100 by default."`
	ExamID   string   `query:"exam_id"`
	Types    []string `query:"types" doc:"Types of events, or families such as job.*, with commas between."`
	AllExams bool     `query:"all_exams" doc:"For an administrator: every exam of the school, whoever owns it."`
	Wait     int      `query:"wait" minimum:"0" maximum:"20" doc:"Seconds to wait for an event, if there is none."`
}

// Events is a stretch of the feed.
type Events struct {
	Items []Event `json:"items"`
	Next  string  `json:"next_cursor" doc:"Always present. Keep it, and send it next time."`
	More  bool    `json:"has_more"`
}

// pollInterval is how often a waiting reader looks. Another server may be the writer, so nothing could wake it.
const pollInterval = 200 * time.Millisecond

// Reader is the role that a feed needs. An administrator could reach any exam's events anyway, by a key for its owner.
func Reader(allExams bool) access.Role {
	if allExams {
		return access.Admin
	}
	return access.Teacher
}

// Read lists the events after a cursor.
func (s *Service) Read(ctx context.Context, a access.Actor, q Query) (Events, error) {
	types, err := ParseTypes(q.Types)
	if err := cmp.Or(a.Require(Reader(q.AllExams)), err); err != nil {
		return Events{}, err
	}
	schoolID, deadline := a.User.SchoolID, time.After(time.Duration(q.Wait)*time.Second)
	for {
		var stretch Stretch
		err := s.db.Read(ctx, func(tx *store.Tx) error {
			from, err := Locate(tx, schoolID, cmp.Or(q.Cursor, Oldest))
			if err == nil {
				stretch, err = After(tx, from, store.EventFilter{SchoolID: schoolID, UserID: a.User.ID, AllExams: q.AllExams, ExamID: q.ExamID, Types: types}, paging.Page{Limit: q.Limit}.Size())
			}
			if err == nil {
				err = s.checkSight(tx, a, stretch.Events)
			}
			return err
		})
		if err != nil {
			return Events{}, err
		}
		q.Cursor = CursorAt(schoolID, stretch.End)
		events := Events{lists.Map(stretch.Events, func(e store.Event) Event { return EventOf(schoolID, e) }), q.Cursor, stretch.More}
		if len(events.Items) > 0 {
			return events, nil
		}
		select {
		case <-time.After(pollInterval):
		case <-deadline:
			return events, nil
		case <-ctx.Done():
			return events, nil
		}
	}
}

// checkSight refuses events with scores that the actor has yet to mark blind. To leave them out would lose them for good.
func (s *Service) checkSight(tx *store.Tx, a access.Actor, events []store.Event) error {
	scored := map[string][]string{}
	for _, event := range events {
		for _, score := range event.Data.Scores {
			scored[event.ExamID] = append(scored[event.ExamID], score.QuestionID)
		}
	}
	for examID, questionIDs := range scored {
		e, err := tx.Exam(examID, a.User.ID)
		if err == nil {
			err = s.papers.CheckSight(tx, a, e, questionIDs...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Stretch holds all the chosen events from one position to End.
type Stretch struct {
	Events []store.Event
	End    store.Position
	More   bool
}

// After reads on from a position, or refuses with [Expired]. Every event up to the head has been committed, so one that
// is not found now never will be.
func After(tx *store.Tx, from store.Position, f store.EventFilter, limit int) (Stretch, error) {
	state, err := check(tx, f.SchoolID, from)
	if err != nil {
		return Stretch{}, err
	}
	f.After, f.Through = from.Sequence, state.Head.Sequence
	events, err := tx.Events(f, limit+1)
	if len(events) > limit {
		return Stretch{events[:limit], events[limit-1].Position, true}, err
	}
	return Stretch{events, state.Head, false}, err
}

// ParseTypes checks types of events, and spells out families such as job.*.
func ParseTypes(names []string) ([]store.EventType, error) {
	known, chosen := store.EventTypes(), map[store.EventType]bool{}
	for _, name := range names {
		family, isFamily := strings.CutSuffix(strings.TrimSpace(name), "*")
		matches := slices.DeleteFunc(slices.Clone(known), func(t store.EventType) bool {
			return string(t) != family && (!isFamily || !strings.HasPrefix(string(t), family))
		})
		if len(matches) == 0 {
			return nil, refusal.BadChoice.With("types", strings.Join(lists.Map(known, func(t store.EventType) string { return string(t) }), ", "))
		}
		for _, t := range matches {
			chosen[t] = true
		}
	}
	return slices.DeleteFunc(known, func(t store.EventType) bool { return !chosen[t] }), nil
}
