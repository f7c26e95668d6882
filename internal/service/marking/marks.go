package marking

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"zhubi/grader"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// Mark is a teacher's decision on one answer.
type Mark struct {
	scores.Cell
	Score   *float64 `json:"score" doc:"Kept exactly as given. Null removes the mark, and sends the answer back to review."`
	Version int64    `json:"version" doc:"The answer's version when the teacher read it."`
	Detail
}

// GroupMark is one decision on near-identical answers.
type GroupMark struct {
	QuestionID string     `json:"question_id"`
	Group      string     `json:"group"`
	Score      *float64   `json:"score,omitempty" nullable:"false" doc:"Needed unless points or parts are given."`
	Version    int64      `json:"version" doc:"The group's version when the teacher read it."`
	Replace    bool       `json:"replace,omitempty" doc:"Also change the members that have marks."`
	Only       *GivenMark `json:"only,omitempty" doc:"Change only the members that have this mark from this teacher."`
	StudentID  string     `json:"student_id,omitempty" doc:"The member whose points were ticked. By default it is the first that takes the mark."`
	Detail
}

func (m GroupMark) covers(member store.Answer) bool {
	if m.Only != nil {
		return member.Mark != nil && *m.Only == GivenMark{Score: *member.Mark, Teacher: member.Teacher}
	}
	return member.Mark == nil || m.Replace
}

// changes gives members the mark. They all take the ticks made on one of them, since their own points may differ.
func (m GroupMark) changes(ed editor, members []store.Answer) (changes []store.Change, _ error) {
	if len(members) == 0 {
		return nil, nil
	}
	read := members[max(0, slices.IndexFunc(members, func(a store.Answer) bool { return a.StudentID == m.StudentID }))]
	first, err := Decide(ed.pinned, read, m.Score, m.Detail)
	if err != nil {
		return nil, err
	}
	for _, old := range members {
		made, err := ed.decide(old, first.Score, Detail{Comment: m.Comment, Reason: m.Reason, Excused: m.Excused})
		if err != nil {
			return nil, err
		}
		if m.ByPoint() {
			made.Ticks, made.Beneath = first.Ticks, nil
		}
		changes = made.Apply(changes, old)
	}
	return changes, nil
}

// Marking is one act of marking or undoing.
type Marking struct {
	Version int64         `json:"version" doc:"The new version of the answers that changed, which also names the act for undoing."`
	Changed []scores.Cell `json:"changed"`
	Skipped int           `json:"skipped" doc:"Answers left alone because they have changed since."`
}

// decision returns the changes of one act of marking, and how many answers it left alone.
type decision func(*store.Tx, store.Exam, *papers.Paper) ([]store.Change, int, error)

// marking runs one act of marking.
func (s *Service) marking(ctx context.Context, a access.Actor, examID, note string, decide decision) (Marking, error) {
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (Marking, error) { return s.act(tx, a, *e, note, decide) })
}

func (s *Service) act(tx *store.Tx, a access.Actor, e store.Exam, note string, decide decision) (Marking, error) {
	pinned, err := s.papers.Get(tx, e.PinnedID)
	if err != nil {
		return Marking{}, err
	}
	changes, skipped, err := decide(tx, e, pinned)
	if err != nil {
		return Marking{}, err
	}
	var undoable []store.Change
	for i := range changes {
		next := &changes[i].New
		if next.Version, next.At, next.By, next.Note = e.Clock, s.db.Now(), a.Signature(), note; next.Reason != scores.Undone {
			next.Marking, undoable = e.Clock, append(undoable, changes[i])
		}
	}
	if err := tx.AddMarking(e, a.User.ID, undoable); err != nil {
		return Marking{}, err
	}
	return Marking{e.Clock, lists.Map(changes, func(c store.Change) scores.Cell { return c.New.Cell }), skipped}, tx.SaveAnswers(e, changes)
}

// Ways lists the alternative answers that a question can be marked against.
func (s *Service) Ways(ctx context.Context, a access.Actor, examID, questionID string) ([]grader.Way, error) {
	return s.papers.Ways(ctx, a, examID, questionID)
}

// Mark gives marks, all or none. To accept the machine's score, give that score. Other scores change only in a regrade.
func (s *Service) Mark(ctx context.Context, a access.Actor, examID string, marks []Mark, note string) (Marking, error) {
	marks = slices.Clone(marks)
	for i, m := range marks {
		if err := marks[i].FindWays(func() ([]grader.Way, error) { return s.Ways(ctx, a, examID, m.QuestionID) }); err != nil {
			return Marking{}, err
		}
	}
	return s.marking(ctx, a, examID, note, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (changes []store.Change, _ int, err error) {
		if err := cmp.Or(limits.CheckBatch(marks), s.papers.CheckSight(tx, a, e, lists.Map(marks, func(m Mark) string { return m.QuestionID })...)); err != nil {
			return nil, 0, err
		}
		stored, err := tx.AnswersAt(e.ID, lists.Map(marks, func(m Mark) scores.Cell { return m.Cell }))
		if err != nil {
			return nil, 0, err
		}
		ed, err := newEditor(tx, a, e, pinned, note, slices.Collect(maps.Values(stored)))
		if err != nil {
			return nil, 0, err
		}
		seen := map[scores.Cell]bool{}
		for _, m := range marks {
			old, known := stored[m.Cell]
			switch err := pinned.CheckMark(m.Cell, m.Score, note); {
			case err != nil:
				return nil, 0, err
			case !known:
				return nil, 0, scores.NoAnswer.With(m.StudentID, m.QuestionID)
			case seen[m.Cell]:
				return nil, 0, markedTwice.With(m.StudentID, m.QuestionID)
			case old.Version != m.Version:
				return nil, 0, stale(old)
			}
			made, err := ed.decide(old, m.Score, m.Detail)
			if err != nil {
				return nil, 0, err
			}
			seen[m.Cell], changes = true, made.Apply(changes, old)
		}
		return changes, 0, nil
	})
}

// MarkGroup gives one mark to those of a group's answers that the teacher could have seen.
func (s *Service) MarkGroup(ctx context.Context, a access.Actor, examID string, m GroupMark, note string) (Marking, error) {
	if err := m.FindWays(func() ([]grader.Way, error) { return s.Ways(ctx, a, examID, m.QuestionID) }); err != nil {
		return Marking{}, err
	}
	return s.marking(ctx, a, examID, note, func(tx *store.Tx, e store.Exam, pinned *papers.Paper) (changes []store.Change, skipped int, err error) {
		if err := cmp.Or(pinned.CheckMark(scores.Cell{QuestionID: m.QuestionID}, m.Score, note), limits.CheckName("group", m.Group, true),
			s.papers.CheckSight(tx, a, e, m.QuestionID)); err != nil {
			return nil, 0, err
		}
		if m.Score == nil && !m.ByPoint() {
			return nil, 0, NoScore.With()
		}
		members, err := tx.Answers(e.ID, store.AnswerFilter{QuestionID: m.QuestionID, Group: m.Group}, math.MaxInt32)
		if err != nil {
			return nil, 0, err
		}
		var covered []store.Answer
		for _, old := range members {
			switch {
			case old.Version > m.Version:
				skipped++
			case !m.covers(old):
			case old.Mark == nil && old.Group == store.AbsentGroup:
				// Even a 0 would turn each absence into a total.
				return nil, 0, absentGroup.With()
			default:
				covered = append(covered, old)
			}
		}
		ed, err := newEditor(tx, a, e, pinned, note, covered)
		if err == nil {
			changes, err = m.changes(ed, covered)
		}
		if err != nil {
			return nil, 0, err
		}
		if newer := slices.IndexFunc(members, func(a store.Answer) bool { return a.Version > m.Version }); len(changes) == 0 && newer >= 0 {
			return nil, 0, stale(members[newer])
		} else if len(members) == 0 {
			return nil, 0, groupConflict.With()
		}
		return changes, skipped, nil
	})
}

var (
	markedTwice = refusal.New(refusal.Invalid, "marked_twice", "student %q, question %q is in the list twice", "学生 %s 第 %s 题重复出现")
	absentGroup = refusal.New(refusal.Invalid, "absent_group", "absent students cannot be marked as a group; mark each one who sat the question", "缺考的学生不能一起评分，请在学生的答卷里逐个补录")
)
