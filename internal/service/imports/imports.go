package imports

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"
	"time"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service/access"
	"zhubi/internal/service/asking"
	"zhubi/internal/service/files"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/outcome"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// StartImport starts grading and storing an uploaded sheet. Importing it again duplicates nobody and replaces no mark.
// It refuses with a [students.DoubtError] until the options settle who every row is.
// A question that has no answers yet learns from the sheet's marks at once, as in `zhubi grade`.
func (s *Service) StartImport(ctx context.Context, a access.Actor, examID, uploadID string, options ImportOptions) (jobs.Job, error) {
	release, err := s.files.Admit(ctx, a, examID, files.File{})
	if err != nil {
		return jobs.Job{}, err
	}
	defer release()
	r, err := s.readUpload(ctx, a, examID, uploadID, options)
	if err == nil {
		var pinned *papers.Paper
		if _, pinned, err = s.papers.ExpectAnswers(ctx, a, examID, access.CanEdit); err == nil {
			err = s.papers.CheckModel(ctx, pinned)
		}
	}
	// Packing takes long, so it is done before the exam is locked, and again only if some row turns out to be someone else.
	chunks, packErr := pack(r.answers)
	// A refusal waits for the transaction, where a repeated request finds its first reply instead.
	readErr := cmp.Or(err, r.problem, packErr)
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (jobs.Job, error) {
		if readErr != nil {
			return jobs.Job{}, readErr
		}
		if err := r.file.Resume(tx); err != nil {
			return jobs.Job{}, noUpload.IfMissing(err)
		}
		m, err := r.matchStudents(tx, e.ID, options.Decisions)
		if err := cmp.Or(err, m.Unsettled()); err != nil {
			return jobs.Job{}, err
		}
		answers := place(r.answers, m.Placements, asImported)
		if !reflect.DeepEqual(answers, r.answers) {
			if chunks, err = pack(answers); err != nil {
				return jobs.Job{}, err
			}
		}
		j := s.jobs.NewRow(a, e.ID, jobs.ImportJob, len(answers))
		report := jobs.ImportReport{File: r.file.FileName, Refusals: []outcome.Receipt{}, Warnings: refusal.Notices(r.warnings), CanUndo: true}
		for _, answer := range answers {
			report.Pictures += len(answer.Pictures)
		}
		j.Detail.Import, j.Detail.Pace.Total = &jobs.ImportState{Report: report, Received: e.Clock, Source: r.source()}, workIn(answers)
		if err := s.students.Update(tx, e, m); err != nil {
			return jobs.Job{}, err
		}
		if err := s.learnFromSheet(tx, e, answers); err != nil {
			return jobs.Job{}, err
		}
		started, err := s.jobs.Start(ctx, tx, j)
		if err != nil {
			return jobs.Job{}, err
		}
		err = cmp.Or(m.Enrol(tx, *e, j.ID), tx.AddChunks(j.ID, chunks), tx.AddChunkPictures(j.ID, answers))
		if err == nil {
			_, err = tx.DeleteDocument(e.ID, uploadName(uploadID))
		}
		return started, err
	})
}

func pack(answers []exam.Answer) (chunks []store.Chunk, err error) {
	for some := range slices.Chunk(answers, jobs.ChunkSize) {
		chunk, chunkErr := store.NewChunk(some)
		chunks, err = append(chunks, chunk), cmp.Or(err, chunkErr)
	}
	return chunks, err
}

func (s *Service) learnFromSheet(tx *store.Tx, e *store.Exam, answers []exam.Answer) error {
	pinned, err := s.papers.Get(tx, e.PinnedID)
	tallies, talliesErr := tx.Tallies(e.ID)
	if err := cmp.Or(err, talliesErr); err != nil {
		return err
	}
	examples := map[string][]grader.Mark{}
	for _, answer := range answers {
		if answer.TeacherScore != nil && tallies[answer.QuestionID].Answers == 0 && pinned.CheckMark(scores.CellOf(answer), answer.TeacherScore, "") == nil {
			examples[answer.QuestionID] = append(examples[answer.QuestionID], grader.Mark{ID: answer.Student.ID, Text: answer.Text, Score: *answer.TeacherScore})
		}
	}
	if len(examples) == 0 {
		return nil
	}
	pinned = pinned.Successor()
	for questionID, marks := range examples {
		slices.SortFunc(marks, func(a, b grader.Mark) int { return strings.Compare(a.ID, b.ID) })
		pinned.Examples[questionID] = marks
	}
	return s.papers.Repin(tx, e, pinned)
}

func (s *Service) step(ctx context.Context, j *jobs.Row) error {
	var pinned *papers.Paper
	var arrived []grading.Submission
	err := s.db.Read(ctx, func(tx *store.Tx) error {
		e, err := tx.Exam(j.ExamID, "")
		if err == nil {
			pinned, err = s.papers.Get(tx, e.PinnedID)
		}
		if err == nil && j.Done < j.Total {
			arrived, err = arrivals(tx, j, j.Done)
		}
		return err
	})
	if err != nil {
		return err
	}
	if over, err := s.asking.Step(ctx, j, asking.Work{Paper: pinned, Total: j.Total, Next: toAsk(j)}); !over {
		return err
	}
	compiled, err := s.papers.LearnStep(ctx, j, pinned)
	if compiled == nil {
		return err
	}
	began := time.Now()
	answers := answersOf(arrived)
	read, err := s.papers.ReadAhead(ctx, pinned, compiled, answers)
	if err != nil {
		return err
	}
	answers = answers[:read]
	b := newBatch(pinned, compiled, arrived[:read])
	b.jobID = j.ID
	if err := s.gradeBatch(ctx, b); err != nil {
		return err
	}
	return s.jobs.Commit(ctx, j, 1, func(tx *store.Tx, e *store.Exam, next *jobs.Row) error {
		state := next.Detail.Import
		receipts, err := b.store(tx, *e, state.Received, scores.Cause{At: s.db.Now(), By: j.CreatedBy, Note: state.Report.File})
		for _, receipt := range receipts {
			state.Report.Count(receipt)
		}
		next.Detail.Pace.Advance(workIn(answers), began)
		if next.Done += len(answers); next.Done >= next.Total {
			next.State = jobs.Done
		}
		return err
	})
}

// arrivals reads on from one of an import's answers, to the end of its chunk or as far as there is room for pictures.
func arrivals(tx *store.Tx, j *jobs.Row, from int) ([]grading.Submission, error) {
	chunk, err := tx.Chunk(j.ID, from/jobs.ChunkSize)
	if err == nil {
		chunk, err = withPictures(tx, j.ID, from, chunk[min(from%jobs.ChunkSize, len(chunk)):])
	}
	if err != nil {
		return nil, err
	}
	return submissionsOf(tx, j.ExamID, chunk, j.Detail.Import.Source)
}

func answersOf(arrived []grading.Submission) []exam.Answer {
	return lists.Map(arrived, func(sub grading.Submission) exam.Answer { return sub.Answer })
}

// toAsk gives a second marker the answers of an import, before any is stored.
func toAsk(j *jobs.Row) func(*store.Tx, jobs.AskingState) ([]exam.Answer, error) {
	return func(tx *store.Tx, state jobs.AskingState) ([]exam.Answer, error) {
		if state.Pace.Done >= j.Total {
			return nil, nil
		}
		chunk, err := arrivals(tx, j, state.Pace.Done)
		return answersOf(chunk), err
	}
}

// workIn counts answers by their length, to which the time is nearly proportional, so that a sheet with its long
// answers at the end is not thought nearly done.
func workIn(answers []exam.Answer) (work int) {
	for _, answer := range answers {
		work += len(answer.Text) + 1
	}
	return work
}
