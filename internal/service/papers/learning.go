package papers

import (
	"context"
	"errors"
	"runtime"
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/store"
)

// With the meaning model, a step takes only the answers that can be read in [modelhost.StepTime], in portions of about
// portionBytes of text for each core, which is under a second's work.
const portionBytes = 4 << 10

// ReadAhead has the model read answers from the first on, until a step's time is up, and returns how many it has read.
// Their verdicts are kept, so grading them then takes no time.
func (s *Service) ReadAhead(ctx context.Context, pinned *Paper, compiled *exam.Paper, answers []exam.Answer) (read int, err error) {
	if pinned.Versions.Meaning == "" {
		return len(answers), nil
	}
	for began := time.Now(); read < len(answers) && time.Since(began) < modelhost.StepTime && err == nil; {
		from := read
		for bytes := 0; read < len(answers) && bytes < portionBytes*runtime.GOMAXPROCS(0); read++ {
			bytes += len(answers[read].Text)
		}
		err = s.ReadAll(ctx, pinned, compiled, answers[from:read])
	}
	return read, err
}

// ReadAll has the model read every answer, and keeps its verdicts.
func (s *Service) ReadAll(ctx context.Context, pinned *Paper, compiled *exam.Paper, answers []exam.Answer) error {
	queries, err := compiled.Queries(ctx, answers)
	if err == nil {
		_, err = s.model.Judge(pinned.Versions.School, pinned.Versions.Meaning).Judge(ctx, queries)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return modelhost.ErrStillReading
	}
	return err
}

// LearnStep returns a paper ready to grade. If the model has yet to read its marked examples, it reads some of them
// instead, as a step of the job, and returns nil.
func (s *Service) LearnStep(ctx context.Context, j *jobs.Row, pinned *Paper) (*exam.Paper, error) {
	marked, state := pinned.marked(), j.Detail.Learning
	if state.PaperID != pinned.ID {
		state = jobs.Learning{PaperID: pinned.ID, Pace: jobs.Pace{Total: len(marked)}}
	}
	if pinned.Versions.Meaning == "" || state.Done >= len(marked) {
		return s.Compile(ctx, pinned)
	}
	unmarked, err := s.CompileUnmarked(ctx, pinned)
	if err != nil {
		return nil, err
	}
	began := time.Now()
	read, err := s.ReadAhead(ctx, pinned, unmarked.Paper, marked[state.Done:])
	if err != nil {
		return nil, err
	}
	state.Advance(read, began)
	return nil, s.jobs.Commit(ctx, j, 0, func(_ *store.Tx, _ *store.Exam, next *jobs.Row) error {
		next.Detail.Learning = state
		return nil
	})
}
