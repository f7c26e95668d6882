package main

import (
	"slices"

	"github.com/spf13/cobra"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/ontology"
)

func newOntologyTryCommand() *cobra.Command {
	var flags examFlags
	command := &cobra.Command{
		Use:   "try FILE|FOLDER|PACK --questions FILE --answers FILE",
		Short: "List the scores that an ontology moves, and whether towards the teacher's",
		Long: "Grade the answers without an ontology and with it, hiding the teacher_score column, and list the scores that move. " +
			"The packs of --ontology are used both times, except that the one on trial replaces one of its own name.",
		Example: "  zhubi ontology try course.xlsx --questions questions.csv --answers marked.csv\n" +
			"  zhubi ontology try new/course.xlsx --ontology old/course.xlsx --questions questions.csv --answers marked.csv --out moves.xlsx",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, sources []string) error { return tryPack(command, &flags, sources[0]) },
	}
	flags.registerPaper(command)
	flags.registerAnswers(command)
	flags.meaning.register(command)
	flags.out.register(command)
	return command
}

// shownAnswer is in characters.
const shownAnswer = 24

func tryPack(command *cobra.Command, flags *examFlags, source string) error {
	pack, err := flags.loadPack(source)
	if err == nil {
		err = flags.out.spare(source)
	}
	if err != nil {
		return err
	}
	e, err := flags.load(command)
	if err != nil {
		return err
	}
	defer e.close()
	var papers []*exam.Paper
	without, with := exam.PacksOnTrial(e.packs, pack)
	for _, packs := range [][]*ontology.Pack{without, with} {
		e.ontology = ontology.New(packs...)
		if err := flags.compileWith(command.Context(), e, e.read.Questions, e.judge.settled()); err != nil {
			return err
		}
		if err := e.judge.readAhead(e.paper, e.answers); err != nil {
			return err
		}
		papers = append(papers, e.paper)
	}
	trial, err := exam.TryPack(command.Context(), papers[0], papers[1], e.answers)
	if err != nil {
		return err
	}
	header := []string{"question_id", "before", "after", "teacher_score", "max_score", "direction", "answers", "answer", "why"}
	err = flags.out.writeTable(command, header, lists.Map(trial.Moves, func(m exam.Move) []any {
		// A terminal pads every row to the longest answer.
		if text := []rune(m.Answer); flags.out.path == "" && len(text) > shownAnswer {
			m.Answer = string(text[:shownAnswer]) + "…"
		}
		return slices.Concat([]any{m.QuestionID}, lists.Map([]*float64{m.Before, m.After, m.Teacher}, cellOf), []any{m.MaxScore, string(m.Direction), m.Answers, m.Answer, m.Why})
	}))
	if err != nil {
		return err
	}
	warn(command, e.warnings)
	command.PrintErrf("%d of %d scores move; %s\n", trial.Moved, trial.Answers, e)
	if trial.After.Answers == 0 {
		command.PrintErrln("No answer has a teacher_score, so nothing shows whether they move the right way.")
		return nil
	}
	command.PrintErrf("Of %d marked answers, %d move towards the teacher and %d away. Mean error goes from %.3f to %.3f of full marks, and large errors from %d to %d.\n",
		trial.After.Answers, trial.Closer, trial.Further, trial.Before.MAE, trial.After.MAE, trial.Before.LargeErrors, trial.After.LargeErrors)
	return nil
}

func cellOf(score *float64) any {
	if score == nil {
		return nil
	}
	return *score
}
