package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"zhubi/grader/entail"
	"zhubi/internal/exam"
	"zhubi/internal/modelstore"
	"zhubi/internal/verdicts"
)

const meaningUsage = "mark with the meaning model: on fetches it or fails, auto marks by words if it cannot be had; ZHUBI_MEANING sets the default"

// meaningFlag is the value of --meaning.
type meaningFlag struct {
	mode modelstore.Mode
	// store is nil for a command that does not grade.
	store func() (*modelstore.Store, error)
}

func (f *meaningFlag) register(command *cobra.Command) {
	f.mode, f.store = modelstore.Mode(cmp.Or(os.Getenv("ZHUBI_MEANING"), string(modelstore.Auto))), modelStore
	command.Flags().Var(&f.mode, "meaning", meaningUsage)
}

// judge is the meaning model as one command uses it.
type judge struct {
	command *cobra.Command
	mode    modelstore.Mode
	data    dataFolder
	store   *modelstore.Store
	// installed waits for the model that was there at the start, and stop gives that up.
	installed func() (*modelstore.Model, error)
	stop      context.CancelFunc

	// The rest is set once the model is in use.
	model  *modelstore.Model
	keeper verdicts.Keeper
	meter  *meter
}

// start begins to open the model if it is installed. The caller must close the judge.
func (f *meaningFlag) start(command *cobra.Command, data dataFolder, wanted bool) (*judge, error) {
	j := &judge{command: command, mode: modelstore.Off, data: data}
	if f.store == nil {
		return j, nil
	}
	if err := f.mode.Set(string(f.mode)); err != nil {
		return nil, fmt.Errorf("ZHUBI_MEANING: %w", err)
	}
	if f.mode == modelstore.Off || !wanted {
		return j, nil
	}
	ctx, stop := context.WithCancel(command.Context())
	j.mode, j.stop = f.mode, stop
	j.installed = sync.OnceValues(func() (_ *modelstore.Model, err error) {
		if j.store, err = f.store(); err != nil {
			return nil, err
		}
		return j.store.OpenForMarking(ctx)
	})
	go j.installed() //nolint:errcheck // settle takes its result
	return j, nil
}

// settle returns the model, or nil to mark by words. It fetches a missing model if the mode is on, or if the
// answers need it.
func (j *judge) settle(paper *exam.Paper, answers []exam.Answer) (entail.Judge, error) {
	if j.mode == modelstore.Off || j.mode == modelstore.Auto && !paper.CanUseMeaning() {
		return nil, nil
	}
	ctx := j.command.Context()
	model, err := j.installed()
	if errors.Is(err, modelstore.ErrNotInstalled) {
		if j.mode == modelstore.Auto {
			if need, err := paper.NeedsMeaning(ctx, answers); !need {
				return nil, err
			}
		}
		if err = installModel(ctx, j.store, "", j.command.ErrOrStderr()); err == nil {
			model, err = j.store.OpenForMarking(ctx)
		}
	}
	if err != nil {
		if j.mode == modelstore.On || ctx.Err() != nil {
			return nil, err
		}
		j.command.PrintErrln("warning: marking by words alone:", printable(err.Error()))
		return nil, nil
	}
	j.model, j.meter = model, &meter{out: j.command.ErrOrStderr(), tokens: model.Tokens}
	j.keeper = verdicts.Keeper{Store: j.openVerdicts(), Version: model.Version(), Asked: model.Reader(), Watcher: j.meter}
	return j.keeper, nil
}

// settled returns what settle did.
func (j *judge) settled() entail.Judge {
	if j.model == nil {
		return nil
	}
	return j.keeper
}

func (j *judge) openVerdicts() *verdicts.Store {
	store, err := j.data.verdicts()
	if err != nil {
		j.warnUnkept(err)
	}
	return store
}

// verdicts opens the kept verdicts. Beside an error it returns a store that keeps them in memory.
func (d dataFolder) verdicts() (store *verdicts.Store, err error) {
	folder, err := d.path()
	if err == nil {
		store, err = verdicts.Open(folder)
	}
	if err != nil {
		store = new(verdicts.Store)
	}
	return store, err
}

func (j *judge) warnUnkept(err error) {
	j.command.PrintErrf("warning: the model's verdicts cannot be kept, so the next run will read the answers again: %s\n", printable(err.Error()))
}

// version is empty if the answers are not marked by meaning.
func (j *judge) version() string { return j.keeper.Version }

// readAhead has the model read the answers in one go, so that the time left is known from the start.
func (j *judge) readAhead(paper *exam.Paper, answers []exam.Answer) error {
	if j.model == nil {
		return nil
	}
	queries, err := paper.Queries(j.command.Context(), answers)
	if err == nil {
		_, err = j.keeper.Judge(j.command.Context(), queries)
	}
	return err
}

func (j *judge) close() {
	if j.mode == modelstore.Off {
		return
	}
	j.stop()
	if unused, _ := j.installed(); j.model == nil {
		if unused != nil {
			unused.Close()
		}
		return
	}
	j.meter.clear()
	j.model.Close()
	if err := j.keeper.Store.Close(); err != nil {
		j.warnUnkept(err)
	}
}

// withMarks returns the answers that have a teacher's mark.
func withMarks(answers []exam.Answer) []exam.Answer {
	return slices.DeleteFunc(slices.Clone(answers), func(a exam.Answer) bool { return a.TeacherScore == nil })
}
