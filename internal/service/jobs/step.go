package jobs

import (
	"context"
	"errors"
	"fmt"

	"zhubi/internal/parallel"
	"zhubi/internal/store"
)

// ChunkSize is the most answers in one step.
const ChunkSize = 500

// Step does a little of a job, and saves it with [Service.Commit].
type Step func(context.Context, *Row) error

// Handle names the step for one kind of job.
func (s *Service) Handle(kind JobKind, step Step) { s.steps[kind] = step }

func (s *Service) step(ctx context.Context, j *Row) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("panic: %s", parallel.PanicStack(value))
		}
	}()
	if step := s.steps[j.Kind]; step != nil {
		return step(ctx, j)
	}
	return fmt.Errorf("unknown kind of job %q", j.Kind)
}

// errOvertaken says that a job was cancelled, or moved on by another worker, during a step.
var errOvertaken = errors.New("the job has moved on")

// Commit saves a step's work with the progress that work notes in next, unless the job has moved on meanwhile.
// Ticks is 1 if the step changes the exam, and otherwise 0.
func (s *Service) Commit(ctx context.Context, j *Row, ticks int, work func(tx *store.Tx, e *store.Exam, next *Row) error) error {
	var next Row
	err := s.db.Write(ctx, func(tx *store.Tx) error {
		e, err := tx.LockExam(j.ExamID, "", ticks)
		if err == nil {
			next, err = store.ReadJob[Detail](tx, j.ID)
		}
		if errors.Is(err, store.ErrNotFound) || err == nil && next.Step != j.Step {
			return errOvertaken
		}
		if err == nil {
			err = work(tx, &e, &next)
		}
		if err == nil {
			err = s.saveJob(tx, &next)
		}
		if err == nil && !next.State.Open() {
			err = tx.DeleteUnusedPapers(e)
		}
		return err
	})
	if err == nil {
		*j = next
	}
	return err
}
