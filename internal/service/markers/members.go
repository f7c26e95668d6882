package markers

import (
	"cmp"
	"maps"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service/marking"
	"zhubi/internal/service/refusal"
	"zhubi/internal/store"
)

// member is one of a task's answers.
type member struct {
	answer store.Answer
	// own is the marker's hold, or else her latest ballot. past has all the marks that she has given it, the oldest first.
	own  store.Ballot
	past []store.Ballot
	// others are the holds and marks from other tasks that are about the answer as it is now.
	others []store.Ballot
}

// ballotsOn reads the ballots that are about some answers as they are now, by student.
func (r *round) ballotsOn(answers []store.Answer) (map[string][]store.Ballot, error) {
	ballots, err := r.tx.BallotsOn(r.ExamID, r.QuestionID, lists.Map(answers, func(a store.Answer) string { return a.StudentID }))
	for _, a := range answers {
		ballots[a.StudentID] = slices.DeleteFunc(ballots[a.StudentID], func(b store.Ballot) bool { return !r.counts(b, a) })
	}
	return ballots, err
}

func (r *round) counts(b store.Ballot, on store.Answer) bool {
	return b.Text == on.HandedIn() && b.MaxScore == r.MaxScore
}

// given keeps the marks that stand, from those with one duty.
func given(ballots []store.Ballot, duty Duty) []store.Ballot {
	return slices.DeleteFunc(slices.Clone(ballots), func(b store.Ballot) bool { return b.State != store.Given || b.Duty != duty })
}

// members reads one of the desk's tasks.
func (d *sitting) members(task string) ([]member, error) {
	rows, err := d.tx.Task(d.ExamID, d.seat.UserID, task)
	if err != nil || len(rows) == 0 || rows[0].QuestionID != d.QuestionID || rows[0].Duty != d.seat.Duty {
		return nil, cmp.Or(err, noTask.With())
	}
	byNumber := map[int]member{}
	for _, b := range rows {
		m, seen := byNumber[b.Member]
		if b.Version > 0 {
			m.past = append(m.past, b)
		}
		if !seen || m.own.Version > 0 {
			m.own = b
		}
		byNumber[b.Member] = m
	}
	members := lists.Map(slices.Sorted(maps.Keys(byNumber)), func(number int) member { return byNumber[number] })
	answers, err := d.tx.AnswersAt(d.ExamID, lists.Map(members, func(m member) store.Cell { return m.own.Cell }))
	if err != nil {
		return nil, err
	}
	ballots, err := d.ballotsOn(slices.Collect(maps.Values(answers)))
	for i := range members {
		m := &members[i]
		m.answer = answers[m.own.Cell]
		m.others = slices.DeleteFunc(slices.Clone(ballots[m.own.StudentID]), func(b store.Ballot) bool { return b.Task == task })
	}
	return members, err
}

// inForce reports whether the answer's mark is the one that the marker's own ballot went into.
func (m member) inForce() bool {
	return m.answer.Mark != nil && m.own.State == store.Given && m.own.Settled != 0 && m.own.Settled == m.answer.Marking
}

// obstacle says why the marker can no longer mark a member, or is nil. It names no student, and to a blind marker no score.
func (d *sitting) obstacle(m member) error {
	switch settled := m.own.Settled != 0; {
	case m.own.Text != m.answer.HandedIn():
		return marking.Rewritten.With()
	case m.own.MaxScore != d.MaxScore:
		return fullMarksChanged.With(exam.FormatMarks(m.own.MaxScore), exam.FormatMarks(d.MaxScore))
	case m.answer.Mark != nil && !m.inForce() && d.blind() && d.seat.Duty == Marker:
		return decided.With(m.answer.Teacher)
	case m.answer.Mark != nil && !m.inForce():
		return marking.MarkedSince.With(m.answer.Teacher, exam.FormatMarks(*m.answer.Mark))
	case m.own.State == store.Held:
	case m.own.State != store.Given:
		return d.lost(m)
	case settled && m.answer.Mark == nil:
		return marking.UnmarkedSince.With(m.answer.By)
	case settled && m.own.Mode != d.Mode:
		return modeChanged.With()
	}
	return nil
}

func (d *sitting) lost(m member) error {
	for _, b := range slices.Backward(m.others) {
		if b.Duty == d.seat.Duty && b.UserID != d.seat.UserID && (b.State == store.Held || b.State == store.Given) {
			return handedOn.With(b.Marker)
		}
	}
	return notNeeded.With()
}

// open keeps the members that the marker can still mark. With none, it says why.
func (d *sitting) open(members []member) ([]member, error) {
	open := slices.DeleteFunc(slices.Clone(members), func(m member) bool { return d.obstacle(m) != nil })
	if len(open) == 0 {
		return nil, d.obstacle(members[0])
	}
	return open, nil
}

// version is the clock at the latest mark that a task shows, so it tells nothing of a blind marker's colleague.
func (d *sitting) version(members []member) (version int64) {
	for _, m := range members {
		if m.own.State == store.Given {
			version = max(version, m.own.Version)
		}
		if d.seat.Duty == Arbiter {
			for _, b := range given(m.others, Marker) {
				version = max(version, b.Version)
			}
		}
	}
	return version
}

var (
	noTask           = refusal.New(refusal.NotFound, "task_not_found", "you have no such task; it may have been given back, or its student deleted", "这份作答已不在你的任务里，请刷新页面")
	fullMarksChanged = marking.Stale("the question's full marks have changed from %s to %s", "本题满分已由 %s 分改为 %s 分")
	decided          = marking.Stale("its score has since been decided by %s", "这份作答已由 %s 定分")
	handedOn         = marking.Stale("the answer has gone to %s while you were away", "你离开期间，这份作答已转给 %s")
	notNeeded        = marking.Stale("the answer no longer waits for your mark", "这份作答已不需要你评阅")
	modeChanged      = marking.Stale("the question is now marked in another way, so the settled score stands", "本题的评阅方式已改变，已定的分数不能在这里修改")
)
