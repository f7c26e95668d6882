package imports

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/asking"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/outcome"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/storage"
	"zhubi/internal/service/students"
	"zhubi/internal/store"
)

// Receipts holds a receipt for each answer, in order.
type Receipts struct {
	Receipts        []outcome.Receipt `json:"receipts"`
	Rejected        int               `json:"rejected"`
	Versions        *grading.Versions `json:"versions,omitempty"`
	SecondMarkerJob string            `json:"second_marker_job,omitempty" doc:"The job that asks the language model about these answers. Until then they have their local scores, and need review."`
}

// Submit grades answers and stores them, on disk before it returns. A bad answer is refused alone.
func (s *Service) Submit(ctx context.Context, a access.Actor, examID string, answers []grading.Submission) (Receipts, error) {
	for {
		receipts, err := s.submit(ctx, a, examID, answers)
		if !errors.Is(err, storage.ErrRepinned) {
			return receipts, err
		}
	}
}

func (s *Service) submit(ctx context.Context, a access.Actor, examID string, answers []grading.Submission) (Receipts, error) {
	e, pinned, err := s.papers.ExpectAnswers(ctx, a, examID, access.CanSubmit)
	blind := a.Permit(e, access.CanEdit) != nil
	if err := cmp.Or(err, limits.CheckBatch(answers)); err != nil {
		return Receipts{}, err
	}
	if len(answers) == 0 {
		return Receipts{}, refusal.MissingField.With("answers")
	}
	answers = slices.Clone(answers)
	for i := range answers {
		if answers[i].Revision = cmp.Or(answers[i].Revision, 1); answers[i].Revision < 0 {
			answers[i].Fault = badRevision.With()
		}
		if blind && answers[i].TeacherScore != nil {
			answers[i].Fault = cannotMark.With()
		}
	}
	b, err := s.gradeWhileWaiting(ctx, pinned, answers)
	if err != nil {
		return Receipts{}, err
	}
	return access.WriteExam(ctx, s.db, a, examID, access.CanSubmit, func(tx *store.Tx, e *store.Exam) (Receipts, error) {
		if err := b.follow(tx, e.ID); err != nil {
			return Receipts{}, err
		}
		withheld, err := s.papers.BlindQuestions(tx, a, *e)
		if err != nil {
			return Receipts{}, err
		}
		receipts, err := b.store(tx, *e, e.Clock, scores.Cause{At: s.db.Now(), By: a.Signature()})
		reply := Receipts{Receipts: receipts}
		if err == nil && b.awaitsOpinions() {
			reply.SecondMarkerJob, err = s.asking.FollowUp(ctx, tx, *e, a.Signature(), e.Clock-1)
		}
		for i, r := range receipts {
			if r.Outcome == outcome.Refused {
				reply.Rejected++
			}
			if blind || slices.Contains(withheld, r.QuestionID) {
				receipts[i] = outcome.Receipt{Cell: r.Cell, Outcome: r.Outcome, Revision: r.Revision, Error: r.Error, Warning: r.Warning}
			}
			receipts[i].ExternalID = answers[i].ExternalID
		}
		if blind {
			// Whether an answer needs asking about says how sure its score is.
			reply.SecondMarkerJob = ""
		} else {
			reply.Versions = new(pinned.Versions)
			reply.Versions.Grader = grader.Version
		}
		return reply, err
	})
}

// batch is answers that are graded outside any transaction. Those with a Fault have no grading.
type batch struct {
	pinned   *papers.Paper
	compiled *exam.Paper
	answers  []grading.Submission
	good     grading.Placed
	gradings []store.Grading
	// jobID is set for an import, which keeps what it replaces.
	jobID string
}

// newBatch takes the answers over, and checks them. One with no Revision is from a sheet.
func newBatch(pinned *papers.Paper, compiled *exam.Paper, answers []grading.Submission) batch {
	b := batch{pinned: pinned, compiled: compiled, answers: answers, gradings: make([]store.Grading, len(answers))}
	for i := range answers {
		sub := &answers[i]
		if sub.Fault = cmp.Or(sub.Check(compiled), limits.CheckStudent(sub.Student, true)); sub.Fault == nil {
			b.good.Add(i, sub.Answer)
		}
	}
	return b
}

func (s *Service) gradeBatch(ctx context.Context, b batch) error {
	gradings, err := s.scores.Gradings(ctx, b.pinned, b.compiled, b.good.Answers)
	for i, grading := range gradings {
		b.gradings[b.good.Places[i]] = grading
	}
	return err
}

// gradeWhileWaiting grades a request's answers, if the meaning model can read them within the limit.
func (s *Service) gradeWhileWaiting(ctx context.Context, pinned *papers.Paper, answers []grading.Submission) (batch, error) {
	compiled, err := s.papers.Compile(ctx, pinned)
	if err != nil {
		return batch{}, err
	}
	b := newBatch(pinned, compiled, answers)
	// A stored exam learns from marks only in a regrade.
	unmarked := lists.Map(b.good.Answers, func(a exam.Answer) exam.Answer { a.TeacherScore = nil; return a })
	done, err := s.model.Admit(ctx, pinned.Versions.School, pinned.Versions.Meaning, compiled, unmarked, slowSubmit)
	if err != nil {
		return b, err
	}
	defer done()
	return b, s.gradeBatch(ctx, b)
}

func (b batch) awaitsOpinions() bool {
	return b.pinned.Versions.Second != nil && slices.ContainsFunc(b.gradings, func(g store.Grading) bool { return asking.Awaits(store.Answer{Grading: g}) })
}

// follow sends answers on to the students whose ids have been corrected, and refuses those of deleted students.
func (b batch) follow(tx *store.Tx, examID string) error {
	directory, err := students.LookUp(tx, examID, lists.Map(b.good.Answers, func(a exam.Answer) exam.Student { return a.Student }))
	for _, i := range b.good.Places {
		sub := &b.answers[i]
		sub.Fault = directory.Check(sub.Student)
		if heir := directory.Follow(sub.Student); heir != sub.Student {
			sub.Student, b.gradings[i] = heir, scores.Reassign(store.Answer{Grading: b.gradings[i]}, heir.ID).Grading
		}
	}
	return err
}

// store writes the batch. Received is the exam's clock when the answers reached the server.
// An answer that is in the batch several times is written once for each, so that its history has them all.
func (b batch) store(tx *store.Tx, e store.Exam, received int64, cause scores.Cause) (receipts []outcome.Receipt, err error) {
	if e.PinnedID != b.pinned.ID {
		return nil, storage.ErrRepinned
	}
	receipts = make([]outcome.Receipt, len(b.answers))
	var rounds [][]int
	seen := make(map[scores.Cell]int, len(b.answers))
	for i, sub := range b.answers {
		cell := scores.CellOf(sub.Answer)
		if seen[cell] == limits.MaxRepeats {
			sub.Fault = refusal.TooManyItems.With("revisions of one answer", limits.MaxRepeats)
		}
		if sub.Fault != nil {
			receipts[i] = outcome.Receipt{Cell: cell, Outcome: outcome.Refused, Error: refusal.NoticeOf(sub.Fault)}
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
func (b batch) storeDistinct(tx *store.Tx, e store.Exam, places []int, stamp store.Answer, receipts []outcome.Receipt) error {
	stored, err := tx.AnswersAt(e.ID, lists.Map(places, func(i int) scores.Cell { return scores.CellOf(b.answers[i].Answer) }))
	if err != nil {
		return err
	}
	var marked []store.Answer
	for _, i := range places {
		if old, known := stored[scores.CellOf(b.answers[i].Answer)]; known && b.answers[i].TeacherScore != nil {
			marked = append(marked, old)
		}
	}
	comments, err := scores.MarkersComments(tx, e.ID, marked...)
	if err != nil {
		return err
	}
	changes := make([]store.Change, 0, len(places))
	var roll exam.Roll
	var taken []*grading.Submission
	for _, i := range places {
		sub, next := &b.answers[i], stamp
		next.Cell, next.Text, next.Absent, next.Grading = scores.CellOf(sub.Answer), sub.Text, sub.Absent, b.gradings[i]
		next.Mark, next.Revision, next.ExternalID, next.Scan = sub.TeacherScore, sub.Revision, sub.ExternalID, sub.Scan
		var old *store.Answer
		if answer, known := stored[next.Cell]; known {
			old = new(answer)
		}
		var changed bool
		if receipts[i], changed, err = b.merge(tx, e.ID, old, &next, sub, comments); err != nil {
			return err
		}
		if receipts[i].Outcome != outcome.Refused && receipts[i].Outcome != outcome.Stale {
			roll.Add(sub.Student)
			if taken = append(taken, sub); sub.Warning != nil {
				receipts[i].Warning = refusal.NoticeOf(sub.Warning)
			}
		}
		if changed {
			changes = append(changes, store.Change{Old: old, New: next})
		}
	}
	if err := tx.SaveStudents(e, roll.Students); err != nil {
		return err
	}
	if err := savePictures(tx, e.ID, stamp.Received, taken); err != nil {
		return err
	}
	if b.jobID != "" {
		if err := tx.AddReplaced(b.jobID, changes); err != nil {
			return err
		}
	}
	return tx.SaveAnswers(e, changes)
}

var (
	badRevision = refusal.New(refusal.Invalid, "bad_revision", "the revision must be above 0", "作答的版本号必须大于 0")
	cannotMark  = refusal.New(refusal.Forbidden, "submit_only", "this key can only submit answers, so it cannot give teacher_score", "该密钥只能提交作答，不能提交教师评分")
)

var slowSubmit = refusal.New(refusal.TooLarge, "too_slow",
	`reading these answers for meaning would take about %.0f seconds, and a request may take %g; nothing was stored: send fewer at a time, upload them as a sheet, which a job imports, or give the exam the setting "meaning": "off"`,
	`按语义评这批作答约需 %.0f 秒，超过了一次请求 %g 秒的上限，作答没有保存。请分批提交，或上传表格在后台评分，或把考试设为 "meaning": "off"`)
