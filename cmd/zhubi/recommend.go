package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"zhubi/internal/exam/advice"
	"zhubi/internal/exam/models"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
)

type recommendFlags struct {
	diagnosisFlags
	bank     bankFlags
	count    int
	language string
}

func newRecommendCommand() *cobra.Command {
	var f recommendFlags
	command := &cobra.Command{
		Use:   "recommend --scores FILE --qmatrix FILE",
		Short: "Choose what each student should practise next",
		Long: "Choose items that remediate a student's weak points, and items that consolidate what they hold. " +
			"Scored items without a row in the Q matrix are the pool for consolidation, as is a practice bank. " +
			"A student for whom no item is right gets a row of the kind study, which says where to start.",
		Example: "  zhubi recommend --scores scores.csv --qmatrix q.csv --hierarchy prerequisites.csv\n" +
			"  zhubi recommend --scores scores.csv --qmatrix q.csv --bank bank.csv --bank-scores last-year.csv --out practice.xlsx",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return f.run(command) },
	}
	f.register(command)
	f.bank.register(command)
	command.Flags().IntVarP(&f.count, "number", "n", advice.DefaultCount, "most items of each kind for a student")
	command.Flags().StringVar(&f.language, "language", "", "of the reasons: en or zh (default zh in a workbook, otherwise en)")
	return command
}

func (f *recommendFlags) run(command *cobra.Command) error {
	language, err := f.reasonLanguage()
	if err != nil {
		return err
	}
	if f.count < 1 || f.count > advice.MaxCount {
		return fmt.Errorf("-n must be from 1 to %d", advice.MaxCount)
	}
	if err := f.out.spare(f.bank.labels, f.bank.scores, f.bank.items); err != nil {
		return err
	}
	job, err := f.load()
	if err != nil {
		return err
	}
	bank, bankWarnings, err := f.bank.load(job.data.Items)
	if err != nil {
		return err
	}
	job.options.SkipPredictions = true
	diagnosis, err := models.Diagnose(command.Context(), job.data, job.options)
	if err != nil {
		return err
	}
	advice, err := advice.Give(command.Context(), job.data, diagnosis.Result, advice.Options{Count: f.count, Bank: bank})
	if err != nil {
		return err
	}
	var rows [][]any
	for _, student := range advice.Students {
		for _, r := range student.Recommendations {
			rows = append(rows, []any{student.StudentID, r.ItemID, string(r.Kind), r.Reason.Message(language)})
		}
	}
	if err := f.out.writeTable(command, []string{"student_id", "item_id", "kind", "reason"}, rows); err != nil {
		return err
	}
	warn(command, slices.Concat(job.warnings, bankWarnings, diagnosis.Warnings, advice.Warnings))
	return nil
}

func (f *recommendFlags) reasonLanguage() (problem.Language, error) {
	switch name := strings.ToLower(f.language); {
	case name == "zh", name == "" && f.out.format == sheet.XLSX:
		return problem.Chinese, nil
	case name == "en", name == "":
		return problem.English, nil
	}
	return 0, errors.New("--language must be en or zh")
}
