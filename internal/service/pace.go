package service

import (
	"context"
	"errors"
	"math"
	"runtime"
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/store"
)

// With the meaning model, a step takes only the answers that can be read in stepTime, in portions of about
// portionBytes of text for each core, which is under a second's work.
const (
	stepTime     = 2 * time.Second
	portionBytes = 4 << 10
)

// pace is how much of some work has been done, and in what time. Work is counted in any one unit.
type pace struct {
	Done, Total int
	Spent       time.Duration
}

func (p *pace) advance(work int, since time.Time) {
	p.Done, p.Spent = p.Done+work, p.Spent+time.Since(since)
}

// secondsLeft is 0 if it is not known.
func (p pace) secondsLeft() int {
	if p.Done == 0 || p.Done >= p.Total {
		return 0
	}
	return int(math.Ceil(p.Spent.Seconds() * float64(p.Total-p.Done) / float64(p.Done)))
}

// workIn counts answers by their length, to which the time is nearly proportional, so that a sheet with its long
// answers at the end is not thought nearly done.
func workIn(answers []exam.Answer) (work int) {
	for _, answer := range answers {
		work += len(answer.Text) + 1
	}
	return work
}

// readAhead has the model read answers from the first on, until a step's time is up, and returns how many it has read.
// Their verdicts are kept, so grading them then takes no time.
func (s *Service) readAhead(ctx context.Context, pinned *paper, compiled *exam.Paper, answers []exam.Answer) (read int, err error) {
	if pinned.Versions.Meaning == "" {
		return len(answers), nil
	}
	for began := time.Now(); read < len(answers) && time.Since(began) < stepTime && err == nil; {
		from := read
		for bytes := 0; read < len(answers) && bytes < portionBytes*runtime.GOMAXPROCS(0); read++ {
			bytes += len(answers[read].Text)
		}
		err = s.readAll(ctx, pinned, compiled, answers[from:read])
	}
	return read, err
}

func (s *Service) readAll(ctx context.Context, pinned *paper, compiled *exam.Paper, answers []exam.Answer) error {
	_, err := s.judge(pinned.Versions.Meaning).Judge(ctx, queriesOf(ctx, compiled, answers))
	if errors.Is(err, context.DeadlineExceeded) {
		return errStillReading
	}
	return err
}

// learning is a job's reading of the marked examples of one paper.
type learning struct {
	PaperID string
	pace
}

// learnStep returns a paper ready to grade. If the model has yet to read its marked examples, it reads some of them
// instead, as a step of the job, and returns nil.
func (s *Service) learnStep(ctx context.Context, j *job, pinned *paper) (*exam.Paper, error) {
	marked, state := pinned.marked(), j.Detail.Learning
	if state.PaperID != pinned.ID {
		state = learning{pinned.ID, pace{Total: len(marked)}}
	}
	if pinned.Versions.Meaning == "" || state.Done >= len(marked) {
		return s.compile(ctx, pinned)
	}
	unmarked, err := s.compileUnmarked(ctx, pinned)
	if err != nil {
		return nil, err
	}
	began := time.Now()
	read, err := s.readAhead(ctx, pinned, unmarked.Paper, marked[state.Done:])
	if err != nil {
		return nil, err
	}
	state.advance(read, began)
	return nil, s.commit(ctx, j, 0, func(_ *store.Tx, _ *store.Exam, next *job) error {
		next.Detail.Learning = state
		return nil
	})
}
