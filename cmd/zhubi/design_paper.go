package main

import (
	"strings"

	"github.com/spf13/cobra"

	"zhubi/internal/exam/design"
)

// printedConfusions is the number of examples of confused states that a terminal is shown.
const printedConfusions = 5

var paperHeader = []string{"source", "question_id", "max_score", "knowledge_points"}

func newDesignCheckCommand() *cobra.Command {
	var flags designFlags
	command := &cobra.Command{
		Use:     "check --questions FILE",
		Short:   "Find what a paper cannot diagnose, and the fewest questions to add",
		Example: "  zhubi design check --questions questions.csv --hierarchy hierarchy.csv --model dina",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			in, err := flags.load(command)
			if err != nil {
				return err
			}
			check, err := design.CheckPaper(in.questions, in.syllabus, flags.model)
			if err != nil {
				return err
			}
			check.Notes = append(check.Notes, in.notes...)
			return writePaperCheck(command, flags.out, check, check, nil)
		},
	}
	flags.registerPaper(command)
	flags.registerModel(command)
	command.MarkFlagsOneRequired("questions", "qmatrix")
	return command
}

func newDesignPickCommand() *cobra.Command {
	var flags designFlags
	command := &cobra.Command{
		Use:     "pick --questions BANK",
		Short:   "Pick the shortest complete test from a bank of questions",
		Example: "  zhubi design pick --questions bank.xlsx --hierarchy hierarchy.csv --out test.csv",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			in, err := flags.load(command)
			if err != nil {
				return err
			}
			test, check, err := design.PickTest(in.questions, in.syllabus, flags.model)
			if err != nil {
				return err
			}
			check.Notes = append(check.Notes, in.notes...)
			result := struct {
				Picked []string `json:"picked"`
				*design.PaperCheck
			}{[]string{}, check}
			var rows [][]any
			for _, q := range test {
				result.Picked, rows = append(result.Picked, q.ID), append(rows, []any{"bank", q.ID, q.MaxScore, strings.Join(q.KnowledgePoints, "; ")})
			}
			return writePaperCheck(command, flags.out, result, check, rows)
		},
	}
	flags.registerPaper(command)
	flags.registerModel(command)
	command.MarkFlagsOneRequired("questions", "qmatrix")
	return command
}

// writePaperCheck follows some rows with the questions to add, and gives the verdict on standard error.
func writePaperCheck(command *cobra.Command, out output, result any, check *design.PaperCheck, rows [][]any) error {
	for _, q := range check.Add {
		rows = append(rows, []any{"add", nil, q.Steps, strings.Join(q.Points, "; ")})
	}
	if err := writeDesign(command, out, result, paperHeader, rows); err != nil {
		return err
	}
	printNotes(command, check.Verdict)
	for _, group := range check.Confused[:min(len(check.Confused), printedConfusions)] {
		printNotes(command, group.Example)
	}
	if more := check.ConfusedGroups - printedConfusions; more > 0 {
		command.PrintErrf("Further groups of states that score alike: %d; --out check.json lists more.\n", more)
	}
	printNotes(command, check.Notes...)
	return nil
}
