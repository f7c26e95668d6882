package service

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/store"
)

// Outcome says what became of a submitted answer.
type Outcome string

// The outcomes. All but Refused mean that the answer, or a newer one, is on disk.
const (
	Created   Outcome = "created"
	Replaced  Outcome = "replaced"
	Unchanged Outcome = "unchanged"
	// Stale is an answer older than the stored one, which stays.
	Stale   Outcome = "stale"
	Refused Outcome = "rejected"
)

// Receipt acknowledges one answer.
type Receipt struct {
	Cell
	Outcome  Outcome `json:"outcome" enum:"created,replaced,unchanged,stale,rejected"`
	Revision int64   `json:"revision,omitempty" doc:"The revision that is now stored."`
	Error    *Notice `json:"error,omitempty"`
	// The rest is the stored answer's, and is left out for those who may only submit.
	Score       *float64    `json:"score,omitempty"`
	Status      exam.Status `json:"status,omitempty"`
	NeedsReview bool        `json:"needs_review,omitempty"`
	Version     int64       `json:"version,omitempty"`
	MarkKept    bool        `json:"mark_kept,omitempty" doc:"The answer has another mark already, which teacher_score did not replace."`
	LostMark    bool        `json:"lost_mark,omitempty" doc:"The text changed, so its mark went into the history."`
}

// Receipts holds a receipt for each answer, in order.
type Receipts struct {
	Receipts []Receipt `json:"receipts"`
	Rejected int       `json:"rejected"`
	Versions *Versions `json:"versions,omitempty"`
}

// errRepinned says that the paper changed while answers were being graded, so that they must be graded again.
var errRepinned = errors.New("the pinned paper has changed")

// Submit grades answers and stores them, on disk before it returns. A bad answer is refused alone.
func (s *Service) Submit(ctx context.Context, a Actor, examID string, answers []Submission) (Receipts, error) {
	for {
		receipts, err := s.submit(ctx, a, examID, answers)
		if !errors.Is(err, errRepinned) {
			return receipts, err
		}
	}
}

func (s *Service) submit(ctx context.Context, a Actor, examID string, answers []Submission) (Receipts, error) {
	e, pinned, err := s.expectAnswers(ctx, a, examID, CanSubmit)
	blind := a.permit(e, CanEdit) != nil
	if err := firstError(err, checkBatch(answers)); err != nil {
		return Receipts{}, err
	}
	if len(answers) == 0 {
		return Receipts{}, missingField.with("answers")
	}
	answers = slices.Clone(answers)
	for i := range answers {
		if answers[i].Revision = cmp.Or(answers[i].Revision, 1); answers[i].Revision < 0 {
			answers[i].Fault = badRevision.with()
		}
		if blind && answers[i].TeacherScore != nil {
			answers[i].Fault = cannotMark.with()
		}
	}
	b, err := s.gradeWhileWaiting(ctx, pinned, answers)
	if err != nil {
		return Receipts{}, err
	}
	return writeExam(ctx, s, a, examID, CanSubmit, func(tx *store.Tx, e *store.Exam) (Receipts, error) {
		receipts, err := b.store(tx, *e, e.Clock, Cause{At: s.now(), By: a.signature()})
		reply := Receipts{Receipts: receipts}
		for i, r := range receipts {
			if r.Outcome == Refused {
				reply.Rejected++
			}
			if blind {
				receipts[i] = Receipt{Cell: r.Cell, Outcome: r.Outcome, Revision: r.Revision, Error: r.Error}
			}
		}
		if !blind {
			reply.Versions = new(pinned.Versions)
			reply.Versions.Grader = grader.Version
		}
		return reply, err
	})
}

// batch is answers that are graded outside any transaction. Those with a Fault have no grading.
type batch struct {
	pinned   *paper
	compiled *exam.Paper
	answers  []Submission
	good     placed
	gradings []store.Grading
}

// newBatch takes the answers over, and checks them. One with no Revision is from a sheet.
func newBatch(pinned *paper, compiled *exam.Paper, answers []Submission) batch {
	b := batch{pinned: pinned, compiled: compiled, answers: answers, gradings: make([]store.Grading, len(answers))}
	for i := range answers {
		sub := &answers[i]
		if sub.Fault = firstError(sub.check(compiled), checkStudent(sub.Student, true)); sub.Fault == nil {
			b.good.add(i, sub.Answer)
		}
	}
	return b
}

func (s *Service) gradeBatch(ctx context.Context, b batch) error {
	gradings, err := s.gradings(ctx, b.pinned, b.compiled, b.good.answers)
	for i, grading := range gradings {
		b.gradings[b.good.places[i]] = grading
	}
	return err
}

// gradeWhileWaiting grades a request's answers, if the meaning model can read them within the limit.
func (s *Service) gradeWhileWaiting(ctx context.Context, pinned *paper, answers []Submission) (batch, error) {
	compiled, err := s.compile(ctx, pinned)
	if err != nil {
		return batch{}, err
	}
	b := newBatch(pinned, compiled, answers)
	// A stored exam learns from marks only in a regrade.
	unmarked := mapped(b.good.answers, func(a exam.Answer) exam.Answer { a.TeacherScore = nil; return a })
	done, err := s.admit(ctx, pinned.Versions.Meaning, compiled, unmarked, slowSubmit)
	if err != nil {
		return b, err
	}
	defer done()
	return b, s.gradeBatch(ctx, b)
}

func cellOf(a exam.Answer) Cell { return Cell{StudentID: a.Student.ID, QuestionID: a.QuestionID} }

// store writes the batch. Received is the exam's clock when the answers reached the server.
// An answer that is in the batch several times is written once for each, so that its history has them all.
func (b batch) store(tx *store.Tx, e store.Exam, received int64, cause Cause) (receipts []Receipt, err error) {
	if e.PinnedID != b.pinned.ID {
		return nil, errRepinned
	}
	receipts = make([]Receipt, len(b.answers))
	var rounds [][]int
	seen := make(map[Cell]int, len(b.answers))
	for i, sub := range b.answers {
		cell := cellOf(sub.Answer)
		if seen[cell] == MaxRepeats {
			sub.Fault = tooMany.with("revisions of one answer", MaxRepeats)
		}
		if sub.Fault != nil {
			receipts[i] = Receipt{Cell: cell, Outcome: Refused, Error: NoticeOf(sub.Fault)}
			continue
		}
		round := seen[cell]
		if seen[cell]++; round == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[round] = append(rounds[round], i)
	}
	for round, places := range rounds {
		if round > 0 {
			if e, err = tx.LockExam(e.ID, "", 1); err != nil {
				return nil, err
			}
		}
		if err := b.storeDistinct(tx, e, places, store.Answer{Received: received, Version: e.Clock, Cause: cause}, receipts); err != nil {
			return nil, err
		}
	}
	return receipts, nil
}

// storeDistinct writes the answers at some places of the batch, with the clocks and cause of stamp, and fills their receipts.
func (b batch) storeDistinct(tx *store.Tx, e store.Exam, places []int, stamp store.Answer, receipts []Receipt) error {
	stored, err := tx.AnswersAt(e.ID, mapped(places, func(i int) Cell { return cellOf(b.answers[i].Answer) }))
	if err != nil {
		return err
	}
	changes := make([]store.Change, 0, len(places))
	var students roll
	for _, i := range places {
		sub, next := &b.answers[i], stamp
		next.Cell, next.Text, next.Absent, next.Grading = cellOf(sub.Answer), sub.Text, sub.Absent, b.gradings[i]
		next.Mark, next.Revision = sub.TeacherScore, sub.Revision
		var old *store.Answer
		if answer, known := stored[next.Cell]; known {
			old = new(answer)
		}
		var changed bool
		if receipts[i], changed, err = b.merge(tx, e.ID, old, &next, sub.MarkOnly); err != nil {
			return err
		}
		if receipts[i].Outcome != Refused && receipts[i].Outcome != Stale {
			students.add(sub.Student)
		}
		if changed {
			changes = append(changes, store.Change{Old: old, New: next})
		}
	}
	if err := tx.SaveStudents(e, students.list); err != nil {
		return err
	}
	return tx.SaveAnswers(e, changes)
}

// roll gathers distinct students, each with the last name and class given.
type roll struct {
	list []exam.Student
	at   map[string]int
}

func (r *roll) add(student exam.Student) {
	i, known := r.at[student.ID]
	if !known {
		if r.at == nil {
			r.at = map[string]int{}
		}
		i, r.list = len(r.list), append(r.list, student)
		r.at[student.ID] = i
	}
	r.list[i].Name, r.list[i].Class = cmp.Or(student.Name, r.list[i].Name), cmp.Or(student.Class, r.list[i].Class)
}

var (
	badRevision = refusal{Invalid, "bad_revision", "the revision must be above 0", "作答的版本号必须大于 0"}
	cannotMark  = refusal{Forbidden, "submit_only", "this key can only submit answers, so it cannot give teacher_score", "该密钥只能提交作答，不能提交教师评分"}
)
