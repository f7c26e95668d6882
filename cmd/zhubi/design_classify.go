package main

import (
	"github.com/spf13/cobra"

	"zhubi/cdm/rulespace"
	"zhubi/internal/exam/models"
)

func newClassifyCommand() *cobra.Command {
	f := diagnosisFlags{estimate: "bayes"}
	var nearest bool
	command := &cobra.Command{
		Use:   "classify --scores FILE --qmatrix FILE",
		Short: "Diagnose by rule space",
		Long: "Diagnose by rule space, which counts only full marks as right. The files are those of diagnose.\n" +
			"Rule space gives each student's ability (theta), how unusual the answers are (zeta), and a knowledge state if one is near.",
		Example: "  zhubi classify --scores scores.csv --qmatrix q.csv --hierarchy hierarchy.csv --out states.xlsx",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			job, err := f.load()
			if err != nil {
				return err
			}
			if nearest {
				return writeRuleSpace(command, f.out, job, rulespace.Nearest)
			}
			return writeRuleSpace(command, f.out, job, rulespace.Bayes)
		},
	}
	flags := command.Flags()
	flags.StringVar(&f.scores, "scores", "", "`file` of scores")
	flags.StringVar(&f.qmatrix, "qmatrix", "", "`file` of the Q matrix")
	flags.StringVar(&f.items, "items", "", "`file` of full marks")
	flags.StringVar(&f.hierarchy, "hierarchy", "", "`file` of prerequisites")
	flags.BoolVar(&nearest, "nearest", false, "go by distance alone and not also by how common each state is")
	f.out.register(command)
	_ = command.MarkFlagRequired("scores") // fails only for an unknown flag
	_ = command.MarkFlagRequired("qmatrix")
	return command
}

// writeRuleSpace leaves a point's cell empty where the student is unclassified or the paper cannot tell.
func writeRuleSpace(command *cobra.Command, out output, job diagnosisJob, decision rulespace.Decision) error {
	students, warnings, err := models.ClassifyByRuleSpace(command.Context(), job.data, decision)
	if err != nil {
		return err
	}
	rows := make([][]any, len(students))
	for i, s := range students {
		rows[i] = []any{job.data.Students[i], roundedTo(3, s.Theta), roundedTo(3, s.Zeta), roundedTo(3, s.Distance), s.Classified}
		for k := range job.data.Points {
			var cell any
			if s.Surely.Has(k) {
				cell = 1
			} else if s.Classified && !s.Possibly.Has(k) {
				cell = 0
			}
			rows[i] = append(rows[i], cell)
		}
	}
	if err := out.writeTable(command, append([]string{"student_id", "theta", "zeta", "squared_distance", "classified"}, job.data.Points...), rows); err != nil {
		return err
	}
	warn(command, append(job.warnings, warnings...))
	return nil
}
