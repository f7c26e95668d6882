package service

import (
	"context"
	"slices"
	"strings"
	"time"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/store"
)

// ImportReport counts what an import has done so far.
type ImportReport struct {
	File      string `json:"file"`
	Created   int    `json:"created"`
	Replaced  int    `json:"replaced"`
	Unchanged int    `json:"unchanged"`
	Stale     int    `json:"stale" doc:"Answers that were replaced by newer ones while the import ran."`
	Rejected  int    `json:"rejected"`
	MarksKept int    `json:"marks_kept" doc:"Scores in the sheet that differ from marks given already, which stay."`
	LostMarks int    `json:"lost_marks" doc:"Marked answers whose text changed, and which went back to review."`
	// Refusals are the first of the rejected answers.
	Refusals []Receipt `json:"refusals"`
	Warnings []Notice  `json:"warnings"`
}

const listedRefusals = 100

type importState struct {
	Report ImportReport
	// Received is the exam's clock at the start, so that a slow import replaces nothing that came after it.
	Received int64
	// MarksOnly are the questions for which the sheet has marks and no texts.
	MarksOnly []string
}

// StartImport starts grading and storing an uploaded sheet. Importing it again duplicates nobody and replaces no mark.
// A question that has no answers yet learns from the sheet's marks at once, as in `zhubi grade`.
func (s *Service) StartImport(ctx context.Context, a Actor, examID, uploadID string, options ImportOptions) (Job, error) {
	release, err := s.admitFile(ctx, a, examID, File{})
	if err != nil {
		return Job{}, err
	}
	defer release()
	r, err := s.readUpload(ctx, a, examID, uploadID, options)
	if err == nil {
		var pinned *paper
		if _, pinned, err = s.expectAnswers(ctx, a, examID, CanEdit); err == nil {
			err = s.checkModel(ctx, pinned)
		}
	}
	var chunks []store.Chunk
	for answers := range slices.Chunk(r.answers, chunkSize) {
		chunk, chunkErr := store.NewChunk(answers)
		chunks, err = append(chunks, chunk), firstError(err, chunkErr)
	}
	// A refusal waits for the transaction, where a repeated request finds its first reply instead.
	readErr := firstError(err, r.problem)
	return writeExam(ctx, s, a, examID, CanEdit, func(tx *store.Tx, e *store.Exam) (Job, error) {
		if readErr != nil {
			return Job{}, readErr
		}
		if found, err := tx.DeleteDocument(e.ID, uploadName(uploadID)); !found {
			return Job{}, firstError(err, noUpload.with())
		}
		if err := s.learnFromSheet(tx, e, r.answers); err != nil {
			return Job{}, err
		}
		j := s.newJob(a, e.ID, ImportJob, len(r.answers))
		j.Detail.Import = &importState{ImportReport{File: r.file.Name, Refusals: []Receipt{}, Warnings: notices(r.warnings)}, e.Clock, r.mapping.MarksOnly()}
		j.Detail.Pace.Total = workIn(r.answers)
		started, err := s.start(ctx, tx, j)
		if err != nil {
			return Job{}, err
		}
		return started, tx.AddChunks(j.ID, chunks)
	})
}

func (s *Service) learnFromSheet(tx *store.Tx, e *store.Exam, answers []exam.Answer) error {
	pinned, err := s.paper(tx, e.PinnedID)
	tallies, talliesErr := tx.Tallies(e.ID)
	if err := firstError(err, talliesErr); err != nil {
		return err
	}
	examples := map[string][]grader.Mark{}
	for _, answer := range answers {
		if answer.TeacherScore != nil && tallies[answer.QuestionID].Answers == 0 && pinned.checkMark(cellOf(answer), answer.TeacherScore, "") == nil {
			examples[answer.QuestionID] = append(examples[answer.QuestionID], grader.Mark{ID: answer.Student.ID, Text: answer.Text, Score: *answer.TeacherScore})
		}
	}
	if len(examples) == 0 {
		return nil
	}
	pinned = pinned.successor()
	for questionID, marks := range examples {
		slices.SortFunc(marks, func(a, b grader.Mark) int { return strings.Compare(a.ID, b.ID) })
		pinned.Examples[questionID] = marks
	}
	return s.repin(tx, e, pinned)
}

func (s *Service) importStep(ctx context.Context, j *job) error {
	var pinned *paper
	var answers []exam.Answer
	err := s.db.Read(ctx, func(tx *store.Tx) error {
		e, err := tx.Exam(j.ExamID, "")
		if err == nil {
			pinned, err = s.paper(tx, e.PinnedID)
		}
		if err == nil && j.Done < j.Total {
			answers, err = tx.Chunk(j.ID, j.Done/chunkSize)
		}
		return err
	})
	if err != nil {
		return err
	}
	compiled, err := s.learnStep(ctx, j, pinned)
	if compiled == nil {
		return err
	}
	began := time.Now()
	answers = answers[min(j.Done%chunkSize, len(answers)):]
	read, err := s.readAhead(ctx, pinned, compiled, answers)
	if err != nil {
		return err
	}
	answers = answers[:read]
	b := newBatch(pinned, compiled, mapped(answers, func(a exam.Answer) Submission {
		return Submission{Answer: a, MarkOnly: isMarkOnly(a, j.Detail.Import.MarksOnly)}
	}))
	if err := s.gradeBatch(ctx, b); err != nil {
		return err
	}
	return s.commit(ctx, j, 1, func(tx *store.Tx, e *store.Exam, next *job) error {
		state := next.Detail.Import
		receipts, err := b.store(tx, *e, state.Received, Cause{At: s.now(), By: j.CreatedBy, Note: state.Report.File})
		for _, receipt := range receipts {
			state.Report.count(receipt)
		}
		next.Detail.Pace.advance(workIn(answers), began)
		if next.Done += len(answers); next.Done >= next.Total {
			next.State = Done
		}
		return err
	})
}

func isMarkOnly(a exam.Answer, marksOnly []string) bool {
	return !a.Absent && slices.Contains(marksOnly, a.QuestionID)
}

func (r *ImportReport) count(receipt Receipt) {
	switch receipt.Outcome {
	case Created:
		r.Created++
	case Replaced:
		r.Replaced++
	case Unchanged:
		r.Unchanged++
	case Stale:
		r.Stale++
	case Refused:
		if r.Rejected++; r.Rejected <= listedRefusals {
			r.Refusals = append(r.Refusals, receipt)
		}
	}
	if receipt.MarkKept {
		r.MarksKept++
	}
	if receipt.LostMark {
		r.LostMarks++
	}
}
