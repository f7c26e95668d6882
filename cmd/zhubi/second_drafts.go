package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/llm"
	"zhubi/internal/llm/drafts"
	"zhubi/internal/paper"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
)

// draftEach makes a draft for each of some things, as many at once as the server takes. One that fails is named in a
// warning, unless the settings are at fault.
func draftEach(command *cobra.Command, client *llm.Client, names []string, draft func(i int) error) error {
	group, ctx := errgroup.WithContext(command.Context())
	group.SetLimit(client.AtOnce())
	failures := make([]error, len(names))
	for i := range names {
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			failures[i] = draft(i)
			if failed, ok := errors.AsType[*llm.Error](failures[i]); ok && (failed.IsFatal() || failed.IsOutage()) {
				return errors.New(printable(failed.Error()))
			}
			return command.Context().Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, failure := range failures {
		if failure != nil {
			command.PrintErrf("warning: %s has no draft: %s\n", names[i], printable(failure.Error()))
		}
	}
	return nil
}

func newDraftSchemeCommand() *cobra.Command {
	var flags examFlags
	var only []string
	command := &cobra.Command{
		Use: "draft", Short: "Draft scoring points from prose references, as a question sheet to edit", Args: cobra.NoArgs,
		Long: "Draft scoring points from prose references, with other wordings, common wrong answers, and knowledge points from the ontology. " +
			"Edit the sheet, and give it to grade to accept it. No answer is sent.",
		Example: "  zhubi second-marker draft --questions questions.csv --ontology power-systems --llm-url https://api.example.com/v1 --llm-model NAME --out draft.xlsx",
		RunE: withSecondMarker(&flags, func(command *cobra.Command, e *loadedExam) error {
			if flags.out.format == sheet.JSON {
				return errors.New("a draft is a question sheet: write it to a .csv or .xlsx file")
			}
			for _, id := range only {
				if e.paper.Marker(id) == nil {
					return fmt.Errorf("%s has no question %q", flags.questions, id)
				}
			}
			questions := slices.Clone(e.paper.Questions())
			var chosen []*exam.Question
			var names []string
			for i, q := range questions {
				if slices.Contains(only, q.ID) || only == nil && drafts.IsProse(e.paper.Marker(q.ID)) {
					chosen, names = append(chosen, &questions[i]), append(names, fmt.Sprintf("question %q", q.ID))
				}
			}
			err := draftEach(command, e.second.Client, names, func(i int) error {
				q := chosen[i]
				draft, err := drafts.DraftScheme(command.Context(), e.second.Client, e.paper.Marker(q.ID), drafts.Concepts(e.ontology, q.Question))
				if err == nil {
					if q.References = append([]string{draft.Reference}, q.References[1:]...); len(q.KnowledgePoints) == 0 {
						q.KnowledgePoints = draft.KnowledgePoints
					}
				}
				return err
			})
			if err != nil {
				return err
			}
			command.PrintErrf("%d of %d questions were put to the language model; check each draft before you mark with it\n", len(chosen), len(questions))
			return flags.out.writeTable(command, paper.SheetHeader, paper.SheetRows(questions))
		}),
	}
	flags.registerPaper(command)
	flags.second.llmFlags.register(command)
	flags.out.register(command)
	command.Flags().StringArrayVar(&only, "question", nil, "`id` of a question to draft, whatever its reference; may be repeated")
	return command
}

func newCommentCommand() *cobra.Command {
	var flags examFlags
	var student string
	command := &cobra.Command{
		Use: "comment", Short: "Draft a comment on each of one student's written answers", Args: cobra.NoArgs,
		Example: "  zhubi second-marker comment --student S001" + secondExample,
		RunE: withSecondMarker(&flags, func(command *cobra.Command, e *loadedExam) error {
			own := slices.DeleteFunc(slices.Clone(e.answers), func(a exam.Answer) bool { return a.Student.ID != student })
			if len(own) == 0 {
				return fmt.Errorf("%s has no student %q", flags.answers, student)
			}
			if err := e.calibrate(command.Context(), append(withMarks(e.answers), own...)); err != nil {
				return err
			}
			scores, err := e.paper.Grade(command.Context(), own)
			if err != nil {
				return err
			}
			scores = slices.DeleteFunc(scores, func(s exam.Score) bool {
				return s.Type != grader.Subjective || !s.HasScore() || grader.IsBlank(s.Answer.Text)
			})
			rows, names := make([][]any, len(scores)), make([]string, len(scores))
			for i, s := range scores {
				rows[i], names[i] = []any{student, s.Answer.QuestionID, s.Score, s.MaxScore, nil, s.Explain(problem.English)}, fmt.Sprintf("question %q", s.Answer.QuestionID)
			}
			err = draftEach(command, e.second.Client, names, func(i int) (err error) {
				rows[i][4], err = drafts.DraftComment(command.Context(), e.second.Client, e.paper.Marker(scores[i].Answer.QuestionID).Question(), scores[i])
				return err
			})
			if err != nil {
				return err
			}
			return flags.out.writeTable(command, []string{"student_id", "question_id", "score", "max_score", "draft_comment", "explanation"}, rows)
		}),
	}
	flags.register(command)
	flags.out.register(command)
	command.Flags().StringVar(&student, "student", "", "`id` of the student")
	_ = command.MarkFlagRequired("student") // fails only for an unknown flag
	return command
}
