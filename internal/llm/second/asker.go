package second

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"zhubi/grader/opinion"
	"zhubi/internal/exam"
	"zhubi/internal/llm"
)

// Asker asks a model for the verdicts that a store lacks.
type Asker struct {
	Client *llm.Client
	Store  Store
	// Cap, if not 0, is the most requests in one run, those for trials included.
	Cap int
	// Progress, if set, is called after each request, by one goroutine at a time.
	Progress func(Tally)
	// Permit, if set, is called likewise before each request, with those that the run has under way. Its error ends the run.
	Permit func(tally Tally, key Key, underWay []Key) (Leave, error)
}

// Leave says what is to become of a request.
type Leave int

// Denied counts as the cap. Taken is a request that another run has under way, and Answered one that it has made since
// this run's plan.
const (
	Denied Leave = iota
	Granted
	Taken
	Answered
)

// Record returns the source from which a paper takes the asker's verdicts.
func (a *Asker) Record() Record { return Record{a.Client.Model(), a.Store} }

// Tally counts a run's requests.
type Tally struct {
	// Asked of Total were made, and Failed of those brought no findings.
	Asked, Total, Failed int
	// Tokens are as the server counted them.
	Tokens int
	// Capped is set if the cap left some unasked, and Outage if the server stopped answering.
	Capped bool
	Outage *llm.Error
	// LastError is that of the latest request that the server did not answer or would not take.
	LastError *llm.Error
}

const (
	// outageRun is the number of requests in a row that must go unanswered before the rest are left for later.
	outageRun = 4
	// trialTries keeps one stray reply from costing a whole question its second marker.
	trialTries = 2
	// MostForTrial is the most requests for one question's trial, which has two texts.
	MostForTrial = 2 * trialTries
	// takenPause is the time between two looks at a request that another run has under way.
	takenPause = 250 * time.Millisecond
)

// Run holds the trials of the questions that have something to ask, and then asks about the answers to those that pass.
// Each verdict is kept as it arrives, so a run that is stopped loses only the requests under way. Failures are kept too,
// and asked again by the next run.
//
// The error is the context's, the store's, or an [*llm.Error] that is fatal. An outage is none.
func (a *Asker) Run(ctx context.Context, paper *exam.Paper, settings exam.SecondSettings, answers []exam.Answer) (Tally, error) {
	p, err := a.Record().plan(ctx, paper, settings, answers, false)
	if err != nil {
		return Tally{}, err
	}
	r := &run{Asker: a, tally: Tally{Total: len(p.trials) + len(p.answers)}}
	for try := 1; try <= trialTries && len(p.trials) > 0; try++ {
		if err := r.askAll(ctx, p.trials, a.Client.Try); err != nil {
			return r.tally, err
		}
		if r.tally.Outage != nil || r.tally.Capped {
			return r.tally, nil //nolint:nilerr // an outage is in the tally, and is no error
		}
		if p, err = a.Record().plan(ctx, paper, settings, answers, true); err != nil {
			return r.tally, err
		}
		if r.tally.Total = r.tally.Asked + len(p.answers); try < trialTries {
			r.tally.Total += len(p.trials)
		}
	}
	err = r.askAll(ctx, p.answers, a.Client.Chat)
	return r.tally, err
}

type run struct {
	*Asker
	mutex sync.Mutex
	tally Tally
	// begun counts the requests that were started, and unanswered those in a row that the server did not answer.
	begun, unanswered int
	underWay          []Key
}

type sender func(context.Context, []llm.Message) (llm.Reply, error)

func (r *run) askAll(ctx context.Context, requests []request, send sender) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(r.Client.AtOnce())
	for _, request := range requests {
		group.Go(func() error {
			for groupCtx.Err() == nil {
				switch leave, err := r.begin(request.key); {
				case err != nil || leave == Denied || leave == Answered:
					return err
				case leave == Granted:
					return r.ask(groupCtx, request, send)
				}
				select {
				case <-groupCtx.Done():
				case <-time.After(takenPause):
				}
			}
			return groupCtx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

func (r *run) begin(key Key) (leave Leave, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	switch {
	case r.tally.Outage != nil || r.tally.Capped:
		return Denied, nil
	case r.Cap > 0 && r.begun >= r.Cap:
	case r.Permit == nil:
		leave = Granted
	default:
		leave, err = r.Permit(r.tally, key, slices.Clone(r.underWay))
	}
	if r.tally.Capped = leave == Denied; leave == Granted {
		r.begun, r.underWay = r.begun+1, append(r.underWay, key)
	}
	return leave, err
}

func (r *run) ask(ctx context.Context, request request, send sender) error {
	reply, err := send(ctx, Messages(request.sent))
	failed, _ := errors.AsType[*llm.Error](err)
	var verdict opinion.Verdict
	switch {
	case err == nil:
		verdict = verdictOf(request.sent, reply)
	case failed == nil || failed.IsFatal():
		return err
	default:
		verdict.Failure = failed.Failure
	}
	// A reply has been paid for, so it is kept even if the run is stopping.
	if err := r.Store.Keep(context.WithoutCancel(ctx), request.key, verdict); err != nil {
		return err
	}
	r.count(request.key, verdict, reply.Tokens, failed)
	return nil
}

func (r *run) count(key Key, verdict opinion.Verdict, tokens int, failed *llm.Error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.underWay = slices.DeleteFunc(r.underWay, func(other Key) bool { return other == key })
	r.tally.Asked, r.tally.Tokens = r.tally.Asked+1, r.tally.Tokens+tokens
	if verdict.Failure != "" {
		r.tally.Failed++
	}
	if failed != nil && !failed.Failure.IsModels() {
		r.tally.LastError = failed
	}
	if r.unanswered++; verdict.Failure != opinion.Unavailable {
		r.unanswered = 0
	} else if r.unanswered >= outageRun {
		r.tally.Outage = failed
	}
	if r.Progress != nil {
		r.Progress(r.tally)
	}
}
