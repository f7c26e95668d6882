package markers

import (
	"cmp"
	"math"
	"slices"

	"zhubi/grader"
	"zhubi/internal/exam/raters"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// batch gathers what settling changes.
type batch struct {
	ballots []store.Ballot
	changes []store.Change
}

func (r *round) save(b batch) error {
	return cmp.Or(r.tx.SaveBallots(r.ExamID, b.ballots), r.tx.SaveAnswers(r.exam, b.changes))
}

// settle gives an answer the mark that its ballots from one duty come to, the latest being last. If they come to none,
// it takes away the mark that they made before, in the name of by.
func (r *round) settle(b *batch, answer store.Answer, ballots []store.Ballot, duty Duty, by string) error {
	marks, needed := given(ballots, duty), r.Mode.People()
	if duty == Arbiter {
		needed = 1
	}
	var outdone []store.Ballot
	if last := ballots[len(ballots)-1]; last.State == store.Held && (duty == Arbiter || !r.Mode.Blind()) {
		outdone, marks = marks, nil
	} else if last.Version == r.exam.Clock {
		extra := max(len(marks)-needed, 0)
		outdone, marks = marks[:extra], marks[extra:]
	}
	made, err := r.outcome(answer, marks, duty)
	if err != nil {
		return err
	}
	var settled int64
	if made.Score != nil {
		settled, by = r.exam.Clock, names(marks)
		if duty == Marker {
			outdone = slices.Concat(outdone, given(ballots, Arbiter))
		}
	}
	for _, mark := range marks {
		mark.Settled = settled
		b.ballots = append(b.ballots, mark)
	}
	for _, mark := range outdone {
		mark.State = store.SetAside
		b.ballots = append(b.ballots, mark)
	}
	next := answer
	if changes := made.Apply(nil, answer); changes != nil {
		next = changes[0].New
		next.Version, next.At, next.By, next.Note = r.exam.Clock, r.now, by, ""
	} else if made.Score == nil {
		return nil
	}
	next.Marking = r.exam.Clock
	b.changes = append(b.changes, store.Change{Old: &answer, New: next})
	return nil
}

// outcome is the mark that ballots come to. It has no score while one is missing, or while they are too far apart.
func (r *round) outcome(answer store.Answer, marks []store.Ballot, duty Duty) (marking.Decision, error) {
	marks = slices.Clone(marks)
	for i, b := range marks {
		// The scheme may have changed between the first mark and the second.
		if b.Version != r.exam.Clock {
			now, _ := r.scheme.Rescaled(grader.Mark{Text: b.Text, Score: b.Score, Ticks: b.Ticks})
			marks[i].Score, marks[i].Ticks = now.Score, now.Ticks
		}
	}
	var second *float64
	switch {
	case len(marks) == 1 && (duty == Arbiter || !r.Mode.Blind()):
		return marking.Decision{Score: &marks[0].Score, MarkDetail: marks[0].MarkDetail}, nil
	case duty == Arbiter || len(marks) != r.Mode.People():
	case r.Mode == store.TwoPeople:
		second = &marks[1].Score
	default:
		second = marks[0].Machine
	}
	if second == nil || !raters.Within(marks[0].Score, *second, r.limit()) {
		return marking.Decision{}, nil
	}
	made := marking.Decision{Score: new(raters.Rule(r.Settle).Settle(marks[0].Score, *second, r.step()))}
	made.Comment, made.Grounds = comments(marks), scores.Joined(marks, func(b store.Ballot) string { return b.Grounds })
	shown, err := scores.Of(r.pinned, answer)
	mean := meanTicks(marks)
	candidates := [][]grader.Tick{mean, marks[0].Ticks, marks[len(marks)-1].Ticks}
	if mean != nil {
		// Rounding up, or a cap on the points, leaves the mean beside the score. It is a mark by point all the same.
		candidates = append(candidates, shown.TicksFor(*made.Score, mean, r.MaxScore))
	}
	for _, ticks := range candidates {
		if ticks != nil && math.Abs(shown.WithTicks(ticks, r.MaxScore).Score-*made.Score) < 1e-6 {
			made.Ticks, made.Beneath = ticks, nil
			break
		} else if made.Beneath == nil {
			made.Beneath = ticks
		}
	}
	return made, err
}

// meanTicks gives each point the mean of what two markers gave it. It is nil unless both ticked the same points.
func meanTicks(marks []store.Ballot) []grader.Tick {
	first, second := marks[0].Ticks, marks[len(marks)-1].Ticks
	if !slices.EqualFunc(first, second, func(a, b grader.Tick) bool { return a.Part == b.Part && a.Text == b.Text && a.Marks == b.Marks }) {
		return nil
	}
	ticks := slices.Clone(first)
	for i := range ticks {
		ticks[i].Earned, ticks[i].Shared = raters.Mean.Settle(first[i].Earned, second[i].Earned, 0), first[i].Shared || second[i].Shared
	}
	return ticks
}

func comments(marks []store.Ballot) string {
	return scores.Joined(marks, func(b store.Ballot) string { return b.Comment })
}

func names(marks []store.Ballot) string {
	if len(marks) == 1 {
		return marks[0].Marker
	}
	return marks[0].Marker + "、" + marks[1].Marker
}

// settleWaiting settles the answers whose marks are enough under a new plan. One whose score was taken away keeps waiting.
func (r *round) settleWaiting() error {
	answers, err := r.tx.Unsettled(r.Round)
	if err != nil {
		return err
	}
	ballots, err := r.ballotsOn(answers)
	var b batch
	for _, answer := range answers {
		if marks := given(ballots[answer.StudentID], Marker); marks[0].Settled == 0 && len(given(ballots[answer.StudentID], Arbiter)) == 0 {
			err = cmp.Or(err, r.settle(&b, answer, marks, Marker, ""))
		}
	}
	return cmp.Or(err, r.save(b))
}
