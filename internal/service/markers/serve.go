package markers

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/paging"
	"zhubi/internal/store"
)

const (
	defaultHand = 3
	// MaxHand is the most tasks that one marker may hold, so that she cannot leave her colleagues with none for long.
	MaxHand = 50
)

// Request asks for tasks.
type Request struct {
	Limit  int      `json:"limit,omitempty" minimum:"0" maximum:"50" doc:"The most tasks to return; 3 by default."`
	Except []string `json:"except,omitempty" doc:"Tasks that you have already, and that are not to be returned again."`
}

// Hand is the tasks that a marker has been served.
type Hand struct {
	Tasks []Task `json:"tasks"`
	store.Left
}

// Take returns the tasks that the actor holds, and serves more to make up the number. They are hers until she has done
// nothing at the desk for [store.HoldTime].
func (s *Service) Take(ctx context.Context, a access.Actor, at Desk, request Request) (Hand, error) {
	limit, except := min(cmp.Or(max(request.Limit, 0), defaultHand), MaxHand), lists.Set(request.Except)
	return writeTasks(ctx, s, a, at, 0, func(d *sitting) (hand Hand, err error) {
		names, err := d.tx.HeldTasks(d.seat)
		if err != nil {
			return hand, err
		}
		room := MaxHand - len(names)
		names = slices.DeleteFunc(names, func(name string) bool { return except[name] })
		served, err := d.serve(min(limit-len(names), room))
		if err != nil {
			return hand, err
		}
		names = append(names, served...)
		tasks, err := paging.Convert(paging.List[string]{Items: names[:min(limit, len(names))]}, d.view)
		left, leftErr := d.tx.Left(d.seat)
		return Hand{tasks.Items, left}, cmp.Or(err, leftErr)
	})
}

// serve makes up to so many new tasks.
func (d *sitting) serve(count int) (names []string, _ error) {
	if count <= 0 {
		return nil, nil
	}
	groups, err := d.tx.ServableGroups(d.seat, count)
	if err != nil {
		return nil, err
	}
	var holds []store.Ballot
	for _, group := range groups {
		answers, err := d.tx.ServableAnswers(d.seat, group)
		if err != nil {
			return nil, err
		}
		if d.seat.Duty == Arbiter {
			if answers, err = d.disputedAlike(answers); err != nil {
				return nil, err
			}
		}
		// The clock and the place keep a marker's tasks in the order in which they were served.
		name := fmt.Sprintf("%011x%02x%s", d.now.UnixMilli(), len(names), ids.New())
		for i, answer := range answers {
			holds = append(holds, d.hold(name, i, answer))
		}
		names = append(names, name)
	}
	return names, d.tx.SaveBallots(d.ExamID, holds)
}

func (d *sitting) hold(task string, member int, answer store.Answer) store.Ballot {
	return store.Ballot{Task: task, Member: member, Cell: answer.Cell, UserID: d.seat.UserID, Marker: d.actor.Signature(), Duty: d.seat.Duty,
		Mode: d.Mode, State: store.Held, Text: answer.HandedIn(), MaxScore: d.MaxScore, At: d.now}
}

// disputedAlike keeps the answers that have the same marks as the first, since an arbiter is shown only one pair.
func (d *sitting) disputedAlike(answers []store.Answer) ([]store.Answer, error) {
	ballots, err := d.ballotsOn(answers)
	pair := func(a store.Answer) string {
		return ids.Fingerprint(lists.Map(given(ballots[a.StudentID], Marker), func(b store.Ballot) []any {
			if d.Mode == store.PersonAndMachine {
				return []any{b.Task, b.Machine}
			}
			return []any{b.Task}
		}))
	}
	first := pair(answers[0])
	return slices.DeleteFunc(answers, func(a store.Answer) bool { return pair(a) != first }), err
}

// Release gives back all that the actor holds at a desk.
func (s *Service) Release(ctx context.Context, a access.Actor, at Desk) error {
	return access.ErrorOf(write(ctx, s, a, at, 0, func(d *sitting) (access.None, error) { return access.None{}, d.tx.EndHolds(d.seat) }))
}

// Marked lists the tasks that the actor has marked, the latest first.
func (s *Service) Marked(ctx context.Context, a access.Actor, at Desk, page paging.Page) (paging.List[Task], error) {
	return readTasks(ctx, s, a, at, func(d *sitting) (paging.List[Task], error) {
		names, err := paging.Of(page, func(w store.Window) ([]string, error) { return d.tx.MarkedTasks(d.seat, w) })
		if err != nil {
			return paging.List[Task]{}, err
		}
		return paging.Convert(names, d.view)
	})
}

// Task reads one of the actor's tasks.
func (s *Service) Task(ctx context.Context, a access.Actor, at Desk, name string) (Task, error) {
	return readTasks(ctx, s, a, at, func(d *sitting) (Task, error) { return d.view(name) })
}
