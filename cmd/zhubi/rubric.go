package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"zhubi/internal/exam"
	"zhubi/internal/sheet"
)

func newRubricCommand() *cobra.Command {
	var flags examFlags
	command := &cobra.Command{
		Use:   "rubric --questions FILE",
		Short: "Show the scoring points read from the references",
		Long: "Show the scoring points read from the references, and check the marking schemes. " +
			"With --out, write a question sheet with every point and rule spelt out, to edit and give to grade.",
		Example: "  zhubi rubric --questions questions.csv\n  zhubi rubric --questions questions.csv --out rubric.xlsx",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if flags.out.format == sheet.JSON {
				return errors.New("a rubric is a question sheet: write it to a .csv or .xlsx file")
			}
			e, err := flags.load()
			if err != nil {
				return err
			}
			if flags.out.path == "" {
				err = flags.out.write(command, func(w io.Writer) error { return showRubric(w, e.paper) })
			} else {
				err = flags.out.writeTable(command, rubricHeader, rubricRows(e.paper))
			}
			if err == nil {
				warn(command, e.warnings)
			}
			return err
		},
	}
	flags.registerPaper(command)
	flags.out.register(command)
	return command
}

func showRubric(w io.Writer, paper *exam.Paper) error {
	for _, q := range paper.Questions() {
		text := fmt.Sprintf("%s (%s, %s marks) %s\n", printable(q.ID), q.Type, exam.FormatMarks(q.MaxScore), printable(q.Text))
		for i, reference := range paper.Marker(q.ID).Rubric() {
			if i > 0 {
				text += "  or\n"
			}
			for line := range strings.SplitSeq(reference, "\n") {
				text += "    " + printable(line) + "\n"
			}
		}
		if _, err := fmt.Fprintln(w, text); err != nil {
			return err
		}
	}
	return nil
}

var rubricHeader = []string{"question_id", "question", "max_score", "reference", "type", "step", "knowledge_points", "optional", "partial_score", "any_order"}

func rubricRows(paper *exam.Paper) [][]any {
	var rows [][]any
	for _, q := range paper.Questions() {
		var partial any
		if q.PartialScore != nil {
			partial = *q.PartialScore
		}
		references := paper.Marker(q.ID).Rubric()
		if len(references) == 0 {
			references = []string{""}
		}
		for _, reference := range references {
			rows = append(rows, []any{q.ID, q.Text, q.MaxScore, reference, string(q.Type), q.Step, strings.Join(q.KnowledgePoints, ";"), q.Optional, partial, q.AnyOrder})
		}
	}
	return rows
}
