package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"zhubi/internal/exam"
	"zhubi/internal/exam/advice"
	"zhubi/internal/exam/course"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/report/export"
)

type courseFlags struct {
	scores, qmatrices, items []string
	hierarchy                string
	bank                     bankFlags
	count                    int
	out, practice            output
}

func newCourseCommand() *cobra.Command {
	var f courseFlags
	command := &cobra.Command{
		Use:   "course --scores FILE --qmatrix FILE [--scores FILE --qmatrix FILE]...",
		Short: "Follow mastery through a term's exams",
		Long: "Estimate each student's mastery after each exam, with the last estimate as the prior for the next, and recommend practice from a bank. " +
			"Give the exams in the order in which they were held. They may test different knowledge points, and a student may miss some.",
		Example: "  zhubi course --scores september.csv --qmatrix q1.csv --scores october.csv --qmatrix q2.csv --bank bank.csv --out term.xlsx",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return f.run(command) },
	}
	flags := command.Flags()
	flags.StringArrayVar(&f.scores, "scores", nil, "one exam's `file` of scores, as diagnose takes; repeat it for each exam")
	flags.StringArrayVar(&f.qmatrices, "qmatrix", nil, "`file` of that exam's knowledge points; give one for each --scores, or one for all")
	flags.StringArrayVar(&f.items, "items", nil, "`file` of that exam's types and full marks; give none, one for each --scores, or one for all")
	flags.StringVar(&f.hierarchy, "hierarchy", "", "`file` of prerequisite links between knowledge points")
	flags.StringVar(&f.bank.labels, "bank", "", "`file` of practice items and their knowledge points, in the form of --qmatrix")
	flags.StringVar(&f.bank.scores, "bank-scores", "", "`file` of results on the bank, in the form of --scores; these items are not set again")
	flags.IntVarP(&f.count, "number", "n", advice.DefaultCount, "most items of each kind for a student")
	flags.Var(&f.practice, "practice", "also write the recommendations to this `file`, as recommend does")
	f.out.register(command)
	return command
}

func (f *courseFlags) run(command *cobra.Command) error {
	inputs := slices.Concat(f.scores, f.qmatrices, f.items, []string{f.hierarchy, f.bank.labels, f.bank.scores})
	switch err := checkOutputs(inputs, "--out and --practice", f.out, f.practice); {
	case err != nil:
		return err
	case len(f.scores) == 0 || len(f.qmatrices) != 1 && len(f.qmatrices) != len(f.scores):
		return errors.New("give --scores for each exam in order, and a --qmatrix for each or one for all")
	case len(f.items) > 1 && len(f.items) != len(f.scores):
		return errors.New("give an --items for each exam or one for all")
	case f.bank.labels == "" && (f.bank.scores != "" || f.practice.path != ""):
		return errors.New("--bank-scores and --practice need a --bank")
	case f.count < 1 || f.count > advice.MaxCount:
		return fmt.Errorf("-n must be from 1 to %d", advice.MaxCount)
	}
	sittings, warnings, err := f.readSittings()
	if err != nil {
		return err
	}
	bank, bankWarnings, err := f.readBank()
	if err != nil {
		return err
	}
	term, err := course.Follow(command.Context(), nil, nil, sittings)
	if err != nil {
		return err
	}
	if len(term.Sittings) == 0 {
		return errors.New(strings.Join(lists.Map(term.Notes, func(n problem.Note) string { return n.English }), "\n"))
	}
	advised, notes, err := term.Advise(command.Context(), bank, f.count)
	if err != nil {
		return err
	}
	notes = slices.Concat(term.Notes, notes)
	if err := f.write(command, term, advised, notes); err != nil {
		return err
	}
	warn(command, slices.Concat(warnings, bankWarnings, lists.Map(notes, func(n problem.Note) problem.Problem {
		return problem.NewKind(n.Code, "%s", "%s").At(problem.Place{}, n.Wording)
	})))
	return nil
}

func (f *courseFlags) readSittings() (sittings []course.Sitting, warnings []problem.Problem, _ error) {
	for i, scores := range f.scores {
		one := diagnosisFlags{scores: scores, qmatrix: fileFor(i, f.qmatrices), items: fileFor(i, f.items), hierarchy: f.hierarchy, estimate: "bayes"}
		job, err := one.load()
		if err != nil {
			return nil, nil, err
		}
		s := course.Sitting{Occasion: course.Occasion{Kind: course.Exam, Title: strings.TrimSuffix(scores, filepath.Ext(scores))}}
		s.Data, s.Students = job.data, lists.Map(job.data.Students, func(id string) exam.Student { return exam.Student{ID: id} })
		sittings, warnings = append(sittings, s), append(warnings, job.warnings...)
	}
	return sittings, warnings, nil
}

// fileFor is an exam's own file, or the one for all, if there is any.
func fileFor(sitting int, files []string) string {
	if len(files) == 0 {
		return ""
	}
	return files[min(sitting, len(files)-1)]
}

func (f *courseFlags) readBank() (bank course.Bank, warnings []problem.Problem, err error) {
	list, results, warnings, err := f.bank.read()
	if bank.BankList = list; err == nil && f.bank.scores != "" {
		bank.Results, warnings, err = bank.ResultsIn(results.Data, warnings)
	}
	if err == nil {
		bank.Results, err = bank.Checked(bank.Results)
	}
	return bank, warnings, err
}

func (f *courseFlags) write(command *cobra.Command, term *course.Term, advised []course.Advice, notes []problem.Note) error {
	if f.practice.path != "" {
		var rows [][]any
		for i, own := range advised {
			for _, p := range own.Practice {
				rows = append(rows, []any{term.Students[i].ID, p.ItemID, string(p.Kind), p.Reason})
			}
		}
		if err := f.practice.writeTable(command, []string{"student_id", "item_id", "kind", "reason"}, rows); err != nil {
			return err
		}
	}
	return f.out.write(command, func(w io.Writer) error {
		if f.out.path == "" {
			return writeAligned(w, trendLines(term))
		}
		return export.WriteTerm(w, f.out.format, term, advised, notes)
	})
}

// trendLines has the mean mastery of each point after each exam.
func trendLines(term *course.Term) [][]string {
	lines := [][]string{append([]string{"knowledge_point"}, lists.Map(term.Sittings, func(s course.Held) string { return s.Title })...)}
	for _, trend := range term.Overview(nil).Points {
		cells := slices.Repeat([]string{"-"}, len(term.Sittings))
		for _, step := range trend.Steps {
			cells[step.Sitting] = fmt.Sprintf("%.2f", step.Mastery)
		}
		lines = append(lines, append([]string{trend.Name}, cells...))
	}
	return lines
}
