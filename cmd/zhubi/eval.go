package main

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"
)

func newEvalCommand() *cobra.Command {
	var flags examFlags
	var marked int
	var without []string
	command := &cobra.Command{
		Use:   "eval --questions FILE --answers FILE",
		Short: "Compare the machine's scores with a teacher's",
		Long: "Hide the teacher_score column, grade, and compare, on scores scaled to 0..1. " +
			"A large error is over 0.3 of full marks; caught ones were flagged for review.",
		Example: "  zhubi eval --questions questions.csv --answers marked.csv --marked 20",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			parts := map[string]*bool{"thesaurus": &flags.without.Thesaurus, "pairs": &flags.without.Pairs, "vetoes": &flags.without.Vetoes}
			for _, name := range without {
				if parts[name] == nil {
					return fmt.Errorf("--without takes thesaurus, pairs or vetoes, not %q", name)
				}
				*parts[name] = true
			}
			return evaluate(command, &flags, marked)
		},
	}
	flags.register(command)
	flags.out.register(command)
	command.Flags().IntVar(&marked, "marked", 0, "learn from the `N` marks a question that pick would ask for, and compare the rest")
	command.Flags().StringSliceVar(&without, "without", nil, "turn off the thesaurus, pairs or vetoes, to see what they add")
	return command
}

func evaluate(command *cobra.Command, flags *examFlags, marked int) error {
	if marked < 0 {
		return errors.New("--marked cannot be negative")
	}
	e, err := flags.load(command)
	if err != nil {
		return err
	}
	defer e.close()
	// Warnings about the marks need no model.
	checked, err := e.byWords.WithMarks(command.Context(), e.answers)
	if err == nil {
		err = e.readAhead(command.Context(), withMarks(e.answers))
	}
	if err != nil {
		return err
	}
	agreements, err := e.paper.Evaluate(command.Context(), e.answers, marked)
	if err != nil {
		return err
	}
	if len(agreements) == 1 {
		return fmt.Errorf("%s has no teacher_score left to compare with; fill that column, or lower --marked", flags.answers)
	}
	agreements[len(agreements)-1].QuestionID = "all"
	var rows [][]any
	for _, a := range agreements {
		row := []any{a.QuestionID, a.Answers}
		for _, figure := range []float64{a.MAE, a.RMSE, a.SMAPE, a.Pearson, a.QWK} {
			row = append(row, math.Round(figure*1000)/1000)
		}
		if !a.Varied {
			row[5], row[6] = nil, nil
		}
		rows = append(rows, append(row, a.Flagged, a.LargeErrors, a.Caught))
	}
	header := []string{"question_id", "answers", "mae", "rmse", "smape", "pearson", "qwk", "flagged", "large_errors", "caught"}
	if err := flags.out.writeTable(command, header, rows); err != nil {
		return err
	}
	warn(command, slices.Concat(e.warnings, checked.Warnings(), e.paper.TrialWarnings(e.answers)))
	command.PrintErrln(e)
	return nil
}
