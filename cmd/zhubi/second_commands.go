package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/llm/second"
	"zhubi/internal/problem"
)

const secondExample = " --questions questions.csv --answers answers.csv --llm-url https://api.example.com/v1 --llm-model NAME"

func newSecondMarkerCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "second-marker",
		Short: "Try a language model as second marker, or have it draft a scheme or comments",
		Long: "Try a language model as second marker, or have it draft a scheme or comments.\n" +
			"To mark with it, give --llm-url and --llm-model to grade, report or eval.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(newPlanCommand(), newTryCommand(), newDraftSchemeCommand(), newCommentCommand(), newForgetCommand())
	return command
}

// withSecondMarker runs a command on an exam that has a language model.
func withSecondMarker(flags *examFlags, run func(*cobra.Command, *loadedExam) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, _ []string) error {
		e, err := flags.load(command)
		if err != nil {
			return err
		}
		defer e.close()
		if e.second == nil {
			return errNoLLM
		}
		return run(command, e)
	}
}

// wantingOpinions returns the paper with the kept verdicts, and the answers that are for its second marker to judge.
func (e *loadedExam) wantingOpinions(command *cobra.Command) (*exam.Paper, []exam.Answer, error) {
	paper, err := e.paper.WithSecondMarker(command.Context(), e.second.Record().Unfailed(), e.second.settings)
	if err != nil {
		return nil, nil, err
	}
	wanting, err := paper.WantingOpinions(command.Context(), e.answers)
	return paper, wanting, err
}

func newPlanCommand() *cobra.Command {
	var flags examFlags
	var question string
	command := &cobra.Command{
		Use: "plan", Short: "Show the exact prompt and the likely requests and tokens, and send nothing", Args: cobra.NoArgs,
		Example: "  zhubi second-marker plan" + secondExample,
		RunE: withSecondMarker(&flags, func(command *cobra.Command, e *loadedExam) error {
			paper, wanting, err := e.wantingOpinions(command)
			if err != nil {
				return err
			}
			estimate, err := e.second.Record().Estimate(command.Context(), e.paper, e.second.settings, e.answers)
			if err != nil {
				return err
			}
			at := slices.IndexFunc(wanting, func(a exam.Answer) bool { return question == "" || a.QuestionID == question })
			if at < 0 && question != "" {
				return fmt.Errorf("no answer to question %q would be sent", question)
			}
			return flags.out.write(command, func(w io.Writer) error {
				if at >= 0 {
					for _, message := range second.Messages(second.Sent(paper, wanting[at])) {
						fmt.Fprintf(w, "--- %s\n%s\n", message.Role, strings.Join(lists.Map(strings.Split(message.Content, "\n"), printable), "\n"))
					}
				}
				_, err := fmt.Fprintf(w, "---\n%d of %d answers are for the language model to judge. Beyond the kept verdicts that takes %d requests, with about %d tokens in and %d out.\n",
					len(wanting), len(e.answers), estimate.Requests, estimate.PromptTokens, estimate.ReplyTokens)
				return err
			})
		}),
	}
	flags.register(command)
	command.Flags().StringVar(&question, "question", "", "`id` of the question whose prompt is shown (default: the first)")
	return command
}

func newTryCommand() *cobra.Command {
	var flags examFlags
	var n int
	command := &cobra.Command{
		Use: "try", Short: "Mark a few answers with the language model, beside their local scores", Args: cobra.NoArgs,
		Example: "  zhubi second-marker try" + secondExample,
		RunE: withSecondMarker(&flags, func(command *cobra.Command, e *loadedExam) error {
			if n < 1 {
				return errors.New("-n must be 1 or more")
			}
			_, wanting, err := e.wantingOpinions(command)
			if err != nil {
				return err
			}
			sample := second.Sample(wanting, n)
			if err := e.readAhead(command.Context(), sample); err != nil {
				return err
			}
			scores, err := e.paper.Grade(command.Context(), sample)
			if err != nil {
				return err
			}
			rows := lists.Map(scores, func(s exam.Score) []any {
				row := []any{s.Answer.Student.ID, s.Answer.QuestionID, s.MaxScore, nil, nil, orNothing(s.Answer.TeacherScore), s.Answer.Text, s.Explain(problem.English)}
				if s.Second != nil {
					row[3], row[4] = orNothing(s.Second.Score), orNothing(s.Second.Local)
				}
				return row
			})
			warn(command, e.paper.TrialWarnings(sample))
			return flags.out.writeTable(command, []string{"student_id", "question_id", "max_score", "model_score", "local_score", "teacher_score", "answer", "explanation"}, rows)
		}),
	}
	flags.register(command)
	flags.out.register(command)
	command.Flags().IntVarP(&n, "number", "n", second.SampleSize, "answers to try")
	return command
}

func orNothing(score *float64) any {
	if score == nil {
		return nil
	}
	return *score
}

func newForgetCommand() *cobra.Command {
	var flags examFlags
	var students []string
	command := &cobra.Command{
		Use: "forget", Short: "Delete the kept verdicts on a sheet's answers, or on some students'", Args: cobra.NoArgs,
		Example: "  zhubi second-marker forget --questions questions.csv --answers answers.csv --student S001",
		RunE: func(command *cobra.Command, _ []string) error {
			var e loadedExam
			if _, err := flags.readSheets(command.Context(), &e); err != nil {
				return err
			}
			for _, id := range students {
				if !slices.ContainsFunc(e.answers, func(a exam.Answer) bool { return a.Student.ID == id }) {
					return fmt.Errorf("%s has no student %q", flags.answers, id)
				}
			}
			answers := slices.DeleteFunc(e.answers, func(a exam.Answer) bool { return students != nil && !slices.Contains(students, a.Student.ID) })
			file, err := flags.data.secondVerdicts()
			if err != nil {
				return err
			}
			defer file.Close()
			count, err := file.Forget(command.Context(), lists.Map(answers, func(a exam.Answer) string { return a.Text }))
			if err == nil {
				_, err = fmt.Fprintf(command.OutOrStdout(), "Deleted %d verdicts.\n", count)
			}
			return err
		},
	}
	flags.data.register(command)
	flags.registerQuestions(command)
	flags.registerAnswers(command)
	command.Flags().StringArrayVar(&students, "student", nil, "`id` of a student; may be repeated")
	return command
}
