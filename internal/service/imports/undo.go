package imports

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/storage"
	"zhubi/internal/store"
)

// UndoOptions say how far undoing may go.
type UndoOptions struct {
	DiscardMarks bool `json:"discard_marks,omitempty" doc:"Undo even though the import's answers have been marked since."`
}

// Undo takes back an import that is over: it deletes the answers and students that it added, and restores what it
// replaced, with the marks. An answer that has arrived again since stays, so imports are undone from the latest back.
func (s *Service) Undo(ctx context.Context, a access.Actor, examID, jobID string, options UndoOptions) (jobs.Job, error) {
	for {
		job, err := s.undo(ctx, a, examID, jobID, options)
		if !errors.Is(err, storage.ErrRepinned) {
			return job, err
		}
	}
}

func (s *Service) undo(ctx context.Context, a access.Actor, examID, jobID string, options UndoOptions) (jobs.Job, error) {
	r, err := s.gradeReplaced(ctx, a, examID, jobID)
	if err != nil {
		return jobs.Job{}, err
	}
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (jobs.Job, error) {
		j, err := jobs.Of(tx, e.ID, jobID)
		switch err := cmp.Or(err, jobs.CheckIdle(tx, e.ID)); {
		case err != nil:
			return jobs.Job{}, err
		case j.Detail.Import == nil || !j.Detail.Import.Report.CanUndo:
			return jobs.Job{}, cannotUndo.With()
		case e.PinnedID != r.pinned.ID || j.Step != r.step:
			return jobs.Job{}, storage.ErrRepinned
		}
		state := j.Detail.Import
		r.received, r.cause = state.Received, scores.Cause{At: s.db.Now(), By: a.Signature(), Reason: scores.Undone, Note: state.Report.File}
		if err := r.restoreAll(tx, *e, j.ID); err != nil {
			return jobs.Job{}, err
		}
		removed, marked, err := tx.CountReceived(e.ID, state.Received)
		begun, begunErr := tx.CountHalfMarked(e.ID, j.ID, state.Received)
		if marked, err = marked+begun+r.lostMarks, cmp.Or(err, begunErr); err == nil && marked > 0 && !options.DiscardMarks {
			err = markedSince.With(marked)
		}
		if err != nil {
			return jobs.Job{}, err
		}
		report := &state.Report
		report.CanUndo = false
		report.Undone = &jobs.UndoReport{At: r.cause.At, By: r.cause.By, Removed: removed, Restored: r.restored, Kept: report.Created + report.Replaced - removed - r.restored}
		return jobs.View(j), cmp.Or(s.students.Unenrol(tx, e, j.ID, state.Received), store.SaveJob(tx, j))
	})
}

// restoration puts back what one import replaced.
type restoration struct {
	// The gradings of the earlier texts are made on pinned, which may not be the paper that first graded them, and at
	// one step of the import.
	pinned   *papers.Paper
	gradings map[store.Cell]store.Grading
	step     int64

	received            int64
	cause               scores.Cause
	restored, lostMarks int
}

func (s *Service) gradeReplaced(ctx context.Context, a access.Actor, examID, jobID string) (*restoration, error) {
	r := &restoration{gradings: map[store.Cell]store.Grading{}}
	replaced, err := access.ReadExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e store.Exam) ([]store.Replaced, error) {
		j, err := jobs.Of(tx, e.ID, jobID)
		if r.step = j.Step; err == nil {
			r.pinned, err = s.papers.Get(tx, e.PinnedID)
		}
		if err != nil {
			return nil, err
		}
		return tx.Replaced(j.ID, true)
	})
	if err != nil || len(replaced) == 0 {
		return r, err
	}
	compiled, err := s.papers.Compile(ctx, r.pinned)
	if err != nil {
		return nil, err
	}
	gradings, err := s.scores.Gradings(ctx, r.pinned, compiled, lists.Map(replaced, func(was store.Replaced) exam.Answer {
		return exam.Answer{Student: exam.Student{ID: was.StudentID}, QuestionID: was.QuestionID, Text: was.Text, Absent: was.Absent}
	}))
	for i, grading := range gradings {
		r.gradings[replaced[i].Cell] = grading
	}
	return r, err
}

func (r *restoration) restoreAll(tx *store.Tx, e store.Exam, jobID string) error {
	replaced, err := tx.Replaced(jobID, false)
	if err != nil {
		return err
	}
	for chunk := range slices.Chunk(replaced, jobs.ChunkSize) {
		stored, err := tx.AnswersAt(e.ID, lists.Map(chunk, func(was store.Replaced) store.Cell { return was.Cell }))
		if err != nil {
			return err
		}
		var changes []store.Change
		for _, was := range chunk {
			if old := stored[was.Cell]; old.Received == r.received {
				changes = append(changes, store.Change{Old: &old, New: r.restore(old, was, e.Clock)})
			}
		}
		if err := tx.SaveAnswers(e, changes); err != nil {
			return err
		}
	}
	return nil
}

// restore keeps a mark that a teacher has given since, if the text stays too.
func (r *restoration) restore(a store.Answer, was store.Replaced, clock int64) store.Answer {
	a.Received = was.Received
	if was.Rewritten {
		r.restored++
		r.lostMarks += exam.OneIf(a.Mark != nil && a.Reason != scores.Resubmitted)
		a.Text, a.Scan, a.Absent, a.Grading = was.Text, was.Scan, was.Absent, r.gradings[was.Cell]
	} else if markedBySheet := was.Mark == nil && a.Mark != nil && a.Marking == 0 && a.Note == r.cause.Note; !markedBySheet {
		return a
	}
	a.Mark, a.Recheck, a.Marking, a.Version, a.Cause = was.Mark, was.Recheck, was.Marking, clock, r.cause
	if a.MarkDetail = was.MarkDetail; r.pinned.CheckMark(a.Cell, a.Mark, "") != nil {
		a.Mark, a.MarkDetail, a.Recheck = nil, store.MarkDetail{}, true
	}
	return a
}

var (
	cannotUndo  = refusal.New(refusal.Conflict, "cannot_undo", "this job is not an import that can be undone, or has been undone already", "这次导入已经撤销过，或无法撤销")
	markedSince = refusal.New(refusal.Conflict, "marked_since", "%d of the import's answers have been marked since; send discard_marks to undo it all the same",
		"这次导入的作答中，有 %d 份后来经过人工评分。确实要撤销，请勾选放弃这些评分")
)
