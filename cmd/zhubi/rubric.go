package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"zhubi/internal/exam"
	"zhubi/internal/paper"
	"zhubi/internal/paper/reading"
	"zhubi/internal/sheet"
)

func newRubricCommand() *cobra.Command {
	var flags examFlags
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
			e, err := flags.load(command.Context())
			if err != nil {
				return err
			}
			if flags.out.path == "" {
				err = flags.out.write(command, func(w io.Writer) error { return cmp.Or(showAccount(w, e.account), showRubric(w, e.paper)) })
			} else {
				err = flags.out.writeTable(command, paper.SheetHeader, paper.SheetRows(spelledOut(e.paper)))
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

// spelledOut returns the questions with every point and rule of their references written out.
func spelledOut(compiled *exam.Paper) []exam.Question {
	questions := slices.Clone(compiled.Questions())
	for i, q := range questions {
		questions[i].References = compiled.Marker(q.ID).Rubric()
	}
	return questions
}

// showAccount prints the paper's whole text, each stretch beside its question and what it was taken for.
func showAccount(w io.Writer, account []reading.Stretch) error {
	var text strings.Builder
	for _, stretch := range account {
		margin := strings.TrimSpace(stretch.QuestionID + " " + strings.ReplaceAll(string(stretch.Role), "_", " "))
		for line := range strings.Lines(strings.TrimSpace(stretch.Text)) {
			fmt.Fprintf(&text, "%s%s| %s\n", margin, strings.Repeat(" ", max(1, accountMargin-displayWidth(margin))), strings.TrimRight(printable(line), " "))
			margin = ""
		}
	}
	if account != nil {
		text.WriteString("\n")
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// accountMargin is wide enough for “十二-10 passed over”.
const accountMargin = 20
