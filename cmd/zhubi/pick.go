package main

import (
	"errors"

	"github.com/spf13/cobra"
)

func newPickCommand() *cobra.Command {
	var flags examFlags
	var n int
	command := &cobra.Command{
		Use:     "pick --questions FILE --answers FILE -n N",
		Short:   "Choose the answers most worth marking",
		Long:    "Choose the answers most worth marking, best first. Fill in the file's teacher_score column, and give it to grade with --marks.",
		Example: "  zhubi pick --questions questions.csv --answers answers.csv -n 20 --out to-mark.xlsx",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if n < 1 {
				return errors.New("-n must be 1 or more")
			}
			e, err := flags.load(command)
			if err != nil {
				return err
			}
			defer e.close()
			if err := e.calibrate(command.Context(), withMarks(e.answers)); err != nil {
				return err
			}
			picked, err := e.paper.Pick(command.Context(), e.answers, n)
			if err != nil {
				return err
			}
			var rows [][]any
			for _, answer := range picked {
				q := e.paper.Marker(answer.QuestionID).Question()
				rows = append(rows, []any{answer.Student.ID, answer.QuestionID, answer.Text, nil, q.MaxScore})
			}
			if err := flags.out.writeTable(command, []string{"student_id", "question_id", "answer", "teacher_score", "max_score"}, rows); err != nil {
				return err
			}
			warn(command, e.warnings)
			command.PrintErrln(e)
			return nil
		},
	}
	flags.register(command)
	flags.out.register(command)
	command.Flags().IntVarP(&n, "number", "n", 20, "answers to choose for each question")
	return command
}
