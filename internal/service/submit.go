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
	var blind bool
	pinned, err := readExam(ctx, s, a, examID, CanSubmit, func(tx *store.Tx, e store.Exam) (*paper, error) {
		blind = a.permit(e, CanEdit) != nil
		return s.paper(tx, e.PinnedID)
	})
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
	b, err := s.gradeBatch(ctx, pinned, answers)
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

// batch is answers that were graded outside any transaction. Those with a Fault have no grading.
type batch struct {
	pinned   *paper
	answers  []Submission
	gradings []store.Grading
}

// gradeBatch takes the answers over. One with no Revision is from a sheet.
func (s *Service) gradeBatch(ctx context.Context, pinned *paper, answers []Submission) (batch, error) {
	b := batch{pinned, answers, make([]store.Grading, len(answers))}
	compiled, err := s.compile(ctx, pinned)
	if err != nil {
		return b, err
	}
	var good []exam.Answer
	var places []int
	for i := range answers {
		sub := &answers[i]
		if sub.Fault = firstError(sub.check(compiled), checkStudent(sub.Student, true)); sub.Fault == nil {
			good, places = append(good, sub.Answer), append(places, i)
		}
	}
	gradings, err := s.gradings(ctx, pinned, compiled, good)
	for i, grading := range gradings {
		b.gradings[places[i]] = grading
	}
	return b, err
}

func cellOf(a exam.Answer) Cell { return Cell{StudentID: a.Student.ID, QuestionID: a.QuestionID} }

// store writes the batch. Received is the exam's clock when the answers reached the server.
func (b batch) store(tx *store.Tx, e store.Exam, received int64, cause Cause) ([]Receipt, error) {
	if e.PinnedID != b.pinned.ID {
		return nil, errRepinned
	}
	var cells []Cell
	for _, sub := range b.answers {
		if sub.Fault == nil {
			cells = append(cells, cellOf(sub.Answer))
		}
	}
	stored, err := tx.AnswersAt(e.ID, cells)
	if err != nil {
		return nil, err
	}
	receipts := make([]Receipt, len(b.answers))
	var changes []store.Change
	var students roll
	changeAt := map[Cell]int{}
	for i, sub := range b.answers {
		cell := cellOf(sub.Answer)
		if sub.Fault != nil {
			receipts[i] = Receipt{Cell: cell, Outcome: Refused, Error: NoticeOf(sub.Fault)}
			continue
		}
		var old *store.Answer
		at, repeated := changeAt[cell]
		if repeated {
			old = new(changes[at].New)
		} else if answer, known := stored[cell]; known {
			old = &answer
		}
		next := store.Answer{Cell: cell, Text: sub.Text, Absent: sub.Absent, Grading: b.gradings[i], Mark: sub.TeacherScore,
			Revision: sub.Revision, Received: received, Version: e.Clock, Cause: cause}
		var changed bool
		if receipts[i], changed, err = b.merge(tx, e.ID, old, &next); err != nil {
			return nil, err
		}
		if receipts[i].Outcome != Refused && receipts[i].Outcome != Stale {
			students.add(sub.Student)
		}
		if changed && repeated {
			changes[at].New = next
		} else if changed {
			changeAt[cell], changes = len(changes), append(changes, store.Change{Old: old, New: next})
		}
	}
	if err := tx.SaveStudents(e, students.list); err != nil {
		return nil, err
	}
	return receipts, tx.SaveAnswers(e, changes)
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

// merge decides between a stored answer and one that has arrived, leaving in next what is to be stored.
// An answer from a sheet has no revision: it replaces what arrived before it, and leaves the sender's numbering alone.
func (b batch) merge(tx *store.Tx, examID string, old, next *store.Answer) (r Receipt, changed bool, err error) {
	switch fromSheet := next.Revision == 0; {
	case old == nil:
		next.Revision, next.Reason = max(next.Revision, 1), Submitted
		r.Outcome, changed = Created, true
	case old.Text == next.Text && old.Absent == next.Absent:
		given := *next
		*next = *old
		// A higher revision of the same text still shuts out the ones between.
		if given.Revision > old.Revision || fromSheet && given.Received > old.Received {
			next.Revision, next.Received, changed = max(old.Revision, given.Revision), max(old.Received, given.Received), true
		}
		if given.Mark != nil && old.Mark == nil {
			next.Mark, next.Version, next.Marking, next.Cause, changed = given.Mark, given.Version, 0, given.Cause, true
			next.Reason = Marked
		}
		r.Outcome, r.MarkKept = Unchanged, given.Mark != nil && *given.Mark != *next.Mark
	case fromSheet && next.Received < old.Received || !fromSheet && next.Revision < old.Revision:
		*next, r.Outcome = *old, Stale
	case next.Revision == old.Revision:
		return Receipt{Cell: old.Cell, Outcome: Refused, Revision: old.Revision, Error: NoticeOf(revisionConflict.with(old.Revision))}, false, nil
	default:
		next.Revision, next.Reason = max(next.Revision, old.Revision), Resubmitted
		if wasMarked := old.Mark != nil || old.Recheck; wasMarked {
			earlier, err := earlierMark(tx, examID, *next)
			if err != nil {
				return r, false, err
			}
			if q, _ := b.pinned.question(next.QuestionID); earlier != nil && *earlier > q.MaxScore {
				earlier = nil
			}
			r.MarkKept = earlier != nil && next.Mark != nil && *earlier != *next.Mark
			next.Mark = cmp.Or(earlier, next.Mark)
			next.Recheck = next.Mark == nil
		}
		r.Outcome, r.LostMark, changed = Replaced, old.Mark != nil && next.Mark == nil, true
	}
	state := stateOf(*next)
	r.Cell, r.Revision, r.Score, r.Status, r.NeedsReview, r.Version = next.Cell, next.Revision, state.Score, state.Status, next.ToReview(), next.Version
	return r, changed, nil
}

// earlierMark returns the mark that the same text last had, since a mark belongs to its text.
func earlierMark(tx *store.Tx, examID string, next store.Answer) (*float64, error) {
	history, err := tx.History(examID, next.Cell)
	for _, state := range slices.Backward(history) {
		if state.Text == next.Text && state.Absent == next.Absent {
			return state.Mark, nil
		}
	}
	return nil, err
}

var (
	badRevision      = refusal{Invalid, "bad_revision", "the revision must be above 0", "作答的版本号必须大于 0"}
	cannotMark       = refusal{Forbidden, "submit_only", "this key can only submit answers, so it cannot give teacher_score", "该密钥只能提交作答，不能提交教师评分"}
	revisionConflict = refusal{Conflict, "revision_conflict", "revision %d is stored with another text; send a higher revision to replace it", "已存有版本 %d 且内容不同；如需替换请提交更高的版本号"}
)
