package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"zhubi/internal/exam"
	"zhubi/internal/llm/second"
)

// secondFlags say whether a language model marks too, and how.
type secondFlags struct {
	llmFlags
	settings exam.SecondSettings
	cap      int
}

func (f *secondFlags) register(command *cobra.Command) {
	f.llmFlags.register(command)
	flags := command.Flags()
	flags.StringVar(&f.settings.Notes, "llm-notes", "", "`text` that tells the language model how strictly to mark")
	flags.BoolVar(&f.settings.Economy, "llm-economy", false, "ask only about answers that would need review, which loses much of the gain")
	flags.IntVar(&f.cap, "llm-cap", 0, "make at most this many `requests`")
}

// secondMarker is the language model as one command uses it.
type secondMarker struct {
	second.Asker
	settings exam.SecondSettings
	file     *second.File
	command  *cobra.Command
}

// open returns nil if no server is named. Verdicts are paid for, so nothing is asked where they cannot be kept.
func (f *secondFlags) open(command *cobra.Command, data dataFolder) (*secondMarker, error) {
	client, err := f.client()
	if client == nil {
		return nil, err
	}
	if f.cap < 0 {
		return nil, errors.New("--llm-cap cannot be negative")
	}
	file, err := data.secondVerdicts()
	if err != nil {
		return nil, err
	}
	return &secondMarker{second.Asker{Client: client, Store: file, Cap: f.cap}, f.settings, file, command}, nil
}

func (d dataFolder) secondVerdicts() (file *second.File, err error) {
	folder, err := d.path()
	if err == nil {
		file, err = second.OpenFile(folder)
	}
	if err != nil {
		return nil, fmt.Errorf("the language model's verdicts cannot be kept: %w", err)
	}
	return file, nil
}

// join asks about the answers, and returns the paper with the verdicts.
func (s *secondMarker) join(ctx context.Context, paper *exam.Paper, answers []exam.Answer) (*exam.Paper, error) {
	progress := askingProgress{out: s.command.ErrOrStderr(), logged: time.Now()}
	s.Progress = progress.show
	tally, err := s.Run(ctx, paper, s.settings, answers)
	if progress.bar != nil {
		_ = progress.bar.Clear()
	}
	if err != nil {
		if ctx.Err() != nil {
			err = fmt.Errorf("stopped after %d of %d requests to the language model; their verdicts are kept for the next run", tally.Asked, tally.Total)
		}
		return nil, errors.New(printable(err.Error()))
	}
	s.report(tally)
	return paper.WithSecondMarker(ctx, s.Record(), s.settings)
}

func (s *secondMarker) report(tally second.Tally) {
	const again = "those answers keep their local scores and are flagged, and another run asks about them again"
	if tally.Asked > 0 {
		s.command.PrintErrf("the language model was asked %d times, for %d tokens by its server's count\n", tally.Asked, tally.Tokens)
	}
	if tally.LastError != nil {
		s.command.PrintErrln("warning:", printable(tally.LastError.Error()))
	}
	if tally.Failed > 0 {
		s.command.PrintErrf("warning: %d requests brought no verdict; %s\n", tally.Failed, again)
	}
	if left := tally.Total - tally.Asked; left > 0 {
		cause := map[bool]string{true: "--llm-cap", false: "the outage"}[tally.Capped]
		s.command.PrintErrf("warning: %s left %d requests unmade; %s\n", cause, left, again)
	}
}

// askingProgress is a bar on a terminal, and otherwise a line now and then.
type askingProgress struct {
	out    io.Writer
	bar    *progressbar.ProgressBar
	logged time.Time
}

func (p *askingProgress) show(tally second.Tally) {
	const description = "asking the language model"
	if !isTerminal(p.out) {
		if time.Since(p.logged) >= longWait {
			p.logged = time.Now().Add(logInterval - longWait)
			fmt.Fprintf(p.out, "%s: %d of %d; a run that is stopped resumes\n", description, tally.Asked, tally.Total)
		}
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(tally.Total, progressbar.OptionSetWriter(p.out), progressbar.OptionSetDescription(description), progressbar.OptionShowCount())
	}
	p.bar.ChangeMax(tally.Total)
	_ = p.bar.Set(tally.Asked) // a bar that cannot be drawn must not stop the grading
}
