package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"zhubi/grader"
	"zhubi/grader/outline"
	"zhubi/internal/exam"
	"zhubi/internal/paper"
	"zhubi/internal/paper/reading"
	"zhubi/internal/sheet"
)

func newRubricCommand() *cobra.Command {
	var flags examFlags
	var by division
	command := &cobra.Command{
		Use:   "rubric --questions FILE",
		Short: "Show how a paper was read, and its scoring points",
		Long: "Show what each stretch of a paper was taken for and the scoring points read from the references, and check the marking schemes. " +
			"With --out, write a question sheet with every point and rule spelt out, to edit and give to grade.",
		Example: "  zhubi rubric --questions paper.docx\n  zhubi rubric --questions questions.csv --out rubric.xlsx",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if flags.out.format == sheet.JSON {
				return errors.New("a rubric is a question sheet: write it to a .csv or .xlsx file")
			}
			e, err := flags.load(command)
			if err != nil {
				return err
			}
			defer e.close()
			questions := by.questions(spelledOut(e.paper))
			if flags.out.path == "" {
				err = flags.out.write(command, func(w io.Writer) error {
					return cmp.Or(showReading(command.Context(), w, e.read), showRubric(w, e.paper))
				})
			} else {
				err = flags.out.writeTable(command, paper.SheetHeader, paper.SheetRows(questions))
			}
			if err == nil {
				warn(command, append(e.warnings, e.paper.Warnings()...))
			}
			return err
		},
	}
	flags.registerPaper(command)
	flags.out.register(command)
	by.register(command, "with --out, write a row for each %s, as a Q matrix for diagnose")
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
		if _, err := fmt.Fprintln(w, text+referenceAccount(paper.Marker(q.ID))); err != nil {
			return err
		}
	}
	return nil
}

// referenceAccount lays out each stretch of a question's references beside what it was taken for, unless all is key.
func referenceAccount(marker *grader.Marker) string {
	var stretches []reading.Stretch
	for _, account := range marker.Outline().Accounts {
		for _, stretch := range account {
			stretches = append(stretches, reading.Stretch{Role: reading.Role(stretch.Role.String()), Text: stretch.Text})
		}
	}
	for _, echo := range marker.Echoes() {
		stretches = append(stretches, reading.Stretch{Role: "repeats the prompt", Text: echo})
	}
	if !slices.ContainsFunc(stretches, func(s reading.Stretch) bool { return string(s.Role) != outline.Key.String() }) {
		return ""
	}
	var text strings.Builder
	_ = showAccount(&text, stretches) // writing to memory cannot fail
	return "  read from:\n    " + strings.ReplaceAll(strings.TrimSpace(text.String()), "\n", "\n    ") + "\n"
}

// spelledOut returns the questions with every point and rule of their references written out.
func spelledOut(compiled *exam.Paper) []exam.Question {
	questions := slices.Clone(compiled.Questions())
	for i, q := range questions {
		questions[i].References = compiled.Marker(q.ID).Rubric()
	}
	return questions
}

// showReading prints the whole text of a paper that is not a sheet.
func showReading(ctx context.Context, w io.Writer, read reading.Paper) error {
	if read.Account == nil {
		return nil
	}
	account, err := paper.Account(ctx, read)
	if err != nil {
		return err
	}
	return showAccount(w, account)
}

// showAccount prints each stretch beside its question and what it was taken for.
func showAccount(w io.Writer, account []reading.Stretch) error {
	var text strings.Builder
	for _, stretch := range account {
		margin := strings.TrimSpace(stretch.QuestionID + " " + strings.ReplaceAll(string(stretch.Role), "_", " "))
		for line := range strings.Lines(strings.TrimSpace(stretch.Text)) {
			fmt.Fprintf(&text, "%s%s| %s\n", margin, strings.Repeat(" ", max(1, accountMargin-displayWidth(margin))), strings.TrimRight(printable(line), " "))
			margin = ""
		}
	}
	_, err := fmt.Fprintln(w, text.String())
	return err
}

// accountMargin is wide enough for “十二-10 passed over”.
const accountMargin = 20
