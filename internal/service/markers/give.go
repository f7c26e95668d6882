package markers

import (
	"cmp"
	"context"
	"slices"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/service/access"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// Giving is a marker's decision on a task.
type Giving struct {
	Score   *float64 `json:"score,omitempty" nullable:"false" doc:"Needed unless points or parts are given."`
	Version int64    `json:"version" doc:"The task's version when you read it."`
	marking.Detail
}

// Act is one act at a desk. It does not say whether the answers are settled, from which a blind marker could work out
// the other mark.
type Act struct {
	Task    Task `json:"task" doc:"The task as it is now."`
	Changed int  `json:"changed"`
	Skipped int  `json:"skipped" doc:"Answers left alone because they have changed since."`
}

// act changes the marker's ballots on a task. Change returns what takes the place of her present ballot on each member,
// or nil if that stays.
func (s *Service) act(ctx context.Context, a access.Actor, at Desk, task string, version int64, change func(*sitting, []member) ([]store.Ballot, error)) (Act, error) {
	return writeTasks(ctx, s, a, at, 1, func(d *sitting) (Act, error) {
		members, err := d.members(task)
		if err != nil {
			return Act{}, err
		}
		open, err := d.open(members)
		if err != nil {
			return Act{}, err
		}
		if d.version(open) != version {
			return Act{}, d.whatChanged(open)
		}
		ballots, err := change(d, open)
		if err == nil && ballots != nil {
			err = d.cast(open, ballots)
		}
		if err != nil {
			return Act{}, err
		}
		now, err := d.view(task)
		return Act{now, len(ballots), len(members) - len(open)}, err
	})
}

func (d *sitting) whatChanged(open []member) error {
	if own := open[0].own; own.State == store.Given {
		return markedElsewhere.With(exam.FormatMarks(own.Score))
	}
	if marks := given(open[0].others, Marker); d.seat.Duty == Arbiter && len(marks) > 0 && len(open[0].past) == 0 {
		latest := marks[len(marks)-1]
		return markerRevised.With(latest.Marker, exam.FormatMarks(latest.Score))
	}
	return takenBack.With()
}

// Give marks a task that the actor holds, or changes her mark on one while nobody has overruled it.
func (s *Service) Give(ctx context.Context, a access.Actor, at Desk, task string, g Giving) (Act, error) {
	return s.act(ctx, a, at, task, g.Version, func(d *sitting, open []member) ([]store.Ballot, error) {
		if g.Score == nil && !g.ByPoint() {
			return nil, refusal.MissingField.With("score")
		}
		seen, err := d.seen(open[0])
		if err := cmp.Or(err, g.FindWays(func() ([]grader.Way, error) { return d.scheme.Alternatives(), nil })); err != nil {
			return nil, err
		}
		made, err := marking.Decide(d.pinned, seen, g.Score, g.Detail)
		if err != nil || made.Apply(nil, seen) == nil {
			return nil, err
		}
		return d.ballots(open, *made.Score, made.MarkDetail)
	})
}

// Undo takes back the actor's latest mark on a task. Her mark before that stands again, or else the task is back in hand.
func (s *Service) Undo(ctx context.Context, a access.Actor, at Desk, task string, version int64) (Act, error) {
	return s.act(ctx, a, at, task, version, func(d *sitting, open []member) (ballots []store.Ballot, err error) {
		if open[0].own.State != store.Given {
			return nil, marking.NothingToUndo.With()
		}
		for i := range open {
			m := &open[i]
			m.own.State = store.Withdrawn
			next := d.hold(task, m.own.Member, m.answer)
			for j, earlier := range slices.Backward(m.past) {
				if earlier.State == store.Revised {
					// It comes back as a new ballot, so that whoever saw the one in between is told.
					next, m.past[j].State = earlier, store.Withdrawn
					next.State, next.Version, next.Settled, next.Mode, next.At = store.Given, d.exam.Clock, 0, d.Mode, d.now
					err = cmp.Or(err, d.tx.SaveBallots(d.ExamID, m.past[j:j+1]))
					break
				}
			}
			ballots = append(ballots, next)
		}
		return ballots, err
	})
}

// ballots gives each member the same mark.
func (d *sitting) ballots(open []member, score float64, detail store.MarkDetail) (ballots []store.Ballot, _ error) {
	for _, m := range open {
		b := d.hold(m.own.Task, m.own.Member, m.answer)
		b.State, b.Version, b.Score, b.MarkDetail = store.Given, d.exam.Clock, score, detail
		e, err := m.answer.Explanation()
		switch {
		case err != nil:
			return nil, err
		case len(m.past) > 0:
			b.Machine = m.past[0].Machine
		case !e.Incomplete():
			b.Machine = m.answer.Machine
		}
		ballots = append(ballots, b)
	}
	return ballots, nil
}

// cast puts each ballot in the place of the marker's present one on a member, and settles the answers anew.
func (d *sitting) cast(open []member, ballots []store.Ballot) error {
	var b batch
	for i, m := range open {
		if m.own.State == store.Given {
			m.own.State = store.Revised
		}
		if m.own.Version > 0 {
			b.ballots = append(b.ballots, m.own)
		}
		if ballots[i].State == store.Held {
			b.ballots = append(b.ballots, ballots[i])
		}
		if err := d.settle(&b, m.answer, append(m.others, ballots[i]), d.seat.Duty, d.actor.Signature()); err != nil {
			return err
		}
	}
	return cmp.Or(d.tx.EndHold(ballots[0].Task), d.save(b))
}

var (
	markedElsewhere = marking.Stale("you have since given it %s, perhaps in another window", "你已在别处把这份作答评为 %s 分")
	markerRevised   = marking.Stale("%s has since changed their mark to %s", "%s 刚把评分改为 %s 分")
	takenBack       = marking.Stale("your mark has since been taken back, or one of the marks shown has changed", "你的评分已被撤销，或上面的评分有了变动")
)
